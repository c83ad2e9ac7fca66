package wire

import "github.com/rooftop/rooftop/peer/sim"

// Frame is an encoded [Content]. Logs keep frames as bytes, so a host resends them without
// encoding and a guest skips those it has without decoding. A frame in which nothing changes is empty.
type Frame []byte

// Content is what changes in one frame.
type Content struct {
	Moves    []Move
	Commands []Command
}

// Move changes one player's input.
type Move struct {
	Seat sim.Seat
	// Advance is how many of the player's actions this move uses up. It is 0 when the host
	// lets go of a silent player's controls.
	Advance uint64
	Input   sim.Input
}

// Kind says what a [Command] does.
type Kind uint8

// The kinds from Custom on are requests: Seat is the member who asked, and Number counts its requests.
const (
	// Seed carries the room's random seed in Data.
	Seed Kind = iota
	// Join gives Seat to ID, whose name is Data.
	Join
	// Return gives Seat back to its member, in the run that ID names.
	Return
	// Leave frees Seat.
	Leave
	// Drop keeps Seat for a silent member, who is no longer a voter.
	Drop
	// Absent is Drop in the first seconds of provisional play.
	Absent
	// Host names Seat as the host, which breaks ties in a quorum.
	Host
	// Rank lists the successors' seats in Data, best first.
	Rank
	// Found makes provisional play a room of its own.
	Found
	// Custom hands Data to the game.
	Custom
	// Kick is the owner's: it removes the member whose key is Data, for good.
	Kick
	// Lock is the owner's: Data is 1 to refuse new members, 0 to admit them.
	Lock
	// SetSync is the owner's: Data is one [Sync].
	SetSync
	// SetInvite is the host's: Data is where the room can now be joined.
	SetInvite
)

// IsRequest reports whether a member, rather than the host, is the source of such a command.
func (k Kind) IsRequest() bool { return k >= Custom }

// Command is a change to the room.
type Command struct {
	Kind   Kind
	Seat   sim.Seat
	Number uint64
	ID     ID
	Data   []byte
}

// MaxCommandOverhead is the most that a command takes besides its Data.
const MaxCommandOverhead = 42

// Append encodes the content after buf.
func (f *Content) Append(buf []byte) Frame {
	if len(f.Moves)+len(f.Commands) == 0 {
		return buf
	}
	c := coder{data: buf}
	f.code(&c)
	return c.data
}

// Decode replaces the content, reusing its memory. Commands' Data points into frame.
func (f *Content) Decode(frame []byte) error {
	f.Moves, f.Commands = f.Moves[:0], f.Commands[:0]
	if len(frame) == 0 {
		return nil
	}
	c := coder{data: frame, reading: true}
	f.code(&c)
	return c.finish()
}

func (f *Content) code(c *coder) {
	// Both counts share a byte, since nearly every frame is one move and no command.
	const perCommand = sim.MaxPlayers + 1
	counts := len(f.Commands)*perCommand + len(f.Moves)
	if number(c, &counts, MaxFrame/3*perCommand); c.reading {
		f.Moves = append(f.Moves, make([]Move, counts%perCommand)...)
		f.Commands = append(f.Commands, make([]Command, min(counts/perCommand, len(c.data)+1))...)
	}
	for i := range f.Moves {
		f.Moves[i].code(c)
	}
	for i := range f.Commands {
		f.Commands[i].code(c)
	}
}

func (m *Move) code(c *coder) {
	head := m.Advance*sim.MaxPlayers + uint64(m.Seat)
	if number(c, &head, MaxCount); c.reading {
		m.Advance, m.Seat = head/sim.MaxPlayers, sim.Seat(head%sim.MaxPlayers)
	}
	c.input(&m.Input)
}

// input spends a byte on Pressed only when there is a press.
func (c *coder) input(in *sim.Input) {
	head := uint32(in.Held) << 1
	if in.Pressed != 0 {
		head |= 1
	}
	if number(c, &head, 1<<17-1); c.reading {
		*in = sim.Input{Held: uint16(head >> 1)}
	}
	if head&1 != 0 {
		number(c, &in.Pressed, 255)
	}
}

func (m *Command) code(c *coder) {
	number(c, &m.Kind, uint64(SetInvite))
	c.seat(&m.Seat)
	if m.Kind.IsRequest() {
		number(c, &m.Number, MaxCount)
	}
	if m.Kind == Join || m.Kind == Return {
		c.id(&m.ID)
	}
	c.bytes(&m.Data, sim.MaxCommand)
}

// Segment is a stretch of the sender's log.
type Segment struct {
	Term Term
	// Base is where the tail ends that Term's host adopted. A peer changes to Term only once it
	// holds that much. It is 0 for a receiver that is known to have done so.
	Base      sim.Number
	Confirmed sim.Number
	// From is the number of Frames[0].
	From   sim.Number
	Frames []Frame
}

// End is the number of the last frame.
func (s *Segment) End() sim.Number { return s.From + sim.Number(len(s.Frames)) - 1 }

// Bounds on the size of a segment, for filling a packet.
const (
	SegmentOverhead = 40
	FrameOverhead   = 4 // an empty frame costs nothing
)

func (s *Segment) code(c *coder, limit uint64) {
	c.term(&s.Term)
	c.frame(&s.Base)
	c.frame(&s.From)
	near(c, &s.Confirmed, s.From)
	length(c, &s.Frames, limit)
	for at := 0; at < len(s.Frames) && c.err == nil; at++ {
		empty := 0
		for !c.reading && at+empty < len(s.Frames) && len(s.Frames[at+empty]) == 0 {
			empty++
		}
		number(c, &empty, uint64(len(s.Frames)-at))
		if at += empty; at < len(s.Frames) {
			c.bytes((*[]byte)(&s.Frames[at]), MaxFrame)
		}
	}
}
