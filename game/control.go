package game

import "github.com/rooftop/rooftop/peer/sim"

// control runs body i's timers and pose, acts on its input, and returns the stride that it takes.
func (w *World) control(i uint8, in sim.Input, active []uint8) Vec {
	b := &w.Bodies[i]
	if pressed := in.Pressed & (PressAttack | PressHeavy | PressDash | PressSkill); pressed != 0 {
		b.Queued, b.QueuedFor = pressed, queueFrames
	}
	if countDown(&b.Freeze) {
		return Vec{}
	}
	w.runTimers(i)
	b.grow()

	heading, steers := Heading(in)
	if w.free(i, in) {
		b.choose(in, steers)
		if b.Age == 0 && b.Pose == Charge {
			w.did(i, ChargeBegan, 0)
		}
	}
	m := b.Move()
	if steers && (m == nil && b.Pose != Hurt && b.Pose != Stunned || m != nil && b.Age == 0) {
		b.Facing = heading
	}
	switch {
	case m != nil:
		return w.perform(i, m, steers, active)
	case !steers:
	case b.Pose == Walk:
		return heading.Vec(b.Pace())
	case b.Pose == Block, b.Pose == Charge:
		return heading.Vec(b.Pace() * 2 / 5)
	case b.Pose == Teeter:
		// Scrambling back is quick and going on is slow, so a slip can be undone.
		if stage := w.stage(); stage.bears(b.Pos.Add(heading.Vec(TileSize * 3 / 4))) {
			return heading.Vec(b.Pace())
		}
		return heading.Vec(b.Pace() / 6)
	}
	return Vec{}
}

// Burning and Mending change health by one in this many frames.
const statusBeat = 30

func (w *World) runTimers(i uint8) {
	b := &w.Bodies[i]
	// The press for a combo's next blow may come at any time in this one.
	comboing := (b.Pose == Jab || b.Pose == Cross) && b.Age < b.Move().link() && b.Queued == PressAttack
	if !comboing && !countDown(&b.QueuedFor) {
		b.Queued = 0
	}
	countDown(&b.Mercy)
	countDown(&b.DashWait)
	countDown(&b.HazardWait)
	if countDown(&b.Cooldown) && b.Cooldown == 0 && b.Side != Enemies {
		// Actions moves on during a cooldown, but a rollback hardly moves its end.
		w.Announce(Event{Kind: SkillReady, Actor: i, Target: Nobody, Pos: b.Pos}, uint32(w.Clock/sim.Rate))
	}
	if b.Pose == Block {
		b.Guard = max(b.Guard-1, 0)
	} else {
		countDown(&b.ParryWait)
		b.Guard = min(b.Guard+guardRecovery, MaxGuard)
	}
	if b.Statuses == [NumStatuses]uint16{} {
		return
	}
	// A burn never takes the last point of health: a round should end on a blow.
	if b.Statuses[Burning]%statusBeat == 1 && b.Health > 1 {
		w.wound(i, b.LastFoe, 1)
	}
	if b.Statuses[Mending]%statusBeat == 1 {
		b.Health = min(b.Health+1, b.MaxHealth)
	}
	for s := range b.Statuses {
		countDown(&b.Statuses[s])
	}
}

// free moves body i on within its combo or charge, and reports whether it can begin something new.
func (w *World) free(i uint8, in sim.Input) bool {
	b := &w.Bodies[i]
	switch b.Pose {
	case Stand, Walk, Teeter:
		return true
	case Hurt, Stunned:
		return b.Age >= b.Stun
	case Block:
		if b.Guard == 0 {
			w.breakGuard(i)
			w.befell(i, GuardBroke, Nobody)
		}
		return b.Pose == Block
	case Charge:
		switch {
		case b.Queued&PressDash != 0 && b.DashWait == 0:
			return true
		case in.Held&HoldHeavy == 0 || b.Age >= chargeLimit:
			b.Charge = b.Charged()
			b.begin(Heavy)
		case b.Age == chargeFrames:
			w.did(i, ChargeFull, 0)
		}
		return false
	case Jab, Cross:
		if b.Queued&PressAttack != 0 && b.Age >= b.Move().link() && b.Struck&rebuffed == 0 && b.Holds != Bomb {
			b.begin(b.Pose + 1)
			return false
		}
	}
	m := b.Move()
	return m == nil || b.Age >= m.length()
}

// choose picks the pose of a free body.
func (b *Body) choose(in sim.Input, steers bool) {
	b.Pummelled = 0
	switch skill := &specs[b.Class].Skill; {
	case b.Queued&PressDash != 0 && b.DashWait == 0:
		b.begin(Dash)
		b.DashWait, b.Vel = dashWait, Vec{}
	case b.Queued&PressSkill != 0 && b.Cooldown == 0 && skill.Active > 0 && b.Hang == 0:
		b.begin(Skill)
	case b.Hang > 0:
		b.hold(Teeter)
	case b.Queued&PressAttack != 0 && b.Holds == Bomb:
		b.begin(Throw)
	case b.Queued&PressAttack != 0:
		b.begin(Jab)
	case b.Queued&PressHeavy != 0 || in.Held&HoldHeavy != 0:
		b.begin(Charge)
	case in.Held&HoldBlock != 0:
		b.hold(Block)
	case steers:
		b.hold(Walk)
	default:
		b.hold(Stand)
	}
}

// begin starts an action, which uses up the queued press.
func (b *Body) begin(pose Pose) {
	b.strike(pose)
	b.Actions++
	b.Queued, b.QueuedFor = 0, 0
}

// perform runs one frame of a move, and returns its lunge.
func (w *World) perform(i uint8, m *Move, steers bool, active []uint8) Vec {
	b := &w.Bodies[i]
	if b.Age == 0 && b.Pose != Dash {
		w.aim(b, m, steers, active)
	}
	if !m.activeAt(b.Age) {
		return Vec{}
	}
	if b.Age == m.Windup {
		w.release(i, m, active)
	}
	lunge := b.Facing.Vec(m.Lunge)
	if m.leaps() {
		return lunge
	}
	// A blow's step forward ends when it lands, and stops short of an edge.
	if stage := w.stage(); b.Struck != 0 || !stage.bears(b.Pos.Add(lunge.Scale(2, 1))) {
		return Vec{}
	}
	return lunge
}

// aim turns a move toward the best foe that it could hit, since controls give only eight
// directions. Steering narrows the choice, and so does a long range.
func (w *World) aim(b *Body, m *Move, steers bool, active []uint8) {
	reach, cone := m.Range()+pipeReach+TileSize, allRound
	switch long := m.Shot != NoShot || m.leaps(); {
	case long && steers:
		cone = 22
	case long, steers:
		cone = 48
	}
	facing, best := b.Facing, int64(1)<<62
	for _, j := range active {
		foe := &w.Bodies[j]
		to := foe.Pos.Sub(b.Pos)
		if foe.Side == b.Side || !to.Within(reach) {
			continue
		}
		angle := to.Angle()
		turn := angle.Apart(facing)
		if cost := to.Square() * (32 + int64(turn)); turn <= cone && cost < best {
			b.Facing, best = angle, cost
		}
	}
}

// release does what a move does in its first active frame. A skill that is interrupted
// before then is not spent.
func (w *World) release(i uint8, m *Move, active []uint8) {
	b := &w.Bodies[i]
	var amount int16
	switch b.Pose {
	case Jab, Cross, Finisher:
		amount = int16(b.Pose - Jab)
	case Heavy:
		amount = int16(b.Charge)
	case Throw:
		b.Holds = NoItem
	case Skill:
		b.Cooldown, amount = specs[b.Class].Cooldown, int16(m.Reach/Px)
	}
	if m.Shot != NoShot {
		w.launch(i, m.Shot)
		amount = int16(m.Shot)
	}
	w.did(i, m.Event, amount)
	if m.Grants == [NumStatuses]uint16{} {
		return
	}
	for _, j := range active {
		if ally := &w.Bodies[j]; ally.Side == b.Side && ally.Pos.Sub(b.Pos).Within(m.Reach+specs[ally.Class].Radius) {
			for s, lasts := range m.Grants {
				ally.Statuses[s] = max(ally.Statuses[s], lasts)
			}
		}
	}
}
