// Package wire defines the bytes between peers.
//
// Every packet fits one datagram and may be lost, repeated or reordered. Counters are
// variable-length and 56 bits wide, so none wraps. Decoding checks every bound, and
// allocates no more than a small multiple of its input.
package wire

import (
	"encoding/hex"
	"fmt"
	"math/bits"

	"github.com/rooftop/rooftop/peer/sim"
)

// Version names this protocol. Peers of different versions refuse each other.
const Version = 1

// Limits, in bytes unless they count things.
const (
	// MaxPacket leaves room for SCTP, DTLS and TURN in a 1,280-byte datagram.
	MaxPacket = 1100
	// MaxPlain is the longest packet that still fits when it is put in an [Envelope].
	MaxPlain = MaxPacket - envelopeSize
	// MaxFrame is the longest encoded frame, so that any frame fits a packet.
	MaxFrame = 800
	// MaxSegment is the most frames in one [Segment].
	MaxSegment = 1024
	// MaxActions is the most actions in one [Offer].
	MaxActions = 96
	// MaxRequests is the most requests in one [Offer].
	MaxRequests = 16
	// MaxRules is the longest name of a game's rules.
	MaxRules = 64
	// MaxSnapshot is the longest encoded [Snapshot].
	MaxSnapshot = 2 * sim.MaxState
	// PieceSize is the length of every [Piece] but the last.
	PieceSize = 960
	// MaxCount is the largest value of any counter.
	MaxCount = 1<<56 - 1
	// MaxNumber is the highest frame, 36 years in, so that any frame's time fits a time.Duration.
	MaxNumber = 1<<36 - 1
)

// Key is a player's ed25519 public key.
type Key [32]byte

// ID is one run of a client. A restarted client has forgotten its promises, so it is another voter.
type ID struct {
	Key Key
	Run uint32
}

func (id ID) String() string { return fmt.Sprintf("%s.%x", hex.EncodeToString(id.Key[:4]), id.Run) }

// Line names one history of a room: 0 for the one it began with, and a random number for
// each spell of provisional play, which keeps it if it becomes a room of its own.
type Line uint32

// Role is what a member does in a room.
type Role uint8

// The roles.
const (
	Player Role = iota
	Spectator
	Dedicated
)

// RoleOf is the role that goes with a seat.
func RoleOf(seat sim.Seat) Role {
	switch {
	case seat.Plays():
		return Player
	case seat == sim.DedicatedSeat:
		return Dedicated
	}
	return Spectator
}

// Sync is how a room treats inputs that have not arrived.
type Sync uint8

const (
	// Optimistic seals on time and predicts.
	Optimistic Sync = iota
	// Lockstep waits for every player and predicts nothing.
	Lockstep
)

// Term is a number plus its candidate's seat, packed so that terms compare as integers.
type Term uint64

const termSeatBits = 5

// NewTerm makes the term with this number and candidate.
func NewTerm(number uint64, candidate sim.Seat) Term {
	return Term(number<<termSeatBits | uint64(candidate))
}

// Number counts elections.
func (t Term) Number() uint64 { return uint64(t) >> termSeatBits }

// Seat is the candidate's.
func (t Term) Seat() sim.Seat { return sim.Seat(t & (1<<termSeatBits - 1)) }

// Next is a term above t for the candidate.
func (t Term) Next(candidate sim.Seat) Term { return NewTerm(t.Number()+1, candidate) }

// Tail says how far a log goes, and whose it is.
type Tail struct {
	Term Term
	End  sim.Number
}

// Beats reports whether t is the better tail: of a higher term, or else longer.
func (t Tail) Beats(other Tail) bool {
	return t.Term > other.Term || t.Term == other.Term && t.End > other.End
}

// Seats is a set of seats.
type Seats uint32

// Has reports whether seat is in the set.
func (s Seats) Has(seat sim.Seat) bool { return s>>seat&1 != 0 }

// With is the set plus seat.
func (s Seats) With(seat sim.Seat) Seats { return s | 1<<seat }

// Len counts the seats.
func (s Seats) Len() int { return bits.OnesCount32(uint32(s)) }
