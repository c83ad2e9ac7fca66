package game

import "github.com/rooftop/rooftop/peer/sim"

// Waves is the number of waves in a round of survival. The last brings the boss.
const Waves uint8 = uint8(len(waves))

// waveFrames is the longest that a wave waits for the one before it to be beaten.
const waveFrames = 18 * sim.Rate

// waves lists who comes. A bigger wave goes round its list again.
var waves = [...]struct {
	boss    bool
	enemies []Class
	// size is in tenths of an enemy for each fighter.
	size int32
}{
	{enemies: []Class{Thug, Thug, Prowler}, size: 14},
	{enemies: []Class{Prowler, Slinger, Thug}, size: 18},
	{enemies: []Class{Thug, Slinger, Prowler}, size: 10, boss: true},
}

func (w *World) runWaves() {
	if w.Wave == Waves {
		return
	}
	beaten := true
	for i := sim.MaxPlayers; i < MaxBodies && beaten; i++ {
		beaten = w.Bodies[i].Pose == Gone
	}
	if !beaten && w.Clock < int32(w.Wave)*waveFrames {
		return
	}
	wave := &waves[w.Wave]
	w.Wave++
	w.Announce(Event{Kind: WaveBegan, Actor: Nobody, Target: Nobody, Amount: int16(w.Wave), Pos: Centre()}, uint32(w.Wave))
	w.revive()

	// Threat brings more enemies, and tougher. So does each fighter, since a crowd fights well
	// and only so many enemies fit on a roof.
	fighters, extra := int32(w.Fighters), int32(w.Threat-1)
	toughness := (65 + 25*fighters) * (100 + 12*extra) / 100
	if wave.boss {
		if i := w.summon(Boss, toughness*(fighters+3)/4); i != Nobody {
			w.befell(i, BossCame, Nobody)
		}
	}
	for n := range min(1+fighters*(wave.size+3*extra)/10, MaxEnemies-1) {
		w.summon(wave.enemies[int(n)%len(wave.enemies)], toughness)
	}
}

// ferocity is added to every enemy's attack. A crowd shares the blows, so each weighs more.
func (w *World) ferocity() int16 { return (int16(w.Fighters) - 1) * (int16(w.Threat) + 6) / 13 }

// summon drops an enemy on the roof with a percentage of its health, if there is room for one.
// The last place is kept for the boss.
func (w *World) summon(class Class, health int32) uint8 {
	first, end := uint8(sim.MaxPlayers), uint8(MaxBodies-1)
	if class == Boss {
		first, end = end, MaxBodies
	}
	for i := first; i < end; i++ {
		if b := &w.Bodies[i]; b.Pose == Gone {
			w.drop(i, class, Enemies)
			b.MaxHealth = int16(min(int32(b.MaxHealth)*health/100, maxHealth))
			b.Health = b.MaxHealth
			return i
		}
	}
	return Nobody
}

// maxHealth is more than the strongest boss has.
const maxHealth = 9999

// revive brings back, with half their health, the fighters who are out.
func (w *World) revive() {
	for i, entry := range w.Entries {
		if b := &w.Bodies[i]; entry.Fights && !b.Alive() {
			w.drop(uint8(i), entry.Class, entry.Side)
			b.Health /= 2
		}
	}
}

func (w *World) drop(i uint8, class Class, side Side) {
	b := &w.Bodies[i]
	*b = newBody(class, side, Centre())
	// Its events must not pass for those of the last body in its place.
	b.Actions = uint16(w.Wave) << 12
	b.Pos = w.landing(i)
}
