package wire

import (
	"math"

	"github.com/rooftop/rooftop/peer/sim"
)

// Presence is whether a seat's member takes part.
type Presence uint8

// The states of a seat.
const (
	Vacant Presence = iota
	Present
	Missing // from provisional play, in its first seconds
	Dropped
)

// Member is one seat of a [Roster].
type Member struct {
	Presence Presence
	ID       ID
	Name     string
	// Joined orders members by how long they have been in the room.
	Joined uint64
	// Since is the frame in which the member last came or went.
	Since sim.Number
	// Former is the latest runs of this key that a newer one replaced.
	Former []uint32
	// Actions and Requests are the numbers of the member's last ones in the log.
	Actions, Requests uint64
	Held              uint16
}

// Limits of a roster. Past them the oldest entry is forgotten.
const (
	MaxFormer = 8
	MaxBanned = 256
)

// Roster is the room's state apart from the game's. Its slices are replaced and never
// changed in place, so a copy of the struct is a copy of the state.
type Roster struct {
	Members [sim.MaxSeats]Member
	Joins   uint64
	// Creator alone may take the dedicated seat.
	Creator    Key
	Host       sim.Seat
	Successors []sim.Seat
	Banned     []Key
	Locked     bool
	Sync       Sync
	Invite     string
	// Provisional is set from the first frame of provisional play until its [Found].
	Provisional bool
}

// Checkpoint is the whole state of a room after one confirmed frame.
type Checkpoint struct {
	Digest Digest
	Roster Roster
	Game   []byte
}

// Snapshot is a checkpoint and the log after it: all that a peer needs to follow a host.
type Snapshot struct {
	Line       Line
	Checkpoint Checkpoint
	Segment    Segment
}

// maxSnapshotFrames is well above the second between checkpoints plus an unconfirmed tail.
const maxSnapshotFrames = 4096

// Append encodes the snapshot after buf.
func (s *Snapshot) Append(buf []byte) []byte {
	c := coder{data: buf}
	s.code(&c)
	return c.data
}

// Decode replaces the snapshot. Byte slices in it point into data.
func (s *Snapshot) Decode(data []byte) error {
	if len(data) > MaxSnapshot {
		return ErrLong
	}
	*s = Snapshot{}
	c := coder{data: data, reading: true}
	s.code(&c)
	// A room must be able to go on for long from wherever a snapshot puts it.
	if s.Segment.From != s.Checkpoint.Digest.Frame+1 || s.Segment.End() < s.Segment.Base || s.Segment.From > MaxNumber/2 {
		c.fail(ErrRange)
	}
	return c.finish()
}

func (s *Snapshot) code(c *coder) {
	number(c, &s.Line, math.MaxUint32)
	s.Checkpoint.Digest.code(c)
	s.Checkpoint.Roster.code(c)
	c.bytes(&s.Checkpoint.Game, sim.MaxState)
	s.Segment.code(c, maxSnapshotFrames)
}

func (d *Digest) code(c *coder) {
	c.frame(&d.Frame)
	c.array(d.Log[:])
	c.array(d.State[:])
}

// Append encodes the roster after buf.
func (r *Roster) Append(buf []byte) []byte {
	c := coder{data: buf}
	r.code(&c)
	return c.data
}

func (r *Roster) code(c *coder) {
	for i := range r.Members {
		r.Members[i].code(c)
	}
	number(c, &r.Joins, MaxCount)
	c.array(r.Creator[:])
	c.seat(&r.Host)
	length(c, &r.Successors, sim.MaxSeats)
	for i := range r.Successors {
		c.seat(&r.Successors[i])
	}
	length(c, &r.Banned, MaxBanned)
	for i := range r.Banned {
		c.array(r.Banned[i][:])
	}
	c.flag(&r.Locked)
	number(c, &r.Sync, uint64(Lockstep))
	c.text(&r.Invite, sim.MaxCommand)
	c.flag(&r.Provisional)
}

func (m *Member) code(c *coder) {
	if number(c, &m.Presence, uint64(Dropped)); m.Presence == Vacant {
		return
	}
	c.id(&m.ID)
	c.text(&m.Name, sim.MaxName)
	number(c, &m.Joined, MaxCount)
	c.frame(&m.Since)
	length(c, &m.Former, MaxFormer)
	for i := range m.Former {
		number(c, &m.Former[i], math.MaxUint32)
	}
	number(c, &m.Actions, MaxCount)
	number(c, &m.Requests, MaxCount)
	number(c, &m.Held, math.MaxUint16)
}
