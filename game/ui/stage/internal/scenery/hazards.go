package scenery

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// hazardBeds paints the vents, puddles or skylights as they look at rest.
func (r *Roof) hazardBeds(c *paint.Canvas) {
	var danger game.Mask
	for row := range game.Rows {
		for col, tile := range r.arena.Tiles[row] {
			if tile == game.Danger {
				danger.Put(col, row)
			}
		}
	}
	eachPatch(danger, func(patch paint.Rect) {
		switch r.arena.Hazard {
		case game.Sparks:
			puddle(c, patch)
		case game.Skylights:
			pool(c, patch.Center(), patch.W*1.3, lamplight.Light(0.2))
			c.Fill(patch.Inset(-1.5), paint.Ink)
			c.Fill(patch, paint.Hex(0x8fa8b0))
			panes(c, patch.Inset(3), 0)
		default:
			vent(c, patch)
		}
	})
}

func vent(c *paint.Canvas, patch paint.Rect) {
	c.Fill(patch, paint.Hex(0xc99a3c))
	c.Clipped(patch, func() {
		for x := patch.X - patch.H; x < patch.Right(); x += 16 {
			c.Line(paint.Pt(x, patch.Bottom()), paint.Pt(x+patch.H, patch.Y), 5.5, paint.Hex(0x2a2038))
		}
	})
	pit := patch.Inset(6)
	c.Fill(pit, paint.Ink)
	c.Glow(pit.Center(), pit.W*0.6, pit.H*0.6, paint.Hex(0xff6a3c).Light(0.4))
	for y := pit.Y + 2; y < pit.Bottom()-3; y += 7 {
		c.Gradient(paint.R(pit.X+2, y, pit.W-4, 3.5), paint.Hex(0x8480a8), paint.Hex(0x4c4870))
	}
}

func puddle(c *paint.Canvas, patch paint.Rect) {
	water := paint.Hex(0x1f5c94)
	for _, pass := range [...]struct {
		margin float64
		color  paint.Color
	}{{3.5, paint.Hex(0x1c1844)}, {1.2, paint.Hex(0x5aa8dc)}, {0, water}} {
		c.Round(patch.Inset(2-pass.margin), 16, pass.color)
		for i := range 6 {
			out := paint.Polar(float64(i)*1.05+patch.X, 0.36)
			c.Oval(patch.Center().Add(paint.Pt(out.X*patch.W, out.Y*patch.H)), 17+pass.margin, 11+pass.margin, pass.color)
		}
	}
	for i := range 5 {
		at := patch.Center().Add(paint.Pt(curve.Spread(i, int(patch.X))*patch.W*0.25, float64(i-2)*patch.H*0.14))
		c.Glow(at, 18, 2, [...]paint.Color{paint.Cyan, paint.Pink}[i%2].Light(0.45))
	}
	end := patch.Center().Add(paint.Pt(6, 0))
	cable := [...]paint.Point{end, end.Add(paint.Pt(16, -7)), end.Add(paint.Pt(26, 1)), {X: patch.Right() + 8, Y: end.Y - 6}}
	c.Path(4.5, paint.Ink, cable[:]...)
	c.Path(2, paint.Amber, cable[:]...)
	c.Round(paint.R(cable[3].X-3, cable[3].Y-5, 11, 10), 2, paint.Ink)
	c.Glow(end, 10, 10, paint.Cyan.Light(0.9))
}

// panes draws a skylight's two leaves, slid apart by a share from 0 to 1.
func panes(c *paint.Canvas, frame paint.Rect, open float64) {
	c.Fill(frame, paint.Ink)
	c.Gradient(paint.R(frame.X, frame.Y, frame.W, frame.H*0.45), paint.Hex(0x2c3c50), paint.Ink)
	w := frame.W / 2 * (1 - 0.88*open)
	for _, x := range [...]float64{frame.X, frame.Right() - w} {
		leaf := paint.R(x, frame.Y, w, frame.H)
		c.Fill(leaf, paint.Hex(0x8fa8b0))
		for i := range 2 {
			pane := paint.R(leaf.X, leaf.Y+leaf.H/2*float64(i), leaf.W, leaf.H/2).Inset(1.5)
			c.Gradient(pane, paint.Hex(0x3f8f9c), paint.Hex(0xc8b478))
			c.Line(paint.Pt(pane.X+pane.W*0.25, pane.Y+pane.H*0.6), paint.Pt(pane.X+pane.W*0.6, pane.Y+pane.H*0.2), 2, paint.White.Fade(0.35*(1-open)))
		}
	}
}

// DrawHazardFloor draws the part of the hazard that fighters stand on. Age is the hazard's, in frames.
func (r *Roof) DrawHazardFloor(c *paint.Canvas, h *game.HazardView, age, time float64) {
	if h.Phase == game.Calm {
		return
	}
	if r.arena.Hazard == game.Gust {
		r.windArrows(c, h, time)
		return
	}
	progress := curve.Span(age, 0, float64(h.Length))
	eachPatch(h.Tiles.Without(&r.crumbled), func(patch paint.Rect) {
		switch {
		case h.Phase == game.Warning:
			// The red fills the patch just as the hazard strikes.
			c.Fill(patch, paint.Hex(0x8c0a2c).Fade(0.45+0.15*curve.Pulse(time*2.5)))
			grown := paint.Pt(patch.W, patch.H).Mul(progress)
			c.Fill(paint.R(patch.Center().X-grown.X/2, patch.Center().Y-grown.Y/2, grown.X, grown.Y), paint.Red.Fade(0.6))
			WarningSign(c, patch.Center(), 14*curve.Pop(age/12))
		case r.arena.Hazard == game.Skylights:
			panes(c, patch.Inset(3), curve.Out(min(age, float64(h.Length)-age)/6))
		case r.arena.Hazard == game.Sparks:
			pool(c, patch.Center(), patch.W*1.1, paint.Hex(0x4a8cff).Light(0.55))
		default:
			c.Fill(patch.Inset(6), paint.Hex(0xff5a2c).Light(0.5))
			pool(c, patch.Center(), patch.W*1.1, paint.Hex(0xff6a3c).Light(0.4))
		}
		c.Border(patch.Inset(-2), 4, 2.5, paint.Red)
	})
}

// DrawHazardAir draws the part of the hazard that rises over the fighters.
func (r *Roof) DrawHazardAir(c *paint.Canvas, h *game.HazardView, age, time float64) {
	if r.arena.Hazard == game.Gust && h.Phase != game.Calm {
		windStreaks(c, h, time)
	}
	if h.Phase != game.Raging {
		return
	}
	strength := curve.Out(age/6) * (1 - curve.Span(age, float64(h.Length)-8, float64(h.Length)))
	EachTile(&h.Tiles, func(col, row int) {
		if !r.standing.Has(col, row) {
			return
		}
		middle, seed := Tiles(col, row, 1, 1).Center(), col*game.Rows+row
		switch r.arena.Hazard {
		case game.Steam:
			for i := range 5 {
				rise := curve.Loop(time*2.2 + float64(i)/5 + curve.Noise(seed, 0))
				at := middle.Add(paint.Pt(12*curve.Spread(seed, i+1)*(0.5+rise), -72*rise*strength))
				c.Disc(at, (7+11*rise)*strength, paint.Hex(0xffd9c0).Mix(paint.White, rise).Fade(0.75*(1-rise*rise)))
			}
		case game.Sparks:
			Bolt(c, middle.Add(paint.Pt(0, 8)), 44*strength, seed+int(time*14)*131)
		}
	})
}

// Bolt draws an electric arc that climbs from a point.
func Bolt(c *paint.Canvas, from paint.Point, height float64, seed int) {
	var points [5]paint.Point
	for i := range points {
		points[i] = from.Add(paint.Pt(15*curve.Spread(seed, i), -height*float64(i)/4))
	}
	c.Path(5, paint.Cyan.Light(0.5), points[:]...)
	c.Path(1.8, paint.White, points[:]...)
}

// WarningSign draws an exclamation mark in a triangle.
func WarningSign(c *paint.Canvas, at paint.Point, radius float64) {
	triangle := [...]paint.Point{{Y: -1}, {X: 1.05, Y: 0.8}, {X: -1.05, Y: 0.8}}
	c.Placed(at, max(radius, 0.1), func() {
		c.Swell(0.14, paint.Ink, triangle[:]...)
		c.Polygon(paint.Amber, triangle[:]...)
		c.Taper(paint.Pt(0, -0.32), paint.Pt(0, 0.16), 0.14, 0.1, paint.Ink, paint.Ink)
		c.Disc(paint.Pt(0, 0.52), 0.13, paint.Ink)
	})
}

// gustStrength grows through the warning, and is 1 while the wind blows.
func gustStrength(h *game.HazardView) float64 {
	if h.Phase == game.Warning {
		return 0.4 * curve.Span(float64(h.Age), 0, float64(h.Length))
	}
	return 1 - curve.Span(float64(h.Age), float64(h.Length)-15, float64(h.Length))
}

func (r *Roof) windArrows(c *paint.Canvas, h *game.HazardView, time float64) {
	way := Heading(h.Heading)
	color := paint.Amber.Fade(0.35 + 0.35*curve.Pulse(time*2))
	if h.Phase == game.Raging {
		color = coldlight.Fade(0.4 * gustStrength(h))
	}
	slide := curve.Loop(time * 1.2)
	for i := range 18 {
		tip := paint.Pt(215+170*float64(i%6), 270+130*float64(i/6)).Add(way.Mul(70 * (slide - 0.5)))
		if r.Holds(tip) {
			back, side := way.Mul(-15), way.Normal().Mul(19)
			c.Polygon(color.Fade(curve.Hump(slide)*1.5), tip, tip.Add(back).Add(side), tip.Add(back.Mul(1.7)).Add(side),
				tip.Add(back.Mul(0.7)), tip.Add(back.Mul(1.7)).Sub(side), tip.Add(back).Sub(side))
		}
	}
}

func windStreaks(c *paint.Canvas, h *game.HazardView, time float64) {
	way, strength := Heading(h.Heading), gustStrength(h)
	for i := range 36 {
		at := drift(i, way.Mul(900), time)
		if at.Y < backEdge {
			continue
		}
		c.Taper(at, at.Sub(way.Mul(60+70*curve.Noise(i, 61))), 1.3, 0.4, coldlight.Light(0.5*strength), paint.Color{})
	}
}
