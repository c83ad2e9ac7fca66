package replay

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

// The ways in which a readable replay can fail to verify.
var (
	// ErrFalse says that the log does not give the hashes, scenes or results that the file claims.
	ErrFalse = errors.New("the replay is false")
	// ErrOtherRules says that the replay can be watched but not recomputed.
	ErrOtherRules = errors.New("the replay was made under other rules")
)

// Report is what a replay's log gives.
type Report struct {
	// Frames is the length of the replay.
	Frames int
	Rounds []Round
	// Jumps are the frames at which the file gives a state that had to be taken on trust:
	// its first, and one for each time that the recorder returned or was repaired.
	Jumps []sim.Number
	// Hash is that of the last state.
	Hash uint64
	// Cut is true if the file ends abruptly, as after a crash.
	Cut bool
}

// Verify recomputes a replay from its log. An error that is not [ErrFalse] means no verdict:
// the file is unreadable or of other rules. With an error the report is empty.
func Verify(file io.ReaderAt, size int64) (Report, error) { return verify(file, size, &rerun{}) }

func verify(file io.ReaderAt, size int64, run *rerun) (Report, error) {
	r, err := Open(file, size)
	switch {
	case err != nil:
		return Report{}, err
	case r.header.Rules != match.Rules:
		return Report{}, fmt.Errorf("%w: %q, and these are %q; it can still be watched", ErrOtherRules, match.PlainName(r.header.Rules), match.Rules)
	case r.ending != nil && !errors.Is(r.ending, errCut):
		return Report{}, r.ending
	}
	var (
		truth  clip
		score  scorer
		rounds []Round
	)
	for i := range r.chunks {
		if err := r.check(&r.chunks[i], run, &truth); err != nil {
			return Report{}, err
		}
		rounds = withNotes(rounds, score.notes(truth.scenes))
	}
	if !reflect.DeepEqual(rounds, r.rounds) {
		return Report{}, fmt.Errorf("%w: it lists other rounds than its log gives", ErrFalse)
	}
	return Report{Frames: r.length, Rounds: rounds, Jumps: run.jumps, Hash: run.state.Hash(), Cut: r.ending != nil}, nil
}

// check runs a chunk's log into truth, and compares its hashes and its scenes.
func (r *Reader) check(c *chunk, run *rerun, truth *clip) error {
	log, err := r.part(&c.record, logPart)
	if err != nil {
		return err
	}
	if err := truth.compute(run, log, int(c.Scenes)); err != nil {
		return err
	}
	if run.wrong != nil {
		return run.wrong
	}
	if err := r.load(c); err != nil {
		return err
	}
	if row, name, found := r.layout.scenes.differ(r.clip.scenes, truth.scenes); found {
		return fmt.Errorf("%w: at frame %d it shows another %s than its log gives", ErrFalse, truth.scenes[row].Frame, name)
	}
	found := len(r.clip.events) != len(truth.events)
	if !found {
		_, _, found = r.layout.events.differ(r.clip.events, truth.events)
	}
	if found {
		return fmt.Errorf("%w: soon after frame %d it shows other events than its log gives", ErrFalse, truth.scenes[0].Frame)
	}
	return nil
}

// String is the report as lines for a terminal. It is empty for an empty report.
func (r Report) String() string {
	if r.Frames == 0 {
		return ""
	}
	var b strings.Builder
	for i := range r.Rounds {
		round := &r.Rounds[i]
		fmt.Fprintf(&b, "%8s  round %d, %v on %s: %s\n", clock(round.Start), round.Number, round.Mode, round.Arena, round.Result())
	}
	for _, frame := range r.Jumps {
		if frame > 1 {
			fmt.Fprintf(&b, "The state at frame %d is a snapshot, taken on trust.\n", frame)
		}
	}
	if r.Cut {
		b.WriteString("The file is cut off; it was read up to the cut.\n")
	}
	fmt.Fprintf(&b, "Verified %d frames (%s), ending with hash %016x.\n", r.Frames, clock(r.Frames), r.Hash)
	return b.String()
}

func clock(frames int) time.Duration { return sim.Number(frames).Time().Round(time.Second) }
