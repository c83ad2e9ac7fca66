package node

import (
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// Event is one of the structs in this file.
type Event interface{ event() }

// Entered says that this peer has a seat; again if it lost one and got another.
type Entered struct{ Seat sim.Seat }

// HostChanged says that this peer has applied its first frame from a different host, itself
// included, or that provisional play has begun or ended.
type HostChanged struct {
	Name        string
	Seat        sim.Seat
	Term        wire.Term
	Frame       sim.Number
	Provisional bool
}

// MemberStatus is what happened to a member.
type MemberStatus string

// The changes of a roster.
const (
	Joined   MemberStatus = "joined"
	Dropped  MemberStatus = "dropped"
	Returned MemberStatus = "returned"
	Left     MemberStatus = "left"
)

func (s MemberStatus) String() string { return string(s) }

// MemberChanged says that the sealed roster changed. On entry there is one for each member.
type MemberChanged struct {
	Name   string
	Seat   sim.Seat
	Status MemberStatus
}

// Checkpoint is the hash of the whole state after each confirmed frame that is divisible by 60.
type Checkpoint struct {
	Frame sim.Number
	Hash  uint64
}

// InviteChanged says that the room is now joined by another invite.
type InviteChanged struct{ Invite string }

// Desync says that this peer's state differed from the room's at Frame, and has been repaired.
// Mine and Theirs are the two states, saved. A sync test reports what it finds this way too.
type Desync struct {
	Frame        sim.Number
	Mine, Theirs []byte
}

// Accused says that this peer has told the others that the host is guilty Of something.
type Accused struct {
	Host wire.ID
	Of   string
}

// CommandRefused says that a command of this peer had no effect.
type CommandRefused struct{ Reason string }

// Founded says that provisional play has become a room of its own.
type Founded struct{}

// OtherRoom says that ID plays in a room that was once one with this one. A node with a new
// Run that is connected to that room's members joins it.
type OtherRoom struct{ ID wire.ID }

// Ended is the last event. Message says what happened, for a person.
type Ended struct {
	Reason  wire.Reason
	Message string
}

func (Entered) event()        {}
func (HostChanged) event()    {}
func (MemberChanged) event()  {}
func (Checkpoint) event()     {}
func (InviteChanged) event()  {}
func (Desync) event()         {}
func (CommandRefused) event() {}
func (Accused) event()        {}
func (Founded) event()        {}
func (OtherRoom) event()      {}
func (Ended) event()          {}

func (n *Node) emit(e Event) {
	if !n.done {
		n.cfg.Client.Event(n, e)
	}
}
