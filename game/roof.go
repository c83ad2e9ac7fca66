package game

import "github.com/rooftop/rooftop/peer/sim"

// The course of a round, in frames of its Clock.
const (
	// SuddenDeathAt is when the first tiles crack. From then on a ring falls every crumbleFrames.
	SuddenDeathAt = 55 * sim.Rate
	crumbleFrames = 140
	// RoundLimit is when a round is a draw, should anybody have outlasted the whole roof.
	RoundLimit = 90 * sim.Rate
)

// stage is what the roof is like in one frame.
type stage struct {
	*Ground
	// The raging hazard is a wind, or a blow on the tiles, or else has opened them.
	wind  Vec
	blow  *Blow
	tiles *Mask
}

// bears reports whether there is something to stand on.
func (s *stage) bears(at Vec) bool {
	col, row := at.Tile()
	return s.Floor.Has(col, row) && (s.tiles == nil || s.blow != nil || !s.tiles.Has(col, row))
}

func (w *World) stage() stage {
	r := w.roof()
	s := stage{Ground: w.Ground()}
	switch turn, age := w.hazardTurn(); {
	case age < r.hazard.calm+r.hazard.warning:
	case r.hazard.wind > 0:
		s.wind = w.gust(turn).Vec(r.hazard.wind)
	default:
		s.blow, s.tiles = r.hazard.blow, &r.danger[turn%2]
	}
	return s
}

// Ground is what has not yet crumbled. It is shared: do not change it.
func (w *World) Ground() *Ground { return w.groundAt(w.Clock) }

func (w *World) groundAt(clock int32) *Ground {
	return &w.roof().stages[min(max(clock-SuddenDeathAt, 0)/crumbleFrames, crumbleStages)]
}

// cracked is the tiles that will fall next.
func (w *World) cracked() Mask {
	return w.groundAt(w.Clock + crumbleFrames).crumbled.Without(&w.Ground().crumbled)
}

// Footing is the tiles on which it is safe to stay: floor that is neither cracked nor,
// if wary, threatened by the hazard.
func (w *World) Footing(wary bool) Mask {
	floor := w.groundAt(w.Clock + crumbleFrames).Floor
	r := w.roof()
	if turn, age := w.hazardTurn(); age >= r.hazard.calm && (wary || r.hazard.blow == nil) {
		return floor.Without(&r.danger[turn%2])
	}
	return floor
}

// hazardTurn is the number of the hazard's cycle, and the frames since it began.
func (w *World) hazardTurn() (turn uint32, age int32) {
	h := w.roof().hazard
	cycle := uint32(h.calm + h.warning + h.raging)
	return uint32(w.Clock) / cycle, int32(uint32(w.Clock) % cycle)
}

func (w *World) gust(turn uint32) Angle { return Angle(w.Dice.For(forGusts).For(turn).Roll(4)) * South }

// Hazard is the state of the arena's hazard.
func (w *World) Hazard() HazardView {
	h := w.roof().hazard
	turn, age := w.hazardTurn()
	v := HazardView{Tiles: w.roof().danger[turn%2].Without(&w.Ground().crumbled)}
	if h.wind > 0 {
		v.Heading = w.gust(turn)
	}
	for phase, length := range [...]int32{Calm: h.calm, Warning: h.warning, Raging: h.raging} {
		if age < length {
			v.Phase, v.Age, v.Length = HazardPhase(phase), int16(age), int16(length)
			break
		}
		age -= length
	}
	return v
}

// scald lands the hazard's blow, once in a turn, on those who stand on its tiles.
func (w *World) scald(active []uint8, stage *stage) {
	turn, _ := w.hazardTurn()
	for _, i := range active {
		b := &w.Bodies[i]
		if b.HazardWait > 0 || !stage.tiles.At(b.Pos) || !stage.Floor.At(b.Pos) || b.dodging() {
			continue
		}
		// It throws a body back the way that it came.
		if w.land(&hit{Blow: *stage.blow, from: Nobody, to: i, heading: b.Facing + West, cause: uint16(turn)}) == landed {
			b.HazardWait = uint8(w.roof().hazard.raging)
		}
	}
}

// runRoof announces the turns of the hazard and of sudden death.
func (w *World) runRoof() {
	h := w.roof().hazard
	switch _, age := w.hazardTurn(); age {
	case h.calm:
		w.occurred(HazardWarned, int16(h.kind), Centre())
	case h.calm + h.warning:
		w.occurred(HazardBegan, int16(h.kind), Centre())
	}
	switch since := w.Clock - SuddenDeathAt; {
	case since == 0:
		w.occurred(SuddenDeath, 0, Centre())
	case since > 0 && since%crumbleFrames == 0 && since <= crumbleStages*crumbleFrames:
		w.occurred(RoofCrumbled, 0, Centre())
	}
}
