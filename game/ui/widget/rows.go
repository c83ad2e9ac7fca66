package widget

import (
	"math"
	"slices"
	"strconv"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
)

// A row has its label on the left and its value on the right.
const (
	rowPadding = 14
	labelShare = 0.42
)

func rowStyle(r paint.Rect, color paint.Color) paint.Style {
	return paint.Style{Size: min(r.H*0.44, 18), Color: color}
}

// labelled draws a row's label, and gives the place for its value.
func (k *Kit) labelled(r paint.Rect, label string, color paint.Color) paint.Rect {
	style := rowStyle(r, color)
	style.MaxWidth = r.W*labelShare - rowPadding
	k.Text(label, r.X+rowPadding, r.Center().Y, style)
	return paint.R(r.X+r.W*labelShare, r.Y, r.W*(1-labelShare), r.H)
}

func (k *Kit) value(r paint.Rect, text string, color paint.Color) {
	style := rowStyle(r, color)
	style.Weight, style.Align, style.MaxWidth = paint.Bold, paint.Center, r.W-56
	k.Text(text, r.Center().X, r.Center().Y, style)
}

// Reading is a row that the player can see but not change.
func (k *Kit) Reading(r paint.Rect, label, value string) {
	k.helpFor = r
	k.Paint(func(c *paint.Canvas) { c.Round(r, corner, paint.Dusk.Fade(0.25)) })
	k.value(k.labelled(r, label, paint.Mist), value, paint.Paper)
}

// sideways is -1 or 1 if the player stepped left or right on a focused widget.
func (k *Kit) sideways(s State) int {
	switch {
	case s.Focused && k.Take(controls.StepLeft):
		return -1
	case s.Focused && k.Take(controls.StepRight):
		return 1
	}
	return 0
}

// Choice is a row that steps *v through options, and reports whether it did.
func Choice[T comparable](k *Kit, r paint.Rect, label string, v *T, options []T, name func(T) string) bool {
	s := k.Spot(r, label)
	k.plate(r, s)
	return choose(k, s, k.labelled(r, label, paint.Paper), v, options, name)
}

// BareChoice is a [Choice] that shows only its value.
func BareChoice[T comparable](k *Kit, r paint.Rect, label string, v *T, options []T, name func(T) string) bool {
	s := k.Spot(r, label)
	k.plate(r, s)
	return choose(k, s, r, v, options, name)
}

func choose[T comparable](k *Kit, s State, area paint.Rect, v *T, options []T, name func(T) string) bool {
	turn := k.sideways(s)
	if s.Activated {
		turn = 1
		if x := k.Input.Pointer.At.X; s.Clicked && x >= area.X-rowPadding && x < area.X+area.W/3 {
			turn = -1
		}
	}
	if turn != 0 {
		*v = options[(max(slices.Index(options, *v), 0)+turn+len(options))%len(options)]
		k.Cue(Moved)
	}
	k.value(area, name(*v), paint.Paper)
	k.Paint(func(c *paint.Canvas) {
		color := paint.Mist
		if s.Lit {
			color = paint.Amber
		}
		Chevron(c, paint.Pt(area.X+18, area.Center().Y), -5, color)
		Chevron(c, paint.Pt(area.Right()-18, area.Center().Y), 5, color)
	})
	return turn != 0
}

// Chevron draws an arrowhead that points right, or left if size is negative.
func Chevron(c *paint.Canvas, at paint.Point, size float64, color paint.Color) {
	c.Path(2.5, color, at.Add(paint.Pt(-size/2, -size)), at.Add(paint.Pt(size/2, 0)), at.Add(paint.Pt(-size/2, size)))
}

// Range is the values from first to last, for a [Choice].
func Range[T ~uint8 | ~int](first, last T) []T {
	var all []T
	for v := first; v <= last; v++ {
		all = append(all, v)
	}
	return all
}

// Toggle is a row with a switch. It reports whether *on changed.
func (k *Kit) Toggle(r paint.Rect, label string, on *bool) bool {
	s := k.Spot(r, label)
	k.plate(r, s)
	style := rowStyle(r, paint.Paper)
	style.MaxWidth = r.W - 44 - 3*rowPadding
	k.Text(label, r.X+rowPadding, r.Center().Y, style)
	changed := k.accept(s)
	*on = *on != changed
	k.Paint(func(c *paint.Canvas) {
		track := paint.R(r.Right()-rowPadding-44, r.Center().Y-11, 44, 22)
		if *on {
			c.Round(track, 11, paint.Green)
			c.Disc(paint.Pt(track.Right()-11, track.Center().Y), 8, paint.Ink)
		} else {
			c.Round(track, 11, paint.Ink)
			c.Disc(paint.Pt(track.X+11, track.Center().Y), 8, paint.Slate.Mix(paint.Mist, 0.4))
		}
	})
	return changed
}

// Slider is a row that sets a percentage, in steps of 5. It reports whether *percent changed.
func (k *Kit) Slider(r paint.Rect, label string, percent *int) bool {
	s := k.Spot(r, label)
	k.plate(r, s)
	area := k.labelled(r, label, paint.Paper)
	track := paint.R(area.X+rowPadding, area.Y, area.W-rowPadding-78, area.H)
	was := *percent
	*percent = min(max(was+5*k.sideways(s), 0), 100)
	if share, ok := k.dragged(s, track); ok {
		*percent = 5 * int(math.Round(share*20))
	}
	if *percent != was {
		k.Cue(Moved)
	}
	k.track(track, float64(*percent)/100, s)
	style := rowStyle(r, paint.Paper)
	style.Weight, style.Align = paint.Bold, paint.Right
	k.Text(strconv.Itoa(*percent)+"%", r.Right()-rowPadding, r.Center().Y, style)
	return *percent != was
}

// Scrubber is a bare track at a share of its length. It gives the share that the player chose,
// where one step left or right is worth stride.
func (k *Kit) Scrubber(r paint.Rect, label string, share, stride float64) (float64, State) {
	s := k.Spot(r, label)
	share = min(max(share+stride*float64(k.sideways(s)), 0), 1)
	if to, ok := k.dragged(s, r); ok {
		share = to
	}
	k.track(r, share, s)
	return share, s
}

// dragged is how far along track the pointer holds a widget. A click on the row's label is no drag.
func (k *Kit) dragged(s State, track paint.Rect) (float64, bool) {
	x := k.Input.Pointer.At.X - track.X
	return min(max(x/track.W, 0), 1), k.Live() && s.Held && x > -2*rowPadding
}

func (k *Kit) track(r paint.Rect, share float64, s State) {
	k.Paint(func(c *paint.Canvas) {
		start := paint.Pt(r.X, r.Center().Y)
		knob := start.Add(paint.Pt(r.W*share, 0))
		c.Line(start, start.Add(paint.Pt(r.W, 0)), 6, paint.Ink)
		c.Line(start, knob, 6, paint.Pink)
		if s.Lit {
			c.Disc(knob, 10, paint.Amber)
		} else {
			c.Disc(knob, 8, paint.Paper)
		}
	})
}
