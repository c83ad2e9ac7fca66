package game

import "math/bits"

// Fixed is a length in 256ths of a pixel, or a speed in those a frame.
// Division rounds toward zero, so that left and right, up and down behave alike.
type Fixed int32

// Px is one pixel.
const Px Fixed = 256

// Vec is a point or a direction. X grows to the right and Y downward.
type Vec struct{ X, Y Fixed }

// Add is v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub is v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale is v times num/den. The products must fit in 32 bits.
func (v Vec) Scale(num, den Fixed) Vec { return Vec{v.X * num / den, v.Y * num / den} }

// Square is the square of v's length.
func (v Vec) Square() int64 { return int64(v.X)*int64(v.X) + int64(v.Y)*int64(v.Y) }

// Within reports whether v is no longer than r.
func (v Vec) Within(r Fixed) bool { return v.Square() <= int64(r)*int64(r) }

// Len is the length of v, rounded down.
func (v Vec) Len() Fixed {
	n := uint64(v.Square())
	if n == 0 {
		return 0
	}
	// Newton's method, from above.
	root := uint64(1) << ((bits.Len64(n) + 1) / 2)
	for {
		next := (root + n/root) / 2
		if next >= root {
			return Fixed(root)
		}
		root = next
	}
}

// Angle is the direction of v, to within one step. That of the zero vector is [East].
func (v Vec) Angle() Angle {
	x, y := abs(v.X), abs(v.Y)
	var a Angle
	switch {
	case y == 0:
	case x >= y:
		a = arctan(y, x)
	default:
		a = South - arctan(x, y)
	}
	if v.X < 0 {
		a = West - a
	}
	if v.Y < 0 {
		a = -a
	}
	return a
}

// arctan fits a parabola to the first eighth of a turn, where short <= long.
func arctan(short, long Fixed) Angle {
	r := uint32(short) << 8 / uint32(long)
	return Angle((32*256*r + 11*r*(256-r) + 1<<15) >> 16)
}

// Angle is a direction in 256ths of a turn, clockwise on the screen.
type Angle uint8

// The points of the compass.
const (
	East Angle = iota * 64
	South
	West
	North
)

// Vec is the vector of the given length, up to 8,000 pixels, that points along a.
func (a Angle) Vec(length Fixed) Vec {
	return Vec{Fixed(sines[a+South]) * length / 1024, Fixed(sines[a]) * length / 1024}
}

// Apart is the size of the smaller turn between a and b: 0 to 128.
func (a Angle) Apart(b Angle) Angle { return min(a-b, b-a) }

// sines are in 1024ths, by Bhaskara's formula.
var sines = func() (table [256]int16) {
	for a := range 128 {
		p := a * (128 - a)
		table[a] = int16(1024 * 16 * p / (5*128*128 - 4*p))
		table[a+128] = -table[a]
	}
	return table
}()

func abs(x Fixed) Fixed { return max(x, -x) }
