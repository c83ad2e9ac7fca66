package stage

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
	"github.com/rooftop/rooftop/game/ui/stage/internal/puppet"
	"github.com/rooftop/rooftop/peer/sim"
)

// drawTags draws the names and health over the bodies, the viewer's own last so that it is on top.
func (s *Stage) drawTags(c *paint.Canvas) {
	for body := len(s.actors) - 1; body >= 0; body-- {
		if !s.isLocal(body) {
			s.drawTag(c, body)
		}
	}
	if local := int(s.options.Local); s.isLocal(local) {
		s.drawTag(c, local)
	}
}

func (s *Stage) drawTag(c *paint.Canvas, body int) {
	a := &s.actors[body]
	if a.out() || a.Pose == game.Arrive {
		return
	}
	at := a.feet.Sub(paint.Pt(0, puppet.Height(a.Class)+7))
	if body >= sim.MaxPlayers {
		if a.Health < a.MaxHealth && a.Class != game.Boss {
			healthBar(c, paint.R(at.X-13, at.Y, 26, 3), a, paint.Red)
		}
		return
	}
	color := s.color(body)
	healthBar(c, paint.R(at.X-16, at.Y-2, 40, 5), a, color)
	c.SeatMark(body, at.Add(paint.Pt(-22, 0)), 6.5, color)

	style := paint.Style{Size: 13, Color: color.Mix(paint.White, 0.6), Weight: paint.Bold, Align: paint.Center, Outline: true, MaxWidth: 96}
	width := c.Text(s.scene.Entrants[body].Name, at.X, at.Y-14, style)
	s.drawMarks(c, body, paint.Pt(at.X+width/2+10, at.Y-14))
	if s.isLocal(body) {
		s.drawPointer(c, at.Sub(paint.Pt(0, 25)))
	}
}

// drawMarks draws a player's host and connection marks in a row, and returns its width.
func (s *Stage) drawMarks(c *paint.Canvas, seat int, at paint.Point) (width float64) {
	if int(s.options.Host) == seat {
		c.HostMark(at, 6)
		width += 16
	}
	if s.options.Poor[seat] {
		c.PoorMark(at.Add(paint.Pt(width, 0)), 6)
		width += 16
	}
	return width
}

// drawPointer draws the arrow over the viewer's fighter, which is large and named before the fight.
func (s *Stage) drawPointer(c *paint.Canvas, tip paint.Point) {
	large := 0.0
	switch s.scene.Phase {
	case match.Countdown:
		large = 1
	case match.Fight:
		large = 1 - curve.Span(float64(s.scene.Age), 30, 50)
	}
	tip.Y -= (2 + 4*large) * math.Abs(math.Sin(s.time*4))
	size := 9 + 5*large
	arrow := [...]paint.Point{tip, tip.Add(paint.Pt(-size, -size*1.3)), tip.Add(paint.Pt(0, -size)), tip.Add(paint.Pt(size, -size*1.3))}
	c.Swell(2, paint.Ink, arrow[:]...)
	c.Polygon(paint.White, arrow[:]...)
	if large > 0 {
		style := paint.Style{Size: 22, Color: paint.White.Fade(large), Weight: paint.Display, Align: paint.Center, Outline: true}
		c.Text(s.words(phraseYou), tip.X, tip.Y-size-19, style)
	}
}

// healthBar draws what is left, and in white what was just lost.
func healthBar(c *paint.Canvas, r paint.Rect, a *actor, color paint.Color) {
	c.Round(r.Inset(-1.5), 3, paint.Ink)
	c.Fill(r, paint.Dusk)
	if a.out() {
		return
	}
	c.Fill(paint.R(r.X, r.Y, r.W*a.wound, r.H), paint.Paper)
	c.Gradient(paint.R(r.X, r.Y, r.W*a.health(), r.H), color.Mix(paint.White, 0.2), color.Mix(paint.Ink, 0.15))
}
