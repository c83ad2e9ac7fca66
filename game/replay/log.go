package replay

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

// Each entry of the log gives one scene. It opens with a number whose low bits are the seats
// whose input is given, and whose high bits say what else follows.
const (
	withCommands = 1 << (sim.MaxPlayers + iota)
	withHash
	// withState is a jump: a saved state, and no frame.
	withState
	entryBits = withState<<1 - 1
)

// logWriter gathers the log of one record.
type logWriter struct {
	data    []byte
	entries int
	held    [sim.MaxPlayers]uint16
}

func (l *logWriter) jump(m *match.Match) {
	l.data = appendBytes(appendCount(l.data, withState), m.Save(nil))
	l.entries++
}

// frame adds f, and once a second the hash of m, the state after it.
func (l *logWriter) frame(f *sim.Frame, m *match.Match) {
	bits := 0
	for seat, in := range f.Inputs {
		if in != (sim.Input{Held: l.held[seat]}) {
			bits |= 1 << seat
		}
	}
	if len(f.Commands) > 0 {
		bits |= withCommands
	}
	if f.Number%sim.Rate == 0 {
		bits |= withHash
	}
	data := appendCount(l.data, bits)
	for seat, in := range f.Inputs {
		if bits>>seat&1 != 0 {
			data = appendCount(data, int(in.Held)|int(in.Pressed)<<16)
			l.held[seat] = in.Held
		}
	}
	if bits&withCommands != 0 {
		data = appendCount(data, len(f.Commands))
		for _, c := range f.Commands {
			data = appendBytes(appendCount(appendCount(data, int(c.Kind)), int(c.Seat)), c.Data)
		}
	}
	if bits&withHash != 0 {
		data = binary.AppendVarint(data, int64(m.Hash()))
	}
	l.data = data
	l.entries++
}

// rerun recomputes a match from its log.
type rerun struct {
	state *match.Match
	// jumps are the frames at which the state was loaded rather than computed.
	jumps []sim.Number
	// wrong is the first hash that the log has and the state has not.
	wrong error
	// each, if not nil, is shown every state.
	each func(*match.Match)
}

// run applies the log of one record, which has an entry for each of the scenes that it fills.
func (r *rerun) run(log []byte, scenes []match.Scene) error {
	c := cursor{data: log}
	var f sim.Frame
	for i := range scenes {
		switch bits := c.count(entryBits); {
		case bits == withState && i == 0:
			r.state = match.New()
			if err := r.state.Load(c.bytes()); err != nil {
				return damaged("%v", err)
			}
			r.jumps = append(r.jumps, r.state.Frame())
		case r.state == nil || bits&withState != 0:
			return damaged("the log has a state in the wrong place")
		default:
			r.step(&c, bits, &f)
		}
		r.state.Scene(&scenes[i])
		if r.each != nil {
			r.each(r.state)
		}
	}
	if c.bad || len(c.data) > 0 {
		return damaged("the log does not parse")
	}
	return nil
}

// step reads a frame into f, which holds the one before, and applies it.
func (r *rerun) step(c *cursor, bits int, f *sim.Frame) {
	f.Number, f.Commands = r.state.Frame()+1, f.Commands[:0]
	for seat := range f.Inputs {
		f.Inputs[seat].Pressed = 0
		if bits>>seat&1 != 0 {
			in := c.count(1<<24 - 1)
			f.Inputs[seat] = sim.Input{Held: uint16(in), Pressed: uint8(in >> 16)}
		}
	}
	if bits&withCommands != 0 {
		for range c.count(len(c.data) / 3) {
			f.Commands = append(f.Commands, sim.Command{Kind: sim.Kind(c.count(math.MaxUint8)), Seat: sim.Seat(c.count(math.MaxUint8)), Data: c.bytes()})
		}
	}
	r.state.Step(f)
	if bits&withHash != 0 {
		if want, got := uint64(c.signed()), r.state.Hash(); want != got && r.wrong == nil {
			r.wrong = fmt.Errorf("%w: at frame %d it has the hash %016x, but its log gives %016x", ErrFalse, f.Number, want, got)
		}
	}
}
