package scenery

import (
	"math"
	"math/bits"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
)

const (
	// Tilt is how much of the roof's depth shows: it is seen from above and a little to the south.
	Tilt = 0.85
	// tileW and tileH are a tile's size on the page.
	tileW = float64(game.TileSize / game.Px)
	tileH = tileW * Tilt
	// drop moves the roof down the page, to leave the top to the skyline.
	drop = 78
)

// Project is where a place in the arena lies on the page.
func Project(v game.Vec) paint.Point {
	return paint.Pt(float64(v.X)/float64(game.Px), drop+float64(v.Y)/float64(game.Px)*Tilt)
}

// Tiles is the rectangle on the page of w by h tiles.
func Tiles(col, row, w, h int) paint.Rect {
	return paint.R(float64(col)*tileW, drop+float64(row)*tileH, float64(w)*tileW, float64(h)*tileH)
}

// EachTile visits the tiles of a mask, row by row.
func EachTile(m *game.Mask, visit func(col, row int)) {
	for row, word := range m {
		for col := 0; word>>col != 0; col++ {
			if word>>col&1 != 0 {
				visit(col, row)
			}
		}
	}
}

// Radians is an angle of the rules as [paint.Polar] takes it.
func Radians(a game.Angle) float64 { return float64(a) * math.Pi / 128 }

// Heading is a step of length 1 along an angle of the rules, as it lies on the page.
func Heading(a game.Angle) paint.Point {
	p := paint.Polar(Radians(a), 1)
	return paint.Pt(p.X, p.Y*Tilt)
}

// run is the bits of w tiles in a row of a mask, from a column.
func run(col, w int) uint32 { return (1<<w - 1) << col }

// eachBlock visits the tiles of a mask joined into rectangles.
func eachBlock(m game.Mask, visit func(col, row, w, h int)) {
	for row := range m {
		for m[row] != 0 {
			col := bits.TrailingZeros32(m[row])
			w, h := bits.TrailingZeros32(^(m[row] >> col)), 0
			for tiles := run(col, w); row+h < game.Rows && m[row+h]&tiles == tiles; h++ {
				m[row+h] &^= tiles
			}
			visit(col, row, w, h)
		}
	}
}

// eachPatch is eachBlock on the page.
func eachPatch(m game.Mask, visit func(patch paint.Rect)) {
	eachBlock(m, func(col, row, w, h int) { visit(Tiles(col, row, w, h)) })
}
