package paint

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for dotFontFile
	"encoding/binary"
	"image"
	"io"
	"math"
	"sync"
)

// The dot font has Chinese, Japanese, Korean and whatever else the outline fonts lack. It is one of
// the six faces of github.com/hajimehoshi/bitmapfont, cut out because importing that module links
// all six. FONTS.md has the licences.
//
//go:generate go run ./internal/cutfont dotfont.gz
//go:embed dotfont.gz
var dotFontFile []byte

var dotFont = sync.OnceValue(func() []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(dotFontFile)))))
})

const (
	dotColumns, dotRows = 12, 16
	dotsPerEm           = 12
	// dotBaseline is the row that the baseline runs through.
	dotBaseline = 11.6
)

// dotGlyph is a big-endian uint16 for each row, with the leftmost dot in the lowest bit.
// The top four bits of the first row hold the width.
type dotGlyph []byte

func dotGlyphOf(r rune) (dotGlyph, bool) {
	if r < 0 || r > 0xffff {
		return nil, false
	}
	g := dotGlyph(dotFont()[r*2*dotRows:][:2*dotRows])
	return g, g.advance() > 0
}

func (g dotGlyph) advance() float64 { return float64(g[0]>>4) / dotsPerEm }

func (g dotGlyph) has(x, y int) bool {
	return x >= 0 && x < dotColumns && y >= 0 && y < dotRows && binary.BigEndian.Uint16(g[2*y:])>>x&1 != 0
}

// mask draws the glyph with a round pen that joins neighbouring dots, so that it is smooth at any size.
func (g dotGlyph) mask(size, shift float64, isBold bool) *image.Alpha {
	pitch := size / dotsPerEm
	radius := 0.47 * pitch
	if isBold {
		radius = 0.58 * pitch
	}
	centre := func(x, y int) Point {
		p := Point{(float64(x)+1)*pitch + shift, (float64(y) + 0.5 - dotBaseline) * pitch}
		if pitch >= 1 && radius < 0.9 {
			// A thin stroke is sharp only down the middle of a pixel.
			p = Point{math.Floor(p.X) + 0.5, math.Floor(p.Y) + 0.5}
		}
		return p
	}
	mask := image.NewAlpha(around(centre(0, 0), centre(dotColumns-1, dotRows-1), radius+1))
	for y := range dotRows {
		for x := range dotColumns {
			if !g.has(x, y) {
				continue
			}
			for _, d := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
				roundCorner := d.X != 0 && d.Y != 0 && (g.has(x+d.X, y) || g.has(x, y+d.Y))
				if g.has(x+d.X, y+d.Y) && !roundCorner {
					stroke(mask, centre(x, y), centre(x+d.X, y+d.Y), radius)
				}
			}
		}
	}
	return mask
}

func around(a, b Point, margin float64) image.Rectangle {
	return image.Rect(
		int(math.Floor(min(a.X, b.X)-margin)), int(math.Floor(min(a.Y, b.Y)-margin)),
		int(math.Ceil(max(a.X, b.X)+margin)), int(math.Ceil(max(a.Y, b.Y)+margin)))
}

func stroke(mask *image.Alpha, from, to Point, radius float64) {
	box := around(from, to, radius+0.5)
	along, length := to.Sub(from).Unit(), to.Sub(from).Len()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p := Point{float64(x) + 0.5, float64(y) + 0.5}.Sub(from)
			distance := p.Sub(along.Mul(min(max(p.X*along.X+p.Y*along.Y, 0), length))).Len()
			i := mask.PixOffset(x, y)
			mask.Pix[i] = max(mask.Pix[i], level(radius+0.5-distance))
		}
	}
}
