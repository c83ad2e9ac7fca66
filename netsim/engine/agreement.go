package engine

import (
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// remembered is how many confirmed frames a lineage keeps: over two minutes, twice as long as a seat is kept.
	remembered = 1 << 13
	// hashEvery is how often a peer's state is compared. A state that has gone wrong stays wrong.
	hashEvery = 15
)

// agreement checks each confirmed frame and state against a plain run of the log, without rollback.
type agreement struct {
	lineages map[wire.Line]*lineage
	// A lie is caught afterwards, not prevented. From the moment that the scenario falsifies a
	// log or a state, that much goes unchecked, until the room has had a calm while to repair it.
	falseLog, falseState bool
	// liedFrom and liedTo span all such times, in which the checker may have missed frames.
	liedFrom, liedTo time.Duration
}

// lineage is one history of the room.
type lineage struct {
	plain       *match.Match
	first, last sim.Number // plain started from a peer's state after frame first
	records     []record   // of frame n at (n - first) % remembered
}

type record struct {
	frame, state uint64
	by           *process
}

func newLineage(p *process, n sim.Number, g sim.Game) *lineage {
	l := &lineage{plain: match.New(), first: n, last: n}
	if n > 0 {
		l.plain.CopyFrom(g)
	}
	l.records = []record{{state: l.plain.Hash(), by: p}}
	return l
}

func (l *lineage) extend(p *process, f *sim.Frame) {
	l.plain.Step(f)
	l.last++
	r := record{frame: digest(f), state: l.plain.Hash(), by: p}
	if len(l.records) < remembered {
		l.records = append(l.records, r)
	} else {
		l.records[(l.last-l.first)%remembered] = r
	}
}

func digest(f *sim.Frame) uint64 {
	h := uint64(f.Number)
	mix := func(v uint64) { h = (h ^ v ^ h>>29) * 0x9e3779b97f4a7c15 }
	for _, in := range f.Inputs {
		mix(uint64(in.Held)<<8 | uint64(in.Pressed))
	}
	for _, c := range f.Commands {
		mix(uint64(len(c.Data))<<16 | uint64(c.Kind)<<8 | uint64(c.Seat))
		for _, b := range c.Data {
			mix(uint64(b))
		}
	}
	return h
}

// confirmed takes a peer's newest confirmed state, and the frame that led to it unless the peer jumped there.
func (r *run) confirmed(p *process, s *node.Status, f *sim.Frame, g sim.Game) {
	a, line, n := &r.agreement, s.Room, s.Confirmed
	if a.lineages == nil {
		a.lineages = map[wire.Line]*lineage{}
	}
	if s.Provisional && a.liedTo != 0 && r.now()-a.liedTo < time.Minute {
		r.lie(true) // These frames were played while the lie was about, and are only now handed over.
	}
	l := a.lineages[line]
	if l == nil && f != nil && n == 1 {
		l = newLineage(p, 0, nil)
	}
	switch {
	case l == nil, n > l.last && (f == nil || n > l.last+1) && (a.mayHaveMissed(r.now()) || s.Provisional):
		// Gaps are natural here: checking has just resumed from a peer that lags, or these are
		// provisional frames, of which each peer hands over its own stretch.
		l = newLineage(p, n, g)
	case n == l.last+1 && f != nil:
		l.extend(p, f)
		r.logged(l, f)
	case n > l.last:
		r.broke(Agreement, "%s holds frame %d as confirmed, but nobody has confirmed frame %d", p.Name, n, l.last+1)
		l = newLineage(p, n, g)
	}
	a.lineages[line] = l
	if n < l.first || n <= l.last-remembered || a.falseLog {
		return
	}
	want := l.records[(n-l.first)%remembered]
	if f != nil && n > l.first && digest(f) != want.frame {
		r.broke(Rewritten, "%s confirmed a frame %d other than the one that %s had confirmed", p.Name, n, want.by.Name)
	}
	if !a.falseState && (f == nil || n%hashEvery == 0) && g.Hash() != want.state {
		r.broke(Agreement, "the state of %s after frame %d differs from a plain run of the log", p.Name, n)
	}
}

// lie suspends the checks of states and, if asked, of the log too.
func (r *run) lie(aboutLog bool) {
	a := &r.agreement
	if r.weather.upsetAt = r.now(); a.liedTo == 0 {
		a.liedFrom = r.now()
	}
	a.liedTo, a.falseState, a.falseLog = never, true, a.falseLog || aboutLog
}

// trustAgain resumes the checks, from whichever state is confirmed next.
func (a *agreement) trustAgain(now time.Duration) {
	if a.falseState {
		*a = agreement{liedFrom: a.liedFrom, liedTo: now + fresh}
	}
}

// mayHaveMissed reports whether a lie may have hidden what was sent at that time.
func (a *agreement) mayHaveMissed(sent time.Duration) bool {
	return a.liedTo != 0 && sent >= a.liedFrom-pressFlight && sent <= a.liedTo
}
