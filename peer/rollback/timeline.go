// Package rollback keeps a game's state at three grades (confirmed, sealed and predicted), and
// steers the clock by which a guest runs ahead of its host. It has no clock of its own.
package rollback

import (
	"fmt"

	"github.com/rooftop/rooftop/peer/sim"
)

// Inputs is one input for each player's seat.
type Inputs = [sim.MaxPlayers]sim.Input

// Timeline is a game at the newest confirmed frame, at the newest sealed one, and at a predicted one.
//
// Guesses are made at once, but the predicted state is computed only when somebody looks at it:
// however many corrections arrive between two pictures, they cost one resimulation.
type Timeline struct {
	confirmed, sealed, predicted sim.Game

	confirmedAt, sealedAt sim.Number
	// guesses[i] is for frame sealedAt+1+i. predicted has taken the first stepped of them,
	// or is stale if stepped is negative.
	guesses []Inputs
	stepped int

	frame sim.Frame
	saved []byte
}

const stale = -1

// NewTimeline starts from a state that was saved after frame n. With no state it starts a new game.
func NewTimeline(newGame func() sim.Game, n sim.Number, state []byte) (*Timeline, error) {
	t := &Timeline{confirmed: newGame(), sealed: newGame(), predicted: newGame(), confirmedAt: n}
	if state != nil {
		if err := t.confirmed.Load(state); err != nil {
			return nil, fmt.Errorf("loading the state of frame %d: %w", n, err)
		}
	}
	t.Rewind()
	return t, nil
}

// Confirmed is the state after the newest confirmed frame.
func (t *Timeline) Confirmed() sim.Game { return t.confirmed }

// Sealed is the state after the newest sealed frame.
func (t *Timeline) Sealed() sim.Game { return t.sealed }

// Guessed is the last frame that has a guess or is sealed.
func (t *Timeline) Guessed() sim.Number { return t.sealedAt + sim.Number(len(t.guesses)) }

// Confirm takes the next confirmed frame.
func (t *Timeline) Confirm(f *sim.Frame) {
	t.confirmed.Step(f)
	t.confirmedAt = f.Number
}

// Seal takes the next sealed frame. If that was guessed wrong, every later guess is void too,
// and Seal returns how many frames must be simulated again.
func (t *Timeline) Seal(f *sim.Frame) (depth int) {
	t.sealed.Step(f)
	t.sealedAt = f.Number
	if len(t.guesses) == 0 || t.guesses[0] != f.Inputs || len(f.Commands) > 0 {
		return t.Doubt()
	}
	t.guesses = append(t.guesses[:0], t.guesses[1:]...)
	t.stepped = max(t.stepped-1, stale)
	return 0
}

// Rewind voids the frames that are sealed but not confirmed.
func (t *Timeline) Rewind() {
	t.copy(t.sealed, t.confirmed)
	t.sealedAt = t.confirmedAt
	t.Doubt()
}

// Doubt voids every guess, and returns how many there were.
func (t *Timeline) Doubt() int {
	depth := len(t.guesses)
	t.guesses, t.stepped = t.guesses[:0], stale
	return depth
}

// Guess adds the inputs for the frame after [Timeline.Guessed].
func (t *Timeline) Guess(inputs Inputs) { t.guesses = append(t.guesses, inputs) }

// Predicted is the state after the last guess. It is valid until the timeline next changes.
func (t *Timeline) Predicted() sim.Game {
	if len(t.guesses) == 0 {
		return t.sealed
	}
	if t.stepped == stale {
		t.copy(t.predicted, t.sealed)
		t.stepped = 0
	}
	for ; t.stepped < len(t.guesses); t.stepped++ {
		t.frame.Number, t.frame.Inputs = t.sealedAt+1+sim.Number(t.stepped), t.guesses[t.stepped]
		t.predicted.Step(&t.frame)
	}
	return t.predicted
}

func (t *Timeline) copy(dst, src sim.Game) {
	if copier, ok := dst.(sim.Copier); ok {
		copier.CopyFrom(src)
		return
	}
	t.saved = src.Save(t.saved[:0])
	if err := dst.Load(t.saved); err != nil {
		panic("rollback: the game cannot load what it saved: " + err.Error())
	}
}
