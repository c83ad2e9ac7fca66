package paint

import "math"

// seats gives every player a colour and a shape, so that either alone tells them apart.
var seats = [...]struct {
	color Color
	shape []Point // within the unit circle, roughly
}{
	{Hex(0xff5a5f), []Point{{0, -1.05}, {1.05, 0.8}, {-1.05, 0.8}}},
	{Hex(0x3fb6ff), []Point{{-0.8, -0.8}, {0.8, -0.8}, {0.8, 0.8}, {-0.8, 0.8}}},
	{Hex(0xffd23f), Star(5, 1.18, 0.52)},
	{Hex(0x4be38a), Star(8, 0.92, 0.92)},
	{Hex(0xb584ff), []Point{{0, -1.15}, {0.9, 0}, {0, 1.15}, {-0.9, 0}}},
	{Hex(0xff9440), []Point{
		{-0.35, -1}, {0.35, -1}, {0.35, -0.35}, {1, -0.35}, {1, 0.35}, {0.35, 0.35},
		{0.35, 1}, {-0.35, 1}, {-0.35, 0.35}, {-1, 0.35}, {-1, -0.35}, {-0.35, -0.35}}},
	{Hex(0xff8ad8), []Point{
		{0, -0.45}, {0.3, -0.85}, {0.72, -0.88}, {1.02, -0.55}, {0.98, -0.05},
		{0, 1}, {-0.98, -0.05}, {-1.02, -0.55}, {-0.72, -0.88}, {-0.3, -0.85}}},
	{Hex(0xdff6f4), []Point{{0.5, -1.15}, {0.2, -0.25}, {0.85, -0.25}, {-0.5, 1.15}, {-0.2, 0.25}, {-0.85, 0.25}}},
}

// SeatColor is the colour of a player's seat. Any other seat is grey.
func SeatColor(seat int) Color {
	if seat < 0 || seat >= len(seats) {
		return Mist
	}
	return seats[seat].color
}

// TeamColor is the colour of a team, counted from 0.
func TeamColor(team int) Color { return SeatColor(team) }

// SeatMark draws the shape of a player's seat, usually in its [SeatColor]. Any other seat has a ring.
func (c *Canvas) SeatMark(seat int, at Point, radius float64, color Color) {
	c.Placed(at, radius, func() {
		if seat < 0 || seat >= len(seats) {
			c.Ring(Point{}, 0.7, 0.3, color)
			return
		}
		c.Swell(0.25, Ink, seats[seat].shape...)
		c.Polygon(color, seats[seat].shape...)
	})
}

// Star is the outline of a star about the origin, with one tip up.
func Star(tips int, outer, inner float64) []Point {
	points := make([]Point, 0, 2*tips)
	step := math.Pi / float64(tips)
	for i := range tips {
		angle := 2*step*float64(i) - math.Pi/2
		points = append(points, Polar(angle, outer), Polar(angle+step, inner))
	}
	return points
}

// HostMark draws the crown that marks the host.
func (c *Canvas) HostMark(at Point, radius float64) {
	crown := [...]Point{{-1, -0.65}, {-0.45, -0.05}, {0, -0.85}, {0.45, -0.05}, {1, -0.65}, {0.8, 0.7}, {-0.8, 0.7}}
	c.Placed(at, radius, func() {
		c.Swell(0.22, Ink, crown[:]...)
		c.Polygon(Amber, crown[:]...)
	})
}

// PoorMark draws the weak signal that marks a poor connection.
func (c *Canvas) PoorMark(at Point, radius float64) {
	c.Placed(at, radius, func() {
		for i, color := range [...]Color{Red.Mix(White, 0.25), Red.Mix(White, 0.25), Mist} {
			foot := Point{0.7 * float64(i-1), 0.7}
			top := Point{foot.X, 0.35 - 0.55*float64(i)}
			c.Line(foot, top, 0.95, Ink)
			c.Line(foot, top, 0.48, color)
		}
	})
}
