package match

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/peer/sim"
)

// Mode says who fights whom.
type Mode uint8

// The modes.
const (
	FreeForAll Mode = iota
	Teams
	Survival
	NumModes
)

func (m Mode) String() string {
	return [...]string{"free-for-all", "teams", "survival", "unknown"}[min(m, NumModes)]
}

// Limits on the settings.
const (
	NumTeams  = 2
	MaxRounds = 9
	MaxBots   = sim.MaxPlayers
	// EveryArena, as the arena, moves to another roof for each round.
	EveryArena = game.NumArenas
)

// Settings are what the owner chooses.
type Settings struct {
	Mode  Mode
	Arena game.ArenaID
	// Rounds is the number of round wins that take the match, from 1.
	Rounds uint8
	// Bots is the number of empty seats that bots fill.
	Bots uint8
	// BotLevel is their strength, and in survival that of the first round's waves too.
	BotLevel bot.Level
	Items    bool
	// Players, unless 0, starts a match when that many players are in and ready, and not before.
	// With 0 a match starts when every player is ready.
	Players uint8
}

// DefaultSettings are those of a new room.
func DefaultSettings() Settings {
	return Settings{Arena: EveryArena, Rounds: 3, BotLevel: bot.Normal, Items: true}
}

func (s Settings) valid() bool {
	return s.Mode < NumModes && s.Arena <= EveryArena && s.Rounds >= 1 && s.Rounds <= MaxRounds &&
		s.Bots <= MaxBots && s.BotLevel < bot.NumLevels && s.Players <= sim.MaxPlayers
}
