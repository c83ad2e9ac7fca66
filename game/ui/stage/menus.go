package stage

import (
	"math"
	"time"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/puppet"
	"github.com/rooftop/rooftop/game/ui/stage/internal/scenery"
)

// Backdrop covers the screen with the skyline that the menus stand on.
func (s *Stage) Backdrop(c *paint.Canvas, now time.Duration) { s.backdrop.Draw(c, now.Seconds()) }

// Logo draws the game's name in neon, about a third as tall as wide.
func Logo(c *paint.Canvas, middle paint.Point, width float64, now time.Duration) {
	scenery.Logo(c, middle, width, now.Seconds())
}

func portraitPuppet(class game.Class, color paint.Color, time float64) puppet.Puppet {
	stance := puppet.Pose(&game.Figure{Pose: game.Stand}, puppet.Moment{Time: time})
	return puppet.Puppet{Class: class, Color: color, Stance: stance, Facing: math.Pi * 0.3, Time: time}
}

// Portrait draws a whole fighter at rest, as large as fits in r, standing at its bottom.
func Portrait(c *paint.Canvas, r paint.Rect, class game.Class, color paint.Color, now time.Duration) {
	scale := min(r.W/64, r.H/74)
	feet := paint.Pt(r.Center().X, r.Bottom()-8*scale)
	c.Glow(feet.Sub(paint.Pt(0, 28*scale)), 40*scale, 42*scale, color.Light(0.22))
	c.Glow(feet, 28*scale, 10*scale, paint.Ink.Fade(0.8))
	p := portraitPuppet(class, color, now.Seconds()+float64(class)*0.9)
	new(puppet.Painter).Draw(c, &p, feet, scale)
}

// Face draws a fighter's head within a circle.
func Face(c *paint.Canvas, middle paint.Point, radius float64, class game.Class, color paint.Color) {
	p := portraitPuppet(class, color, 0)
	new(puppet.Painter).DrawHead(c, &p, middle.Add(paint.Pt(0, radius*0.22)), radius*0.6)
}

type thumbnail struct {
	roof  scenery.Roof
	layer paint.Layer
}

// Thumbnail fills r, which looks best at 16:9, with a picture of an arena from [game.ArenaID.Arena].
func (s *Stage) Thumbnail(c *paint.Canvas, r paint.Rect, arena *game.Arena) {
	t := s.thumbnails[arena]
	if t == nil {
		if s.thumbnails == nil {
			s.thumbnails = map[*game.Arena]*thumbnail{}
		}
		t = new(thumbnail)
		s.thumbnails[arena] = t
	}
	c.Placed(paint.Pt(r.X, r.Y), 1, func() {
		c.Bake(&t.layer, 0, paint.R(0, 0, r.W, r.H), func() {
			scale := max(r.W/paint.Width, r.H/paint.Height)
			c.Placed(paint.Pt(r.W-paint.Width*scale, r.H-paint.Height*scale).Mul(0.5), scale, func() {
				t.roof.Set(arena, &game.Mask{})
				t.roof.Bake(c, paint.R(0, 0, paint.Width, paint.Height))
				t.roof.Draw(c, 0, &game.HazardView{})
				for _, p := range t.roof.Props() {
					t.roof.DrawProp(c, p, 0)
				}
			})
		})
		c.Show(&t.layer, paint.R(0, 0, r.W, r.H))
	})
}
