package arbiter

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// history is how many frames a log keeps, for peers that have fallen behind.
	history = 2048
	// maxTail is the most frames that may be sealed and not yet confirmed.
	maxTail = history / 2
)

// ErrTailFull refuses frames from a host that confirms nothing.
var ErrTailFull = errors.New("too many unconfirmed frames")

// Listener is told each change of a [Log], in order. It must not keep the step.
type Listener interface {
	Sealed(*Step)
	Confirmed(*Step)
	// Rewound says that the unconfirmed frames are void. Their replacements follow.
	Rewound()
}

// Log is a confirmed prefix, which never changes, and a tail, which a new host may replace.
// Together they are always a prefix of the log of the host of Tail().Term, and hold
// everything that this host adopted.
type Log struct {
	frames   [history]wire.Frame
	first    sim.Number // the oldest that was ever held
	term     wire.Term
	base     sim.Number
	listener Listener
	step     Step
	check    wire.Content

	confirmed, sealed           sim.Number
	confirmedRoster, tailRoster Roster

	// The newest change of voters is at frame changed, from former to current.
	current, former voters
	changed         sim.Number

	staged wire.Segment // the tail of a newer term, until all of it is here
}

// NewLog starts a log after the confirmed frame n.
func NewLog(n sim.Number, roster *wire.Roster, term wire.Term, base sim.Number, listener Listener) *Log {
	l := &Log{first: n + 1, term: term, base: base, listener: listener, confirmed: n}
	l.confirmedRoster.Roster = *roster
	l.dropTail()
	return l
}

// Tail is how far the log goes.
func (l *Log) Tail() wire.Tail { return wire.Tail{Term: l.term, End: l.sealed} }

// Term is the tail's.
func (l *Log) Term() wire.Term { return l.term }

// Base is the last frame that the term's host adopted; it sealed those after it.
func (l *Log) Base() sim.Number { return l.base }

// Sealed is the newest frame.
func (l *Log) Sealed() sim.Number { return l.sealed }

// Confirmed is the newest frame known to be confirmed.
func (l *Log) Confirmed() sim.Number { return l.confirmed }

// Roster is the roster after the newest frame. It is read only.
func (l *Log) Roster() *Roster { return &l.tailRoster }

// ConfirmedRoster is the roster after the newest confirmed frame. It is read only.
func (l *Log) ConfirmedRoster() *Roster { return &l.confirmedRoster }

// Staged is how much of a newer term's tail has arrived.
func (l *Log) Staged() wire.Tail {
	if l.staged.Term <= l.term {
		return wire.Tail{}
	}
	return wire.Tail{Term: l.staged.Term, End: l.staged.End()}
}

// Pending reports whether the tail holds a change of voters or of the named host.
func (l *Log) Pending() bool { return l.changed > l.confirmed }

// Quorum reports whether the voters for whom holds is true are a quorum. While a change is
// pending, that takes a quorum of the rosters before and after it: another peer may go by either.
func (l *Log) Quorum(holds func(wire.ID) bool) bool {
	return l.current.quorum(holds) && (!l.Pending() || l.former.quorum(holds))
}

// Holds reports whether the log has every frame from n on.
func (l *Log) Holds(n sim.Number) bool { return n >= l.first && n > l.confirmed-(history-maxTail) }

func (l *Log) at(n sim.Number) *wire.Frame { return &l.frames[n%history] }

// Begin makes this log the first of a term, whose host adopts it as it is.
func (l *Log) Begin(term wire.Term) { l.term, l.base = term, l.sealed }

// Append seals one frame, which the log keeps.
func (l *Log) Append(frame wire.Frame) error {
	if l.sealed-l.confirmed >= maxTail {
		return ErrTailFull
	}
	if err := l.step.Content.Decode(frame); err != nil {
		return err
	}
	provisional := l.tailRoster.Provisional
	l.sealed++
	*l.at(l.sealed) = frame
	l.tailRoster.apply(l.sealed, &l.step)
	if len(l.step.Content.Commands) > 0 {
		if voters := l.tailRoster.voters(); voters != l.current {
			l.former, l.current, l.changed = l.current, voters, l.sealed
		}
	}
	l.listener.Sealed(&l.step)
	// A provisional line has one host for life, so nothing can replace its frames.
	if provisional {
		l.Confirm(l.sealed)
	}
	return nil
}

// Confirm confirms the frames up to n, as far as the log goes.
func (l *Log) Confirm(n sim.Number) {
	for l.confirmed < min(n, l.sealed) {
		l.confirmed++
		if err := l.step.Content.Decode(*l.at(l.confirmed)); err != nil {
			panic("arbiter: a sealed frame does not decode: " + err.Error())
		}
		l.confirmedRoster.apply(l.confirmed, &l.step)
		l.listener.Confirmed(&l.step)
	}
}

// Accept takes what is new in a stretch of another peer's log. It keeps none of s.
func (l *Log) Accept(s *wire.Segment) error {
	if s.Term > l.term {
		if err := l.stage(s); err != nil {
			return err
		}
	}
	if s.Term != l.term {
		return nil
	}
	for _, frame := range after(s, l.sealed) {
		if err := l.Append(slices.Clone(frame)); err != nil {
			return err
		}
	}
	l.Confirm(s.Confirmed)
	return nil
}

// after is the frames of s that follow frame n without a gap.
func after(s *wire.Segment, n sim.Number) []wire.Frame {
	if s.From > n+1 || s.End() <= n {
		return nil
	}
	return s.Frames[n+1-s.From:]
}

// stage gathers a newer term's tail aside. Changing over with only part of it would lose frames
// that this peer has acknowledged, under a term that claims to hold them.
func (l *Log) stage(s *wire.Segment) error {
	if s.Base == 0 {
		return nil
	}
	if l.staged.Term != s.Term || l.staged.End() < l.confirmed {
		l.staged = wire.Segment{Term: s.Term, Base: s.Base, From: l.confirmed + 1}
	}
	for _, frame := range after(s, l.staged.End()) {
		if len(l.staged.Frames) == maxTail {
			return ErrTailFull
		}
		if err := l.check.Decode(frame); err != nil {
			return err
		}
		l.staged.Frames = append(l.staged.Frames, slices.Clone(frame))
	}
	if l.staged.End() < l.staged.Base {
		return nil
	}
	return l.adopt()
}

func (l *Log) adopt() error {
	staged := l.staged
	l.term, l.base, l.staged = staged.Term, staged.Base, wire.Segment{}
	same := l.confirmed
	for _, frame := range after(&staged, l.confirmed) {
		if same == l.sealed || !bytes.Equal(frame, *l.at(same + 1)) {
			break
		}
		same++
	}
	if same < l.sealed {
		l.dropTail()
		l.listener.Rewound()
	}
	for _, frame := range after(&staged, l.sealed) {
		if err := l.Append(frame); err != nil {
			return err
		}
	}
	return nil
}

func (l *Log) dropTail() {
	l.sealed, l.tailRoster = l.confirmed, l.confirmedRoster
	l.current, l.changed = l.tailRoster.voters(), 0
}

// Missing is the first frame of this log that the sender of ack lacks.
func (l *Log) Missing(ack *wire.Ack) sim.Number {
	held := ack.Confirmed
	switch l.term {
	case ack.Tail.Term:
		held = ack.Tail.End
	case ack.Staged.Term:
		held = ack.Staged.End
	}
	return min(held, l.sealed) + 1
}

// Fill makes s as many frames from n on as fit in size bytes. The log must hold n.
func (l *Log) Fill(s *wire.Segment, n sim.Number, size int) {
	*s = wire.Segment{Term: l.term, Base: l.base, Confirmed: l.confirmed, From: n, Frames: s.Frames[:0]}
	size -= wire.SegmentOverhead
	for limit := min(size, history); n <= l.sealed && len(s.Frames) < limit; n++ {
		frame := *l.at(n)
		if len(frame) > 0 {
			if size -= len(frame) + wire.FrameOverhead; size < 0 {
				return
			}
		}
		s.Frames = append(s.Frames, frame)
	}
}

// Hash extends the hash of the log up to an earlier checkpoint to the newest confirmed frame.
func (l *Log) Hash(earlier wire.Digest) [8]byte {
	data := append(make([]byte, 0, 1024), earlier.Log[:]...)
	for n := earlier.Frame + 1; n <= l.confirmed; n++ {
		data = append(binary.AppendUvarint(data, uint64(len(*l.at(n)))), *l.at(n)...)
	}
	sum := sha256.Sum256(data)
	return [8]byte(sum[:])
}
