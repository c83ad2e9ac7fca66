package match

import (
	"encoding/binary"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/peer/sim"
)

func (m *Match) apply(c *sim.Command) {
	switch {
	case c.Kind == sim.Seed:
		var seed [8]byte
		copy(seed[:], c.Data)
		m.dice = game.Dice(binary.LittleEndian.Uint64(seed[:])).For(0)
		return
	case c.Kind == sim.Owner:
		if m.owner = c.Seat; c.Seat >= sim.MaxSeats {
			m.owner = sim.NoSeat
		}
		return
	case c.Seat >= sim.MaxSeats:
		return
	case c.Kind == sim.Join:
		m.join(c.Seat, string(c.Data))
		return
	}
	p := &m.members[c.Seat]
	if p.Presence == Vacant {
		return
	}
	switch c.Kind {
	case sim.Leave:
		m.vacate(c.Seat)
		m.announce(game.Left, c.Seat, 0)
	case sim.Drop:
		p.Presence = Dropped
	case sim.Absent:
		p.Presence = Absent
	case sim.Return:
		p.Presence = Present
	case sim.Custom:
		if reason := m.obey(c.Seat, c.Data); reason != NoReason {
			p.Refusal, p.RefusedAt = reason, m.Frame()
			m.announce(game.Refused, c.Seat, int16(reason))
		}
	}
}

func (m *Match) join(seat sim.Seat, name string) {
	m.vacate(seat)
	p := Member{Presence: Present, Name: PlainName(name)}
	if seat.Plays() {
		var teams [NumTeams]uint8
		for _, other := range m.members[:sim.MaxPlayers] {
			teams[other.Team] += flag(other.Presence != Vacant)
		}
		p.Class, p.Team = game.Class(seat)%game.NumFighters, smaller(teams)
	}
	m.members[seat].Member = p
	m.announce(game.Joined, seat, 0)
}

// vacate empties a seat. A bot finishes the round for its fighter.
func (m *Match) vacate(seat sim.Seat) {
	m.members[seat] = member{}
	if seat.Plays() && m.entrants[seat].driver == Person {
		m.entrants[seat].driver = StandIn
	}
}

// obey carries out a member's command, or says why not.
func (m *Match) obey(seat sim.Seat, data []byte) Reason {
	if len(data) == 0 {
		return Malformed
	}
	switch verb, args := data[0], data[1:]; verb {
	case verbSay:
		return m.say(seat, string(args))
	case verbReady, verbPick, verbTeam:
		if !seat.Plays() {
			return NotPlayer
		}
		if len(args) != 1 {
			return Malformed
		}
		return m.choose(seat, verb, args[0])
	case verbConfigure, verbStart, verbStop:
		if seat != m.owner {
			return NotOwner
		}
		return m.rule(verb, args)
	}
	return Malformed
}

// choose carries out a player's command.
func (m *Match) choose(seat sim.Seat, verb verb, choice byte) Reason {
	p := &m.members[seat]
	event := game.Picked
	switch {
	case verb == verbReady && choice <= 1:
		// During a match a ready mark is not kept, lest it pass for a request for a rematch.
		if event = game.Readied; m.between() {
			p.Ready = choice == 1
		} else if choice == 0 {
			return InMatch
		}
		p.Benched = p.Benched && choice == 0
	case verb == verbPick && game.Class(choice) < game.NumFighters:
		p.Class = game.Class(choice)
	case verb == verbTeam && choice < NumTeams:
		if !m.between() && m.entrants[seat].driver == Person {
			return InMatch
		}
		p.Team = choice
	default:
		return Malformed
	}
	m.announce(event, seat, int16(choice))
	return NoReason
}

// rule carries out a command of the owner.
func (m *Match) rule(verb verb, args []byte) Reason {
	switch {
	case verb == verbConfigure:
		return m.configure(args)
	case len(args) > 0:
		return Malformed
	case verb == verbStop:
		for seat := range m.members {
			m.members[seat].Ready = false
		}
		m.toLobby()
	case !m.between():
		return InMatch
	case !m.contested(m.cast(func(seat int) bool { return m.willing(seat) || seat == int(m.owner) })):
		return NoOpponent
	default:
		if m.owner.Plays() {
			m.members[m.owner].Ready = true
		}
		m.startMatch()
	}
	return NoReason
}

func (m *Match) configure(args []byte) Reason {
	if len(args) != 7 || args[5] > 1 {
		return Malformed
	}
	s := Settings{Mode(args[0]), game.ArenaID(args[1]), args[2], args[3], bot.Level(args[4]), args[5] == 1, args[6]}
	switch {
	case !s.valid():
		return Malformed
	case !m.between() && (s.Mode != m.settings.Mode || s.Rounds != m.settings.Rounds):
		return InMatch
	}
	// The results on show would be misread under another mode.
	leave := m.final && s.Mode != m.settings.Mode
	if m.settings = s; leave {
		m.toLobby()
	}
	m.announce(game.Configured, m.owner, 0)
	return NoReason
}
