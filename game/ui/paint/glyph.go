package paint

import (
	"image"
	"math"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	// exactSizes is the size in pixels up to which glyphs are baked exactly and set on the pixel grid.
	// Larger ones are baked in steps and stretched, so that growing text does not flood the atlas.
	exactSizes = 48
	maxSize    = 400
	// phases is the number of horizontal positions within a pixel that small glyphs are baked for.
	phases = 3
	// missing stands for a character that no font has.
	missing = '□'
)

type glyphKey struct {
	char          rune
	size          int16
	phase         uint8
	bold, outline bool
}

type glyph struct {
	source Rect
	offset Point // from the pen to the top left corner
}

func bakedSize(pixels float64) int16 {
	if pixels > exactSizes {
		pixels = exactSizes * math.Pow(1.2, math.Ceil(math.Log(pixels/exactSizes)/math.Log(1.2)))
	}
	return int16(min(max(math.Round(pixels), 1), maxSize))
}

// typeface is an outline font, which has Latin, Greek and Cyrillic.
type typeface struct {
	*sfnt.Font
	advances map[rune]float64 // in ems
}

var regular, bold = loadTypeface(gomedium.TTF), loadTypeface(gobold.TTF)

func loadTypeface(ttf []byte) func() *typeface {
	return sync.OnceValue(func() *typeface {
		const em, lastRune = 1 << 10, 0x2700
		face := &typeface{must(sfnt.Parse(ttf)), map[rune]float64{}}
		var buf sfnt.Buffer
		for r := rune(' '); r < lastRune; r++ {
			if index := must(face.GlyphIndex(&buf, r)); index != 0 && unicode.IsGraphic(r) {
				face.advances[r] = float64(must(face.GlyphAdvance(&buf, index, em, font.HintingNone))) / em
			}
		}
		return face
	})
}

// must is for reading the fonts that are compiled in, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic("paint: built-in font: " + err.Error())
	}
	return value
}

func typefaceOf(isBold bool) *typeface {
	if isBold {
		return bold()
	}
	return regular()
}

// advance is how far r moves the pen, in ems. It is 0 for what is not drawn.
func advance(r rune, weight Weight) float64 {
	face := typefaceOf(weight != Regular)
	if width, ok := face.advances[r]; ok {
		return width
	}
	if !unicode.IsGraphic(r) || unicode.IsMark(r) {
		return 0
	}
	if dots, ok := dotGlyphOf(r); ok {
		return dots.advance()
	}
	return face.advances[missing]
}

func (c *Canvas) glyph(key glyphKey) glyph {
	g, ok := c.atlas.glyphs[key]
	if !ok {
		mask := key.mask()
		g = glyph{c.store(mask), Point{float64(mask.Rect.Min.X), float64(mask.Rect.Min.Y)}}
		c.atlas.glyphs[key] = g
	}
	return g
}

// mask is the glyph's coverage, with the pen at the origin and a clear margin.
func (key glyphKey) mask() *image.Alpha {
	size, shift := float64(key.size), float64(key.phase)/phases
	face := typefaceOf(key.bold)
	var mask *image.Alpha
	if _, ok := face.advances[key.char]; ok {
		mask = face.mask(key.char, size, shift)
	} else if dots, ok := dotGlyphOf(key.char); ok {
		mask = dots.mask(size, shift, key.bold)
	} else {
		mask = face.mask(missing, size, shift)
	}
	if key.outline {
		return dilate(mask, 0.3+math.Sqrt(size)*0.42)
	}
	return mask
}

func (face *typeface) mask(r rune, size, shift float64) *image.Alpha {
	segments := must(face.LoadGlyph(nil, must(face.GlyphIndex(nil, r)), fixed.Int26_6(size*64), nil))
	b := segments.Bounds()
	mask := image.NewAlpha(image.Rect(b.Min.X.Floor()-1, b.Min.Y.Floor()-1, b.Max.X.Ceil()+2, b.Max.Y.Ceil()+1))
	pen := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	for _, s := range segments {
		var x, y [3]float32
		for i, p := range s.Args {
			x[i], y[i] = float32(p.X)/64+float32(shift)-float32(mask.Rect.Min.X), float32(p.Y)/64-float32(mask.Rect.Min.Y)
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			pen.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

// dilate grows a mask by radius pixels, by laying copies of it around a circle.
func dilate(mask *image.Alpha, radius float64) *image.Alpha {
	copies := 8 * int(math.Ceil(radius))
	reach := int(math.Ceil(radius))
	grown := image.NewAlpha(mask.Rect.Inset(-reach))
	for i := range copies + 1 {
		shift := Polar(2*math.Pi*float64(i)/float64(copies), radius*float64(min(i, 1)))
		corner := (reach+int(math.Round(shift.Y)))*grown.Stride + reach + int(math.Round(shift.X))
		for y := range mask.Rect.Dy() {
			row := grown.Pix[corner+y*grown.Stride:]
			for x, v := range mask.Pix[y*mask.Stride:][:mask.Stride] {
				row[x] = max(row[x], v)
			}
		}
	}
	return grown
}
