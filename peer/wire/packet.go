package wire

import (
	"math"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
)

// Parts says which parts a [Packet] has.
type Parts uint16

// The first seven fit in the packet's first byte.
const (
	// forwarded marks an [Envelope], and is never set in a packet.
	forwarded Parts = 1 << iota
	HasAck
	HasOffer
	HasLead
	HasSegment
	HasProbe
	// NeedsDetour says that the receiver's packets arrive only through a third peer.
	NeedsDetour
	HasHello
	HasWant
	HasPiece
	HasIntro
	HasAccusation
	HasRefusal

	allParts = 1<<iota - 1
)

// Packet is one message between two peers. Only the parts named in Parts have meaning.
type Packet struct {
	Parts Parts
	// Number counts the sender's packets to this receiver, from which loss is measured.
	Number uint64
	// Echo is the newest Number that the sender has received, and Delay how long ago.
	Echo  uint64
	Delay time.Duration
	// Line is the history that the parts speak of.
	Line Line

	Ack     Ack
	Offer   Offer
	Lead    Lead
	Segment Segment
	Probe   Probe
	Hello   Hello
	Want    Want
	Piece   Piece
	// Intro is the host that the sender hears directly, and to which it will forward.
	Intro ID
	// Accusation is a host that altered or withheld the sender's inputs, or told it another log.
	Accusation ID
	Refusal    Refusal
}

// Has reports whether the packet has that part.
func (p *Packet) Has(part Parts) bool { return p.Parts&part != 0 }

// Stance is a set of statements in an [Ack].
type Stance uint16

const (
	// Follows says that the receiver is the sender's host.
	Follows Stance = 1 << iota
	// Backs says that Promised is a vote for the receiver.
	Backs
	// Suspects says that the sender hears no host. From a host, it is a resignation.
	Suspects
	// Stands says that Promised is the sender's vote for itself.
	Stands
	// Saves asks for fewer packets.
	Saves
	// Aside says that the sender is playing provisionally, apart from this line.
	Aside
	// Leaves asks for the sender's seat to be freed.
	Leaves
	// Repair asks for a snapshot, although the sender's log is current.
	Repair

	allStances = 1<<iota - 1
)

// Ack is where the sender stands. To a host it acknowledges Tail, unless Promised is above
// Tail's term. To a candidate it is a vote.
type Ack struct {
	Stance    Stance
	Tail      Tail
	Confirmed sim.Number
	Promised  Term
	// Staged is how far the sender has come in fetching the tail of a newer term.
	Staged Tail
}

// Is reports whether the ack makes that statement.
func (a *Ack) Is(s Stance) bool { return a.Stance&s != 0 }

// Action is a change of a player's input, meant for one frame.
type Action struct {
	Frame sim.Number
	Input sim.Input
}

// Request is a command that a member wants in the log.
type Request struct {
	Kind Kind
	Data []byte
}

// Offer is all that a member wants in the log. A newer one replaces an older one.
type Offer struct {
	// Clock is the last frame for which the sender has given its input.
	Clock sim.Number
	// Interval is the longest that the sender will wait before it sends again.
	Interval time.Duration
	// FirstAction is the number of Actions[0]. Earlier ones are confirmed or given up.
	FirstAction uint64
	Actions     []Action
	// Settled is how many requests are confirmed. FirstRequest is the number of Requests[0].
	Settled      uint64
	FirstRequest uint64
	Requests     []Request
}

// Lead is a host's heartbeat.
type Lead struct {
	Term Term
	// Sealed is the host's newest frame, and Phase how long ago on its clock that frame was due.
	Sealed sim.Number
	Phase  time.Duration
	// Interval is the longest that the host will wait before it sends again.
	Interval time.Duration
	// Renew is a higher term for which the host asks a vote, or 0.
	Renew Term
	// Provisional is how many members play provisionally under this host; 0 if it has a quorum.
	Provisional uint8
}

// Class is how willing a peer is to host; lower is more.
type Class uint8

// The classes.
const (
	ClassDedicated Class = iota
	ClassDesktop
	ClassSaver
	ClassBrowser
	ClassReluctant
)

// Digest identifies a confirmed frame's history and state.
type Digest struct {
	Frame      sim.Number
	Log, State [8]byte
}

// Probe keeps a standby link measured.
type Probe struct {
	Class Class
	// Reach is the seats with which the sender has a working direct link.
	Reach Seats
	// Typical and Worst are the median and highest cost of those links: round trip plus a price for loss.
	Typical, Worst time.Duration
	// Loss is how many in a thousand of the receiver's packets the sender missed.
	Loss uint16
	// Digest is of the newest checkpoint of Line, the one that the sender plays.
	Line   Line
	Digest Digest
}

// Hello asks for a seat.
type Hello struct {
	Role  Role
	Name  string
	Rules string
}

// Want asks for a snapshot of the packet's line, and says how much of one has arrived.
type Want struct {
	// Any says that the sender hears no host at all, and would take any line.
	Any      bool
	Transfer uint32
	Have     int // pieces, without a gap
}

// Piece is part of an encoded [Snapshot].
type Piece struct {
	Transfer uint32
	Size     int // of the whole
	Index    int
	Data     []byte
}

// Reason is why a peer is not, or no longer, in a room.
type Reason uint8

// The reasons. A host gives those from Kicked on.
const (
	Left Reason = iota
	Deserted
	Kicked
	Replaced
	Full
	Locked
	OtherRules
)

// Refusal answers a [Hello]. Rules are the room's.
type Refusal struct {
	Reason Reason
	Rules  string
}

// Append encodes the packet after buf.
func (p *Packet) Append(buf []byte) []byte {
	c := coder{data: buf}
	p.code(&c)
	return c.data
}

// Decode replaces the packet, reusing its memory. Byte slices in it point into data.
func (p *Packet) Decode(data []byte) error {
	if len(data) > MaxPlain {
		return ErrLong
	}
	c := coder{data: data, reading: true}
	if p.code(&c); p.Has(forwarded) {
		return ErrRange
	}
	return c.finish()
}

func (p *Packet) code(c *coder) {
	number(c, &p.Parts, allParts)
	number(c, &p.Number, MaxCount)
	number(c, &p.Echo, MaxCount)
	c.millis(&p.Delay)
	number(c, &p.Line, math.MaxUint32)
	if p.Has(HasAck) {
		p.Ack.code(c)
	}
	if p.Has(HasOffer) {
		p.Offer.code(c)
	}
	if p.Has(HasLead) {
		p.Lead.code(c)
	}
	if p.Has(HasSegment) {
		p.Segment.code(c, MaxSegment)
	}
	if p.Has(HasProbe) {
		p.Probe.code(c)
	}
	if p.Has(HasHello) {
		number(c, &p.Hello.Role, uint64(Dedicated))
		c.text(&p.Hello.Name, sim.MaxName)
		c.text(&p.Hello.Rules, MaxRules)
	}
	if p.Has(HasWant) {
		c.flag(&p.Want.Any)
		number(c, &p.Want.Transfer, math.MaxUint32)
		number(c, &p.Want.Have, MaxSnapshot/PieceSize+1)
	}
	if p.Has(HasPiece) {
		p.Piece.code(c)
	}
	if p.Has(HasIntro) {
		c.id(&p.Intro)
	}
	if p.Has(HasAccusation) {
		c.id(&p.Accusation)
	}
	if p.Has(HasRefusal) {
		number(c, &p.Refusal.Reason, uint64(OtherRules))
		c.text(&p.Refusal.Rules, MaxRules)
	}
}

func (a *Ack) code(c *coder) {
	number(c, &a.Stance, allStances)
	c.term(&a.Tail.Term)
	c.frame(&a.Tail.End)
	near(c, &a.Confirmed, a.Tail.End)
	near(c, &a.Promised, a.Tail.Term)
	c.checkTerm(a.Promised)
	if c.term(&a.Staged.Term); a.Staged.Term != 0 {
		near(c, &a.Staged.End, a.Tail.End)
	} else if c.reading {
		a.Staged.End = 0
	}
}

func (o *Offer) code(c *coder) {
	c.frame(&o.Clock)
	c.millis(&o.Interval)
	number(c, &o.FirstAction, MaxCount)
	length(c, &o.Actions, MaxActions)
	previous := o.Clock
	for i := range o.Actions {
		action := &o.Actions[i]
		near(c, &action.Frame, previous)
		c.input(&action.Input)
		previous = action.Frame
	}
	number(c, &o.Settled, MaxCount)
	near(c, &o.FirstRequest, o.Settled)
	length(c, &o.Requests, MaxRequests)
	for i := range o.Requests {
		request := &o.Requests[i]
		if number(c, &request.Kind, uint64(SetInvite)); !request.Kind.IsRequest() {
			c.fail(ErrRange)
		}
		c.bytes(&request.Data, sim.MaxCommand)
	}
}

func (l *Lead) code(c *coder) {
	c.term(&l.Term)
	c.frame(&l.Sealed)
	c.millis(&l.Phase)
	c.millis(&l.Interval)
	c.term(&l.Renew)
	number(c, &l.Provisional, sim.MaxSeats)
}

func (p *Probe) code(c *coder) {
	number(c, &p.Class, uint64(ClassReluctant))
	number(c, &p.Reach, 1<<sim.MaxSeats-1)
	c.millis(&p.Typical)
	c.millis(&p.Worst)
	number(c, &p.Loss, 1000)
	number(c, &p.Line, math.MaxUint32)
	p.Digest.code(c)
}

func (p *Piece) code(c *coder) {
	number(c, &p.Transfer, math.MaxUint32)
	number(c, &p.Size, MaxSnapshot)
	number(c, &p.Index, MaxSnapshot/PieceSize)
	c.bytes(&p.Data, PieceSize)
	if len(p.Data) == 0 || len(p.Data) != min(PieceSize, p.Size-p.Index*PieceSize) {
		c.fail(ErrRange)
	}
}
