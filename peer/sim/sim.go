// Package sim is the contract between a room and the deterministic game that it runs.
// It imports nothing of ours, so rules that depend on it link no network code.
package sim

import (
	"slices"
	"time"
)

// Rate is the number of frames in a second.
const Rate = 60

// Number counts a room's frames. The first is 1; 0 is the state before it.
type Number int64

// Time is how long n frames last, rounded up so that [FramesIn] gives n back.
func (n Number) Time() time.Duration {
	return time.Duration(n/Rate)*time.Second + (time.Duration(n%Rate)*time.Second+Rate-1)/Rate
}

// FramesIn is the number of whole frames that fit in d.
func FramesIn(d time.Duration) Number {
	return Number(d/time.Second*Rate + d%time.Second*Rate/time.Second)
}

// Seat is a member's place in a room. Players sit first, then spectators, then a dedicated host.
type Seat uint8

// The size of a room.
const (
	MaxPlayers    = 8
	MaxSpectators = 8
	MaxSeats      = MaxPlayers + MaxSpectators + 1

	// DedicatedSeat is for a host that has no fighter.
	DedicatedSeat Seat = MaxSeats - 1
	// NoSeat stands for nobody.
	NoSeat Seat = 255
)

// Plays reports whether s is a player's seat, which alone has inputs.
func (s Seat) Plays() bool { return s < MaxPlayers }

// Input is what one player does in one frame. The game gives the bits their meaning.
type Input struct {
	// Held lasts until it changes, so it is what prediction repeats. Zero must mean "neutral".
	Held uint16
	// Pressed happens once: it is never predicted, repeated or doubled.
	Pressed uint8
}

// Limits on what a game may put in a room.
const (
	// MaxCommand is the size in bytes of the longest command.
	MaxCommand = 400
	// MaxName is the size in bytes of the longest name.
	MaxName = 64
	// MaxState is the size in bytes of the largest saved state.
	MaxState = 256 << 10
)

// Kind says what a [Command] is.
type Kind uint8

// The kinds of command. All but Custom come from the room itself.
const (
	// Seed is the room's first command. Data is eight random bytes.
	Seed Kind = iota
	// Join seats a new member. Data is the name: valid UTF-8 without control characters.
	Join
	// Leave frees a seat: its member quit, was kicked or stayed away too long.
	Leave
	// Drop says that a member has fallen silent. The seat is kept, and a bot should play it.
	Drop
	// Absent says that a member is missing from provisional play, and should stand still and
	// come to no harm. A Drop follows after 5 s, unless a Return comes first.
	Absent
	// Return says that a dropped or absent member plays again.
	Return
	// Owner says that this seat now owns the room.
	Owner
	// Custom is a member's command to the game. Data is whatever it sent, so a game must check it.
	Custom
)

// Command is something other than an input that happens in a frame.
type Command struct {
	Kind Kind
	Seat Seat
	Data []byte
}

// Frame is everything that a game needs to take one step.
type Frame struct {
	Number   Number
	Inputs   [MaxPlayers]Input
	Commands []Command
}

// Clone is a copy of the frame that shares no memory with it.
func (f *Frame) Clone() Frame {
	clone := Frame{Number: f.Number, Inputs: f.Inputs}
	for _, c := range f.Commands {
		clone.Commands = append(clone.Commands, Command{c.Kind, c.Seat, slices.Clone(c.Data)})
	}
	return clone
}

// Game is a deterministic state machine: the same frames give the same state on every machine.
type Game interface {
	// Step applies the commands in order, then the inputs. It must not keep or change f.
	Step(f *Frame)
	// Save appends the whole state to buf.
	Save(buf []byte) []byte
	// Load replaces the state with a saved one. The bytes may come from a hostile peer;
	// after an error the state must be as it was.
	Load(data []byte) error
	// Hash is equal for equal states. Peers compare it once a second.
	Hash() uint64
}

// Copier is a [Game] that rolls back faster than by Save and Load.
type Copier interface {
	// CopyFrom makes the state equal to that of src, a game of the same type.
	CopyFrom(src Game)
}

// Idler is a [Game] with quiet phases, such as a lobby, in which the room may send less.
type Idler interface {
	Idle() bool
}
