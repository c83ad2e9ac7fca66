package puppet

import (
	"math"

	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// headRadius is that of every head in its own units, in which its middle is the origin.
const headRadius = 10

// onHead is where a point, given from the middle of the head, lies on the screen.
func (r *rig) onHead(f, s, u float64) paint.Point {
	return paint.Pt(r.gaze.X*f-r.gaze.Y*s, (r.gaze.Y*f+r.gaze.X*s)*0.25-u)
}

// band draws the visible part of a stripe round the head, reaching spread radians to each side of
// the nose, at a height above the middle.
func (r *rig) band(spread, height, width float64, color paint.Color) {
	const steps = 3
	nose := math.Remainder(r.gazeAngle-math.Pi/2, 2*math.Pi)
	from, to := max(nose-spread, -math.Pi/2), min(nose+spread, math.Pi/2)
	if spread >= math.Pi {
		from, to = -math.Pi/2, math.Pi/2
	}
	if to-from < 0.2 {
		return
	}
	radius := math.Sqrt(headRadius*headRadius-height*height) - width/2 + 0.2
	var points [steps + 1]paint.Point
	for i := range points {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/steps)
		points[i] = paint.Pt(-sin*radius, cos*radius*0.25-height)
	}
	r.c.Path(width, r.dye(color), points[:]...)
}

// face draws the opening of a hood, or the skin below hair.
func (r *rig) face(color paint.Color) {
	if r.gaze.Y > -0.25 {
		turned := math.Abs(r.gaze.X)
		narrow := 1 - 0.5*curve.Span(-r.gaze.Y, -0.3, 0.25)
		r.c.Oval(paint.Pt(r.gaze.X*(5.5-2.6*narrow), 2.2), (7.8-1.5*turned)*narrow, 6.8, r.dye(color))
	}
}

// eyes draws a pair of eyes, whose brows slope by scowl.
func (r *rig) eyes(height, size, scowl float64, color paint.Color) {
	for _, side := range [...]float64{-1, 1} {
		if r.gaze.Y*7+r.gaze.X*side*3.7 < 0.5 {
			continue
		}
		at := r.onHead(6, side*3.9, height)
		if r.Dazed {
			r.c.Line(at.Add(paint.Pt(-1.6, -1.6)), at.Add(paint.Pt(1.6, 1.6)), 1.2, color)
			r.c.Line(at.Add(paint.Pt(-1.6, 1.6)), at.Add(paint.Pt(1.6, -1.6)), 1.2, color)
			continue
		}
		open := 1.35
		if curve.Loop(r.Time/3.7) > 0.965 {
			open = 0.3
		}
		r.c.Oval(at, size, size*open, color)
		if scowl > 0 {
			r.c.Line(r.onHead(6, side*2, height+2.4-scowl/2), r.onHead(5.6, side*6, height+2.4+scowl/2), 1.2, paint.Ink)
		}
	}
}

// mouth draws a line across the lower face, with its corners raised by smile.
func (r *rig) mouth(smile float64) {
	if r.frontal() {
		r.c.Path(1, paint.Ink, r.onHead(6, -2.2, smile-5.2), r.onHead(6.4, 0, -5.2), r.onHead(6, 2.2, smile/3-5.2))
	}
}

// brim draws the flat ring of a hat, pushed forward by peak.
func (r *rig) brim(height, radius, peak float64, color paint.Color) {
	at := r.onHead(peak, 0, height)
	r.c.Oval(at, radius+ink, radius*0.32+ink, paint.Ink)
	r.c.Oval(at, radius, radius*0.32, r.shade(color))
}

// dome draws the crown of a helmet or cap, standing on a height.
func (r *rig) dome(height, radius float64, color paint.Color) {
	var points [12]paint.Point
	for i := range len(points) - 1 {
		p := paint.Polar(math.Pi+math.Pi*float64(i)/float64(len(points)-2), radius)
		points[i] = paint.Pt(p.X, p.Y*0.92-height)
	}
	points[len(points)-1] = paint.Pt(0, 1.8-height)
	r.plate(color, points[:]...)
	r.c.Line(paint.Pt(-0.55*radius, -0.45*radius-height), paint.Pt(-0.3*radius, -0.66*radius-height), 1.6, paint.White.Fade(0.55))
}
