package netsim

import (
	"slices"
	"sort"
	"time"
)

const (
	// noTrace is the setting that takes a link's trace away.
	noTrace = "none"
	// slotSize is how many bytes may leave at each time in a mahimahi trace.
	slotSize = 1500
	// maxSlotsAhead bounds the queue before a mahimahi trace, in slots.
	maxSlotsAhead = 100
	// outage is the delay of a sample during which nothing gets through.
	outage time.Duration = -1
)

// Trace is a recorded connection, which starts again when it ends. It never changes, so paths may share it.
type Trace struct {
	// Name is the file that it came from.
	Name string

	times  []time.Duration // ascending, within period
	delays []time.Duration // one way, from each time on; nil if the times are mahimahi's slots
	period time.Duration
	loss   Share
	median time.Duration
}

// traceCursor is the slot, counted over all repeats, that a path is filling.
type traceCursor struct{ slot, used int }

// newDelayTrace takes at least one sample that is not an outage. The last lasts as long as the mean one.
func newDelayTrace(times, delays []time.Duration) *Trace {
	origin := times[0]
	for i := range times {
		times[i] -= origin
	}
	last := times[len(times)-1]
	t := &Trace{times: times, delays: delays, period: time.Second}
	if last > 0 {
		t.period = last + last/time.Duration(len(times)-1)
	}
	passed := slices.DeleteFunc(slices.Clone(delays), func(d time.Duration) bool { return d == outage })
	slices.Sort(passed)
	t.median = passed[len(passed)/2]
	return t
}

// String gives the trace's name, or "none" for nil.
func (t *Trace) String() string {
	if t == nil {
		return noTrace
	}
	return t.Name
}

// Duration is how long the trace lasts before it repeats.
func (t *Trace) Duration() time.Duration { return t.period }

// pass gives the time that the trace adds to a packet, or false if the packet is lost.
func (t *Trace) pass(c *traceCursor, now time.Duration, size int) (time.Duration, bool) {
	n, within := len(t.times), now%t.period
	if t.delays != nil {
		d := t.delays[sort.Search(n, func(i int) bool { return t.times[i] > within })-1]
		return d, d != outage
	}
	first, _ := slices.BinarySearch(t.times, within)
	first += int(now/t.period) * n
	if c.slot < first {
		*c = traceCursor{slot: first}
	}
	if c.slot-first > maxSlotsAhead {
		return 0, false
	}
	for c.used += size; c.used > slotSize; c.used -= slotSize {
		c.slot++
	}
	return time.Duration(c.slot/n)*t.period + t.times[c.slot%n] - now, true
}
