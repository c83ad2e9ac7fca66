package match

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/peer/sim"
)

// cast is who fights in a round.
type cast struct {
	entrants [sim.MaxPlayers]entrant
	entries  [sim.MaxPlayers]game.Entry
}

var botNames = [sim.MaxPlayers]string{"Gutter", "Aerial", "Slate", "Rivet", "Pigeon", "Soot", "Gable", "Vane"}

// cast takes the players who are in, and fills empty seats with bots. Those take the last seats,
// which people take last, and even up the teams.
func (m *Match) cast(in func(seat int) bool) (c cast) {
	var teams [NumTeams]uint8
	enter := func(seat int, e entrant, class game.Class, team uint8) {
		teams[team]++
		side := [NumModes]game.Side{FreeForAll: game.Side(seat), Teams: game.Side(team)}[m.settings.Mode]
		c.entrants[seat], c.entries[seat] = e, game.Entry{Fights: true, Class: class, Side: side}
	}
	for seat := range sim.MaxPlayers {
		if p := &m.members[seat]; p.Presence != Vacant && in(seat) {
			enter(seat, entrant{Person, p.Name}, p.Class, p.Team)
		}
	}
	// The bots draw their fighters anew for each match.
	bots, draw := m.settings.Bots, game.Class(m.dice.For(m.played-uint32(m.round))>>8)
	for seat := sim.MaxPlayers - 1; seat >= 0 && bots > 0; seat-- {
		if m.members[seat].Presence != Vacant {
			continue
		}
		bots--
		class := (game.Class(seat) + draw) % game.NumFighters
		enter(seat, entrant{Computer, botNames[seat]}, class, smaller(teams))
	}
	return c
}

// smaller is the team with fewer members, or the first of equals.
func smaller(teams [NumTeams]uint8) uint8 { return flag(teams[1] < teams[0]) }

// contested reports whether the cast makes a round: two sides, or in survival anybody at all.
func (m *Match) contested(c cast) bool {
	first := game.NoSide
	for _, e := range c.entries {
		switch {
		case !e.Fights:
		case m.settings.Mode == Survival, first != game.NoSide && e.Side != first:
			return true
		default:
			first = e.Side
		}
	}
	return false
}
