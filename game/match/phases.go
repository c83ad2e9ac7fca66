package match

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/peer/sim"
)

// The lengths of the phases, in frames.
const (
	countdownBeat   = 45
	countdownFrames = 3 * countdownBeat
	resultsFrames   = 3 * sim.Rate
	// The final results stay for at least finalLeast, and for finalFrames if there is no rematch.
	finalLeast, finalFrames = 4 * sim.Rate, 30 * sim.Rate
)

// length is the age at which the phase ends by itself, or 0.
func (m *Match) length() int32 {
	switch {
	case m.phase == Countdown:
		return countdownFrames
	case m.phase != Results:
		return 0
	case m.final:
		return finalFrames
	}
	return resultsFrames
}

func (m *Match) enter(phase Phase) { m.phase, m.age = phase, 0 }

func (m *Match) runPhase(f *sim.Frame) {
	m.age++
	switch m.phase {
	case Lobby:
		// Only a command can make a lobby ready, or the return to it.
		if (len(f.Commands) > 0 || m.age == 1) && m.waiting() == NoReason {
			m.startMatch()
		}
	case Countdown:
		m.world.Rest()
		if m.age >= countdownFrames {
			m.enter(Fight)
			m.announceOnce(game.FightBegan, sim.NoSeat, int16(m.round), 0)
		} else if m.age%countdownBeat == 1 {
			m.announceOnce(game.Counted, sim.NoSeat, int16(3-m.age/countdownBeat), 0)
		}
	case Fight:
		m.fight(f)
		if winner, over := m.world.Outcome(); over {
			m.endRound(winner)
		}
	case Results:
		m.world.Rest()
		switch {
		case m.final && m.age >= finalLeast && m.waiting() == NoReason:
			m.startMatch()
		case m.age < m.length():
		case m.final:
			m.toLobby()
		default:
			m.startRound()
		}
	}
}

// waiting says what keeps a match from starting by itself. A player who is dropped or absent
// counts as in and never as unready.
func (m *Match) waiting() Reason {
	var in, ready, unready uint8
	for _, p := range m.members[:sim.MaxPlayers] {
		switch {
		case p.Presence == Vacant:
			continue
		case p.Presence != Present:
		case p.Ready:
			ready++
		default:
			unready++
		}
		in++
	}
	// The number of players is a condition of the lobby. A rematch is for whoever is still there.
	quota := m.settings.Players
	if m.phase != Lobby {
		quota = 0
	}
	switch {
	case in < max(quota, 1):
		return TooFewPlayers
	case ready == 0, unready > 0 && (quota == 0 || in-unready < quota):
		return NotReady
	case !m.contested(m.cast(m.willing)):
		return NoOpponent
	}
	return NoReason
}

// willing reports whether a player would be in a match that started now.
func (m *Match) willing(seat int) bool {
	p := &m.members[seat]
	return p.Ready || p.Presence != Present
}

func (m *Match) startMatch() {
	for seat := range sim.MaxPlayers {
		p := &m.members[seat]
		p.Benched, p.Ready = !m.willing(seat), false
	}
	m.clearScores()
	m.startRound()
}

func (m *Match) clearScores() {
	m.round, m.final, m.winner = 0, false, game.NoSide
	clear(m.wins[:])
	clear(m.world.Stats[:])
}

func (m *Match) startRound() {
	c := m.cast(func(seat int) bool { return !m.members[seat].Benched })
	if !m.contested(c) {
		m.toLobby()
		return
	}
	for i, e := range c.entrants {
		// Whoever takes over a seat starts from nothing.
		if was := m.entrants[i]; e != was || was.driver == StandIn {
			m.world.Stats[i] = game.Stats{}
			if m.settings.Mode == FreeForAll {
				m.wins[i] = 0
			}
		}
	}
	setup := m.setup(c)
	if m.settings.Mode == Survival {
		// The threat rises by two over a match, however long that is.
		setup.Threat = 1 + uint8(m.settings.BotLevel) + m.wins[0]*3/m.settings.Rounds
	}
	m.round++
	m.played++
	m.entrants, m.winner = c.entrants, game.NoSide
	m.brains = [game.MaxBodies]bot.Brain{}
	m.world.Begin(setup)
	m.enter(Countdown)
}

// setup is that of the next round.
func (m *Match) setup(c cast) game.Setup {
	arena := m.settings.Arena
	if arena == EveryArena {
		arena = game.ArenaID((uint32(m.dice.Roll(int32(game.NumArenas))) + m.played) % uint32(game.NumArenas))
	}
	return game.Setup{Dice: m.dice.For(m.played), Arena: arena, WithItems: m.settings.Items, Entries: c.entries}
}

func (m *Match) endRound(winner game.Side) {
	m.world.Finish()
	m.enter(Results)
	m.winner = winner
	m.announceOnce(game.RoundEnded, sim.NoSeat, int16(winner), 0)
	if winner == game.NoSide {
		return
	}
	m.wins[winner]++
	if m.final = m.wins[winner] >= m.settings.Rounds; m.final {
		m.announceOnce(game.MatchEnded, sim.NoSeat, int16(winner), 0)
	}
}

// toLobby ends the match. Requests for a rematch stand, as ready marks.
func (m *Match) toLobby() {
	for seat := range sim.MaxPlayers {
		m.members[seat].Benched = false
	}
	m.clearScores()
	m.enter(Lobby)
	m.lineUp()
}

// lineUp shows in the lobby who would fight, and where.
func (m *Match) lineUp() {
	c := m.cast(func(int) bool { return true })
	m.entrants = c.entrants
	m.world = game.World{Setup: m.setup(c), Log: m.world.Log}
}
