package match

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/peer/sim"
)

// Scene is all that the screen sees of a frame. It is a plain value: assignment copies it.
// Replay files store its fields by name, so a field may be added but not renamed.
type Scene struct {
	Frame sim.Number
	Phase Phase
	// Age counts the frames of the phase, which ends by itself at Length unless that is 0.
	Age, Length int32
	// Round counts from 1 in each match.
	Round uint8
	// Winner won the round that Results shows, or the match if Final is true.
	Winner game.Side
	Final  bool
	// Waiting says why the lobby or the final results have not yet started a match.
	Waiting Reason

	Settings Settings
	Owner    sim.Seat
	Members  [sim.MaxSeats]Member
	// Entrants are those who fight in this round, or in the lobby those who would.
	Entrants [sim.MaxPlayers]Entrant
	// Wins counts the rounds that each side has won in this match.
	Wins [game.Enemies + 1]uint8
	// Chat holds the newest lines, oldest first. Unused ones, at the front, have no Text.
	Chat [ChatLines]Line

	// View is the round. In the lobby it is an empty roof.
	game.View

	// Events holds NumEvents recent events, oldest first.
	Events    [game.MaxEvents]game.Event
	NumEvents uint8
}

// Recent is the events of the last [game.EventLife] frames, oldest first.
func (s *Scene) Recent() []game.Event { return s.Events[:s.NumEvents] }

// Phase is what a room is doing. Every round has a countdown, a fight and results.
type Phase uint8

// The phases.
const (
	Lobby Phase = iota
	Countdown
	Fight
	Results
	numPhases
)

func (p Phase) String() string {
	return [...]string{"lobby", "countdown", "fight", "results", "unknown"}[min(p, numPhases)]
}

// Presence says whether somebody has a seat, and is there.
type Presence uint8

// The kinds of presence.
const (
	Vacant Presence = iota
	Present
	Absent  // missing from provisional play: the fighter stands still, unharmed
	Dropped // a bot plays the fighter
	numPresences
)

// Member is a person in the room.
type Member struct {
	Presence Presence
	Name     string
	// Class and Team are a player's picks, which take effect with the next round.
	Class game.Class
	Team  uint8
	// Ready is the ready mark in the lobby, and the request for a rematch in the final results.
	Ready bool
	// Benched is true if the match started without this player, who can join it by getting ready.
	Benched bool
	// Refusal is why the member's last refused command was refused, in frame RefusedAt.
	Refusal   Reason
	RefusedAt sim.Number
}

// Driver says who plays a fighter.
type Driver uint8

// The drivers.
const (
	NoDriver Driver = iota // the fighter is not in this round
	Person                 // the member in this seat, or a bot while that member is dropped
	Computer               // one of the bots that the settings ask for
	StandIn                // a bot that finishes the round for a member who left
	numDrivers
)

// Entrant is a fighter's place in a match. A player whose seat's Driver is not Person is watching.
type Entrant struct {
	Driver Driver
	Name   string
	Class  game.Class
	Side   game.Side
	// Stats cover the match so far.
	Stats game.Stats
}

// Limits on chat.
const (
	ChatLines = 6
	// MaxChat is the size in bytes of the longest line.
	MaxChat = 200
)

// Line is a line of chat.
type Line struct {
	// Serial counts the room's lines from 1.
	Serial     uint32
	Frame      sim.Number
	Seat       sim.Seat
	Name, Text string
}
