package play

import (
	"sync"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
)

const (
	// controlsLast is how long what the window reported stands. A window that is dragged or
	// minimised stops reporting, and its fighter must not run on.
	controlsLast = 200 * time.Millisecond
	// maxPresses bounds the presses that wait for a frame.
	maxPresses = 8
)

// controls carries input from the window's pace to the room's.
type controls struct {
	mu       sync.Mutex
	held     uint16
	presses  []uint8 // one element for each coming frame
	reported time.Time
}

func (c *controls) report(now time.Time, in sim.Input) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held, c.reported = in.Held, now
	switch last := len(c.presses) - 1; {
	case in.Pressed == 0:
	case last >= 0 && (c.presses[last]&in.Pressed == 0 || len(c.presses) == maxPresses):
		c.presses[last] |= in.Pressed
	default: // a second press of one button takes the next frame
		c.presses = append(c.presses, in.Pressed)
	}
}

// take returns the input for one frame.
func (c *controls) take(now time.Time) (in sim.Input) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.Sub(c.reported) <= controlsLast {
		in.Held = c.held
	}
	if len(c.presses) > 0 {
		in.Pressed, c.presses = c.presses[0], c.presses[1:]
	}
	return in
}

// forget drops presses that were made while no frame could take them.
func (c *controls) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.presses = nil
}
