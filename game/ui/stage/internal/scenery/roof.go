package scenery

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// MaxShake is how far a [Roof] may be drawn from its place and still cover the screen.
const MaxShake = 12

// Roof draws an arena and the city around it. The zero value is ready.
type Roof struct {
	arena    game.Arena
	crumbled game.Mask
	theme    *theme
	// standing is the tiles that are there, and props the obstacles on them, from back to front.
	standing game.Mask
	props    []game.Prop
	// The city and the floor are baked for each arena, and put together again as the roof crumbles.
	city, floor, whole paint.Layer
	arenas, states     int
}

// Set chooses the arena, and how much of it is gone.
func (r *Roof) Set(arena *game.Arena, crumbled *game.Mask) {
	if r.theme == nil || r.arena != *arena {
		r.arena, r.theme = *arena, themeOf(arena)
		r.arenas++
	} else if r.crumbled == *crumbled {
		return
	}
	r.crumbled, r.standing = *crumbled, game.Mask{}
	r.states++
	for row := range game.Rows {
		for col := range game.Cols {
			if arena.Tiles[row][col] != game.Sky && !crumbled.Has(col, row) {
				r.standing.Put(col, row)
			}
		}
	}
	r.placeProps()
}

// Bake prepares the picture of area, which must be done before any shake is applied.
func (r *Roof) Bake(c *paint.Canvas, area paint.Rect) {
	area = area.Inset(-MaxShake)
	c.Bake(&r.city, r.arenas, area, func() { drawCity(c, &r.theme.mood, area, 168, 92) })
	c.Bake(&r.floor, r.arenas, Tiles(0, 0, game.Cols, game.Rows), func() { r.paintFloor(c) })
	c.Bake(&r.whole, r.states, area, func() {
		c.Cover(&r.city)
		r.walls(c, area.Bottom())
		vignette(c, area)
		var parts []paint.Rect
		EachTile(&r.standing, func(col, row int) { parts = append(parts, Tiles(col, row, 1, 1)) })
		c.Show(&r.floor, parts...)
		r.edges(c)
	})
}

// Draw covers the screen with the city and the bare roof.
func (r *Roof) Draw(c *paint.Canvas, time float64, hazard *game.HazardView) {
	c.Cover(&r.whole)
	if r.crumbled == (game.Mask{}) {
		r.theme.decor(c, time, hazard)
	}
}

// DrawWeather draws what drifts over the fight.
func (r *Roof) DrawWeather(c *paint.Canvas, time float64) { r.theme.weather(c, time) }

// Holds reports whether there is roof under a point of the page.
func (r *Roof) Holds(p paint.Point) bool {
	return r.standing.Has(int(p.X/tileW), int((p.Y-drop)/tileH))
}

func (r *Roof) paintFloor(c *paint.Canvas) {
	all := Tiles(0, 0, game.Cols, game.Rows)
	c.Fill(all, r.theme.floor)
	r.theme.surface(c, r.theme)
	for i := range 900 {
		at := paint.Pt(curve.Noise(i, 11)*all.W, all.Y+curve.Noise(i, 12)*all.H)
		if i < 46 {
			size := 24 + 60*curve.Noise(i, 13)
			c.Glow(at, size, size*0.55, paint.Ink.Fade(0.14))
		}
		c.Disc(at, 0.6+0.6*curve.Noise(i, 14), [...]paint.Color{paint.Ink.Fade(0.22), paint.Paper.Fade(0.08)}[i%2])
	}
	// Moonlight on the middle and shade at the rim draw the eye to the fight.
	c.Glow(paint.Pt(640, 380), 640, 330, r.theme.horizon.Mix(paint.Paper, 0.5).Light(0.13))
	vignette(c, all)
	r.hazardBeds(c)
	for _, p := range r.arena.Props {
		propShadow(c, p)
	}
}

// walls draws the building below each edge that faces the viewer.
func (r *Roof) walls(c *paint.Canvas, bottom float64) {
	EachTile(&r.standing, func(col, row int) {
		if r.standing.Has(col, row+1) {
			return
		}
		wall, below := Tiles(col, row+1, 1, 0), row+1
		for below < game.Rows && !r.standing.Has(col, below) {
			below++
		}
		wall.H = bottom - wall.Y
		shaft := below < game.Rows
		if shaft {
			wall.H = Tiles(col, below, 1, 0).Y - wall.Y
		}
		r.wall(c, wall, col, row, shaft)
	})
}

func (r *Roof) wall(c *paint.Canvas, wall paint.Rect, col, row int, shaft bool) {
	const storey = 44
	color := r.theme.wall.Mix(paint.Ink, 0.25)
	if r.crumbled.Has(col, row+1) {
		color = color.Mix(paint.Ink, 0.2+0.2*curve.Noise(col, row))
	}
	c.Fill(wall, color)
	for floor := 0; float64(floor)*storey+42 < wall.H; floor++ {
		y := wall.Y + 18 + float64(floor)*storey
		window := paint.R(wall.X+11, y, 18, 24)
		c.Fill(window.Inset(-2), paint.Ink.Fade(0.5))
		if roll := curve.Noise(col, row+floor*31); roll < 0.4 && !shaft {
			c.Gradient(window, lamplight.Mix(color, 0.15+roll), lamplight.Mix(r.theme.street, 0.5).Mix(color, roll))
			c.Fill(paint.R(window.X+8, y, 2, 24), color)
			c.Fill(paint.R(window.X, y+9, 18, 1.5), color)
		} else {
			c.Gradient(window, r.theme.zenith, r.theme.zenith.Mix(r.theme.horizon, 0.22))
		}
		c.Fill(paint.R(window.X-3, y+25, 24, 2), r.theme.edge.Fade(0.25))
	}
	if shaft {
		c.Gradient(wall, paint.Ink.Fade(0.35), paint.Ink)
		c.Gradient(paint.R(wall.X, wall.Y+wall.H/2, wall.W, wall.H/2), paint.Color{}, r.theme.street.Light(0.16))
	} else {
		c.Gradient(wall, paint.Color{}, paint.Ink.Fade(0.6))
	}
	c.Gradient(paint.R(wall.X, wall.Y+8, wall.W, 12), paint.Ink.Fade(0.6), paint.Color{})
	c.Fill(paint.R(wall.X, wall.Y, wall.W, 8), r.theme.edge.Mix(color, 0.62))
	for _, side := range [...]int{-1, 1} {
		if !r.standing.Has(col+side, row) {
			c.Fill(paint.R(wall.Center().X+float64(side)*(tileW/2)-1.5, wall.Y, 3, wall.H), paint.Ink.Fade(0.7))
		}
	}
}

// edges marks every drop with pale coping, or with a raw break where the roof has crumbled.
func (r *Roof) edges(c *paint.Canvas) {
	const coping = 5
	for pass := range 2 {
		EachTile(&r.standing, func(col, row int) {
			t := Tiles(col, row, 1, 1)
			for _, side := range [...]struct {
				col, row int
				strip    paint.Rect
			}{
				{col, row - 1, paint.R(t.X, t.Y, t.W, coping-1)}, {col, row + 1, paint.R(t.X, t.Bottom()-coping+1, t.W, coping-1)},
				{col - 1, row, paint.R(t.X, t.Y, coping, t.H)}, {col + 1, row, paint.R(t.Right()-coping, t.Y, coping, t.H)},
			} {
				switch {
				case r.standing.Has(side.col, side.row):
				case r.crumbled.Has(side.col, side.row):
					r.brokenEdge(c, side.strip, col*game.Rows+row, pass)
				case pass == 0:
					c.Fill(side.strip.Inset(-1.5), paint.Ink.Fade(0.75))
				default:
					c.Fill(side.strip, r.theme.edge.Mix(r.theme.floor, 0.15+0.2*curve.Noise(col, row)))
				}
			}
		})
	}
}

func (r *Roof) brokenEdge(c *paint.Canvas, strip paint.Rect, seed, pass int) {
	for i := range 5 {
		along := (float64(i) + 0.5) / 5
		at := paint.Pt(strip.X+strip.W*along, strip.Y+strip.H*along)
		var stone [5]paint.Point
		for k := range stone {
			stone[k] = at.Add(paint.Polar(float64(k)*1.257+float64(seed+i), 3.2+3*curve.Noise(seed+k*97, i)))
		}
		if pass == 0 {
			c.Swell(1.5, paint.Ink, stone[:]...)
		} else {
			c.Polygon(r.theme.edge.Mix(r.theme.floor, 0.2+0.6*curve.Noise(seed, i)), stone[:]...)
		}
	}
}

// DrawCracks warns of the tiles that are about to crumble.
func (r *Roof) DrawCracks(c *paint.Canvas, cracked *game.Mask, time float64) {
	heat := paint.Hex(0xff6a3c)
	EachTile(cracked, func(col, row int) {
		t := Tiles(col, row, 1, 1)
		c.Fill(t, paint.Red.Fade(0.2+0.16*curve.Pulse(time*2)))
		seed := col*game.Rows + row
		middle := t.Center().Add(paint.Pt(8*curve.Spread(seed, 0), 6*curve.Spread(seed, 1)))
		for i := range 3 {
			out := paint.Polar(float64(i)*2.1+6*curve.Noise(seed, 2), 1)
			end := t.Center().Add(paint.Pt(out.X*t.W, out.Y*t.H).Mul(0.52))
			c.Taper(middle, end, 2.6, 1, paint.Ink, paint.Ink)
			c.Taper(middle, end, 1.1, 0.3, paint.Amber, heat)
		}
	})
}
