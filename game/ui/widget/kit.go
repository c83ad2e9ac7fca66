// Package widget is a small immediate-mode kit in which everything works by keyboard, mouse,
// gamepad and touch.
//
// A screen is one function, run twice a frame: by [Kit.Update], when its widgets take input and
// draw nothing, and by [Kit.Draw], when they draw and report no input. A widget is known by
// its rectangle, so it keeps the focus when its words or the language change.
package widget

import (
	"time"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/lang"
	"github.com/rooftop/rooftop/game/ui/paint"
)

// Cue is something that a widget did, which deserves a sound.
type Cue uint8

// The cues.
const (
	Moved Cue = iota
	Accepted
	WentBack
	Refused
	Typed
)

// Kit holds the focus and whatever else widgets keep between frames.
type Kit struct {
	Input    *controls.Input
	Language lang.Language
	// Cue makes a widget heard, and Notify tells the player of something that went wrong.
	Cue    func(Cue)
	Notify func(text string)

	now     time.Duration
	canvas  *paint.Canvas // nil during Update
	step    controls.Step // taken by the first widget that uses it
	deaf    bool
	layers  map[any]*layer
	current *layer // being built
	top     *layer // the last one built by the previous Update, which alone takes input
	pressed paint.Rect
	help    string
	helpFor paint.Rect // the widget built last
	editor  editor
	// pixel turns a point of the page into one of the screen, to place an input method's window.
	pixel func(paint.Point) paint.Point
	items []Item
}

// layer is a screen, or a dialog over one.
type layer struct {
	opened, seen time.Duration
	targets      []paint.Rect
	focus        paint.Rect
	preferred    paint.Rect
	chosen       bool // the player has moved the focus
}

// Item is a piece of text on the screen.
type Item struct {
	Text string
	Rect paint.Rect
	// Active is true of a widget that takes input now, and Focused of the one with the focus.
	Active, Focused bool
	// Cut is true if the text does not fit.
	Cut bool
}

// Items describes what the last Update put on the screen.
func (k *Kit) Items() []Item { return k.items }

// Update lets the widgets of build take this frame's input.
func (k *Kit) Update(now time.Duration, pixel func(paint.Point) paint.Point, build func()) {
	before := k.now
	for name, l := range k.layers {
		if l.seen < before {
			l.opened = -1
			if !l.chosen {
				delete(k.layers, name)
			}
		}
	}
	k.now, k.pixel, k.help = now, pixel, ""
	k.step = k.Input.MenuStep()
	pointer := k.Input.Pointer
	acted := k.step != controls.NoStep || pointer.Pressed || pointer.Released
	k.editor.begin(k)
	k.layOut(build)
	if acted {
		// The input may have opened or closed a layer. Laying out again, deaf, has whichever is now
		// on top ready for the very next press.
		k.deaf = true
		k.layOut(build)
		k.deaf = false
	}
	if !pointer.Down {
		k.pressed = paint.Rect{}
	}
}

func (k *Kit) layOut(build func()) {
	k.current, k.items, k.editor.seen = nil, k.items[:0], false
	build()
	k.screenKeyboard()
	k.editor.end()
	if k.top = k.current; k.top != nil {
		k.moveFocus(k.top)
	}
	k.step = controls.NoStep
}

// Draw paints the widgets of build.
func (k *Kit) Draw(c *paint.Canvas, build func()) {
	k.canvas = c
	build()
	k.screenKeyboard()
	k.canvas = nil
}

// Paint runs draw if this is the pass that draws.
func (k *Kit) Paint(draw func(c *paint.Canvas)) {
	if k.canvas != nil {
		draw(k.canvas)
	}
}

// Layer builds a screen or a dialog, which fades in and takes the input from all built before it.
// Each name, which may be any comparable value, remembers its own focus.
func (k *Kit) Layer(name any, build func()) {
	l := k.layers[name]
	if l == nil {
		if k.layers == nil {
			k.layers = map[any]*layer{}
		}
		l = &layer{opened: -1}
		k.layers[name] = l
	}
	if l.opened < 0 {
		l.opened = k.now
	}
	k.current, l.seen = l, k.now
	if k.canvas == nil {
		l.targets, l.preferred = l.targets[:0], paint.Rect{}
		build()
		return
	}
	const fade = 120 * time.Millisecond
	k.canvas.Faded(0.3+float64(k.Age())/float64(fade), build)
}

// Forget makes the named layer start again from its preferred widget.
func (k *Kit) Forget(name any) {
	if l := k.layers[name]; l != nil {
		l.chosen, l.focus = false, paint.Rect{}
	}
}

// Age is how long the layer being built has been open.
func (k *Kit) Age() time.Duration { return k.now - k.current.opened }

// Live reports whether the layer being built takes input in this pass.
func (k *Kit) Live() bool { return k.canvas == nil && !k.deaf && k.current == k.top }

// Take reports whether the player took step, and if so keeps it from everything built later.
func (k *Kit) Take(step controls.Step) bool {
	if !k.Live() || k.step != step {
		return false
	}
	k.step = controls.NoStep
	return true
}

// Swallow keeps this frame's step from everything built later.
func (k *Kit) Swallow() { k.Take(k.step) }

// Back reports whether the player asked to go back.
func (k *Kit) Back() bool {
	back := k.Take(controls.StepBack)
	if back {
		k.Cue(WentBack)
	}
	return back
}

// Explain gives the widget built last a line of help, for [Kit.Help].
func (k *Kit) Explain(help string) {
	if k.Live() && k.helpFor == k.current.focus {
		k.help = help
	}
}

// Help is the explanation of the widget that has the focus.
func (k *Kit) Help() string { return k.help }

// Text puts one line on the screen, as [paint.Canvas.Text] does.
func (k *Kit) Text(text string, x, y float64, s paint.Style) float64 {
	if k.canvas != nil {
		return k.canvas.Text(text, x, y, s)
	}
	width := s.Measure(text)
	cut := s.MaxWidth > 0 && width > s.MaxWidth
	if cut {
		width = s.MaxWidth
	}
	k.items = append(k.items, Item{Text: text, Rect: paint.R(x-width*float64(s.Align)/2, y-s.Size/2, width, s.Size), Cut: cut})
	return width
}

// Paragraph puts wrapped text on the screen, as [paint.Canvas.Paragraph] does.
func (k *Kit) Paragraph(text string, r paint.Rect, s paint.Style) {
	if k.canvas != nil {
		k.canvas.Paragraph(text, r, s)
		return
	}
	k.items = append(k.items, Item{Text: text, Rect: r, Cut: r.H > 0 && Height(text, r.W, s) > r.H})
}

// Height is that of text wrapped to width.
func Height(text string, width float64, s paint.Style) float64 {
	return float64(len(s.Wrap(text, width))) * s.LineHeight()
}
