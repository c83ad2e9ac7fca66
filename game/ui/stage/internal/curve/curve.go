// Package curve holds the easing and the noise that animations are made of.
package curve

import "math"

// Clamp limits t to the range from 0 to 1.
func Clamp(t float64) float64 { return min(max(t, 0), 1) }

// Span is how far t has come on its way from one value to another, from 0 to 1.
func Span(t, from, to float64) float64 {
	if to <= from {
		return 1
	}
	return Clamp((t - from) / (to - from))
}

// Out starts fast and settles.
func Out(t float64) float64 {
	t = 1 - Clamp(t)
	return 1 - t*t*t
}

// Smooth starts and ends gently.
func Smooth(t float64) float64 {
	t = Clamp(t)
	return t * t * (3 - 2*t)
}

// Pop overshoots 1 and comes back.
func Pop(t float64) float64 { return Out(t) + 0.45*Hump(t)*(1-Clamp(t)/2) }

// Hump rises from 0 to 1 and falls again.
func Hump(t float64) float64 {
	t = Clamp(t)
	return 4 * t * (1 - t)
}

// Pulse swings between 0 and 1 once in each unit of t.
func Pulse(t float64) float64 { return 0.5 - 0.5*math.Cos(2*math.Pi*t) }

// Loop is the fraction of t.
func Loop(t float64) float64 { return t - math.Floor(t) }

// Approach is the share of a gap that closes in dt, if all but 1/e of it closes in lag.
// Easing by it looks the same at any refresh rate.
func Approach(dt, lag float64) float64 { return 1 - math.Exp(-dt/lag) }

// Noise is a number from 0 to 1 that looks random, and is always the same for the same a and b.
func Noise(a, b int) float64 {
	h := uint32(a)*0x9e3779b1 ^ (uint32(b)+0x7f4a7c15)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

// Spread is [Noise] from -1 to 1.
func Spread(a, b int) float64 { return 2*Noise(a, b) - 1 }
