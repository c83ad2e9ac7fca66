// Package peer runs any deterministic game for 2 to 8 players with no game server.
//
// One peer hosts: it orders everybody's inputs into frames. The others predict, and roll back when
// they guessed wrong. If the host vanishes, another takes over before the picture has to stop.
//
// Implement [Game], fill in a [Config], and call [Host], [Join], [Quick] or [Offline]. The [Room]
// then runs on its own goroutine and clock, asks the [Client] for inputs, and tells it what happens.
package peer

import (
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
)

// The contract with a game. Package [sim] has the rest, and links no network code.
type (
	// Game is a deterministic state machine.
	Game = sim.Game
	// Frame is everything that a game needs to take one step.
	Frame = sim.Frame
	// Input is what one player does in one frame.
	Input = sim.Input
	// Command is something other than an input that happens in a frame.
	Command = sim.Command
	// Seat is a member's place in a room.
	Seat = sim.Seat
)

// The protocol, as a room's user sees it. Package [node] has the events.
type (
	// Node is this peer's view of the room, and its powers there. Use it only inside a [Client]'s
	// methods, [Room.Look] and [Room.Do].
	Node = node.Node
	// Client gives a room this peer's inputs, and hears what happens. Its methods run on the
	// room's goroutine: they must not block, nor call the [Room].
	Client = node.Client
	// Event is something that happened in a room.
	Event = node.Event
)

// Funcs is a [Client] made of functions, any of which may be nil.
type Funcs struct {
	OnInput     func(*Node) Input
	OnShown     func(*Node)
	OnConfirmed func(*Frame, Game)
	OnEvent     func(*Node, Event)
}

// Input implements [Client].
func (f Funcs) Input(n *Node) Input {
	if f.OnInput == nil {
		return Input{}
	}
	return f.OnInput(n)
}

// Shown implements [Client].
func (f Funcs) Shown(n *Node) {
	if f.OnShown != nil {
		f.OnShown(n)
	}
}

// Confirmed implements [Client].
func (f Funcs) Confirmed(frame *Frame, g Game) {
	if f.OnConfirmed != nil {
		f.OnConfirmed(frame, g)
	}
}

// Event implements [Client].
func (f Funcs) Event(n *Node, e Event) {
	if f.OnEvent != nil {
		f.OnEvent(n, e)
	}
}
