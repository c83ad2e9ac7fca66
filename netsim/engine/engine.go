// Package engine plays a scenario against the code that players run, and judges the result.
//
// One director fires the events, and one set of checkers watches every peer. Only the world
// differs: the virtual one has no clock and repeats exactly; the real one runs WebRTC and the
// signaling server in real time, over a network that exists only in this process.
package engine

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/wire"
)

// Options say how to play a scenario once.
type Options struct {
	Seed uint64
	// Real chooses the real world over the virtual one.
	Real bool
	// Detail asks for the result's log and timelines.
	Detail bool
	// Replay, if set, opens the file for a peer's visit. Visits count from 1, over all peers.
	Replay func(visit int, peer string) (io.WriteCloser, error)
	// Played, if set, is told of each second of the scenario's duration as it passes.
	Played func(time.Duration)
}

// Run plays a scenario once. The error is the context's, or a replay file's.
func Run(ctx context.Context, s *scenario.Scenario, o Options) (*Result, error) {
	return newRun(s, o).play(ctx)
}

// A world runs the peers' processes and carries their packets. Its methods are called with the
// run's lock held, except for turn and close.
type world interface {
	now() time.Duration
	// turn lets time pass.
	turn(until time.Duration)
	start(p *process)
	// kill stops a process without a word to its peers; quit lets it leave.
	kill(p *process)
	quit(p *process)
	// changed says that a process was frozen or thawed, or that its clock has a new rate.
	changed(p *process)
	move(m *machine)
	setSignaling(up bool)
	// linked reports whether two processes can exchange packets without the signaling server's help.
	linked(a, b *process) bool
	relayed(a, b *process) bool
	// doubt says why the run's timing cannot be trusted, or nothing.
	doubt() string
	close()
}

const (
	// pollEvery is how often the checkers look at the room.
	pollEvery = 50 * time.Millisecond
	// gatherTime is how long the first match waits for a peer that does not get in.
	gatherTime = 15 * time.Second
	// lobbyTime is how long players then take to get ready.
	lobbyTime = time.Second
	// setUpTime is how long the first fight may take to start.
	setUpTime = time.Minute
	// never is later than any run's end, and longAgo earlier than any start.
	never, longAgo = time.Duration(1 << 62), time.Duration(-1 << 61)
)

// run is one playing of a scenario.
type run struct {
	scenario *scenario.Scenario
	options  Options
	world    world

	// mu guards everything below, and the machines and processes, against the real world's goroutines.
	mu        sync.Mutex
	network   *network
	machines  []*machine
	processes []*process // all that were ever started
	live      []*process
	byID      map[wire.ID]*process

	agenda  netsim.Queue[func()]
	fired   []bool
	reached map[scenario.Phase]bool
	// ready says that the first lobby is over, and lockstep what the scenario last asked for.
	ready, lockstep bool
	// Measuring starts with the first event or the first fight.
	measuredFrom, fightAt, endAt time.Duration

	agreement agreement
	presses   presses
	commands  []*command
	weather   weather
	healing   healing
	losses    []*hostLoss

	longestTakeover time.Duration

	result Result
	err    error
	// tamper lets a test break a peer, to show that a checker fires.
	tamper func(*process) node.Client
}

func newRun(s *scenario.Scenario, o Options) *run {
	r := &run{
		scenario: s, options: o, lockstep: s.Lockstep,
		network: newNetwork(s, o.Seed),
		byID:    map[wire.ID]*process{},
		fired:   make([]bool, len(s.Events)),
		reached: map[scenario.Phase]bool{},
		result:  Result{Seed: o.Seed},

		measuredFrom: never, fightAt: never, endAt: setUpTime,
	}
	for i, peer := range s.Peers {
		r.machines = append(r.machines, newMachine(peer, i, o.Seed))
		if o.Detail {
			r.machines[i].timeline = new(Timeline)
		}
	}
	r.weather.graceUntil, r.healing.due = longAgo, never
	return r
}

func (r *run) now() time.Duration { return r.world.now() }

func (r *run) after(d time.Duration, do func()) { r.agenda.Push(r.now()+d, do) }

func (r *run) play(ctx context.Context) (*Result, error) {
	if r.options.Real {
		r.world = newRealWorld(r)
	} else {
		r.world = newVirtualWorld(r)
	}
	r.after(0, r.open)
	r.after(pollEvery, r.poll)
	r.guarded(func() {
		for next := time.Duration(0); next != never && ctx.Err() == nil; next = r.step() {
			r.world.turn(next)
		}
	})
	r.mu.Lock()
	r.conclude()
	result := r.result
	r.result = Result{}
	for _, p := range r.live {
		p.stop()
	}
	r.mu.Unlock()

	r.guarded(r.world.close)
	for _, f := range r.result.Failures {
		f.At = result.To
		result.Failures = append(result.Failures, f)
	}
	if len(result.Failures) > 0 && !slices.ContainsFunc(result.Failures, Failure.certain) {
		result.NoVerdict = r.world.doubt()
	}
	for _, p := range r.processes {
		r.check(p.seat.close())
	}
	r.check(ctx.Err())
	return &result, r.err
}

// step does what is due, and says when to call it again.
func (r *run) step() time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.now()
	for r.agenda.Next() <= min(now, r.endAt) {
		_, do := r.agenda.Pop()
		do()
	}
	if now >= r.endAt || r.err != nil {
		return never
	}
	return min(r.agenda.Next(), r.endAt)
}

func (r *run) poll() {
	r.after(pollEvery, r.poll)
	r.gather()
	r.observeWeather()
	r.checkHealing()
	r.checkInert()
	r.followLosses()
	for _, m := range r.machines {
		r.sample(m)
	}
}

func (r *run) tellProgress() {
	r.after(time.Second, func() {
		r.options.Played(time.Second)
		r.tellProgress()
	})
}

func (r *run) check(err error) {
	if r.err == nil {
		r.err = err
	}
}
