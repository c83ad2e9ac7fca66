//go:build !js

package play

import (
	"context"
	"fmt"
	"net"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/logging"
	"github.com/pion/transport/v5/vnet"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/signaling/server"
)

// A town is a virtual network and a signaling server, for tests that take minutes of a virtual
// clock. Machines with even numbers live across the river, which can be closed to their UDP.
type town struct {
	t        *testing.T
	router   *vnet.Router
	closed   atomic.Bool
	machines int
	callers  chan net.Conn
}

func newTown(t *testing.T) *town {
	router, err := vnet.NewRouter(&vnet.RouterConfig{
		CIDR: "10.0.0.0/24", MinDelay: 20 * time.Millisecond, LoggerFactory: &logging.DefaultLoggerFactory{},
	})
	check(t, err)
	w := &town{t: t, router: router, callers: make(chan net.Conn)}
	bank := func(a net.Addr) byte { return a.(*net.UDPAddr).IP.To4()[3] % 2 }
	router.AddChunkFilter(func(c vnet.Chunk) bool { return !w.closed.Load() || bank(c.SourceAddr()) == bank(c.DestinationAddr()) })
	check(t, router.Start())
	introducer := server.New(server.Config{})
	go func() { _ = introducer.Serve(w) }() // it ends when the listener does
	t.Cleanup(func() {
		introducer.Close()
		time.Sleep(time.Minute) // for timers and packets still in flight
		check(t, router.Stop())
	})
	return w
}

func (w *town) Accept() (net.Conn, error) {
	if conn, ok := <-w.callers; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (w *town) Close() error { close(w.callers); return nil }
func (*town) Addr() net.Addr { return &net.TCPAddr{} }

func (w *town) sit(o Options) *Seat {
	w.machines++
	machine, err := vnet.NewNet(&vnet.NetConfig{StaticIPs: []string{fmt.Sprint("10.0.0.", w.machines)}})
	check(w.t, err)
	check(w.t, w.router.AddNet(machine))
	o.Server, o.Address = "http://town.invalid", AddressShown
	o.Network = peer.Network{Net: machine, Dial: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		w.callers <- far
		return near, nil
	}}
	s := Open(o)
	w.t.Cleanup(func() { stand(s) })
	playing(w.t, s)
	return s
}

func TestAfterALongSplitTheSmallerPartIsOfferedTheWayBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newTown(t)
		seats := []*Seat{w.sit(Options{Mode: Host})}
		for range 4 {
			seats = append(seats, w.sit(Options{Mode: Join, Invite: seats[0].View().Invite}))
		}
		time.Sleep(3 * time.Second)
		w.closed.Store(true)
		time.Sleep(90 * time.Second)
		w.closed.Store(false)
		time.Sleep(20 * time.Second)
		for i, s := range seats {
			if across := i%2 == 1; s.View().WayBack != across {
				t.Errorf("player %d: the way back is offered: %v", i, !across)
			}
		}

		goer, stayer := seats[1], seats[3]
		goer.GoBack()
		await(t, goer, "the old room", func(v *View) bool { return len(v.Members) == 4 })
		if v := stayer.View(); len(v.Members) != 1 || goer.View().WayBack {
			t.Errorf("the room that was left holds %v", v.Members)
		}
	})
}

func TestQuickMatchStartsWhenFullOrOffersBots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newTown(t)
		first, second := w.sit(Options{Mode: Quick}), w.sit(Options{Mode: Quick})
		for _, c := range []struct {
			wait    time.Duration
			offered bool
		}{{17 * time.Second, false}, {4 * time.Second, true}} {
			time.Sleep(c.wait)
			if v := first.View(); v.OfferBots != c.offered || v.Sealed.Phase != match.Lobby || second.View().OfferBots {
				t.Errorf("at frame %d: offered %v in phase %v", v.Shown, v.OfferBots, v.Sealed.Phase)
			}
		}
		for range 6 {
			w.sit(Options{Mode: Quick})
		}
		await(t, second, "the match starts", func(v *View) bool { return v.Sealed.Phase == match.Countdown })
		if ninth := w.sit(Options{Mode: Quick}); ninth.View().Code == first.View().Code {
			t.Error("a ninth player is in the full room")
		}
	})
}
