package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
)

// stickReach is how far a thumb moves to push the stick all the way.
const stickReach = 64

// touchPad is the controls on a touch screen: a stick wherever the left thumb lands, and buttons
// under the right.
type touchPad struct {
	steering      bool
	finger        ebiten.TouchID
	centre, thumb paint.Point
	held          [controls.NumActions]bool
}

// touchButtons are placed from the window's bottom right corner.
var touchButtons = []struct {
	action controls.Action
	offset paint.Point
	radius float64
	color  paint.Color
}{
	{controls.Attack, paint.Pt(-96, -100), 62, paint.Pink},
	{controls.Heavy, paint.Pt(-222, -70), 46, paint.Amber},
	{controls.Dash, paint.Pt(-194, -184), 46, paint.Green},
	{controls.Block, paint.Pt(-74, -226), 46, paint.Cyan},
	{controls.Skill, paint.Pt(-164, -294), 42, paint.Violet},
}

func bottomRight(r paint.Rect) paint.Point { return paint.Pt(r.Right(), r.Bottom()) }

// read adds what the fingers ask for to intent.
func (p *touchPad) read(c *client, intent *controls.Intent) {
	var held [controls.NumActions]bool
	steering := false
	for _, f := range c.input.Fingers() {
		at := f.At
		if !p.steering && !steering && c.input.Landed(f) && at.X < paint.Width/2 {
			p.steering, p.finger, p.centre = true, f.ID, at
		}
		if p.steering && f.ID == p.finger {
			// The stick follows a thumb that goes too far, so that turning round stays a short move.
			if reach := at.Sub(p.centre); reach.Len() > stickReach {
				p.centre = at.Sub(reach.Unit().Mul(stickReach))
			}
			steering, p.thumb = true, at
			intent.Move = controls.Lean(at.Sub(p.centre).Mul(1.0 / stickReach))
			continue
		}
		for _, b := range touchButtons {
			// Thumbs are not precise, so a button reaches a little past its edge.
			if at.Sub(bottomRight(c.bounds()).Add(b.offset)).Len() < b.radius+10 {
				held[b.action], intent.Held[b.action] = true, true
				intent.Pressed[b.action] = intent.Pressed[b.action] || !p.held[b.action]
				break
			}
		}
	}
	p.steering, p.held = steering, held
}

func (p *touchPad) build(c *client) {
	if c.input.Device != controls.Touch {
		return
	}
	bounds := c.bounds()
	c.Paint(func(cv *paint.Canvas) {
		centre, thumb := p.centre, p.thumb
		if !p.steering {
			centre = paint.Pt(bounds.X+124, bounds.Bottom()-128)
			thumb = centre
		}
		cv.Disc(centre, stickReach+20, paint.Ink.Fade(0.35))
		cv.Ring(centre, stickReach+20, 2, paint.Paper.Fade(0.4))
		cv.Disc(thumb, 36, paint.Paper.Fade(0.45))
	})
	for _, b := range touchButtons {
		at := bottomRight(bounds).Add(b.offset)
		c.Paint(func(cv *paint.Canvas) {
			if cv.Disc(at, b.radius, paint.Ink.Fade(0.45)); p.held[b.action] {
				cv.Disc(at, b.radius, b.color.Fade(0.6))
			}
			cv.Ring(at, b.radius, 3, b.color.Fade(0.8))
		})
		c.Text(c.actionName(b.action), at.X, at.Y, paint.Style{Size: 14, Color: paint.Paper, Weight: paint.Bold, Align: paint.Center, Outline: true})
	}
}
