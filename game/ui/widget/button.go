package widget

import (
	"github.com/rooftop/rooftop/game/ui/paint"
)

const corner = 8

// Look is how much a button stands out.
type Look uint8

// The looks.
const (
	Plain Look = iota
	// Primary is the one thing that a screen is for.
	Primary
	// Done is a choice that has been made, such as being ready.
	Done
	Danger
	// Off is a button that cannot be used just now.
	Off
)

// Button reports whether it was pressed.
func (k *Kit) Button(r paint.Rect, label string, look Look) bool {
	var s State
	if look != Off {
		s = k.Spot(r, label)
	}
	fill, ink := paint.Dusk, paint.Paper
	switch look {
	case Primary:
		fill, ink = paint.Pink, paint.Ink
	case Done:
		fill, ink = paint.Green, paint.Ink
	case Danger:
		fill = paint.Dusk.Mix(paint.Red, 0.45)
	case Off:
		fill, ink = paint.Dusk.Fade(0.5), paint.Slate
	}
	face := r
	if s.Held {
		face = r.Move(0, 2)
	}
	k.Paint(func(c *paint.Canvas) {
		if s.Lit {
			c.Halo(face.Inset(4), 16, paint.Amber.Light(0.3))
		}
		if s.Lit || s.Hovered {
			fill = fill.Mix(paint.White, 0.1)
		}
		if look != Off {
			c.Round(r.Move(0, 3), corner, paint.Ink.Fade(0.8))
		}
		c.RoundGradient(face, corner, fill.Mix(paint.White, 0.08*float64(fill.A)), fill)
		if s.Lit {
			c.Border(face.Inset(-3), corner+3, 2, paint.Amber)
		}
	})
	k.Text(label, face.Center().X, face.Center().Y, paint.Style{
		Size: min(r.H*0.42, 21), Color: ink, Weight: paint.Bold, Align: paint.Center, MaxWidth: r.W - 12,
	})
	return k.accept(s)
}

func (k *Kit) accept(s State) bool {
	if s.Activated {
		k.Cue(Accepted)
	}
	return s.Activated
}

// Row is a plate that can be chosen, for the caller to draw on. It reports whether it was.
func (k *Kit) Row(r paint.Rect, label string) bool {
	s := k.Spot(r, label)
	k.plate(r, s)
	return k.accept(s)
}

func (k *Kit) plate(r paint.Rect, s State) {
	k.Paint(func(c *paint.Canvas) {
		if s.Lit || s.Hovered {
			c.Round(r, corner, paint.Dusk.Mix(paint.Slate, 0.3))
		} else {
			c.Round(r, corner, paint.Dusk.Fade(0.6))
		}
		if s.Lit {
			c.Border(r, corner, 2, paint.Amber)
		}
	})
}

// Tabs shows labels side by side in r, and lets the player choose which is open.
func (k *Kit) Tabs(r paint.Rect, open *int, labels ...string) {
	for i, cell := range Columns(r, len(labels), 8) {
		s := k.Spot(cell, labels[i])
		if k.Live() && s.Focused && *open != i && (s.Activated || k.Input.Device.Steps()) {
			*open = i
			k.accept(s)
		}
		style := paint.Style{Size: 19, Color: paint.Mist, Weight: paint.Bold, Align: paint.Center, MaxWidth: cell.W - 16}
		k.Paint(func(c *paint.Canvas) {
			if s.Lit || s.Hovered {
				k.plate(cell, s)
			}
			bar := paint.R(cell.X+corner, cell.Bottom()-7, cell.W-2*corner, 3)
			if *open == i {
				style.Color = paint.Paper
				c.Round(bar, 1.5, paint.Pink)
			} else {
				c.Round(bar, 1.5, paint.Dusk)
			}
		})
		k.Text(labels[i], cell.Center().X, cell.Center().Y-2, style)
	}
}
