package engine

import (
	"fmt"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/node"
)

const (
	// frozenBuffer is how many packets wait for a frozen process, as in its socket's buffer.
	frozenBuffer = 256
	// maxSpins is how often a node may ask to be called again without any time passing.
	maxSpins = 1000
)

// virtualWorld calls the nodes in the order of a queue, so time is whatever comes next in it.
type virtualWorld struct {
	run      *run
	time     time.Duration
	queue    netsim.Queue[*occurrence]
	spare    []*occurrence
	peers    []*virtualPeer // those still running
	serverUp bool
}

// occurrence is a packet's arrival, a node's timer, or a step of the mesh.
type occurrence struct {
	over   *virtualLink // the receiver's end
	data   []byte
	sentAt time.Duration
	wake   *virtualPeer
	do     func()
}

type virtualPeer struct {
	*process
	clock clock
	// wakeAt is when the node's timer is due; timers in the queue for other times are void.
	wakeAt time.Duration
	spins  int
	gone   bool
	held   []*occurrence

	links []*virtualLink
	// registered says that the signaling server knows the peer; registering, that it is on its way there.
	registered, registering bool
	giveUpAt                time.Duration
}

// clock is a process's own time, which has its own origin and rate.
type clock struct {
	at, reads time.Duration
	rate      float64
}

func (c *clock) read(now time.Duration) time.Duration {
	return c.reads + time.Duration(float64(now-c.at)*c.rate)
}

// when is the first true time at which the clock has reached t.
func (c *clock) when(t time.Duration) time.Duration {
	return c.at + time.Duration(float64(t-c.reads)/c.rate) + 2
}

func (c *clock) setRate(now time.Duration, rate float64) { *c = clock{now, c.read(now), rate} }

func newVirtualWorld(r *run) *virtualWorld {
	w := &virtualWorld{run: r, serverUp: true}
	w.after(tendEvery, w.tend)
	return w
}

func (w *virtualWorld) now() time.Duration { return w.time }

func (w *virtualWorld) schedule(at time.Duration) *occurrence {
	var o *occurrence
	if n := len(w.spare); n > 0 {
		o, w.spare = w.spare[n-1], w.spare[:n-1]
	} else {
		o = new(occurrence)
	}
	w.queue.Push(at, o)
	return o
}

func (w *virtualWorld) after(d time.Duration, do func()) { w.schedule(w.time + d).do = do }

func (w *virtualWorld) turn(until time.Duration) {
	// A node may put something on the director's agenda, and the director is then not kept waiting.
	for agenda := &w.run.agenda; w.queue.Next() <= min(until, agenda.Next()); {
		var o *occurrence
		w.time, o = w.queue.Pop()
		w.occur(o)
	}
	w.time = max(w.time, min(until, w.run.agenda.Next()))
}

func (w *virtualWorld) occur(o *occurrence) {
	switch {
	case o.do != nil:
		o.do()
	case o.wake != nil:
		if o.wake.wakeAt == w.time {
			w.advance(o.wake)
		}
	case o.over.self.frozen > 0 && len(o.over.self.held) < frozenBuffer:
		o.over.self.held = append(o.over.self.held, o)
		return
	default:
		w.receive(o)
		w.advance(o.over.self)
	}
	*o = occurrence{data: o.data[:0]}
	w.spare = append(w.spare, o)
}

func (w *virtualWorld) receive(o *occurrence) {
	l, v := o.over, o.over.self
	if !v.awake() || !l.arrive(w, len(o.data), o.sentAt) {
		return
	}
	if data := v.incoming(l.other.id, o.data); data != nil {
		v.node.Receive(v.clock.read(w.time), l.other.id, data)
	}
}

func (v *virtualPeer) awake() bool { return !v.gone && v.frozen == 0 }

// advance lets a node act, sends what it says, and sets its timer.
func (w *virtualWorld) advance(v *virtualPeer) {
	if !v.awake() {
		return
	}
	out, next := v.node.Advance(v.clock.read(w.time))
	for _, d := range v.outgoing(out) {
		if l := v.linkTo(d.To); l != nil {
			l.send(w, d.Data)
		}
	}
	if !v.alive { // It has ended, and closes its links.
		w.hangUp(v)
		return
	}
	at := max(v.clock.when(min(next, v.clock.read(w.time)+time.Hour)), w.time+1)
	if v.spins++; at-w.time > time.Microsecond {
		v.spins = 0
	} else if v.spins > maxSpins {
		panic(fmt.Sprintf("the node of %s asks to be called again at once, for ever", v.Name))
	}
	if at < v.wakeAt || v.wakeAt <= w.time {
		v.wakeAt = at
		w.schedule(at).wake = v
	}
}

func (w *virtualWorld) start(p *process) {
	v := &virtualPeer{process: p, giveUpAt: never, clock: clock{w.time, time.Duration(p.seed % uint64(time.Hour)), p.rate()}}
	p.virtual, w.peers = v, append(w.peers, v)
	w.after(0, func() {
		var err error
		if v.node, err = node.New(p.config(), v.clock.read(w.time)); err != nil {
			panic(err)
		}
		w.advance(v)
		w.register(v)
	})
}

func (w *virtualWorld) kill(p *process) {
	n := w.run.network
	if v := p.virtual; !p.silenced && v.registered && n.offline[v.index] == 0 {
		for _, other := range w.peers { // The server tells them that its socket has closed.
			w.after(n.serverDelay(v.index)+n.serverDelay(other.index), func() {
				if other.registered && w.reachesServer(other) {
					other.node.Doubt(other.clock.read(w.time), v.id)
					w.advance(other)
				}
			})
		}
	}
	w.remove(p.virtual)
}

func (w *virtualWorld) quit(p *process) {
	var leave func()
	leave = func() {
		if v := p.virtual; v.awake() {
			v.node.Leave()
			w.advance(v)
		} else if !v.gone {
			w.after(pollEvery, leave)
		}
	}
	w.after(0, leave)
}

func (w *virtualWorld) changed(p *process) {
	v := p.virtual
	v.clock.setRate(w.time, p.rate())
	w.after(0, func() {
		if v.awake() {
			for _, o := range v.held {
				w.receive(o)
			}
			v.held = nil
			w.advance(v)
		}
	})
}

func (w *virtualWorld) doubt() string { return "" }

func (w *virtualWorld) close() {}
