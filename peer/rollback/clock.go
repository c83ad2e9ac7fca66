package rollback

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
)

const (
	// gentle and firm are the parts of a second by which a clock may gain or lose in a second:
	// too little to see, or, when it is more than nearError off, enough to be back in step soon.
	gentle, firm = 25, 5
	nearError    = 70 * time.Millisecond
	// A clock jumps when it is further off than this. Jumping back shows the same moments twice,
	// so it takes more.
	maxBehind = 200 * time.Millisecond
	maxAhead  = 600 * time.Millisecond
)

// Clock tells a line's frame from local time. Its zero value reads the local time itself.
type Clock struct {
	offset  time.Duration
	steered time.Duration
}

// Offset is how far the clock is ahead of local time.
func (c *Clock) Offset() time.Duration { return c.offset }

// Set makes the clock that far ahead of local time.
func (c *Clock) Set(now, offset time.Duration) { c.offset, c.steered = offset, now }

// Frame is the newest frame that is due.
func (c *Clock) Frame(now time.Duration) sim.Number { return sim.FramesIn(max(0, now+c.offset)) }

// Due is the local time of frame n.
func (c *Clock) Due(n sim.Number) time.Duration { return n.Time() - c.offset }

// Steer moves the offset toward target, by a few percent of the time since the last call.
func (c *Clock) Steer(now, target time.Duration) {
	elapsed, off := now-c.steered, target-c.offset
	step := elapsed / gentle
	if off.Abs() > nearError {
		step = elapsed / firm
	}
	if off <= maxBehind && off >= -maxAhead {
		off = min(max(off, -step), step)
	}
	c.Set(now, c.offset+off)
}

// Arrivals estimates what the host's clock will read when a packet that is sent now reaches it.
// Each sample is measured directly, so steering by it is no feedback loop and cannot oscillate.
type Arrivals struct {
	samples [24]time.Duration
	count   int
}

// Add records that a packet sent at local time sent arrived when the host's clock read arrived.
func (a *Arrivals) Add(sent, arrived time.Duration) {
	a.samples[a.count%len(a.samples)] = arrived - sent
	a.count++
}

// Known reports whether there is a sample.
func (a *Arrivals) Known() bool { return a.count > 0 }

// Offset is the offset from local time that five packets in six beat. The slowest are left out,
// or one that sat in a queue would push the guest far ahead.
func (a *Arrivals) Offset() time.Duration {
	sorted := a.samples
	recent := sorted[:min(a.count, len(sorted))]
	slices.Sort(recent)
	return recent[(len(recent)-1)*5/6]
}
