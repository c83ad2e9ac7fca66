// Package scenery draws what the fighters stand on and in front of: the city, the roofs with their
// props and hazards, and the neon signs. What stands still is baked into layers.
package scenery

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
)

// mood is the colours of a night.
type mood struct {
	seed            uint64
	zenith, horizon paint.Color
	// street is the glow that rises between the near buildings.
	street paint.Color
	moon   paint.Point
}

// theme is an arena's character.
type theme struct {
	mood
	floor, wall, edge paint.Color
	// surface paints the floor, decor what stands behind the roof, and weather what moves over it.
	surface func(c *paint.Canvas, t *theme)
	decor   func(c *paint.Canvas, time float64, hazard *game.HazardView)
	weather func(c *paint.Canvas, time float64)
}

var menuMood = mood{7, paint.Hex(0x0c0a2c), paint.Hex(0xb4458c), paint.Hex(0xd0527a), paint.Pt(1060, 130)}

// themes go by hazard, which a replay stores, so that it looks the same when arenas are renumbered.
var themes = [...]theme{
	game.Steam: {
		mood:  mood{1, paint.Hex(0x241250), paint.Hex(0xe0687a), paint.Hex(0xe87a4a), paint.Pt(1120, 78)},
		floor: paint.Hex(0x4a3758), wall: paint.Hex(0x6b3548), edge: paint.Hex(0xc79a9c),
		surface: feltFloor, decor: washing, weather: embers,
	},
	game.Gust: {
		mood:  mood{2, paint.Hex(0x081238), paint.Hex(0x3f7fd0), paint.Hex(0x4a8fe0), paint.Pt(270, 58)},
		floor: paint.Hex(0x3b4a72), wall: paint.Hex(0x27396b), edge: paint.Hex(0x9db4dc),
		surface: padFloor, decor: windsock, weather: searchlights,
	},
	game.Sparks: {
		mood:  mood{3, paint.Hex(0x100830), paint.Hex(0x9c34a8), paint.Hex(0xe0409a), paint.Pt(190, 66)},
		floor: paint.Hex(0x393066), wall: paint.Hex(0x3a2466), edge: paint.Hex(0x9d8ae0),
		surface: tiledFloor, decor: aerials, weather: rain,
	},
	game.Skylights: {
		mood:  mood{4, paint.Hex(0x071c38), paint.Hex(0x35a5a0), paint.Hex(0x3fb8a0), paint.Pt(380, 56)},
		floor: paint.Hex(0x5a4a52), wall: paint.Hex(0x24505e), edge: paint.Hex(0xb9b49c),
		surface: deckFloor, decor: lanterns, weather: petals,
	},
}

func themeOf(arena *game.Arena) *theme { return &themes[int(arena.Hazard)%len(themes)] }

// FloorColor is the colour of an arena's floor, for its rubble.
func FloorColor(arena *game.Arena) paint.Color { return themeOf(arena).floor }

var (
	lamplight = paint.Hex(0xffc978)
	coldlight = paint.Hex(0x9fe4ff)
)
