package bot

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/peer/sim"
)

// swerves are the turns that a bot tries when its way is barred, the smallest first.
var swerves = [...]int8{0, 32, -32, 64, -64, 96, -96}

// stride is how far the bot may walk before it next decides, with a margin.
func (t *turn) stride() game.Fixed { return t.me.Pace()*game.Fixed(t.Pause+1) + 8*game.Px }

// steer walks as nearly along a heading as is safe.
func (t *turn) steer(heading game.Angle) uint16 { return t.safest(heading, t.stride(), 5) }

// safest is the first of so many of the eight directions, starting from heading,
// that has footing all along the distance. It is 0 if none has.
func (t *turn) safest(heading game.Angle, distance game.Fixed, tries int) uint16 {
	nearest := (heading + 16) &^ 31
	for _, swerve := range swerves[:tries] {
		if int8(heading-nearest) < 0 {
			swerve = -swerve
		}
		if a := nearest + game.Angle(swerve); t.walkable(t.me.Pos.Add(a.Vec(distance))) {
			return game.Toward(a)
		}
	}
	return 0
}

// walkable reports whether there is footing all the way to a point.
func (t *turn) walkable(to game.Vec) bool {
	at, way := t.me.Pos, to.Sub(t.me.Pos)
	steps := max(way.X, -way.X, way.Y, -way.Y)/(game.TileSize/3) + 1
	step := way.Scale(1, steps)
	for range steps {
		if at = at.Add(step); !t.footing.At(at) {
			return false
		}
	}
	return true
}

// walkTo takes the next step toward a point: straight if it can, and else round what is in the way.
func (t *turn) walkTo(goal game.Vec) uint16 {
	if !t.walkable(goal) {
		var goals game.Mask
		goals.Put(goal.Tile())
		next, ok := t.route(goals, &t.footing)
		if !ok {
			next = game.Centre()
		}
		goal = next
	}
	return t.steer(goal.Sub(t.me.Pos).Angle())
}

// escape leaves a tile that has no footing, dashing if the bot is over the edge.
// It fails when there is nowhere better, and then the bot makes do with what floor is left.
func (t *turn) escape() (sim.Input, bool) {
	ground := t.w.Ground()
	through := ground.Floor
	if t.me.Hang > 0 || !through.At(t.me.Pos) {
		for row := range through {
			through[row] = ^ground.Solid[row]
		}
	}
	next, ok := t.route(t.footing, &through)
	if !ok {
		t.footing = ground.Floor
		return sim.Input{}, false
	}
	heading := next.Sub(t.me.Pos).Angle()
	in := sim.Input{Held: game.Toward(heading)}
	if t.me.Hang > 0 && !t.footing.At(t.me.Pos.Add(heading.Vec(game.TileSize/2))) && t.chance(t.care) {
		in.Pressed = game.PressDash
	}
	return in, true
}

// route is the middle of the next tile on a shortest way to any of the goals.
// It floods outward from them, a whole row at a time, until it reaches a neighbour of the bot.
func (t *turn) route(reached game.Mask, through *game.Mask) (game.Vec, bool) {
	col, row := t.me.Pos.Tile()
	for grew := true; grew; {
		for _, d := range [...][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			x, y := col+d[0], row+d[1]
			// A diagonal step must not cut a corner.
			if reached.Has(x, y) && (d[0]*d[1] == 0 || through.Has(x, row) && through.Has(col, y)) {
				return game.Middle(x, y), true
			}
		}
		grew = false
		above := reached[0]
		for y := 1; y < game.Rows-1; y++ {
			was := reached[y]
			reached[y] |= (was<<1 | was>>1 | above | reached[y+1]) & through[y]
			above, grew = was, grew || reached[y] != was
		}
	}
	return game.Vec{}, false
}
