package stage

import (
	"image"

	"golang.org/x/image/vector"

	"github.com/rooftop/rooftop/game/ui/paint"
)

// Icon is the window's icon: a roof with a water tank, against the moon.
// It is rasterised here because it is needed before there is a window to draw with.
func Icon(size int) image.Image {
	icon := image.NewRGBA(image.Rect(0, 0, size, size))
	// fill takes the corners of a shape on a grid of 32 by 32.
	fill := func(color paint.Color, origin paint.Point, corners ...paint.Point) {
		pen := vector.NewRasterizer(size, size)
		for i, p := range corners {
			p = p.Add(origin).Mul(float64(size) / 32)
			if i == 0 {
				pen.MoveTo(float32(p.X), float32(p.Y))
			}
			pen.LineTo(float32(p.X), float32(p.Y))
		}
		pen.ClosePath()
		pen.Draw(icon, icon.Rect, image.NewUniform(color), image.Point{})
	}
	middle := paint.Pt(16, 16)
	fill(paint.Pink, middle, paint.Star(24, 16, 16)...)
	fill(paint.Dusk, middle, paint.Star(24, 14.5, 14.5)...)
	fill(paint.Amber, paint.Pt(16, 14), paint.Star(24, 10.5, 10.5)...)
	fill(paint.Ink, paint.Point{},
		paint.Pt(3, 22), paint.Pt(12, 22), paint.Pt(12.6, 18), paint.Pt(11, 18), paint.Pt(11, 11), paint.Pt(10, 11),
		paint.Pt(16, 7), paint.Pt(22, 11), paint.Pt(21, 11), paint.Pt(21, 18), paint.Pt(19.4, 18), paint.Pt(20, 22),
		paint.Pt(29, 22), paint.Pt(26, 26.4), paint.Pt(21.4, 29.5), paint.Pt(16, 30.5), paint.Pt(10.6, 29.5), paint.Pt(6, 26.4))
	fill(paint.Amber, paint.Point{}, paint.Pt(14.2, 18), paint.Pt(17.8, 18), paint.Pt(18.3, 22), paint.Pt(13.7, 22))
	for _, y := range [...]float64{12.4, 15.4} {
		fill(paint.Slate, paint.Pt(11, y), paint.Point{}, paint.Pt(10, 0), paint.Pt(10, 1), paint.Pt(0, 1))
	}
	return icon
}
