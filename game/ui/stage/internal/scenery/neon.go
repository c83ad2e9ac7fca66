package scenery

import (
	"math"

	"github.com/rooftop/rooftop/game/ui/paint"
)

// A neon letter is tubes bent within a box 6 wide and 10 tall.
const (
	letterHeight = 10
	letterPitch  = 8.6
)

var tubes = map[rune][][]paint.Point{
	'R': {bowl(), {{X: 2.6, Y: 5.6}, {X: 6, Y: 10}}},
	'P': {bowl()},
	'O': {append(append(bent(3, 3, 3, math.Pi), bent(3, 7, 3, 0)...), paint.Pt(0, 3))},
	'F': {{{X: 0, Y: 10}, {}, {X: 5.8}}, {{Y: 4.8}, {X: 4.4, Y: 4.8}}},
	'T': {{{X: -0.2}, {X: 6.2}}, {{X: 3}, {X: 3, Y: 10}}},
	'H': {{{}, {Y: 10}}, {{X: 6}, {X: 6, Y: 10}}, {{Y: 5}, {X: 6, Y: 5}}},
	'E': {{{X: 5.8, Y: 10}, {Y: 10}, {}, {X: 5.8}}, {{Y: 5}, {X: 4.4, Y: 5}}},
	'L': {{{}, {Y: 10}, {X: 5.8, Y: 10}}},
}

// bent is half a circle, clockwise from an angle.
func bent(x, y, radius, from float64) []paint.Point {
	points := make([]paint.Point, 17)
	for i := range points {
		points[i] = paint.Pt(x, y).Add(paint.Polar(from+math.Pi*float64(i)/16, radius))
	}
	return points
}

func bowl() []paint.Point {
	return append(append([]paint.Point{{Y: 10}, {}}, bent(3.1, 2.8, 2.8, -math.Pi/2)...), paint.Pt(0, 5.6))
}

// neon draws a word of the letters in tubes, slanted, about its middle. One letter, which changes
// now and then, has a loose wire.
func neon(c *paint.Canvas, word string, middle paint.Point, height float64, color paint.Color, time float64) {
	const slant = 0.14
	left := -(float64(len(word)-1)*letterPitch + 6) / 2
	c.Placed(middle, height/letterHeight, func() {
		c.Beam(paint.Pt(left+3, 0), paint.Pt(-left-3, 0), 12, color.Light(0.4))
		for i, letter := range word {
			tube, core := color, color.Mix(paint.White, 0.85)
			if cycle := time / 7; int(cycle)%len(word) == i && cycle-math.Floor(cycle) > 0.93 {
				tube, core = color.Mix(paint.Ink, 0.4), color
			}
			place := func(p paint.Point) paint.Point {
				return paint.Pt(left+float64(i)*letterPitch+p.X-slant*(p.Y-5), p.Y-5)
			}
			for _, pass := range [...]struct {
				width float64
				color paint.Color
			}{{2.2, color.Mix(paint.Night, 0.78)}, {1.5, tube}, {0.62, core}} {
				for _, line := range tubes[letter] {
					for k := 1; k < len(line); k++ {
						c.Line(place(line[k-1]), place(line[k]), pass.width, pass.color)
					}
				}
			}
		}
	})
}

// Logo draws the game's name as a neon sign over a line of roofs. It is about a third as tall as wide.
func Logo(c *paint.Canvas, middle paint.Point, width, time float64) {
	roofs := [...]paint.Point{
		{X: -32, Y: 9}, {X: -22, Y: 9}, {X: -22, Y: 7}, {X: -15, Y: 7}, {X: -15, Y: 9}, {X: -3, Y: 9}, {X: 0, Y: 6.6},
		{X: 3, Y: 9}, {X: 13, Y: 9}, {X: 13, Y: 7.6}, {X: 17, Y: 7.6}, {X: 17, Y: 6.6}, {X: 22, Y: 6.6}, {X: 22, Y: 9}, {X: 30, Y: 9},
	}
	c.Placed(middle, width/64, func() {
		c.Beam(paint.Pt(-28, 8.4), paint.Pt(26, 8.4), 5, paint.Cyan.Light(0.22))
		c.Path(0.8, paint.Cyan, roofs[:]...)
		c.Path(0.3, paint.White, roofs[:]...)
		neon(c, "ROOFTOP", paint.Pt(0, -2), letterHeight, paint.Pink, time)
	})
}
