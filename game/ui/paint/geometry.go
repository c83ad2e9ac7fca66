package paint

import "math"

// The logical page. A window of another shape shows more than this, never less.
const (
	Width  = 1280
	Height = 720
)

// Point is a position or a direction. Y grows downwards.
type Point struct{ X, Y float64 }

// Pt is the point (x, y).
func Pt(x, y float64) Point { return Point{x, y} }

// Polar is the point at a distance from the origin; angles run clockwise from the right, in radians.
func Polar(angle, distance float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{cos * distance, sin * distance}
}

// Add is p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub is p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul is p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Len is the distance of p from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Mix is p at t = 0 and q at t = 1.
func (p Point) Mix(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Unit is p at length 1. The zero point gives the direction to the right.
func (p Point) Unit() Point {
	if length := p.Len(); length > 1e-9 {
		return p.Mul(1 / length)
	}
	return Point{X: 1}
}

// Normal is p turned a quarter clockwise.
func (p Point) Normal() Point { return Point{-p.Y, p.X} }

// Rect is a rectangle by its top left corner and size.
type Rect struct{ X, Y, W, H float64 }

// R is the rectangle with its top left corner at (x, y).
func R(x, y, w, h float64) Rect { return Rect{x, y, w, h} }

// Right is the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom is the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Center is the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Inset is r with every edge moved inwards by d.
func (r Rect) Inset(d float64) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

// Move is r shifted by (dx, dy).
func (r Rect) Move(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W, r.H} }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// view maps logical units to pixels.
type view struct {
	scale  float64
	origin Point
}

// fit centres the logical page in a screen of the given pixels.
func fit(width, height int) view {
	scale := min(float64(width)/Width, float64(height)/Height)
	return view{scale, Point{math.Round((float64(width) - Width*scale) / 2), math.Round((float64(height) - Height*scale) / 2)}}
}

func (v view) pixel(p Point) Point   { return p.Mul(v.scale).Add(v.origin) }
func (v view) logical(p Point) Point { return p.Sub(v.origin).Mul(1 / v.scale) }

// snapped is r in whole pixels, so that straight edges are sharp. Nothing thin vanishes.
func (v view) snapped(r Rect) Rect {
	from, to := v.pixel(Point{r.X, r.Y}), v.pixel(Point{r.Right(), r.Bottom()})
	x, y := math.Round(from.X), math.Round(from.Y)
	return Rect{x, y, max(math.Round(to.X)-x, 1), max(math.Round(to.Y)-y, 1)}
}

// Logical is where a pixel of a screen of the given size, such as the cursor's, lies on the page.
func Logical(x, y, screenWidth, screenHeight int) Point {
	return fit(screenWidth, screenHeight).logical(Point{float64(x), float64(y)})
}
