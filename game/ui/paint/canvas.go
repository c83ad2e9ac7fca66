package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Canvas gathers a frame's shapes and text into batches. The zero value is ready; keep one for the
// life of the window, because it owns the atlas. Draw between [Canvas.Begin] and [Canvas.End].
type Canvas struct {
	view
	target   *ebiten.Image
	opacity  float32
	atlas    atlas
	vertices []ebiten.Vertex
	indices  []uint32
	outline  []Point // scratch for Polygon
	ears     []int   // scratch for Polygon
}

// Begin starts a frame on a screen of real pixels: the game's Layout should return the window's
// size times the monitor's scale factor.
func (c *Canvas) Begin(screen *ebiten.Image) {
	c.target, c.opacity = screen, 1
	c.view = fit(screen.Bounds().Dx(), screen.Bounds().Dy())
	if c.atlas.image == nil {
		c.atlas.reset()
	}
}

// End draws whatever is still gathered.
func (c *Canvas) End() { c.flush() }

// Bounds is all that can be drawn on, in logical units: the page and any margins around it.
func (c *Canvas) Bounds() Rect {
	b := c.target.Bounds()
	corner := c.logical(Point{float64(b.Min.X), float64(b.Min.Y)})
	return Rect{corner.X, corner.Y, float64(b.Dx()) / c.scale, float64(b.Dy()) / c.scale}
}

// Scale is the number of pixels in a logical unit.
func (c *Canvas) Scale() float64 { return c.scale }

// Placed runs draw with the origin moved to at and everything scaled about it.
func (c *Canvas) Placed(at Point, scale float64, draw func()) {
	saved := c.view
	c.view = view{c.scale * scale, c.pixel(at)}
	draw()
	c.view = saved
}

// Faded runs draw with every shape's opacity multiplied by a.
func (c *Canvas) Faded(a float64, draw func()) {
	saved := c.opacity
	c.opacity *= float32(min(max(a, 0), 1))
	if c.opacity > 0 {
		draw()
	}
	c.opacity = saved
}

// Clipped runs draw and keeps only what falls in r. It costs two draw calls.
func (c *Canvas) Clipped(r Rect, draw func()) {
	inside := pixels(c.snapped(r)).Intersect(c.target.Bounds())
	if inside.Empty() {
		return
	}
	c.redirect(c.target.SubImage(inside).(*ebiten.Image), draw)
}

func (c *Canvas) redirect(target *ebiten.Image, draw func()) {
	c.flush()
	saved := c.target
	c.target = target
	draw()
	c.flush()
	c.target = saved
}

func pixels(r Rect) image.Rectangle {
	return image.Rect(int(r.X), int(r.Y), int(r.Right()), int(r.Bottom()))
}

func (c *Canvas) flush() { c.submit(c.atlas.image, ebiten.FilterLinear, ebiten.BlendSourceOver) }

func (c *Canvas) submit(source *ebiten.Image, filter ebiten.Filter, blend ebiten.Blend) {
	if len(c.indices) > 0 {
		c.target.DrawTriangles32(c.vertices, c.indices, source, &ebiten.DrawTrianglesOptions{
			ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
			Filter:         filter,
			Blend:          blend,
			DisableMipmaps: true,
		})
	}
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
}

// vertex adds a corner at pixel p that samples the atlas at texel, and returns its index.
func (c *Canvas) vertex(p, texel Point, color Color) uint32 {
	n := len(c.vertices)
	if n == cap(c.vertices) {
		c.vertices = append(c.vertices, ebiten.Vertex{})
	}
	c.vertices = c.vertices[:n+1]
	v := &c.vertices[n]
	v.DstX, v.DstY, v.SrcX, v.SrcY = float32(p.X), float32(p.Y), float32(texel.X), float32(texel.Y)
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = color.R*c.opacity, color.G*c.opacity, color.B*c.opacity, color.A*c.opacity
	return uint32(n)
}

// join fills the quadrilateral between the edges a-b and d-e.
func (c *Canvas) join(a, b, d, e uint32) { c.indices = append(c.indices, a, b, d, b, e, d) }

// stamp draws a part of the atlas as the parallelogram from pixel p along right and down.
func (c *Canvas) stamp(p, right, down Point, source Rect, top, bottom Color) {
	i := c.vertex(p, Point{source.X, source.Y}, top)
	c.vertex(p.Add(right), Point{source.Right(), source.Y}, top)
	c.vertex(p.Add(down), Point{source.X, source.Bottom()}, bottom)
	c.vertex(p.Add(right).Add(down), Point{source.Right(), source.Bottom()}, bottom)
	c.join(i, i+1, i+2, i+3)
}

// Layer keeps a picture that is costly to draw and seldom changes. The zero value is empty.
type Layer struct {
	image *ebiten.Image
	area  Rect
	scale float64
	key   int
}

// Bake makes l hold what draw puts in area. It calls draw only when key, area or scale has changed.
func (c *Canvas) Bake(l *Layer, key int, area Rect, draw func()) {
	if l.image != nil && l.key == key && l.area == area && l.scale == c.scale {
		return
	}
	size := image.Rect(0, 0, int(math.Ceil(area.W*c.scale))+1, int(math.Ceil(area.H*c.scale))+1)
	if l.image == nil || l.image.Bounds() != size {
		if l.image != nil {
			l.image.Deallocate()
		}
		l.image = ebiten.NewImageWithOptions(size, &ebiten.NewImageOptions{Unmanaged: true})
	}
	l.image.Clear()
	l.key, l.area, l.scale = key, area, c.scale
	saved, opacity := c.view, c.opacity
	c.view, c.opacity = l.view(), 1
	c.redirect(l.image, draw)
	c.view, c.opacity = saved, opacity
}

func (l *Layer) view() view {
	return view{l.scale, Point{-math.Floor(l.area.X * l.scale), -math.Floor(l.area.Y * l.scale)}}
}

// Show draws parts of a baked layer where they were baked, pixel for pixel.
func (c *Canvas) Show(l *Layer, parts ...Rect) { c.blit(l, ebiten.BlendSourceOver, parts...) }

// Cover draws all of an opaque layer, which is cheap because it replaces what is below.
func (c *Canvas) Cover(l *Layer) { c.blit(l, ebiten.BlendCopy, l.area) }

func (c *Canvas) blit(l *Layer, blend ebiten.Blend, parts ...Rect) {
	c.flush()
	shift := Point{math.Round(c.origin.X), math.Round(c.origin.Y)}.Sub(l.view().origin)
	for _, part := range parts {
		source := l.view().snapped(part)
		c.stamp(Point{source.X, source.Y}.Add(shift), Point{X: source.W}, Point{Y: source.H}, source, White, White)
	}
	c.submit(l.image, ebiten.FilterNearest, blend)
}
