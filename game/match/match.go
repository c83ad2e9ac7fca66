package match

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/peer/sim"
)

// Rules names the rules. Peers play together, and a replay is verified, only under the same name,
// so it must change whenever the same frames would give another state.
const Rules = "rooftop 1"

// Match is the state of a room. Its only pointers are to strings, so assignment copies it.
type Match struct {
	dice     game.Dice
	settings Settings
	owner    sim.Seat
	members  [sim.MaxSeats]member
	chat     [ChatLines]Line

	phase Phase
	age   int32
	// round counts within the match, and played over the room's life.
	round    uint8
	played   uint32
	winner   game.Side
	final    bool
	wins     [game.Enemies + 1]uint8
	entrants [sim.MaxPlayers]entrant

	world  game.World
	brains [game.MaxBodies]bot.Brain
}

type member struct {
	Member
	// quietAt is the frame by which the member's chat so far is paid off.
	quietAt sim.Number
}

// entrant is the part of an [Entrant] that the world does not hold.
type entrant struct {
	driver Driver
	name   string
}

var _ interface {
	sim.Game
	sim.Copier
	sim.Idler
} = (*Match)(nil)

// New is an empty lobby, before the first frame.
func New() *Match {
	return &Match{settings: DefaultSettings(), owner: sim.NoSeat, winner: game.NoSide}
}

// Step applies a frame.
func (m *Match) Step(f *sim.Frame) {
	m.world.Log.Open(f.Number)
	for i := range f.Commands {
		m.apply(&f.Commands[i])
	}
	if m.phase == Lobby && len(f.Commands) > 0 {
		m.lineUp()
	}
	m.runPhase(f)
}

// fight steps the world with each person's input, and a bot's for every other body.
func (m *Match) fight(f *sim.Frame) {
	var inputs game.Inputs
	for i := range m.world.NumBodies() {
		body := &m.world.Bodies[i]
		if !body.Alive() {
			continue
		}
		if i < sim.MaxPlayers && m.entrants[i].driver == Person {
			presence := m.members[i].Presence
			if body.Absent = presence == Absent; presence != Dropped {
				inputs[i] = f.Inputs[i]
				continue
			}
		}
		body.Absent = false
		var ok bool
		if inputs[i], ok = m.brains[i].Coast(); !ok {
			inputs[i] = m.brains[i].Decide(&m.world, i, m.style(i), 0)
		}
	}
	m.world.Hurried = m.onlyWatching()
	m.world.Step(&inputs)
}

// onlyWatching reports whether people fought in this round, and are all out of it for good.
func (m *Match) onlyWatching() (watching bool) {
	for i := range m.entrants {
		if m.entrants[i].driver == Person {
			if m.world.Bodies[i].Alive() {
				return false
			}
			watching = true
		}
	}
	return watching && m.settings.Mode != Survival
}

// style is that of the bot for body i. One that covers for a person is of middling strength,
// whatever the settings: leaving should neither pay nor cost a team the round.
func (m *Match) style(i uint8) bot.Style {
	switch {
	case i >= sim.MaxPlayers:
		return bot.EnemyStyle()
	case m.entrants[i].driver == Computer:
		return m.settings.BotLevel.Style()
	}
	return bot.Normal.Style()
}

// CopyFrom makes the state equal to that of src, which must be a *Match.
func (m *Match) CopyFrom(src sim.Game) { *m = *src.(*Match) }

// Idle reports whether the room is in the lobby.
func (m *Match) Idle() bool { return m.phase == Lobby }

// Frame is the number of the last frame applied.
func (m *Match) Frame() sim.Number { return m.world.Log.Frame }

// Phase is what the room is doing.
func (m *Match) Phase() Phase { return m.phase }

// Settings are the room's settings.
func (m *Match) Settings() Settings { return m.settings }

// Owner is the seat of the room's owner, or [sim.NoSeat].
func (m *Match) Owner() sim.Seat { return m.owner }

// Member is whoever has the seat, or the zero Member.
func (m *Match) Member(seat sim.Seat) Member {
	if seat >= sim.MaxSeats {
		return Member{}
	}
	return m.members[seat].Member
}

// WantsReady reports whether the room is waiting for [Ready] from the player in this seat.
func (m *Match) WantsReady(seat sim.Seat) bool {
	p := m.Member(seat)
	return seat.Plays() && p.Presence != Vacant && (p.Benched || m.between() && !p.Ready)
}

// between reports whether no match is under way.
func (m *Match) between() bool { return m.phase == Lobby || m.final }

// Scene fills s with what there is to see.
func (m *Match) Scene(s *Scene) {
	s.Frame, s.Phase, s.Age, s.Length = m.Frame(), m.phase, m.age, m.length()
	s.Round, s.Winner, s.Final, s.Waiting = m.round, m.winner, m.final, NoReason
	if m.between() {
		s.Waiting = m.waiting()
	}
	s.Settings, s.Owner, s.Wins, s.Chat = m.settings, m.owner, m.wins, m.chat
	for seat := range m.members {
		s.Members[seat] = m.members[seat].Member
	}
	for i, e := range m.entrants {
		entry := m.world.Entries[i]
		s.Entrants[i] = Entrant{Driver: e.driver, Name: e.name, Class: entry.Class, Side: entry.Side, Stats: m.world.Stats[i]}
	}
	m.world.View(&s.View)
	s.NumEvents = m.world.Log.Recent(&s.Events)
}

// announce logs an event of the room. No rollback moves one that a command or a phase's clock
// brings about, so the frame identifies it.
func (m *Match) announce(kind game.EventKind, seat sim.Seat, amount int16) {
	m.announceOnce(kind, seat, amount, uint32(m.Frame()))
}

func (m *Match) announceOnce(kind game.EventKind, seat sim.Seat, amount int16, cause uint32) {
	m.world.Announce(game.Event{Kind: kind, Actor: uint8(seat), Target: game.Nobody, Amount: amount, Pos: game.Centre()}, cause<<8|uint32(uint8(amount)))
}
