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
	if r.crumbled[backRow] == 0 {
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
	c.Glow(paint.Pt(640, 380), 640, 330, r.theme.horizon.Mix(paint.Paper, 0.5).Light(0.1))
	vignette(c, all)
	r.hazardBeds(c)
	for _, p := range r.arena.Props {
		propShadow(c, p)
	}
}
