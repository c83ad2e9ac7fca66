package widget

import (
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
)

func capStyle(height float64) paint.Style {
	return paint.Style{Size: height * 0.56, Color: paint.Ink, Weight: paint.Bold, Align: paint.Center}
}

// CapWidth is the width that [Kit.Cap] takes.
func (k *Kit) CapWidth(control controls.Control, height float64) float64 {
	return max(height, capStyle(height).Measure(k.Input.Label(control))+height/2)
}

// Cap shows a key or button with the middle of its left edge at a point, and gives its width.
func (k *Kit) Cap(control controls.Control, at paint.Point, height float64) float64 {
	if control == controls.None {
		return 0
	}
	r := paint.R(at.X, at.Y-height/2, k.CapWidth(control, height), height)
	k.Paint(func(c *paint.Canvas) {
		fill, radius := paint.Paper.Mix(paint.Mist, 0.35), height/5
		if control.OnPad() {
			radius = height / 2
		}
		switch control {
		case controls.PadA:
			fill = paint.Green
		case controls.PadB:
			fill = paint.Red
		case controls.PadX:
			fill = paint.Cyan
		case controls.PadY:
			fill = paint.Amber
		}
		c.Round(r.Move(0, height/11), radius, fill.Mix(paint.Ink, 0.55))
		c.Round(r, radius, fill)
	})
	k.Text(k.Input.Label(control), r.Center().X, at.Y, capStyle(height))
	return r.W
}

// Hint says what a key and a gamepad button do.
type Hint struct {
	Key, Pad controls.Control
	Text     string
}

// Hints shows, from a point rightwards, those hints that suit the device in use.
// It gives the x at which more could follow.
func (k *Kit) Hints(at paint.Point, hints ...Hint) float64 {
	for _, h := range hints {
		control := h.Key
		if k.Input.Device == controls.Gamepad {
			control = h.Pad
		}
		if control != controls.None && k.Input.Device != controls.Touch {
			at.X += k.Cap(control, at, 22) + 8
			at.X += k.Text(h.Text, at.X, at.Y, paint.Style{Size: 14, Color: paint.Mist, Outline: true}) + 22
		}
	}
	return at.X
}
