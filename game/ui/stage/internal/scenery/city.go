package scenery

import (
	"math"
	"math/rand/v2"

	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// city paints the night sky and rank after rank of buildings, each nearer, larger and darker than
// the one before, with haze between them.
type city struct {
	*mood
	c    *paint.Canvas
	area paint.Rect
	// skyline is the height of the horizon, and rise how tall the buildings on it are.
	skyline, rise float64
	dice          *rand.Rand
}

func drawCity(c *paint.Canvas, m *mood, area paint.Rect, skyline, rise float64) {
	town := city{mood: m, c: c, area: area, skyline: skyline, rise: rise}
	town.sky()
	for rank, base := 0, skyline; base < area.Bottom()+260; rank++ {
		town.rank(rank, base)
		base += 26 + 24*float64(min(rank, 5))
	}
}

func (t *city) between(low, high float64) float64 { return low + (high-low)*t.dice.Float64() }

func (t *city) sky() {
	c, area := t.c, t.area
	t.dice = rand.New(rand.NewPCG(t.seed, 0))
	middle := t.zenith.Mix(t.horizon, 0.3)
	c.Fill(area, t.zenith)
	c.Gradient(paint.R(area.X, -20, area.W, t.skyline*0.5+20), t.zenith, middle)
	c.Gradient(paint.R(area.X, t.skyline*0.5, area.W, t.skyline*0.5), middle, t.horizon)
	c.Fill(paint.R(area.X, t.skyline, area.W, area.Bottom()-t.skyline), t.horizon)
	for range int(area.W * (t.skyline - area.Y) / 1300) {
		at := paint.Pt(t.between(area.X, area.Right()), t.between(area.Y, t.skyline))
		c.Disc(at, t.between(0.5, 1.2), paint.Paper.Fade(t.between(0.2, 1)*(1-at.Y/t.skyline)))
	}

	radius := 14 + t.skyline/11
	c.Glow(t.moon, radius*7, radius*7, t.horizon.Light(0.4))
	c.Glow(t.moon, radius*2.6, radius*2.6, paint.Paper.Light(0.35))
	c.Disc(t.moon, radius, paint.Hex(0xfff0d4))
	for _, crater := range [...][3]float64{{-0.35, -0.25, 0.24}, {0.3, 0.35, 0.3}, {0.35, -0.4, 0.13}, {-0.4, 0.42, 0.12}} {
		c.Disc(t.moon.Add(paint.Pt(crater[0], crater[1]).Mul(radius)), crater[2]*radius, paint.Hex(0xf0d9c4))
	}
	for range int(area.W / 110) {
		at := paint.Pt(t.between(area.X, area.Right()), t.skyline*t.between(0.2, 0.75))
		length, thick := t.between(70, 190), t.between(5, 9)*(0.6+t.skyline/400)
		cloud := t.zenith.Mix(t.horizon, 0.35+0.6*at.Y/t.skyline).Fade(0.55)
		c.Glow(at, length*1.3, thick*1.6, cloud)
		c.Glow(at.Add(paint.Pt(length*0.4, -thick*0.8)), length*0.7, thick*1.4, cloud)
	}
}

func (t *city) rank(rank int, base float64) {
	near := curve.Clamp(float64(rank) / 6)
	size := 0.55 + 0.27*float64(min(rank, 7))
	body := t.horizon.Mix(t.zenith, 0.34+0.62*curve.Out(near)).Mix(paint.Ink, 0.45*near)
	haze := t.horizon.Mix(t.street, near).Mix(t.zenith, 0.15+0.4*near)
	foot := 30 + 50*size

	// Building outwards from the middle keeps the same town in a window of any shape.
	for side, way := range [...]float64{1, -1} {
		t.dice = rand.New(rand.NewPCG(t.seed, uint64(1+2*rank+side)))
		for x := paint.Width/2 + 37*float64(rank%3); x > t.area.X && x < t.area.Right(); {
			w, h := t.between(34, 70)*size, t.rise*t.between(0.2, 0.75)*(0.8+0.3*size)
			if t.dice.IntN(6) == 0 && rank < 3 {
				h = t.rise * t.between(0.9, 1.2)
			}
			t.building(paint.R(min(x, x+way*w), base-h, w, h+foot), size, body.Mix(paint.Ink, t.between(0, 0.2)*(0.3+near)))
			x += way * (w + t.between(-2, 12)*size)
		}
	}
	t.c.Gradient(paint.R(t.area.X, base-foot*0.45, t.area.W, foot*1.45), paint.Color{}, haze)
	t.c.Fill(paint.R(t.area.X, base+foot, t.area.W, 150), haze)
}

func (t *city) building(r paint.Rect, size float64, body paint.Color) {
	c := t.c
	lit := body.Mix(t.horizon, 0.22)
	// Roofs below the horizon are seen from above.
	depth := min(max(r.Y-t.skyline, 0)*0.13, r.W*0.5)
	c.Fill(r, body)
	c.Fill(paint.R(r.Right()-r.W*0.2, r.Y, r.W*0.2, r.H), paint.Ink.Fade(0.16))
	c.Fill(paint.R(r.X, r.Y-depth, r.W, depth+1), lit)
	if depth > 8 {
		c.Fill(paint.R(r.X+3, r.Y-depth+3, r.W-6, depth-5), body.Mix(lit, 0.45))
	}
	t.crown(paint.Pt(r.X+r.W*t.between(0.3, 0.7), r.Y-depth/2), r.W, size, body)

	pane, pitch := paint.Pt(2.6, 3.4).Mul(size), paint.Pt(6.4, 8).Mul(size)
	glass, share := lamplight, t.between(0.12, 0.45)
	if t.dice.IntN(3) == 0 {
		glass = coldlight
	}
	if t.dice.IntN(4) == 0 {
		pane.X = pitch.X * 0.85
	}
	columns := math.Floor(r.W/pitch.X) - 1
	left := r.X + (r.W-columns*pitch.X+pitch.X-pane.X)/2
	for y := r.Y + pitch.Y*0.7; y < r.Bottom()-pitch.Y; y += pitch.Y {
		for x := range int(columns) {
			window := paint.R(left+float64(x)*pitch.X, y, pane.X, pane.Y)
			if roll := t.dice.Float64(); roll < share {
				c.Fill(window, glass.Fade((0.25+0.6*roll/share)*min(size*c.Scale()+0.1, 1)))
			} else if size > 1.2 {
				c.Fill(window, lit.Fade(0.4))
			}
		}
	}
	if size > 0.8 && t.dice.IntN(7) == 0 {
		t.billboard(paint.R(r.X+2*size, r.Y+8*size, 6*size, 26*size))
	}
}

// crown tops a building with a mast, a setback, a spire or a water tank.
func (t *city) crown(at paint.Point, width, size float64, body paint.Color) {
	c := t.c
	switch t.dice.IntN(7) {
	case 0:
		tip := at.Sub(paint.Pt(0, t.between(14, 30)*size))
		c.Line(at, tip, size, body)
		c.Glow(tip, 6*size, 6*size, paint.Red.Light(0.7))
		c.Disc(tip, size, paint.Red)
	case 1, 2:
		c.Fill(paint.R(at.X-width*0.25, at.Y-9*size, width*0.5, 9*size+1), body)
		c.Fill(paint.R(at.X-width*0.12, at.Y-15*size, width*0.24, 7*size), body)
	case 3:
		if at.Y < t.skyline {
			c.Polygon(body, at.Add(paint.Pt(-width*0.28, 1)), at.Sub(paint.Pt(0, 26*size)), at.Add(paint.Pt(width*0.28, 1)))
		}
	case 4:
		c.Placed(at, size*0.11, func() { tankShape(c, body) })
	}
}

// tankShape is the outline of a water tank on legs, 100 wide, standing on the origin.
func tankShape(c *paint.Canvas, color paint.Color) {
	c.Path(6, color, paint.Pt(-46, 0), paint.Pt(-38, -56), paint.Pt(46, 0), paint.Pt(38, -56), paint.Pt(-46, 0))
	c.Polygon(color, paint.Pt(-46, -54), paint.Pt(-46, -134), paint.Pt(-54, -134), paint.Pt(0, -168),
		paint.Pt(54, -134), paint.Pt(46, -134), paint.Pt(46, -54))
}

func (t *city) billboard(r paint.Rect) {
	color := [...]paint.Color{paint.Pink, paint.Cyan, paint.Amber}[t.dice.IntN(3)]
	t.c.Glow(r.Center(), r.H, r.H*1.2, color.Light(0.3))
	t.c.Fill(r, paint.Ink.Mix(color, 0.3))
	for i := range 4 {
		t.c.Fill(paint.R(r.X+r.W*0.22, r.Y+r.H*(0.08+0.23*float64(i)), r.W*t.between(0.4, 0.6), r.H*0.14), color.Fade(0.85))
	}
}

// vignette darkens the sides and the bottom of area.
func vignette(c *paint.Canvas, area paint.Rect) {
	var none paint.Color
	dark := paint.Ink.Fade(0.45)
	c.Shade(paint.R(area.X, area.Y, 150, area.H), dark, none, dark, none)
	c.Shade(paint.R(area.Right()-150, area.Y, 150, area.H), none, dark, none, dark)
	c.Gradient(paint.R(area.X, area.Bottom()-110, area.W, 110), none, paint.Ink.Fade(0.6))
}
