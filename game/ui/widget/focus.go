package widget

import (
	"math"
	"slices"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
)

// State is how the player is treating a widget.
type State struct {
	// Focused widgets get the keys. Lit ones are drawn as chosen, which on a touch screen only a held one is.
	Focused, Lit bool
	// Hovered is true under the mouse, which does not take the focus from a field.
	Hovered bool
	// Held is true while the pointer that went down on the widget stays down.
	Held bool
	// Clicked is by the pointer. Activated is that, or the key or button that accepts.
	Clicked, Activated bool
}

// Spot makes r a place that takes the focus, for a widget that the caller draws.
func (k *Kit) Spot(r paint.Rect, label string) State { return k.spot(r, label, true) }

func (k *Kit) spot(r paint.Rect, label string, hoverFocuses bool) State {
	l, pointer := k.current, k.Input.Pointer
	over := r.Contains(pointer.At)
	var s State
	if k.Live() && over {
		switch {
		case pointer.Pressed:
			k.pressed = r
			k.Focus(r)
		case pointer.Moved && !pointer.Down && hoverFocuses && !k.editor.live && l.focus != r:
			k.Focus(r)
			k.Cue(Moved)
		}
		s.Clicked = pointer.Released && k.pressed == r
	}
	onTop := l == k.top
	s.Focused = onTop && l.focus == r
	s.Held = onTop && k.pressed == r
	s.Lit = s.Held || s.Focused && k.Input.Device != controls.Touch
	s.Hovered = onTop && over && k.Input.Device == controls.Mouse
	s.Activated = s.Clicked || s.Focused && k.Take(controls.StepAccept)
	if k.canvas == nil {
		l.targets, k.helpFor = append(l.targets, r), r
		k.items = append(k.items, Item{Text: label, Rect: r, Active: onTop, Focused: s.Focused})
	}
	return s
}

// Tap reports whether r was clicked or touched. Unlike a [Kit.Spot] it takes no focus, so it suits
// a screen on which the keys have other work.
func (k *Kit) Tap(r paint.Rect, label string) bool {
	if k.canvas == nil {
		k.items = append(k.items, Item{Text: label, Rect: r, Active: k.current == k.top})
	}
	return k.Live() && k.Input.Pointer.Pressed && r.Contains(k.Input.Pointer.At)
}

// Focus gives the focus to the widget at r.
func (k *Kit) Focus(r paint.Rect) { k.current.focus, k.current.chosen = r, true }

// Prefer names the widget that has the focus until the player moves it. Otherwise it is the first.
func (k *Kit) Prefer(r paint.Rect) { k.current.preferred = r }

func (k *Kit) moveFocus(l *layer) {
	if len(l.targets) == 0 {
		return
	}
	at := slices.Index(l.targets, l.focus)
	if at < 0 || !l.chosen {
		at = max(slices.Index(l.targets, l.preferred), 0)
		l.focus = l.targets[at]
	}
	if next := neighbour(l.targets, at, k.step); next != at {
		l.focus, l.chosen = l.targets[next], true
		k.Cue(Moved)
	}
}

// neighbour is the target that step leads to from the one at index at. At the end of a column
// the way goes on in the order of building, so that up and down alone pass through every column.
func neighbour(targets []paint.Rect, at int, step controls.Step) int {
	next, previous := (at+1)%len(targets), (at+len(targets)-1)%len(targets)
	switch step {
	case controls.StepNext:
		return next
	case controls.StepPrevious:
		return previous
	case controls.StepDown:
		return nearest(targets, at, paint.Pt(0, 1), next)
	case controls.StepUp:
		return nearest(targets, at, paint.Pt(0, -1), previous)
	case controls.StepRight:
		return nearest(targets, at, paint.Pt(1, 0), at)
	case controls.StepLeft:
		return nearest(targets, at, paint.Pt(-1, 0), at)
	}
	return at
}

func nearest(targets []paint.Rect, at int, direction paint.Point, fallback int) int {
	from, best, bestCost := targets[at], fallback, math.Inf(1)
	for i, r := range targets {
		offset := r.Center().Sub(from.Center())
		// The space between the two, along each axis; it is negative where they overlap.
		along, aside := math.Abs(offset.X)-(r.W+from.W)/2, math.Abs(offset.Y)-(r.H+from.H)/2
		drift := math.Abs(offset.Y)
		if direction.Y != 0 {
			along, aside, drift = aside, along, math.Abs(offset.X)
		}
		if offset.X*direction.X+offset.Y*direction.Y <= 0 || along < -1 || direction.Y != 0 && aside >= 0 {
			continue
		}
		if cost := along + 4*max(aside, 0) + drift/100; cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return best
}
