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

// crowded reports whether a fighter's name would cover another fighter, or the viewer's own tag.
func (s *Stage) crowded(body int) bool {
	for other := range sim.MaxPlayers {
		a := &s.actors[other]
		gap := a.feet.Sub(s.actors[body].feet)
		if other != body && a.afoot() && (gap.Y < 0 || s.isLocal(other)) && math.Abs(gap.X) < 56 && math.Abs(gap.Y) < 84 {
			return true
		}
	}
	return false
}

// fadeNames hides the names in a scrum, where the shapes and colours say who is who.
func (s *Stage) fadeNames(dt float64) {
	for body := range sim.MaxPlayers {
		change := -3 * dt
		if s.crowded(body) {
			change = 8 * dt
		}
		s.actors[body].unnamed = curve.Clamp(s.actors[body].unnamed + change)
	}
}

// drawTag draws the health over a body, and a fighter's shape, marks and name. Only the name fades in a scrum.
func (s *Stage) drawTag(c *paint.Canvas, body int) {
	a := &s.actors[body]
	if s.options.NoHUD || a.out() || a.Pose == game.Fall {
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
	s.drawMarks(c, body, at.Add(paint.Pt(35, 0)))

	room := 1 - a.unnamed
	c.Faded(room, func() {
		style := paint.Style{Size: 13, Color: color.Mix(paint.White, 0.6), Weight: paint.Bold, Align: paint.Center, Outline: true, MaxWidth: 96}
		c.Text(s.scene.Entrants[body].Name, at.X, at.Y-14, style)
	})
	if s.isLocal(body) {
		s.drawPointer(c, at.Sub(paint.Pt(0, 7+18*room)))
	}
}

// drawMarks draws a player's host and connection marks in a row, and returns its width.
func (s *Stage) drawMarks(c *paint.Canvas, seat int, at paint.Point) (width float64) {
	if int(s.options.Host) == seat {
		c.HostMark(at, 7)
		width += 16
	}
	if presence := s.scene.Members[seat].Presence; s.options.Poor[seat] || presence == match.Absent || presence == match.Dropped {
		c.PoorMark(at.Add(paint.Pt(width, 0)), 7)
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
	size := 11 + 4*large
	arrow := [...]paint.Point{tip, tip.Add(paint.Pt(-size, -size*1.3)), tip.Add(paint.Pt(0, -size)), tip.Add(paint.Pt(size, -size*1.3))}
	c.Glow(tip.Sub(paint.Pt(0, size*0.7)), size*2.4, size*2.4, paint.White.Light(0.4))
	c.Swell(2.5, paint.Ink, arrow[:]...)
	c.Polygon(paint.White, arrow[:]...)
	if large > 0 {
		style := paint.Style{Size: 22, Color: paint.White.Fade(large), Weight: paint.Display, Align: paint.Center, Outline: true}
		c.Text(s.words(phraseYou), tip.X, tip.Y-size-19, style)
	}
}

// healthBar draws what is left, and in white what was just lost. Its rim throbs when little is left.
func healthBar(c *paint.Canvas, r paint.Rect, a *actor, color paint.Color) {
	rim := paint.Ink
	if !a.out() && a.health() < 0.25 {
		rim = rim.Mix(paint.Red, 0.4+0.6*curve.Pulse(a.puppet.Time*1.5))
	}
	c.Round(r.Inset(-1.5), 3, rim)
	c.Fill(r, paint.Dusk)
	if a.out() {
		return
	}
	c.Fill(paint.R(r.X, r.Y, r.W*a.wound, r.H), paint.Paper)
	c.Gradient(paint.R(r.X, r.Y, r.W*a.health(), r.H), color.Mix(paint.White, 0.2), color.Mix(paint.Ink, 0.15))
}
