package game

import (
	"fmt"
	"strings"
)

// The size of every arena, sky included: one 16:9 screen of 1280 by 720 pixels.
// The top three rows, the bottom two and two columns on each side are always sky.
const (
	Cols     = 32
	Rows     = 18
	TileSize = 40 * Px
	Width    = Cols * TileSize
	Height   = Rows * TileSize
	MaxProps = 24
)

// Tile is one square of an arena.
type Tile uint8

// The tiles.
const (
	Sky    Tile = iota // around the roof, or a gap in it
	Roof               // plain floor
	Solid              // floor with a prop on it
	Danger             // floor where the hazard strikes: a vent, a puddle, a skylight
)

// PropKind says what an obstacle looks like.
type PropKind uint8

// The obstacles.
const (
	NoProp PropKind = iota
	Parapet
	Cooler // an air conditioner
	Tank   // a water tank
	Chimney
	Crate
	Planter
	Sign // a neon sign
	Stairs
)

// Prop is an obstacle that covers a rectangle of Solid tiles.
type Prop struct {
	Kind           PropKind
	Col, Row, W, H uint8
}

// HazardKind says what an arena's hazard is.
type HazardKind uint8

// The hazards.
const (
	Steam     HazardKind = iota // vents that scald and throw
	Gust                        // wind that pushes everybody one way
	Sparks                      // puddles that shock
	Skylights                   // panes that swing open into gaps
)

// Arena is what a roof looks like before it crumbles.
type Arena struct {
	Name   string
	Hazard HazardKind
	Tiles  [Rows][Cols]Tile
	Props  [MaxProps]Prop
}

// ArenaID names one of the arenas.
type ArenaID uint8

// NumArenas is the number of arenas.
const NumArenas = ArenaID(len(plans))

// Arena is the arena's looks. It is shared: do not change it.
func (id ArenaID) Arena() *Arena { return &roofs[id].Arena }

// Mask is a set of tiles: bit col of word row.
type Mask [Rows]uint32

// Has reports whether the tile is in the set. None outside the arena is.
func (m *Mask) Has(col, row int) bool {
	return uint(row) < Rows && m[row]>>uint(col)&1 != 0
}

// At reports whether the tile under p is in the set.
func (m *Mask) At(p Vec) bool { return m.Has(p.Tile()) }

// Put adds a tile of the arena to the set.
func (m *Mask) Put(col, row int) { m[row] |= 1 << col }

// Without is the tiles of m that are not in other.
func (m Mask) Without(other *Mask) Mask {
	for row := range m {
		m[row] &^= other[row]
	}
	return m
}

// Tile is the column and row under v. Beyond the top or left edge they are far out of range.
func (v Vec) Tile() (col, row int) {
	return int(uint32(v.X) / uint32(TileSize)), int(uint32(v.Y) / uint32(TileSize))
}

// Middle is the middle of a tile.
func Middle(col, row int) Vec {
	return Vec{Fixed(col)*TileSize + TileSize/2, Fixed(row)*TileSize + TileSize/2}
}

// Ground is a roof at one stage of crumbling.
type Ground struct {
	// Floor is what can be walked on, and Solid what is in the way.
	Floor, Solid Mask
	// nearSolid is Solid and its neighbours: a body anywhere else touches nothing.
	nearSolid Mask
	crumbled  Mask
}

// roof is an arena with everything that the rules look up worked out.
type roof struct {
	Arena
	hazard *hazard
	// danger holds the two groups of Danger tiles, which take turns.
	danger [2]Mask
	// starts go clockwise round the roof.
	starts [8]Vec
	stages [crumbleStages + 1]Ground
}

var roofs = func() (all [len(plans)]roof) {
	for i := range plans {
		all[i].build(&plans[i])
	}
	return all
}()

// A plan's first character is this tile.
const planCol, planRow = 2, 3

// propLetters spells each PropKind in a plan.
const propLetters = " #CTHXPNS"

func (r *roof) build(p *plan) {
	r.Name, r.Hazard, r.hazard = p.name, p.hazard.kind, &p.hazard
	var kinds [Rows][Cols]PropKind
	for y, line := range strings.Split(strings.Trim(p.tiles, "\n"), "\n") {
		for x, c := range line {
			col, row := planCol+x, planRow+y
			tile := Roof
			switch prop := strings.IndexRune(propLetters, c); {
			case c == ' ':
				tile = Sky
			case prop > 0:
				tile, kinds[row][col] = Solid, PropKind(prop)
			case c == 'a' || c == 'b':
				tile = Danger
				r.danger[c-'a'].Put(col, row)
			case c >= '1' && c <= '8':
				r.starts[c-'1'] = Middle(col, row)
			case c != '.':
				panic(fmt.Sprintf("game: the plan of %s has a stray %q", p.name, c))
			}
			r.Tiles[row][col] = tile
		}
	}
	r.placeProps(&kinds)
	for stage := range r.stages {
		r.stages[stage] = r.groundAt(stage)
	}
}

// placeProps joins tiles of one kind into rectangles.
func (r *roof) placeProps(kinds *[Rows][Cols]PropKind) {
	props := r.Props[:0]
	for row := range Rows {
		for col := range Cols {
			kind := kinds[row][col]
			if kind == NoProp {
				continue
			}
			w, h := 1, 0
			for kinds[row][col+w] == kind {
				w++
			}
			for ; kinds[row+h][col] == kind && kinds[row+h][col+w-1] == kind; h++ {
				clear(kinds[row+h][col : col+w])
			}
			props = props[:len(props)+1]
			props[len(props)-1] = Prop{kind, uint8(col), uint8(row), uint8(w), uint8(h)}
		}
	}
}

// Centre is the middle of every roof, which crumbles last.
func Centre() Vec { return Vec{Width / 2, (planRow*2 + 13) * TileSize / 2} }

// groundAt keeps what lies within an ellipse that shrinks with each stage, to nothing at the last.
func (r *roof) groundAt(stage int) (g Ground) {
	radius := Fixed(crumbleStages-stage) * TileSize * 16 / crumbleStages
	for row := range Rows {
		for col := range Cols {
			tile, off := r.Tiles[row][col], Middle(col, row).Sub(Centre())
			off.Y = off.Y * 3 / 2
			switch {
			case tile == Sky:
			case stage > 0 && !off.Within(radius):
				g.crumbled.Put(col, row)
			case tile == Solid:
				g.Solid.Put(col, row)
				for y := row - 1; y <= row+1; y++ {
					g.nearSolid[y] |= 7 << (col - 1)
				}
			default:
				g.Floor.Put(col, row)
			}
		}
	}
	return g
}

const crumbleStages = 14
