package signaling_test

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rooftop/rooftop/signaling/rig"
	"github.com/rooftop/rooftop/signaling/server"
)

// network joins clients to servers in memory, so that tests can run on a virtual clock.
type network struct {
	t       *testing.T
	servers sync.Map // from an address to its *listener
}

type listener struct {
	conns  chan net.Conn
	closed chan struct{}
	close  func()
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error { l.close(); return nil }
func (*listener) Addr() net.Addr { return &net.TCPAddr{} }

func (n *network) serve(host string, cfg server.Config) *server.Server {
	l := &listener{conns: make(chan net.Conn), closed: make(chan struct{})}
	l.close = sync.OnceFunc(func() { close(l.closed) })
	n.servers.Store(host+":80", l)
	s := server.New(cfg)
	go func() { _ = s.Serve(l) }()
	n.t.Cleanup(s.Close)
	return s
}

// laptop is a player whose lid can shut: its sockets go dead for good, and the server is not told.
type laptop struct {
	*rig.Player
	shut  atomic.Bool
	dials atomic.Int32
	lag   atomic.Int64 // before each write
	wire  atomic.Pointer[wire]
}

func (n *network) laptop(host string) *laptop {
	p := &laptop{Player: rig.NewPlayer(n.t, "http://"+host)}
	p.Dial = func(_ context.Context, _, address string) (net.Conn, error) {
		p.dials.Add(1)
		if found, ok := n.servers.Load(address); ok && !p.shut.Load() {
			near, far := net.Pipe()
			select {
			case found.(*listener).conns <- far:
				w := &wire{Conn: near, lag: time.Duration(p.lag.Load())}
				p.wire.Store(w)
				return w, nil
			case <-found.(*listener).closed:
			}
		}
		return nil, errors.New("no route")
	}
	return p
}

func (p *laptop) shutLid() {
	p.shut.Store(true)
	p.wire.Load().dead.Store(true)
}

type wire struct {
	net.Conn
	dead atomic.Bool
	lag  time.Duration
}

func (w *wire) Read(p []byte) (int, error) {
	for {
		if n, err := w.Conn.Read(p); err != nil || !w.dead.Load() {
			return n, err
		}
	}
}

func (w *wire) Write(p []byte) (int, error) {
	if w.dead.Load() {
		return len(p), nil
	}
	time.Sleep(w.lag)
	return w.Conn.Write(p)
}

func (w *wire) Close() error {
	if w.dead.Load() {
		return w.SetReadDeadline(time.Now())
	}
	return w.Conn.Close()
}
