package engine

import (
	"context"
	"errors"
	"runtime/pprof"
	"time"

	"github.com/rooftop/rooftop/netsim/engine/internet"
	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/rtc"
	"github.com/rooftop/rooftop/peer/wire"
	"github.com/rooftop/rooftop/signaling"
)

// realPeer is a process in the real world. The run's lock guards what changes in it.
type realPeer struct {
	*process
	world *realWorld
	host  *internet.Host
	ctx   context.Context
	kill  context.CancelFunc
	leave chan struct{}

	room    *peer.Room
	clock   clock
	traffic rtc.Stats
	// A link whose path is gone stays open, and works again only once something comes over it.
	heardAt, brokeAt map[wire.ID]time.Duration
}

var natKinds = map[scenario.NAT]internet.NAT{
	scenario.FullCone: internet.FullCone, scenario.PortRestricted: internet.PortRestricted, scenario.Symmetric: internet.Symmetric,
}

func (w *realWorld) start(p *process) {
	rp := &realPeer{
		process: p, world: w, host: w.net.AddHost(natKinds[p.NAT], p), leave: make(chan struct{}),
		clock: clock{rate: 1}, heardAt: map[wire.ID]time.Duration{}, brokeAt: map[wire.ID]time.Duration{},
	}
	rp.ctx, rp.kill = context.WithCancel(w.ctx)
	p.real = rp
	c := p.config()
	config := peer.Config{
		Game: "rooftop", Version: c.Rules, NewGame: c.NewGame, Client: c.Client,
		Name: c.Name, Key: c.Key, Role: c.Role, InputDelay: c.InputDelay, DataSaver: c.DataSaver,
		Server:  "http://" + w.net.Server.Address().String(),
		Network: peer.Network{Net: rp.host, Dial: rp.host.DialServer},
		Hooks:   peer.Hooks{Run: c.Run, Clock: rp.readClock, Incoming: rp.hear, Outgoing: rp.speak},
	}
	w.rooms.Go(func() {
		pprof.SetGoroutineLabels(rp.ctx)
		if err := rp.live(config); rp.ctx.Err() == nil {
			p.watch(func() { p.end(endingOf(err), err) })
		}
	})
}

// live is the life of the process, and says why it ended.
func (rp *realPeer) live(config peer.Config) error {
	room, err := rp.enter(config)
	if room == nil {
		return err
	}
	defer room.Close()
	rp.watch(func() { rp.room = room })
	for leave := rp.leave; ; leave = nil {
		select {
		case <-leave:
			rp.awaitThaw()
			room.Leave()
		case <-room.Done():
			return room.Err()
		case <-rp.ctx.Done():
			return nil
		}
	}
}

// enter tries again while the server or the room is away, as a person would. It gives no
// room and no error if the process quits first.
func (rp *realPeer) enter(config peer.Config) (*peer.Room, error) {
	w := rp.world
	if rp.opens {
		room, err := peer.Host(rp.ctx, config, signaling.Settings{})
		if err == nil {
			w.invite = room.Invite()
			close(w.opened)
		}
		return room, err
	}
	for opened, again := w.opened, (<-chan time.Time)(nil); ; opened, again = nil, time.After(time.Second) {
		select {
		case <-opened:
		case <-again:
		case <-rp.leave:
			return nil, nil
		case <-rp.ctx.Done():
			return nil, rp.ctx.Err()
		}
		room, err := peer.Join(rp.ctx, config, w.invite, "")
		if !errors.Is(err, signaling.NoServer) && !errors.Is(err, signaling.WrongCode) {
			return room, err
		}
	}
}

func endingOf(err error) scenario.Ending {
	if ended, ok := errors.AsType[*peer.EndedError](err); ok {
		return endings[ended.Reason]
	}
	switch {
	case err == nil:
		return scenario.Left
	case errors.Is(err, signaling.OtherVersion):
		return scenario.OtherRules
	case errors.Is(err, signaling.RoomFull):
		return scenario.Full
	}
	return scenario.NoRoute
}

func (rp *realPeer) readClock(now time.Duration) time.Duration {
	rp.watch(func() {
		if rate := rp.rate(); rate != rp.clock.rate {
			rp.clock.setRate(now, rate)
		}
	})
	return rp.clock.read(now)
}

func (rp *realPeer) hear(from wire.ID, data []byte) []byte {
	rp.watch(func() { rp.heardAt[from] = rp.world.now() })
	return rp.incoming(from, data)
}

// speak is where the room's goroutine stands still while the process is frozen.
func (rp *realPeer) speak(out []node.Datagram) []node.Datagram {
	slept := rp.awaitThaw()
	rp.watch(func() {
		if rp.room != nil {
			t := rp.room.Traffic()
			if slept { // pion went on meanwhile, which a frozen process would not have.
				rp.traffic = t
			}
			rp.sent += int(t.Sent - rp.traffic.Sent)
			rp.received += int(t.Received - rp.traffic.Received)
			rp.traffic = t
		}
	})
	return rp.outgoing(out)
}

func (rp *realPeer) awaitThaw() (slept bool) {
	for ; ; slept = true {
		frozen := false
		if rp.watch(func() { frozen = rp.frozen > 0 }); !frozen {
			return slept
		}
		select {
		case <-rp.ctx.Done():
			return slept
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func (w *realWorld) kill(p *process) {
	p.real.host.Unplug(true)
	p.real.kill()
}

func (w *realWorld) quit(p *process) { close(p.real.leave) }

// changed unplugs a frozen process, or pion would go on acknowledging for it.
func (w *realWorld) changed(p *process) { p.real.host.Unplug(p.frozen > 0 || !p.alive) }

func (w *realWorld) move(m *machine) {
	for _, p := range m.visits {
		p.real.host.Move()
		for _, q := range w.run.live {
			p.real.brokeAt[q.id] = w.now() + w.run.delay(q, p)
		}
	}
}

func (rp *realPeer) route(to *process) rtc.Route {
	if broke, ok := rp.brokeAt[to.id]; rp.room == nil || ok && rp.heardAt[to.id] <= broke+pollEvery {
		return rtc.NoRoute
	}
	return rp.room.Route(to.id)
}

func (w *realWorld) linked(a, b *process) bool {
	return a.real.route(b) != rtc.NoRoute && b.real.route(a) != rtc.NoRoute
}

func (w *realWorld) relayed(a, b *process) bool { return a.real.route(b) == rtc.Relayed }
