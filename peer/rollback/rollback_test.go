package rollback

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
)

const ms = time.Millisecond

// chain is a game whose state depends on every frame, and which can only be copied by saving.
type chain struct{ sum uint64 }

func (c *chain) Step(f *sim.Frame) {
	c.sum = c.sum*31 + uint64(f.Number)*7 + uint64(f.Inputs[0].Held) + uint64(len(f.Commands))*1000
}
func (c *chain) Save(buf []byte) []byte { return binary.BigEndian.AppendUint64(buf, c.sum) }
func (c *chain) Load(data []byte) error { c.sum = binary.BigEndian.Uint64(data); return nil }
func (c *chain) Hash() uint64           { return c.sum }

func plainRun(frames []sim.Frame) uint64 {
	var c chain
	for i := range frames {
		c.Step(&frames[i])
	}
	return c.sum
}

func TestTimelineEqualsAPlainRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	timeline, err := NewTimeline(func() sim.Game { return &chain{} }, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	var frames []sim.Frame // confirmed, then sealed, then guessed
	confirmed, sealed := 0, 0
	newFrame := func(n int) sim.Frame {
		return sim.Frame{Number: sim.Number(n + 1), Inputs: Inputs{{Held: uint16(random.IntN(8) / 7)}}}
	}
	for range 5000 {
		switch op := random.IntN(20); {
		case op < 8:
			frames = append(frames, newFrame(len(frames)))
			timeline.Guess(frames[len(frames)-1].Inputs)
		case op < 12:
			f := newFrame(sealed)
			f.Commands = make([]sim.Command, random.IntN(10)/9)
			right := sealed < len(frames) && frames[sealed].Inputs == f.Inputs && len(f.Commands) == 0
			want := 0
			if !right {
				want, frames = len(frames)-sealed, append(frames[:sealed], f)
			}
			if depth := timeline.Seal(&f); depth != want {
				t.Fatalf("depth %d, want %d", depth, want)
			}
			sealed++
		case op < 16 && confirmed < sealed:
			timeline.Confirm(&frames[confirmed])
			confirmed++
		case op == 16:
			timeline.Rewind()
			frames, sealed = frames[:confirmed], confirmed
		default:
			if timeline.Predicted().Hash() != plainRun(frames) || timeline.Sealed().Hash() != plainRun(frames[:sealed]) ||
				timeline.Confirmed().Hash() != plainRun(frames[:confirmed]) {
				t.Fatalf("wrong state with %d confirmed, %d sealed, %d in all", confirmed, sealed, len(frames))
			}
		}
	}
}

func TestClockSteersWithoutStoppingOrOvershooting(t *testing.T) {
	for _, target := range []time.Duration{-maxAhead, -30 * ms, 30 * ms, maxBehind} {
		var c Clock
		for now := 10 * ms; now < 6*time.Second; now += 10 * ms {
			before := c.Offset()
			c.Steer(now, target)
			if step := (c.Offset() - before).Abs(); step > 2*ms || (target-c.Offset()).Abs() > (target-before).Abs() {
				t.Fatalf("toward %v it went from %v to %v in 10 ms", target, before, c.Offset())
			}
		}
		if c.Offset() != target {
			t.Errorf("toward %v it came to %v", target, c.Offset())
		}
	}
	var c Clock
	if c.Steer(ms, time.Minute); c.Offset() != time.Minute {
		t.Errorf("far behind, it came only to %v", c.Offset())
	}
}

func TestFrameIsDueWhenTheClockSaysSo(t *testing.T) {
	var c Clock
	c.Set(0, 123456789)
	for _, n := range []sim.Number{100, 101, 102, 1<<32 + 1} {
		if due := c.Due(n); c.Frame(due) != n || c.Frame(due-1) != n-1 {
			t.Errorf("frame %d is due at %v, when the clock reads %d", n, due, c.Frame(due))
		}
	}
}

func TestArrivalsIgnoreAFewQueuedPackets(t *testing.T) {
	var a Arrivals
	for i := range 100 {
		sent, took := time.Duration(i)*50*ms, 40*ms
		if i%8 == 0 {
			took = time.Second
		}
		a.Add(sent, sent+took)
	}
	if a.Offset() != 40*ms {
		t.Errorf("offset %v", a.Offset())
	}
}
