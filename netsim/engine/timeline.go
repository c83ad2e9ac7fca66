package engine

import (
	"time"

	"github.com/rooftop/rooftop/peer/sim"
)

// State is what a peer is doing.
type State string

// The states.
const (
	Off              State = "off"
	Joining          State = "joining"
	Guest            State = "guest"
	Hosting          State = "host"
	ProvisionalGuest State = "provisional guest"
	ProvisionalHost  State = "provisional host"
	// Adrift is between hosts, or dropped by the one that it has.
	Adrift State = "without a host"
	Frozen State = "frozen"
)

// A timeline keeps at most this many buckets, and of spans and stalls, however long the run.
const (
	maxBuckets = 600
	maxSpans   = 2000
)

// Timeline is a peer's story, for drawing.
type Timeline struct {
	States []Span
	Stalls []Span
	// Buckets follow each other from Start, each lasting Step.
	Start, Step time.Duration
	Buckets     []Bucket
}

// Span is a stretch of time.
type Span struct {
	From, To time.Duration
	State    State
}

// Bucket sums up one step of a timeline.
type Bucket struct {
	// Ahead is the most frames that the picture was ahead of the sealed state.
	Ahead sim.Number
	// Sent is in bytes, with IP headers.
	Sent int
}

// add and addStall do nothing on a nil timeline.
func (t *Timeline) add(from, to time.Duration, state State, ahead sim.Number, sent int) {
	if t == nil {
		return
	}
	if n := len(t.States); n == maxSpans || n > 0 && t.States[n-1].State == state {
		t.States[n-1].To = to
	} else {
		t.States = append(t.States, Span{from, to, state})
	}
	if t.Buckets == nil {
		t.Start, t.Step = from, 2*pollEvery
	}
	for (from-t.Start)/t.Step >= maxBuckets {
		t.halve()
	}
	i := int((from - t.Start) / t.Step)
	for len(t.Buckets) <= i {
		t.Buckets = append(t.Buckets, Bucket{})
	}
	t.Buckets[i].merge(Bucket{ahead, sent})
}

func (b *Bucket) merge(other Bucket) { b.Ahead, b.Sent = max(b.Ahead, other.Ahead), b.Sent+other.Sent }

func (t *Timeline) halve() {
	merged := make([]Bucket, (len(t.Buckets)+1)/2)
	for i, b := range t.Buckets {
		merged[i/2].merge(b)
	}
	t.Buckets, t.Step = merged, 2*t.Step
}

func (t *Timeline) addStall(from, to time.Duration) {
	if t != nil && len(t.Stalls) < maxSpans {
		t.Stalls = append(t.Stalls, Span{From: from, To: to})
	}
}

func (t *Timeline) shift(by time.Duration) {
	if t == nil {
		return
	}
	t.Start += by
	for _, spans := range [][]Span{t.States, t.Stalls} {
		for i := range spans {
			spans[i].From += by
			spans[i].To += by
		}
	}
}
