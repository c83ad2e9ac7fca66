package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	atlasSize = 2048
	// maxDisc is the radius in pixels of the largest baked disc; larger ones are stretched.
	maxDisc = 160
	// glowRadius is the radius in texels of the one soft spot that every glow is stretched from.
	glowRadius = 64
)

// solid is the middle of the atlas's first entry, a white square.
var solid = Point{2, 2}

// atlas packs white masks in shelves. When it is full it starts again, which bounds its memory
// whatever text and window sizes come along.
type atlas struct {
	image       *ebiten.Image
	next        image.Point
	shelfHeight int
	discs       [maxDisc + 1]Rect
	glow        Rect
	glyphs      map[glyphKey]glyph
}

func (a *atlas) reset() {
	page := a.image
	if page == nil {
		page = ebiten.NewImageWithOptions(image.Rect(0, 0, atlasSize, atlasSize), &ebiten.NewImageOptions{Unmanaged: true})
	}
	page.Clear()
	*a = atlas{image: page, glyphs: map[glyphKey]glyph{}}
	a.add(radialMask(2, func(float64) float64 { return 1 }))
}

// add copies mask into the atlas, unless that is full.
func (a *atlas) add(mask *image.Alpha) (Rect, bool) {
	size := mask.Rect.Size()
	if a.next.X+size.X > atlasSize {
		a.next, a.shelfHeight = image.Pt(0, a.next.Y+a.shelfHeight+1), 0
	}
	if a.next.Y+size.Y > atlasSize {
		return Rect{}, false
	}
	at := a.next
	a.next.X += size.X + 1
	a.shelfHeight = max(a.shelfHeight, size.Y)

	texels := make([]byte, 0, 4*len(mask.Pix))
	for _, v := range mask.Pix {
		texels = append(texels, v, v, v, v)
	}
	a.image.SubImage(image.Rectangle{at, at.Add(size)}).(*ebiten.Image).WritePixels(texels)
	return Rect{float64(at.X), float64(at.Y), float64(size.X), float64(size.Y)}, true
}

// store puts mask in the atlas. It may flush, so call it before adding a shape's first vertex.
func (c *Canvas) store(mask *image.Alpha) Rect {
	place, ok := c.atlas.add(mask)
	if !ok {
		c.flush()
		c.atlas.reset()
		place, _ = c.atlas.add(mask)
	}
	return place
}

// disc is a baked disc about as large as radius pixels, and the ratio of its square's half width
// to its radius: the square has a clear margin in which the edge fades.
func (c *Canvas) disc(radius float64) (source Rect, margin float64) {
	r := min(max(int(radius+0.5), 1), maxDisc)
	if r > 24 {
		r &^= 7
	}
	if c.atlas.discs[r].W == 0 {
		place := c.store(radialMask(r+1, func(d float64) float64 { return float64(r) + 0.5 - d }))
		c.atlas.discs[r] = place
	}
	return c.atlas.discs[r], float64(r+1) / float64(r)
}

func (c *Canvas) glow() Rect {
	if c.atlas.glow.W == 0 {
		place := c.store(radialMask(glowRadius, func(d float64) float64 {
			return math.Pow(max(1-d*d/(glowRadius*glowRadius), 0), 3)
		}))
		c.atlas.glow = place
	}
	return c.atlas.glow
}

func radialMask(half int, coverage func(distance float64) float64) *image.Alpha {
	mask := image.NewAlpha(image.Rect(0, 0, 2*half, 2*half))
	for i := range mask.Pix {
		d := Point{float64(i%mask.Stride-half) + 0.5, float64(i/mask.Stride-half) + 0.5}.Len()
		mask.Pix[i] = level(coverage(d))
	}
	return mask
}

func level(coverage float64) uint8 { return uint8(min(max(coverage, 0), 1)*0xff + 0.5) }
