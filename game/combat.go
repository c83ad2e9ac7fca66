package game

// Hit-stop, and the stuns that a guard brings about, in frames.
const (
	lightStop, hardStop, parryStop = 4, 8, 10
	parriedStun, brokenStun        = 42, 60
)

// A fighter hit pummelLimit times in one hit-stun is untouchable until mercyFrames after it,
// so that a crowd cannot keep anybody helpless.
const pummelLimit, mercyFrames = 4, 20

// hit is a blow that has reached a body.
type hit struct {
	Blow
	from, to uint8
	heading  Angle
	// cause is the attacker's action, or the hazard's turn.
	cause uint16
	// melee hits stop the attacker too, and a parry stuns it.
	melee bool
}

// verdict is how a hit turned out.
type verdict uint8

const (
	landed verdict = iota
	missed
	blocked
	parried
)

// fight lands the frame's blows. All are found before any lands, so two that cross both count.
func (w *World) fight(active []uint8, stage *stage) {
	hits := make([]hit, 0, 8)
	for _, i := range active {
		b := &w.Bodies[i]
		if m := b.Move(); m != nil && m.Reach > 0 && m.activeAt(b.Age) && b.Freeze == 0 {
			hits = w.sweep(hits, i, m, active, stage)
		}
	}
	for n := range hits {
		w.land(&hits[n])
	}
	if w.flying > 0 {
		w.runShots(active, stage)
	}
	if stage.blow != nil {
		w.scald(active, stage)
	}
}

// sweep appends a hit for each foe that body i's move reaches for the first time.
func (w *World) sweep(hits []hit, i uint8, m *Move, active []uint8, stage *stage) []hit {
	b := &w.Bodies[i]
	reach := b.Reach(b.Pose)
	for _, j := range active {
		foe := &w.Bodies[j]
		to := foe.Pos.Sub(b.Pos)
		if foe.Side == b.Side || b.Struck>>j&1 != 0 || !to.Within(reach+specs[foe.Class].Radius) {
			continue
		}
		angle := to.Angle()
		if angle.Apart(b.Facing) <= m.Arc && stage.Open(b.Pos, foe.Pos) {
			b.Struck |= 1 << j
			hits = append(hits, hit{Blow: w.blow(b, m), from: i, to: j, heading: angle, cause: b.Actions, melee: true})
		}
	}
	return hits
}

// blow is that of a body's move, with its class, charge and weapon counted in.
func (w *World) blow(b *Body, m *Move) Blow {
	blow := m.Blow
	if b.Pose == Heavy && b.Charge < 100 {
		blow.Attack = blow.Attack * int16(30+b.Charge/2) / 100
		blow.Push = blow.Push * Fixed(50+b.Charge/3) / 100
		blow.Breaks = false
	}
	blow.Attack += specs[b.Class].Attack
	if b.Side == Enemies {
		blow.Attack += w.ferocity()
	}
	if b.swingsPipe(b.Pose) {
		blow.Attack += pipeAttack
	}
	return blow
}

// land settles a hit.
func (w *World) land(h *hit) verdict {
	b := &w.Bodies[h.to]
	damage := max(h.Attack-specs[b.Class].Defence, 1)
	switch {
	case !b.Active() || b.Mercy > 0:
		return missed
	case b.dodging():
		w.report(h, Dodged, 0)
		return missed
	case b.Pose != Block || h.from == Nobody:
		w.hurt(h, damage)
		return landed
	case b.parrying() && !h.Breaks:
		w.parry(h)
		return parried
	case h.Breaks || b.Guard <= damage*guardPerDamage:
		w.wound(h.to, h.from, (damage+1)/2)
		w.shove(h, 50)
		w.breakGuard(h.to)
		w.stop(h, parryStop)
		w.report(h, GuardBroke, (damage+1)/2)
		w.checkHealth(h.to)
		return landed
	}
	b.Guard -= damage * guardPerDamage
	w.shove(h, 40)
	w.stop(h, lightStop)
	if attacker := &w.Bodies[h.from]; h.melee && attacker.Active() {
		attacker.Struck |= rebuffed
	}
	w.report(h, Blocked, 0)
	return blocked
}

func (w *World) hurt(h *hit, damage int16) {
	b := &w.Bodies[h.to]
	kind, stop := Hit, uint8(lightStop)
	if h.Hard {
		kind, stop = HitHard, hardStop
	}
	if h.from != Nobody {
		attacker := &w.Bodies[h.from]
		dice := w.Dice.For(forCriticals).For(uint32(h.cause)<<16 | uint32(h.from)<<8 | uint32(h.to))
		if dice.Chance(specs[attacker.Class].Critical) {
			kind, stop, damage = HitCritical, hardStop, damage+(damage+1)/2
		}
		if h.melee {
			w.wearPipe(h.from)
		}
	}
	if w.Hurried {
		damage *= 2
	}
	if b.Statuses[Shielded] > 0 {
		damage = (damage*2 + 2) / 3
	}
	w.wound(h.to, h.from, damage)
	b.Statuses[h.Status] = max(b.Statuses[h.Status], h.Lasts)
	m := b.Move()
	armoured := m != nil && m.Armoured && b.Age < m.Windup+m.Active && !h.Hard
	if !armoured && (!specs[b.Class].Unflinching || h.Dazes) {
		w.shove(h, 100)
		b.reel(h)
	}
	w.stop(h, stop)
	w.report(h, kind, damage)
	w.checkHealth(h.to)
}

// reel puts the body in hit-stun.
func (b *Body) reel(h *hit) {
	b.strike(Hurt)
	if h.Dazes {
		b.Pose = Stunned
	}
	b.Stun, b.Facing = h.Stun, h.heading+West
	if b.Pummelled++; b.Pummelled >= pummelLimit && b.Side != Enemies {
		b.Mercy = h.Stun + mercyFrames
	}
}

// shove knocks a hit's target back: about twice as far with no health left as with all.
func (w *World) shove(h *hit, percent Fixed) {
	b := &w.Bodies[h.to]
	if b.Statuses[Shielded] > 0 {
		percent /= 2
	}
	lost := Fixed(b.MaxHealth-b.Health) * 100 / Fixed(max(b.MaxHealth, 1))
	speed := h.Push * percent / Fixed(specs[b.Class].Weight) * (100 + lost) / 100
	b.Vel = h.heading.Vec(min(speed, maxKnockback))
	b.Knocks++
}

func (w *World) parry(h *hit) {
	b := &w.Bodies[h.to]
	b.Guard = min(b.Guard+MaxGuard/4, MaxGuard)
	if attacker := &w.Bodies[h.from]; h.melee && attacker.Active() {
		attacker.strike(Stunned)
		attacker.Stun = parriedStun
	}
	if s := w.stats(h.to); s != nil {
		s.Parries++
	}
	w.stop(h, parryStop)
	w.report(h, Parried, 0)
}

func (w *World) breakGuard(i uint8) {
	b := &w.Bodies[i]
	b.strike(Stunned)
	b.Stun, b.Guard = brokenStun, MaxGuard/4
	b.Knocks++
}

// stop freezes those in a hit for a moment. Everybody else plays on.
func (w *World) stop(h *hit, frames uint8) {
	if target := &w.Bodies[h.to]; !specs[target.Class].Unflinching {
		target.Freeze = frames
	}
	if h.melee {
		w.Bodies[h.from].Freeze = frames
	}
}

func (w *World) report(h *hit, kind EventKind, amount int16) {
	w.Announce(Event{Kind: kind, Actor: h.from, Target: h.to, Heading: h.heading, Amount: amount, Pos: w.Bodies[h.to].Pos}, uint32(h.cause))
}

// wound takes health from body i.
func (w *World) wound(i, from uint8, damage int16) {
	b := &w.Bodies[i]
	damage = min(damage, b.Health)
	b.Health -= damage
	if s := w.stats(i); s != nil {
		s.Taken += uint16(damage)
	}
	if from == Nobody || from == i {
		return
	}
	b.LastFoe = from
	if s := w.stats(from); s != nil {
		s.Dealt += uint16(damage)
	}
}

func (w *World) checkHealth(i uint8) {
	if w.Bodies[i].Health == 0 {
		w.putOut(i, Down)
	}
}

// putOut takes body i out of the round, in the pose Down or Fall.
func (w *World) putOut(i uint8, pose Pose) {
	b := &w.Bodies[i]
	b.strike(pose)
	b.Health, b.Statuses, b.Mercy = 0, [NumStatuses]uint16{}, 0
	kind := KnockedOut
	if pose == Fall {
		kind = Fell
	}
	if s := w.stats(i); s != nil {
		s.Outs++
	}
	if s := w.stats(b.LastFoe); s != nil {
		s.KnockOuts++
	}
	// A body goes out once in a wave, so this identity survives any rollback.
	w.Announce(Event{Kind: kind, Actor: b.LastFoe, Target: i, Heading: b.Vel.Angle(), Pos: b.Pos}, uint32(w.Wave))
}
