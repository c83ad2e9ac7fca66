package engine

import (
	"context"
	"fmt"
	"net/netip"
	"runtime/pprof"
	"sync"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/netsim/engine/internet"
	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/relay"
	"github.com/rooftop/rooftop/signaling/server"
)

// maxLag is how late this machine may wake a goroutine before a failed run proves nothing.
const maxLag = 30 * time.Millisecond

// realWorld runs each process as a room of package peer, with pion and the signaling server, on
// an internet of its own.
type realWorld struct {
	run   *run
	began time.Time
	net   *internet.Internet
	// ctx ends with the run, and carries the label by which its goroutines are known.
	ctx    context.Context
	cancel context.CancelFunc
	label  string
	rooms  sync.WaitGroup

	// opened is closed once invite is set.
	opened chan struct{}
	invite string
	// serverUp asks the goroutine that keeps the server, which closes serverDone when it ends.
	serverUp   chan bool
	serverDone chan struct{}

	lag time.Duration
}

func newRealWorld(r *run) *realWorld {
	w := &realWorld{
		run: r, began: time.Now(), opened: make(chan struct{}),
		serverUp: make(chan bool, len(r.scenario.Events)+1), serverDone: make(chan struct{}),
	}
	w.label = fmt.Sprintf("%p", w)
	w.ctx, w.cancel = context.WithCancel(pprof.WithLabels(context.Background(), pprof.Labels("netsim", w.label)))
	w.net = internet.New(w)
	stop := w.startServer()
	go w.keepServer(stop)
	return w
}

func (w *realWorld) now() time.Duration { return time.Since(w.began) }

// turn naps in short spells, since the lateness of each shows how busy the machine is, and since
// a node may have put something on the agenda.
func (w *realWorld) turn(until time.Duration) {
	wake := min(until, w.now()+5*time.Millisecond)
	time.Sleep(wake - w.now())
	w.lag = max(w.lag, w.now()-wake)
}

func (w *realWorld) doubt() string {
	if w.lag <= maxLag {
		return ""
	}
	return fmt.Sprintf("this machine fell %v behind real time; try again when it is less busy", w.lag.Round(time.Millisecond))
}

// Between implements [internet.Conditions].
func (w *realWorld) Between(from, to *internet.Host, size int, relayed bool) netsim.Fate {
	w.run.mu.Lock()
	defer w.run.mu.Unlock()
	return w.run.network.send(w.now(), from.Owner.(*process).index, to.Owner.(*process).index, size, relayed)
}

// ToServer implements [internet.Conditions].
func (w *realWorld) ToServer(h *internet.Host) (time.Duration, bool) {
	w.run.mu.Lock()
	defer w.run.mu.Unlock()
	p, n := h.Owner.(*process), w.run.network
	return n.serverDelay(p.index), n.offline[p.index] == 0 && !p.silenced && (p.frozen == 0 || !p.alive)
}

// startServer starts an empty signaling server, with STUN and, if the scenario says so, TURN.
func (w *realWorld) startServer() (stop func()) {
	address, listener := w.net.Server.Address(), w.net.Listen()
	pprof.Do(w.ctx, pprof.Labels(), func(context.Context) {
		var s *server.Server
		ice, err := relay.Start(relay.Config{
			Listen: netip.AddrPortFrom(address, 3478).String(), PublicIP: address, STUNOnly: !w.run.scenario.Relay,
			IsMember:     func(key signaling.Key) bool { return s.IsMember(key) },
			AllowPeers:   []netip.Prefix{internet.Addresses()},
			ListenPacket: w.net.Server.ListenPacket,
		})
		if err != nil {
			panic(err) // Its settings are fixed, and its ports are ours alone.
		}
		s = server.New(server.Config{ICE: ice})
		var serving sync.WaitGroup
		serving.Go(func() { _ = s.Serve(listener) }) // It fails only by being closed.
		stop = func() {
			s.Close()
			ice.Close()
			listener.Close()
			serving.Wait()
		}
	})
	pprof.SetGoroutineLabels(context.Background())
	return stop
}

// keepServer stops and starts the server. That waits for goroutines which need the run's lock, so the director cannot do it.
func (w *realWorld) keepServer(stop func()) {
	defer close(w.serverDone)
	for up := range w.serverUp {
		if up && stop == nil {
			stop = w.startServer()
		} else if !up && stop != nil {
			stop()
			stop = nil
		}
	}
}

func (w *realWorld) setSignaling(up bool) {
	w.serverUp <- up
	for _, a := range w.run.live {
		for _, b := range w.run.live {
			if !up && w.relayed(a, b) {
				a.real.brokeAt[b.id] = w.now()
			}
		}
	}
}

func (w *realWorld) close() {
	w.cancel()
	w.rooms.Wait()
	w.serverUp <- false
	close(w.serverUp)
	<-w.serverDone
	sockets := w.net.OpenSockets()
	w.net.Close()
	if sockets > 0 {
		w.run.broke(Leak, "%d sockets outlived their rooms and the server", sockets)
	}
	if stacks := lingering(w.label); stacks != "" {
		w.run.broke(Leak, "goroutines outlived their rooms and the server:\n%s", stacks)
	}
}
