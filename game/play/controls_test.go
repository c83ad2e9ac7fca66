package play

import (
	"slices"
	"testing"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
)

func TestEachPressReachesExactlyOneFrame(t *testing.T) {
	var c controls
	now := time.Now()
	for _, pressed := range []uint8{1, 0, 2, 1, 0} { // all between two ticks
		c.report(now, sim.Input{Held: 5, Pressed: pressed})
	}
	got := []sim.Input{c.take(now), c.take(now), c.take(now)}
	if want := []sim.Input{{Held: 5, Pressed: 3}, {Held: 5, Pressed: 1}, {Held: 5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestControlsGoNeutralWhenTheWindowStops(t *testing.T) {
	var c controls
	now := time.Now()
	c.report(now, sim.Input{Held: 5})
	if before, after := c.take(now.Add(controlsLast)), c.take(now.Add(controlsLast+1)); before.Held != 5 || after.Held != 0 {
		t.Errorf("held %d, then %d", before.Held, after.Held)
	}
}

func TestPressesDoNotPileUp(t *testing.T) {
	var c controls
	for range 1000 {
		c.report(time.Now(), sim.Input{Pressed: 1})
	}
	if len(c.presses) != maxPresses {
		t.Errorf("%d presses wait", len(c.presses))
	}
}
