package match

import (
	"fmt"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/internal/codec"
	"github.com/rooftop/rooftop/peer/sim"
)

// Save appends the whole state to buf.
func (m *Match) Save(buf []byte) []byte {
	c := codec.Saver(buf)
	m.code(&c)
	return c.Bytes()
}

// Hash covers the whole state.
func (m *Match) Hash() uint64 {
	c := codec.Hasher()
	m.code(&c)
	return c.Sum()
}

// Load replaces the state with a saved one, or leaves it alone and says what is wrong with data.
func (m *Match) Load(data []byte) error {
	var loaded Match
	c := codec.Loader(data)
	loaded.code(&c)
	if err := c.Err(); err != nil {
		return fmt.Errorf("load match: %w", err)
	}
	*m = loaded
	return nil
}

// code shows every field to c, with the bounds that keep Step and Scene safe.
func (m *Match) code(c *codec.Codec) {
	codec.Int(c, &m.dice)
	m.settings.code(c)
	codec.Int(c, &m.owner)
	c.Require(m.owner < sim.MaxSeats || m.owner == sim.NoSeat, "the owner has no seat")
	for seat := range m.members {
		m.members[seat].code(c)
	}
	for i := range m.chat {
		m.chat[i].code(c)
	}

	codec.Below(c, &m.phase, numPhases)
	codec.Int(c, &m.age)
	codec.Int(c, &m.round)
	codec.Int(c, &m.played)
	codec.Int(c, &m.winner)
	c.Require(m.winner <= game.Enemies || m.winner == game.NoSide, "the winner is no side")
	c.Bool(&m.final)
	c.Require(!m.final || m.phase == Results, "the match is over, but not in its results")
	for side := range m.wins {
		codec.Int(c, &m.wins[side])
	}
	for i := range m.entrants {
		codec.Below(c, &m.entrants[i].driver, numDrivers)
		c.Text(&m.entrants[i].name, sim.MaxName, plain)
	}

	m.world.Code(c)
	for i := range m.brains {
		m.brains[i].Code(c)
	}
}

func (s *Settings) code(c *codec.Codec) {
	codec.Int(c, &s.Mode)
	codec.Int(c, &s.Arena)
	codec.Int(c, &s.Rounds)
	codec.Int(c, &s.Bots)
	codec.Int(c, &s.BotLevel)
	c.Bool(&s.Items)
	codec.Int(c, &s.Players)
	c.Require(s.valid(), "the settings are out of range")
}

func (p *member) code(c *codec.Codec) {
	if codec.Below(c, &p.Presence, numPresences); p.Presence == Vacant {
		return
	}
	c.Text(&p.Name, sim.MaxName, plain)
	codec.Below(c, &p.Class, game.NumFighters)
	codec.Below(c, &p.Team, NumTeams)
	c.Bool(&p.Ready)
	c.Bool(&p.Benched)
	codec.Below(c, &p.Refusal, numReasons)
	codec.Int(c, &p.RefusedAt)
	codec.Int(c, &p.quietAt)
}

func (l *Line) code(c *codec.Codec) {
	if c.Text(&l.Text, MaxChat, plain); l.Text == "" {
		return
	}
	c.Text(&l.Name, sim.MaxName, plain)
	codec.Int(c, &l.Serial)
	codec.Int(c, &l.Frame)
	codec.Below(c, &l.Seat, sim.MaxSeats)
}
