package internet

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"
)

const (
	// retryEvery is how often a stream tries again to get through, as TCP would.
	retryEvery = 200 * time.Millisecond
	// streamBuffer is how many writes may be on their way before the writer has to wait.
	streamBuffer = 1024
)

var errRefused = errors.New("connection refused")

type listener struct {
	addr     net.Addr
	accepted chan net.Conn
	closed   chan struct{}
	close    func()
}

// Listen opens the server's one stream port, in place of any earlier.
func (n *Internet) Listen() net.Listener {
	l := &listener{addr: &net.TCPAddr{IP: n.Server.Address().AsSlice(), Port: 80}, accepted: make(chan net.Conn), closed: make(chan struct{})}
	l.close = sync.OnceFunc(func() { close(l.closed) })
	n.mu.Lock()
	defer n.mu.Unlock()
	n.listener = l
	return l
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.accepted:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Addr() net.Addr { return l.addr }

func (l *listener) Close() error {
	l.close()
	return nil
}

// end is one end of a stream.
type end struct {
	net.Conn
	remote  net.Addr
	onClose func()
}

func (e *end) RemoteAddr() net.Addr { return e.remote }

func (e *end) Close() error {
	e.onClose()
	return e.Conn.Close()
}

// DialServer opens a stream to the server, whichever address is asked for.
func (h *Host) DialServer(ctx context.Context, _, _ string) (net.Conn, error) {
	n, from := h.net, h.Address()
	for range 2 { // There and back.
		if !h.cross(ctx.Done(), from, time.Now()) {
			return nil, ctx.Err()
		}
	}
	n.mu.Lock()
	l := n.listener
	n.mu.Unlock()
	client, clientSide := net.Pipe()
	server, serverSide := net.Pipe()
	select {
	case l.accepted <- &end{server, &net.TCPAddr{IP: from.AsSlice(), Port: 1024}, func() {}}:
	case <-l.closed:
		return nil, errRefused
	}
	h.carry(from, clientSide, serverSide)
	h.carry(from, serverSide, clientSide)
	n.count(1)
	return &end{client, l.addr, sync.OnceFunc(func() { n.count(-1) })}, nil
}

func (n *Internet) count(change int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.open += change
}

// cross waits until what was sent at that time has got between the server and an address of the
// host. It reports false if stop comes first.
func (h *Host) cross(stop <-chan struct{}, address netip.Addr, sent time.Time) bool {
	for {
		delay, ok := h.net.conditions.ToServer(h)
		wait := time.Until(sent.Add(delay))
		if ok = ok && h.Address() == address; !ok {
			wait, sent = retryEvery, time.Now().Add(retryEvery)
		}
		select {
		case <-stop:
			return false
		case <-time.After(wait):
			if ok {
				return true
			}
		}
	}
}

// carry moves one direction of a stream. The end of the stream travels like any other part of it.
func (h *Host) carry(address netip.Addr, from, to net.Conn) {
	type chunk struct {
		data []byte
		sent time.Time
	}
	n, chunks := h.net, make(chan chunk, streamBuffer)
	n.running.Go(func() {
		defer close(chunks)
		for buf := make([]byte, 32<<10); ; {
			size, err := from.Read(buf)
			chunks <- chunk{append([]byte(nil), buf[:size]...), time.Now()}
			if err != nil {
				return
			}
		}
	})
	n.running.Go(func() {
		defer to.Close()
		for c := range chunks {
			if h.cross(n.closed, address, c.sent) && c.data != nil {
				_, _ = to.Write(c.data) // A closed reader is noticed in the other direction.
			}
		}
	})
}
