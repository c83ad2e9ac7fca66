package engine

import (
	"errors"
	"io"

	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
)

// seat plays as a headless client does.
type seat struct {
	pilot   *match.Pilot
	readyAt sim.Number
	file    io.WriteCloser
	writer  *replay.Writer
}

func newSeat(p *process) *seat {
	s := &seat{pilot: match.NewPilot(p.seed, bot.Normal)}
	if open := p.run.options.Replay; open != nil {
		file, err := open(len(p.run.processes), p.Name)
		if p.run.check(err); err == nil {
			s.file, s.writer = file, replay.NewWriter(file, nil)
		}
	}
	return s
}

func (s *seat) Input(n *node.Node) sim.Input {
	return s.pilot.Input(n.Status().Seat, func() *match.Match { return n.Picture().(*match.Match) })
}

func (s *seat) Shown(n *node.Node) {
	status := n.Status()
	if m, ok := n.Sealed().(*match.Match); ok && status.Seat.Plays() && m.WantsReady(status.Seat) && (s.readyAt == 0 || status.Sealed-s.readyAt > 2*sim.Rate) {
		s.readyAt = status.Sealed
		_ = n.Submit(match.Ready(true))
	}
}

func (s *seat) Confirmed(f *sim.Frame, g sim.Game) {
	if s.writer != nil {
		s.writer.Record(f, g.(*match.Match))
	}
}

func (s *seat) Event(*node.Node, node.Event) {}

func (s *seat) close() error {
	if s.writer == nil {
		return nil
	}
	return errors.Join(s.writer.Close(), s.file.Close())
}
