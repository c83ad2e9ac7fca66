package scenery

import (
	"cmp"
	"math"
	"slices"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// placeProps lists what still stands. What is left of a broken prop stands as smaller ones.
func (r *Roof) placeProps() {
	r.props = r.props[:0]
	for _, p := range r.arena.Props {
		if p.Kind == game.NoProp {
			continue
		}
		var left game.Mask
		for row := int(p.Row); row < min(int(p.Row)+int(p.H), game.Rows); row++ {
			left[row] = r.standing[row] & run(int(p.Col), int(p.W))
		}
		eachBlock(left, func(col, row, w, h int) {
			r.props = append(r.props, game.Prop{Kind: p.Kind, Col: uint8(col), Row: uint8(row), W: uint8(w), H: uint8(h)})
		})
	}
	slices.SortStableFunc(r.props, func(a, b game.Prop) int { return cmp.Compare(a.Row, b.Row) })
}

// Props is the obstacles that stand, from back to front.
func (r *Roof) Props() []game.Prop { return r.props }

// Footprint is the floor that a prop covers.
func Footprint(p game.Prop) paint.Rect { return Tiles(int(p.Col), int(p.Row), int(p.W), int(p.H)) }

func propShadow(c *paint.Canvas, p game.Prop) {
	if p.Kind == game.NoProp {
		return
	}
	foot := Footprint(p)
	c.Halo(foot.Inset(4).Move(3, 4), 24, paint.Ink.Fade(0.55))
	if p.Kind != game.Parapet && p.Kind != game.Sign {
		c.Round(foot.Move(11, 9), 8, paint.Ink.Fade(0.2))
	}
	if p.Kind == game.Stairs {
		pool(c, paint.Pt(foot.Center().X, foot.Bottom()+14), 100, lamplight.Light(0.36))
	}
}

// DrawProp draws an obstacle.
func (r *Roof) DrawProp(c *paint.Canvas, p game.Prop, time float64) {
	foot := Footprint(p)
	switch p.Kind {
	case game.Cooler:
		cooler(c, foot, time)
	case game.Tank:
		tank(c, foot)
	case game.Chimney:
		chimney(c, foot, time)
	case game.Crate:
		for i := range int(p.W) * int(p.H) {
			crate(c, Tiles(int(p.Col)+i%int(p.W), int(p.Row)+i/int(p.W), 1, 1))
		}
	case game.Planter:
		planter(c, foot, int(p.Col)+int(p.Row))
	case game.Sign:
		sign(c, foot, r.theme, time)
	case game.Stairs:
		stairs(c, foot)
	default:
		parapet(c, foot, r.theme)
	}
}

// box draws a block standing on foot, and returns its two visible faces.
func box(c *paint.Canvas, foot paint.Rect, height float64, topColor, frontColor paint.Color) (top, front paint.Rect) {
	top, front = foot.Move(0, -height), paint.R(foot.X, foot.Bottom()-height, foot.W, height)
	c.Fill(paint.R(top.X, top.Y, top.W, top.H+height).Inset(-1.5), paint.Ink)
	c.Gradient(top, topColor.Mix(paint.Ink, 0.12), topColor)
	c.Gradient(front, frontColor, frontColor.Mix(paint.Ink, 0.35))
	c.Fill(paint.R(top.X, top.Bottom()-1.5, top.W, 1.5), topColor.Mix(paint.Paper, 0.35))
	return top, front
}

// courses draws the mortar of brickwork.
func courses(c *paint.Canvas, face paint.Rect) {
	mortar := paint.Ink.Fade(0.28)
	for row, y := 0, face.Y; y+6 < face.Bottom(); row, y = row+1, y+7 {
		c.Fill(paint.R(face.X, y+6, face.W, 1), mortar)
		for x := face.X + 10*float64(1+row%2); x < face.Right()-2; x += 20 {
			c.Fill(paint.R(x, y, 1, 6), mortar)
		}
	}
}

func parapet(c *paint.Canvas, foot paint.Rect, t *theme) {
	top, front := box(c, foot, 14, t.edge.Mix(t.floor, 0.38), t.wall.Mix(t.edge, 0.12))
	courses(c, front)
	// Between the coping stones lies a gutter.
	gutter := top.Inset(8).Move(0, -1)
	c.Fill(gutter, t.edge.Mix(t.floor, 0.85).Mix(paint.Ink, 0.1))
	c.Fill(paint.R(gutter.X, gutter.Y, gutter.W, 4), paint.Ink.Fade(0.35))
	for x := top.X + tileW; x < top.Right()-1; x += tileW {
		c.Fill(paint.R(x, top.Y, 1, top.H), paint.Ink.Fade(0.22))
	}
	for y := top.Y + tileH; y < top.Bottom()-1; y += tileH {
		c.Fill(paint.R(top.X, y, top.W, 1), paint.Ink.Fade(0.22))
	}
}

func cooler(c *paint.Canvas, foot paint.Rect, time float64) {
	metal := paint.Hex(0x9a9cc0)
	top, front := box(c, foot.Inset(1), 22, metal, paint.Hex(0x62628e))
	for y := front.Y + 5; y < front.Bottom()-3; y += 4.5 {
		c.Fill(paint.R(front.X+5, y, front.W*0.6, 2), paint.Ink.Fade(0.5))
	}
	lamp := paint.Pt(front.Right()-8, front.Y+8)
	c.Glow(lamp, 8, 8, paint.Green.Light(0.6))
	c.Disc(lamp, 1.7, paint.Green)
	hub, radius := top.Center(), min(top.W, top.H/Tilt)*0.4
	c.Oval(hub, radius+3, radius*Tilt+3, metal.Mix(paint.Paper, 0.3))
	c.Oval(hub, radius, radius*Tilt, paint.Hex(0x1c1a38))
	for i := range 4 {
		p := paint.Polar(time*7+float64(i)*math.Pi/2, radius*0.64)
		c.Taper(hub, hub.Add(paint.Pt(p.X, p.Y*Tilt)), 1.5, radius*0.24, paint.Slate, paint.Hex(0x7877a8))
	}
	c.Fill(paint.R(hub.X-radius, hub.Y-0.7, 2*radius, 1.4), metal)
	c.Fill(paint.R(hub.X-0.7, hub.Y-radius*Tilt, 1.4, 2*radius*Tilt), metal)
	c.Disc(hub, radius*0.18, metal)
}

func tank(c *paint.Canvas, foot paint.Rect) {
	const height = 30
	wood, lid := paint.Hex(0x96594e), paint.Hex(0x5f7fa0)
	deck, _ := box(c, foot.Inset(1), 7, paint.Hex(0x565080), paint.Hex(0x3a3460))
	base := deck.Center().Add(paint.Pt(0, deck.H*0.1))
	rx := deck.W * 0.46
	ry, rim := rx*0.6, base.Sub(paint.Pt(0, height))
	c.Oval(base, rx+1.5, ry+1.5, paint.Ink)
	c.Fill(paint.R(rim.X-rx-1.5, rim.Y, 2*rx+3, height), paint.Ink)
	const staves = 8
	for i := range staves {
		a, b := paint.Polar(math.Pi*float64(i)/staves, 1), paint.Polar(math.Pi*float64(i+1)/staves, 1)
		a, b = paint.Pt(a.X*rx, a.Y*ry), paint.Pt(b.X*rx, b.Y*ry)
		c.Polygon(wood.Mix(paint.Ink, 0.5-0.065*float64(i)), rim.Add(a), rim.Add(b), base.Add(b), base.Add(a))
	}
	for _, up := range [...]float64{6, 19} {
		c.Arc(base.Sub(paint.Pt(0, up)), rx, ry, 0, math.Pi, 2.2, paint.Ink.Fade(0.75))
	}
	c.Oval(rim, rx+3.5, ry+3.5, paint.Ink)
	c.Oval(rim, rx+2, ry+2, lid.Mix(paint.Ink, 0.25))
	peak := rim.Sub(paint.Pt(0, ry*0.55))
	for i := range 5 {
		a, b := paint.Polar(math.Pi*(0.4*float64(i)+0.1), 1), paint.Polar(math.Pi*(0.4*float64(i)+0.3), 1)
		c.Polygon(lid, peak, rim.Add(paint.Pt(a.X*rx, a.Y*ry).Mul(1.05)), rim.Add(paint.Pt(b.X*rx, b.Y*ry).Mul(1.05)))
	}
	c.Disc(peak, 4, paint.Ink)
	c.Disc(peak, 2.6, paint.Mist)
}

func chimney(c *paint.Canvas, foot paint.Rect, time float64) {
	top, front := box(c, foot.Inset(1), 28, paint.Hex(0xa88a94), paint.Hex(0xa04e50))
	courses(c, front)
	for x := top.X + 19; x < top.Right(); x += tileW {
		mouth := paint.Pt(x, top.Center().Y-8)
		c.Line(mouth.Add(paint.Pt(0, 8)), mouth.Add(paint.Pt(0, 2)), 21, paint.Ink)
		c.Line(mouth.Add(paint.Pt(0, 8)), mouth.Add(paint.Pt(0, 2)), 18, paint.Hex(0xb8683f))
		c.Oval(mouth, 9, 6.5, paint.Hex(0xe0925c))
		c.Oval(mouth, 6.3, 4.2, paint.Ink)
		for i := range 3 {
			age := curve.Loop(time*0.3 + float64(i)/3 + x/97)
			c.Glow(mouth.Add(paint.Pt(26*age*age, -44*age)), 10+16*age, 9+12*age, paint.Mist.Fade(0.3*curve.Hump(age)))
		}
	}
}

func crate(c *paint.Canvas, foot paint.Rect) {
	wood := paint.Hex(0xb58a5a)
	top, front := box(c, foot.Inset(1), 22, wood, paint.Hex(0x86593f))
	for i := 1; i < 4; i++ {
		c.Fill(paint.R(top.X, top.Y+top.H*float64(i)/4, top.W, 1), paint.Ink.Fade(0.3))
	}
	for _, x := range [...]float64{top.X + 4, top.Right() - 9} {
		c.Fill(paint.R(x, top.Y, 5, top.H), wood.Mix(paint.Paper, 0.16))
	}
	panel := front.Inset(4)
	c.Fill(panel, paint.Ink.Fade(0.32))
	c.Line(paint.Pt(panel.X+1, panel.Bottom()-1), paint.Pt(panel.Right()-1, panel.Y+1), 4, paint.Hex(0x86593f))
}

func planter(c *paint.Canvas, foot paint.Rect, seed int) {
	top, _ := box(c, foot.Inset(1), 13, paint.Hex(0x8f8c96), paint.Hex(0x5c5a74))
	c.Fill(top.Inset(3.5), paint.Hex(0x2a2030))
	bed := paint.R(top.X+13, top.Y+7, top.W-26, top.H-22)
	if top.W < top.H {
		bed.X, bed.W = top.Center().X, 0
	} else {
		bed.Y, bed.H = top.Y+9, 0
	}
	bushes := max(int((bed.W+bed.H)/21), 1) + 1
	for i := range bushes {
		along := float64(i) / float64(bushes-1)
		at := paint.Pt(bed.X+bed.W*along, bed.Y+bed.H*along-4*curve.Noise(seed, i))
		leaf, bloom := paint.Hex(0x2c7d5c), paint.Hex(0x62c07c)
		if (seed+i)%3 == 0 {
			leaf, bloom = paint.Hex(0xb85a96), blossom
		}
		bush(c, at, 14+4*curve.Noise(i, seed), float64(seed+i), leaf, bloom)
	}
}

// bush draws a ragged ball of leaves, lit from above.
func bush(c *paint.Canvas, at paint.Point, radius, turn float64, leaf, bloom paint.Color) {
	var tufts [5]paint.Point
	for i := range tufts {
		tufts[i] = at.Add(paint.Polar(turn+float64(i)*1.257, radius*0.55))
		c.Disc(tufts[i], radius*0.5+1.5, paint.Ink)
	}
	c.Disc(at, radius*0.6, leaf)
	for _, tuft := range tufts {
		c.Disc(tuft, radius*0.5, leaf.Mix(paint.Ink, 0.15+0.5*(tuft.Y-at.Y)/radius))
	}
	for i, tuft := range tufts {
		c.Oval(tuft.Mix(at, 0.45*float64(i%2)).Sub(paint.Pt(1, 3)), 3, 2, bloom.Mix(leaf, 0.2+(tuft.Y-at.Y)/radius))
	}
}

func sign(c *paint.Canvas, foot paint.Rect, t *theme, time float64) {
	parapet(c, foot, t)
	board := paint.R(foot.X+12, foot.Y-72, foot.W-24, 66)
	if board.W < 200 {
		return
	}
	for x := board.X + 20; x < board.Right(); x += (board.W - 40) / 4 {
		c.Line(paint.Pt(x, board.Bottom()), paint.Pt(x, foot.Y+6), 4, paint.Ink)
	}
	c.Round(board, 10, paint.Hex(0x170f33))
	c.Border(board.Inset(4), 7, 2, paint.Cyan)
	neon(c, "HOTEL", board.Center(), 38, paint.Pink, time)
}

func stairs(c *paint.Canvas, foot paint.Rect) {
	top, front := box(c, foot.Inset(1), 36, paint.Hex(0x6a62a0), paint.Hex(0x544484))
	c.Fill(top.Inset(5), paint.Ink.Fade(0.22))
	box(c, paint.R(top.X+top.W*0.2, top.Y+top.H*0.35, top.W*0.3, top.H*0.25), 6, paint.Hex(0x9a9cc0), paint.Slate)
	courses(c, front)
	door := paint.R(front.Center().X-11, front.Y+8, 22, front.H-8)
	c.Fill(door.Inset(-1.5), paint.Ink)
	c.Gradient(door, paint.Hex(0xffe0a0), paint.Hex(0xe89050))
	c.Fill(paint.R(door.X, door.Y, 9, door.H), paint.Hex(0x7a3a4a))
	c.Glow(door.Center(), 34, 30, lamplight.Light(0.25))
	c.Fill(paint.R(door.X+4, front.Y+2, 14, 3.5), paint.Green)
}
