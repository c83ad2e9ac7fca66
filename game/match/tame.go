package match

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/peer/sim"
)

// Tame makes a scene that came from a file safe to draw. Values that this version does not know,
// or that no rules would give, become plain ones.
func (s *Scene) Tame() {
	s.Phase, s.Waiting = game.Known(s.Phase, numPhases), game.Known(s.Waiting, numReasons)
	s.Age, s.Length = max(s.Age, 0), max(s.Length, 0)
	if s.Winner > game.Enemies {
		s.Winner = game.NoSide
	}
	if s.Owner >= sim.MaxSeats {
		s.Owner = sim.NoSeat
	}
	set := &s.Settings
	set.Mode, set.Arena, set.BotLevel = game.Known(set.Mode, NumModes), min(set.Arena, EveryArena), game.Known(set.BotLevel, bot.NumLevels)
	set.Rounds, set.Bots, set.Players = min(max(set.Rounds, 1), MaxRounds), min(set.Bots, MaxBots), min(set.Players, sim.MaxPlayers)
	for i := range s.Members {
		p := &s.Members[i]
		p.Presence, p.Name, p.Refusal = game.Known(p.Presence, numPresences), PlainName(p.Name), game.Known(p.Refusal, numReasons)
		p.Class, p.Team = game.Known(p.Class, game.NumFighters), game.Known(p.Team, NumTeams)
	}
	for i := range s.Entrants {
		e := &s.Entrants[i]
		e.Driver, e.Name = game.Known(e.Driver, numDrivers), PlainName(e.Name)
		e.Class, e.Side = game.Known(e.Class, game.NumFighters), game.Known(e.Side, game.Enemies)
	}
	for i := range s.Chat {
		l := &s.Chat[i]
		l.Seat, l.Name, l.Text = game.Known(l.Seat, sim.MaxSeats), PlainName(l.Name), plain(l.Text[:min(len(l.Text), MaxChat)])
	}
	s.Arena.Name = PlainName(s.Arena.Name)
	s.View.Tame()
	s.NumEvents = min(s.NumEvents, game.MaxEvents)
	for i := range s.Recent() {
		s.Events[i].Tame()
	}
}
