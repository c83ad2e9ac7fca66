package engine

import (
	"errors"
	"io"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
)

// seat is the headless client's own visit, and its replay if one is wanted.
type seat struct {
	*visit.Visit
	// entry is kept from a guest's visit, which would get ready at once, until the first lobby is over.
	entry  node.Event
	file   io.WriteCloser
	writer *replay.Writer
	err    error
}

func newSeat(p *process) *seat {
	r, s := p.run, new(seat)
	c := visit.Config{Seed: p.seed, Ready: visit.AlwaysReady, Sync: syncOf(r.lockstep)}
	if p.opens {
		settings := match.DefaultSettings()
		settings.Players = uint8(len(r.scenario.Starters(scenario.Player)))
		if r.scenario.Rounds > 0 {
			settings.Rounds = uint8(r.scenario.Rounds)
		}
		c.Settings = &settings
	}
	if open, number := r.options.Replay, len(r.processes); open != nil {
		c.Record = func(f *sim.Frame, m *match.Match) {
			if s.writer == nil && s.err == nil { // A peer that never gets in leaves no file.
				if s.file, s.err = open(number, p.Name); s.err == nil {
					s.writer = replay.NewWriter(s.file, nil)
				}
			}
			if s.writer != nil {
				s.writer.Record(f, m)
			}
		}
	}
	s.Visit = visit.New(c)
	return s
}

func (s *seat) event(n *node.Node, e node.Event, opens bool) {
	if _, entered := e.(node.Entered); entered && !opens {
		s.entry = e
	} else {
		s.Event(n, e)
	}
}

func (s *seat) shown(n *node.Node, ready bool) {
	if ready && s.entry != nil && n.Status().Seat != sim.NoSeat {
		s.Event(n, s.entry)
		s.entry = nil
	}
	s.Shown(n)
}

func (s *seat) close() error {
	if s.writer == nil {
		return s.err
	}
	return errors.Join(s.writer.Close(), s.file.Close())
}
