package stage

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
	"github.com/rooftop/rooftop/peer/sim"
)

const (
	// maxGap is the longest step, forwards or back, that is play and not a seek.
	maxGap = 2 * game.EventLife
	// eventMemory is the number of frames for which a played event's ID is kept after it was last seen.
	eventMemory = 5 * sim.Rate
	// settleTime is how long, in seconds, the picture's clock takes to fall in with the frames.
	settleTime = 0.5
	// maxLag keeps the picture less than a frame behind, so that a new frame always shows at once.
	maxLag = 0.75
)

// timeline follows the frames that the screen is handed. It says where the picture stands between
// them, and which events are new.
//
// The picture's clock runs evenly, and is steered to stand on the newest frame on average. So it is
// as often a little ahead of that frame as behind, and evenness costs no delay.
type timeline struct {
	started bool
	frame   sim.Number
	// steps is the number of frames that the last advance covered. It is negative after a step back.
	steps int
	// cut is true if the last advance was a seek, across which nothing carries over.
	cut bool
	// lead is how far the picture is ahead of frame, in frames.
	lead   float64
	played map[uint32]sim.Number
}

// advance moves to a frame, dt seconds of play after the last call.
func (t *timeline) advance(frame sim.Number, dt float64) {
	gap := frame - t.frame
	t.cut = !t.started || gap > maxGap || gap < -maxGap
	t.started, t.frame, t.steps = true, frame, int(gap)
	if t.cut {
		t.steps, t.lead, t.played = 0, 0, map[uint32]sim.Number{}
		return
	}
	t.lead += dt*sim.Rate - float64(gap)
	t.lead = min(max(t.lead*(1-curve.Approach(dt, settleTime)), -maxLag), 1)
	for id, at := range t.played {
		if at < frame-eventMemory {
			delete(t.played, id)
		}
	}
}

// fresh reports whether an event is to be played now, which is so at most once.
func (t *timeline) fresh(e *game.Event) bool {
	_, known := t.played[e.ID]
	if t.played[e.ID] = t.frame; known {
		return false
	}
	// What happened before a seek's landing is not news.
	const grace = 3
	return !t.cut || e.Frame > t.frame-grace
}

const (
	// correctionTime is how long, in seconds, a correction takes to fade to a third.
	correctionTime = 0.06
	// maxCorrection is the longest jump, on the page, that is smoothed.
	maxCorrection = 170
)

// track turns a thing's positions in successive scenes into even motion.
type track struct {
	// pos is the newest position, and velocity is a frame's worth.
	pos, velocity paint.Point
	// offset is what is left to hide of recent corrections.
	offset paint.Point
}

// follow takes the newest position. A step longer than limit a frame cannot be the thing's own
// motion, and so is a correction: it is hidden in offset if smooth is true.
func (k *track) follow(pos paint.Point, steps int, limit float64, smooth bool) {
	moved := pos.Sub(k.pos)
	frames := float64(steps)
	switch {
	case moved.Len() > maxCorrection+limit*math.Abs(frames):
		*k = track{}
	case steps > 0 && moved.Len() <= limit*frames:
		k.velocity = moved.Mul(1 / frames)
	case smooth:
		k.offset = k.offset.Add(k.velocity.Mul(max(frames, 0))).Sub(moved)
	}
	k.pos = pos
}

// settle lets dt seconds pass.
func (k *track) settle(dt float64) { k.offset = k.offset.Mul(1 - curve.Approach(dt, correctionTime)) }

// at is where to draw the thing when the picture is lead frames ahead.
func (k *track) at(lead float64) paint.Point { return k.pos.Add(k.offset).Add(k.velocity.Mul(lead)) }
