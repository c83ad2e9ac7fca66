package game

// FallDamage is what it costs to fall off the roof and come back.
const FallDamage = 50

const (
	// maxKnockback caps the speed at which a body flies.
	maxKnockback = 20 * Px
	// A body flying faster than airborne clears gaps, and bounces off obstacles.
	airborne = 3 * Px
	// hangFrames is how long a body can be over the edge before it falls.
	hangFrames = 24
	// maxStep is less than any radius, so that no step carries a body's middle into an obstacle.
	maxStep = 10 * Px
	// widest is more than the radii of any two bodies.
	widest = TileSize
)

// jostle adds to each stride a share of what would part overlapping bodies. Dashes pass through.
func (w *World) jostle(active []uint8, strides *[MaxBodies]Vec) {
	var places [MaxBodies]Vec
	for n, i := range active {
		at := w.Bodies[i].Pos
		places[n] = at
		for k, other := range places[:n] {
			if uint32(at.X-other.X+widest) < uint32(2*widest) && uint32(at.Y-other.Y+widest) < uint32(2*widest) {
				w.part(i, active[k], strides)
			}
		}
	}
}

func (w *World) part(i, j uint8, strides *[MaxBodies]Vec) {
	a, b := &w.Bodies[i], &w.Bodies[j]
	sa, sb := &specs[a.Class], &specs[b.Class]
	apart, room := a.Pos.Sub(b.Pos), sa.Radius+sb.Radius
	if !apart.Within(room) || a.Pose == Dash || b.Pose == Dash {
		return
	}
	push := apart.Angle().Vec((room - apart.Len()) / 2)
	weight := Fixed(sa.Weight + sb.Weight)
	strides[i] = strides[i].Add(push.Scale(Fixed(sb.Weight), weight))
	strides[j] = strides[j].Sub(push.Scale(Fixed(sa.Weight), weight))
}

// travel moves body i by its stride, its knockback and the wind, and sees what is underfoot.
func (w *World) travel(i uint8, stride Vec, stage *stage) {
	b := &w.Bodies[i]
	if b.Freeze > 0 {
		return
	}
	flying := false
	if b.Hang == 0 && b.Pose != Block {
		stride = stride.Add(stage.wind)
	}
	if b.Vel != (Vec{}) {
		stride, flying = stride.Add(b.Vel), !b.Vel.Within(airborne)
		b.slow()
	}
	if stride != (Vec{}) {
		if rebound := b.shift(stride, stage.Ground); flying && rebound != (Vec{}) {
			w.bounce(i, rebound)
		}
	}
	if stage.bears(b.Pos) {
		b.Hang = 0
		return
	}
	if m := b.Move(); flying || m != nil && m.leaps() && m.activeAt(b.Age) {
		return
	}
	if b.Pose != Hurt && b.Pose != Stunned {
		b.hold(Teeter)
	}
	b.Hang++
	switch {
	case b.Hang == 1:
		b.Knocks++
		w.befell(i, Teetered, Nobody)
	case b.Hang >= hangFrames:
		w.fall(i)
	}
}

// fall takes body i off the roof. One that can pay for it in health comes back, except in sudden
// death: a slip in the first seconds should not mean a minute of watching.
func (w *World) fall(i uint8) {
	b := &w.Bodies[i]
	if s := w.stats(i); s != nil {
		s.Falls++
	}
	if b.Health <= FallDamage || w.Clock >= SuddenDeathAt {
		w.putOut(i, Fall)
		return
	}
	w.wound(i, b.LastFoe, FallDamage)
	b.strike(Fall)
	b.Statuses = [NumStatuses]uint16{}
	w.Announce(Event{Kind: Tumbled, Actor: b.LastFoe, Target: i, Heading: b.Vel.Angle(), Amount: FallDamage, Pos: b.Pos}, uint32(b.Actions)<<8|uint32(b.Knocks))
}

// landing is where body i drops onto the roof.
func (w *World) landing(i uint8) Vec {
	stage := w.stage()
	at, ok := w.spot(w.Dice.For(forLandings).For(uint32(w.Bodies[i].Actions)<<8|uint32(i)), &stage)
	if !ok {
		at = Centre()
	}
	return at
}

// slow applies friction. In all, knockback carries a body about eight times its first frame's way.
func (b *Body) slow() {
	if b.Vel = b.Vel.Scale(7, 8); b.Vel.Within(Px / 4) {
		b.Vel = Vec{}
	}
}

// bounce turns back, at half the speed, the part of a flight that ran into an obstacle.
func (w *World) bounce(i uint8, rebound Vec) {
	b := &w.Bodies[i]
	was := b.Vel
	if int64(rebound.X)*int64(was.X) < 0 {
		b.Vel.X /= -2
	}
	if int64(rebound.Y)*int64(was.Y) < 0 {
		b.Vel.Y /= -2
	}
	if !was.Sub(b.Vel).Within(airborne) {
		b.Knocks++
		w.befell(i, Bounced, b.LastFoe)
	}
}

// shift moves the body, sliding along obstacles, and returns how far they pushed it back.
func (b *Body) shift(by Vec, g *Ground) (rebound Vec) {
	steps := Fixed(1)
	if longest := max(abs(by.X), abs(by.Y)); longest > maxStep {
		steps += longest / maxStep
		by = by.Scale(1, steps)
	}
	for range steps {
		to := b.Pos.Add(by).inArena()
		b.Pos = to
		if g.nearSolid.At(to) {
			b.Pos = clearOf(&g.Solid, to, specs[b.Class].Radius)
			rebound = rebound.Add(b.Pos.Sub(to))
		}
	}
	return rebound
}

// clearOf moves a circle out of the obstacles that it overlaps. Being narrower than a tile,
// it can touch only the three tiles beyond the nearest corner of its own.
func clearOf(solid *Mask, at Vec, radius Fixed) Vec {
	col, row := at.Tile()
	middle := Middle(col, row)
	dx, dy := 1, 1
	if at.X < middle.X {
		dx = -1
	}
	if at.Y < middle.Y {
		dy = -1
	}
	away := Vec{Fixed(-dx), Fixed(-dy)}
	corner := middle.Sub(away.Scale(TileSize/2, 1))
	gap := at.Sub(corner)
	beside, above := solid.Has(col+dx, row), solid.Has(col, row+dy)
	if beside && abs(gap.X) < radius {
		at.X = corner.X + away.X*radius
	}
	if above && abs(gap.Y) < radius {
		at.Y = corner.Y + away.Y*radius
	}
	if !beside && !above && solid.Has(col+dx, row+dy) && gap.Within(radius) {
		gap = gap.Add(away) // never zero
		at = corner.Add(gap.Scale(radius, gap.Len()))
	}
	return at
}

// Open reports whether no obstacle stands between two points.
func (g *Ground) Open(from, to Vec) bool {
	way := to.Sub(from)
	steps := max(abs(way.X), abs(way.Y))/(TileSize/2) + 1
	step := way.Scale(1, steps)
	for range steps - 1 {
		if from = from.Add(step); g.Solid.At(from) {
			return false
		}
	}
	return true
}
