package controls

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/ui/paint"
)

// Device is a kind of input device.
type Device uint8

// The devices. Hints on the screen follow the one that was used last.
const (
	Keyboard Device = iota
	Mouse
	Gamepad
	Touch
)

// Steps reports whether d moves through a menu step by step, rather than by pointing.
func (d Device) Steps() bool { return d == Keyboard || d == Gamepad }

const (
	repeatAfter = 380 * time.Millisecond
	repeatEvery = 70 * time.Millisecond
	// deadZone is how far a worn stick may rest from its centre.
	deadZone = 0.25
	// stickStep is how far a stick is pushed to step through a menu.
	stickStep = 0.6
)

// Pointer is the mouse, or the first finger on the screen.
type Pointer struct {
	At                      paint.Point
	Down, Pressed, Released bool
	Moved                   bool
	Wheel                   float64
}

// Input follows the devices from frame to frame. The zero value is ready to use.
type Input struct {
	// Device is the one that was used last.
	Device  Device
	Pointer Pointer

	now, before time.Duration
	is, was     Snapshot
	since       [numControls]time.Duration // when each control went down
	stickSince  time.Duration
	stickWas    Step
	stickIs     Step
	cursorKnown bool
	labels      [numControls]string
}

// Step takes in the next snapshot.
func (in *Input) Step(s Snapshot, now time.Duration) {
	if !s.Focused {
		// What was held when the focus went is released, since the window would not hear of that.
		// Gamepads speak to every window at once, and belong to the one in front.
		s.Stick = paint.Point{}
		for c := range numControls {
			s.Down[c] = s.Down[c] && !c.OnPad() && (s.Struck[c] || !in.is.Focused && in.is.Down[c])
		}
	}
	if !in.cursorKnown {
		in.is.Cursor, in.cursorKnown = s.Cursor, true
	}
	in.was, in.is = in.is, s
	in.before, in.now = in.now, now
	if now/labelsLast != in.before/labelsLast {
		clear(in.labels[:])
	}
	in.stickWas, in.stickIs = in.stickIs, stepOf(s.Stick)
	if in.stickIs != in.stickWas {
		in.stickSince = now
	}
	in.followPointer()
	if in.stickIs != NoStep {
		in.Device = Gamepad
	}
	for c := range numControls {
		if !in.Pressed(c) {
			continue
		}
		in.since[c] = now
		switch {
		case c.OnPad():
			in.Device = Gamepad
		case c.onMouse():
			in.Device = Mouse
		case in.Device != Touch || c != Key(ebiten.KeyEnter) && c != Key(ebiten.KeyBackspace):
			// A phone's own keyboard sends those two.
			in.Device = Keyboard
		}
	}
}

func (in *Input) followPointer() {
	p := Pointer{At: in.Pointer.At, Wheel: in.is.Wheel}
	switch {
	case len(in.is.Fingers) > 0:
		p.At, p.Down, p.Pressed = in.is.Fingers[0].At, true, len(in.was.Fingers) == 0
		in.Device = Touch
	case len(in.was.Fingers) > 0:
	default:
		p.Down, p.Pressed = in.Down(MouseLeft), in.Pressed(MouseLeft)
		if in.is.Cursor != in.was.Cursor || p.Pressed {
			p.At, in.Device = in.is.Cursor, Mouse
		}
	}
	p.Moved = p.At != in.Pointer.At
	p.Released = in.Pointer.Down && !p.Down && !in.LostFocus()
	in.Pointer = p
}

// LostFocus reports whether the window lost the focus in this frame.
func (in *Input) LostFocus() bool { return in.was.Focused && !in.is.Focused }

// Down reports whether c is held.
func (in *Input) Down(c Control) bool { return in.is.Down[c] }

// Pressed reports whether c went down in this frame.
func (in *Input) Pressed(c Control) bool { return in.is.Struck[c] || in.is.Down[c] && !in.was.Down[c] }

// Repeated reports whether c went down in this frame, or has been held long enough to count again.
func (in *Input) Repeated(c Control) bool {
	return in.Pressed(c) || in.Down(c) && in.repeats(in.since[c])
}

func (in *Input) repeats(since time.Duration) bool {
	held, heldBefore := in.now-since-repeatAfter, in.before-since-repeatAfter
	return held >= 0 && (heldBefore < 0 || held/repeatEvery != heldBefore/repeatEvery)
}

// AnyPressed is a control that went down in this frame, or None.
func (in *Input) AnyPressed() Control {
	for c := range numControls {
		if in.Pressed(c) {
			return c
		}
	}
	return None
}

// Shift reports whether either shift key is held.
func (in *Input) Shift() bool { return in.eitherKey(ebiten.KeyShiftLeft, ebiten.KeyShiftRight) }

// Alt reports whether either alt key is held.
func (in *Input) Alt() bool { return in.eitherKey(ebiten.KeyAltLeft, ebiten.KeyAltRight) }

// Command reports whether the modifier of shortcuts is held: Ctrl, or a Mac's Command.
// Windows reports AltGr as Ctrl with Alt, and that types characters.
func (in *Input) Command() bool {
	return in.eitherKey(ebiten.KeyControlLeft, ebiten.KeyControlRight) && !in.Alt() ||
		in.eitherKey(ebiten.KeyMetaLeft, ebiten.KeyMetaRight)
}

func (in *Input) eitherKey(a, b ebiten.Key) bool { return in.Down(Key(a)) || in.Down(Key(b)) }

// Shortcut reports whether a letter was pressed with [Input.Command]. Shortcuts go by the
// letter on the key, and by its US position on a layout without Latin letters.
func (in *Input) Shortcut(letter ebiten.Key) bool {
	if !in.Command() {
		return false
	}
	for c := firstKey; c < firstMouse; c++ {
		if !in.Pressed(c) {
			continue
		}
		if label := in.Label(c); label == letter.String() || len(label) > 1 && c == Key(letter) {
			return true
		}
	}
	return false
}

// PadsPlugged is the number of gamepads that arrived in this frame, less those that went.
func (in *Input) PadsPlugged() int { return in.is.Pads - in.was.Pads }

// Fingers are the touches on the screen.
func (in *Input) Fingers() []Finger { return in.is.Fingers }

// Landed reports whether f came down in this frame.
func (in *Input) Landed(f Finger) bool {
	return !slices.ContainsFunc(in.was.Fingers, func(old Finger) bool { return old.ID == f.ID })
}

// Intent is what a player asks of their fighter in one frame.
type Intent struct {
	// Move is zero, or has length 1 or less.
	Move          paint.Point
	Held, Pressed [NumActions]bool
}

// Intent reads the keyboard, mouse and gamepads through b.
func (in *Input) Intent(b *Bindings) Intent {
	var it Intent
	for a := range NumActions {
		for _, c := range b[a] {
			it.Held[a] = it.Held[a] || in.Down(c)
			it.Pressed[a] = it.Pressed[a] || in.Pressed(c)
		}
	}
	axis := func(less, more Action) float64 {
		switch {
		case it.Held[less] == it.Held[more]:
			return 0
		case it.Held[less]:
			return -1
		}
		return 1
	}
	it.Move = paint.Pt(axis(Left, Right), axis(Up, Down))
	if it.Move == (paint.Point{}) {
		it.Move = in.is.Stick
	}
	it.Move = Lean(it.Move)
	return it
}

// Lean turns the position of a stick into a direction: zero near the centre, and never longer than 1.
func Lean(stick paint.Point) paint.Point {
	switch n := stick.Len(); {
	case n < deadZone:
		return paint.Point{}
	case n > 1:
		return stick.Unit()
	}
	return stick
}
