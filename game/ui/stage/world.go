package stage

import (
	"cmp"
	"math"
	"slices"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
	"github.com/rooftop/rooftop/game/ui/stage/internal/puppet"
	"github.com/rooftop/rooftop/game/ui/stage/internal/scenery"
	"github.com/rooftop/rooftop/peer/sim"
)

// standing is something upright, which hides what stands further back.
type standing struct {
	y     float64
	draw  func(s *Stage, c *paint.Canvas, index int)
	index int
}

func (s *Stage) drawWorld(c *paint.Canvas) {
	hazard := &s.scene.Hazard
	hazardAge := max(float64(hazard.Age)+s.timeline.lead, 0)
	s.roof.Draw(c, s.time, hazard)
	s.roof.DrawHazardFloor(c, hazard, hazardAge, s.time)
	s.roof.DrawCracks(c, &s.scene.Cracked, s.time)
	s.effects.draw(c, onFloor)

	s.order = s.order[:0]
	for i, p := range s.roof.Props() {
		s.order = append(s.order, standing{scenery.Footprint(p).Y + 1, (*Stage).drawProp, i})
	}
	for i, item := range s.scene.Items {
		if item.Kind != game.NoItem {
			s.order = append(s.order, standing{scenery.Project(item.Pos).Y, (*Stage).drawItem, i})
		}
	}
	for i, shot := range s.scene.Shots {
		if shot.Kind != game.NoShot {
			s.drawShotFloor(c, i)
			s.order = append(s.order, standing{s.shots[i].pos.Y, (*Stage).drawShot, i})
		}
	}
	for i := range s.actors {
		if a := &s.actors[i]; a.Pose != game.Gone {
			s.drawFooting(c, i)
			y := a.feet.Y
			if a.Pose == game.Down {
				y -= 16
			} else if s.isLocal(i) {
				// Enough to come first in a scrum, and too little to pass a prop.
				y += 11
			}
			s.order = append(s.order, standing{y, (*Stage).drawBody, i})
		}
	}
	slices.SortStableFunc(s.order, func(a, b standing) int { return cmp.Compare(a.y, b.y) })
	for _, thing := range s.order {
		thing.draw(s, c, thing.index)
	}

	s.roof.DrawHazardAir(c, hazard, hazardAge, s.time)
	s.roof.DrawWeather(c, s.time)
	s.effects.draw(c, inAir)
	// Nothing may hide the viewer's own tag, and only that may hide the host's.
	host, local := int(s.options.Host), int(s.options.Local)
	hostFights := s.options.Host.Plays() && !s.isLocal(host)
	for body := range s.actors {
		if !s.isLocal(body) && (!hostFights || body != host) {
			s.drawTag(c, body)
		}
	}
	s.effects.draw(c, overAll)
	if hostFights {
		s.drawTag(c, host)
	}
	if s.isLocal(local) {
		s.drawTag(c, local)
	}
}

func (s *Stage) drawProp(c *paint.Canvas, i int) { s.roof.DrawProp(c, s.roof.Props()[i], s.time) }

func itemColor(kind game.ItemKind) paint.Color {
	switch kind {
	case game.Noodles:
		return paint.Green
	case game.Coffee:
		return paint.Cyan
	case game.Bomb:
		return paint.Red
	}
	return paint.Amber
}

func (s *Stage) drawItem(c *paint.Canvas, i int) {
	item := &s.scene.Items[i]
	at, color := scenery.Project(item.Pos), itemColor(item.Kind)
	clock := float64(s.scene.Clock) + s.timeline.lead
	size := max(curve.Pop((clock-float64(item.Born))/14), 0.1)
	if left := float64(item.Expires) - clock; left < 2*sim.Rate {
		size *= 1 - 0.3*curve.Pulse(left/20)
	}
	c.Glow(at, 38, 28, color.Light(0.4))
	floorRing(c, at, 15*size, 2, color.Fade(0.8))
	c.Oval(at, 8, 4.5, paint.Ink.Fade(0.45))
	c.Taper(at, at.Sub(paint.Pt(0, 46)), 11, 11, color.Light(0.22), paint.Color{})
	puppet.DrawItem(c, item.Kind, at.Sub(paint.Pt(0, 19+3*math.Sin(s.time*3+float64(i)))), size, s.time)
}

func (s *Stage) drawShotFloor(c *paint.Canvas, i int) {
	shot, at := &s.scene.Shots[i], s.shots[i].at(s.timeline.lead)
	if shot.Kind == game.LitBomb {
		dangerZone(c, at, pixels(shot.Blast), 1-curve.Clamp(float64(shot.Left)/sim.Rate), paint.Red)
	}
	if s.roof.Holds(at) {
		c.Oval(at, 8, 4.5, paint.Ink.Fade(0.4))
	}
}

func (s *Stage) drawShot(c *paint.Canvas, i int) {
	shot, k := &s.scene.Shots[i], &s.shots[i]
	at := k.at(s.timeline.lead)
	if shot.Kind == game.LitBomb {
		hop := min(k.velocity.Len()*4, 24) * math.Abs(math.Sin(s.time*9))
		puppet.DrawBomb(c, at.Sub(paint.Pt(0, 9+hop)), 9+1.5*curve.Pulse(s.time*4), s.time)
		return
	}
	at.Y -= 22
	color := s.color(int(shot.Owner))
	c.Taper(at, at.Sub(k.velocity.Mul(6)), 7, 1, color.Light(0.8), paint.Color{})
	c.Glow(at, 24, 24, color.Light(0.5))
	if shot.Kind == game.Star {
		puppet.DrawStar(c, at, s.time*26)
	} else {
		half := paint.Polar(s.time*15, 8)
		puppet.DrawBottle(c, at.Sub(half), at.Add(half))
	}
}

// floorRing draws a circle that lies on the roof.
func floorRing(c *paint.Canvas, at paint.Point, radius, width float64, color paint.Color) {
	c.Arc(at, radius, radius*scenery.Tilt, 0, 2*math.Pi, width, color)
}

// dangerZone draws a circle that fills up as the moment nears at which it is struck.
func dangerZone(c *paint.Canvas, at paint.Point, radius, progress float64, color paint.Color) {
	c.Oval(at, radius*progress, radius*progress*scenery.Tilt, color.Fade(0.26))
	floorRing(c, at, radius, 2.5, color.Fade(0.9))
}
