// Package paint is Rooftop's art style and the brush that draws it: flat shapes with ink outlines,
// lit by neon against an indigo night.
//
// Everything is placed on a logical page of [Width] by [Height] and drawn at the window's real
// resolution. Shapes and glyphs share one atlas, so a frame is a handful of draw calls.
package paint

// Color is premultiplied by its alpha, with parts from 0 to 1.
type Color struct{ R, G, B, A float32 }

// The palette.
var (
	Ink    = Hex(0x0b0a1c) // outlines and shadows
	Night  = Hex(0x15133a) // panels
	Dusk   = Hex(0x272459) // controls at rest
	Slate  = Hex(0x4a4787) // borders, things switched off
	Mist   = Hex(0xaeacd9) // secondary text
	Paper  = Hex(0xfff6e9) // text
	Pink   = Hex(0xff4f9a) // the brand
	Cyan   = Hex(0x45e3ff) // information
	Amber  = Hex(0xffc247) // focus and warnings
	Green  = Hex(0x5df2a0) // health, success
	Red    = Hex(0xff5252) // danger, errors
	Violet = Hex(0xa77bff)
	White  = Hex(0xffffff)
)

// Hex is the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color {
	return Color{float32(rgb>>16&0xff) / 0xff, float32(rgb>>8&0xff) / 0xff, float32(rgb&0xff) / 0xff, 1}
}

// Fade multiplies the opacity of c by a.
func (c Color) Fade(a float64) Color {
	f := float32(min(max(a, 0), 1))
	return Color{c.R * f, c.G * f, c.B * f, c.A * f}
}

// Mix is c at t = 0 and other at t = 1.
func (c Color) Mix(other Color, t float64) Color {
	f := float32(min(max(t, 0), 1))
	return Color{c.R + (other.R-c.R)*f, c.G + (other.G-c.G)*f, c.B + (other.B-c.B)*f, c.A + (other.A-c.A)*f}
}

// Light is c as light of the given strength: it adds to what is below and hides nothing.
func (c Color) Light(strength float64) Color {
	c = c.Fade(strength)
	c.A = 0
	return c
}

// RGBA implements [image/color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	return uint32(c.R * 0xffff), uint32(c.G * 0xffff), uint32(c.B * 0xffff), uint32(c.A * 0xffff)
}
