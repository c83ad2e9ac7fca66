package game

import "github.com/rooftop/rooftop/peer/sim"

// World is the whole state of a round. It holds no pointers, so assignment copies it.
type World struct {
	Setup
	// Clock counts the frames of the fight.
	Clock int32
	// Fighters is the number who began the round.
	Fighters uint8
	// Hurried doubles the damage of hits, to bring the round to its end.
	Hurried bool
	// Wave is the newest wave of survival, from 1.
	Wave uint8

	// Bodies, Shots and Items that are not there are zero.
	Bodies [MaxBodies]Body
	Shots  [MaxShots]Shot
	Items  [MaxItems]Item
	// flying counts the shots, to spare most frames a search for them.
	flying uint8

	// Stats and Log outlast the round.
	Stats [sim.MaxPlayers]Stats
	Log   Log
}

// Setup is what stays the same through a round.
type Setup struct {
	Dice      Dice
	Arena     ArenaID
	WithItems bool
	// Threat is 0, or in survival the strength of the waves, from 1.
	Threat  uint8
	Entries [sim.MaxPlayers]Entry
}

// Entry puts a fighter in a round.
type Entry struct {
	Fights bool
	Class  Class
	Side   Side
}

// Inputs is one frame's input for each body.
type Inputs [MaxBodies]sim.Input

// Begin sets up a round. The fighters start evenly spread round a ring, next to their allies,
// in places drawn by lot.
func (w *World) Begin(setup Setup) {
	*w = World{Setup: setup, Stats: w.Stats, Log: w.Log}
	entries, dice := &w.Entries, w.Dice.For(forStarts)
	lot := func(i uint8) uint64 {
		return uint64(dice.For(uint32(entries[i].Side)))<<32 | uint64(dice.For(256+uint32(i)))>>32
	}
	var order [sim.MaxPlayers]uint8
	n := 0
	for i := range uint8(sim.MaxPlayers) {
		if entries[i].Fights {
			at := n
			for ; at > 0 && lot(order[at-1]) > lot(i); at-- {
				order[at] = order[at-1]
			}
			order[at] = i
			n++
		}
	}
	w.Fighters = uint8(n)
	starts := &w.roof().starts
	for place, i := range order[:n] {
		start := starts[(int(dice.Roll(8))+place*len(starts)/n)%len(starts)]
		w.Bodies[i] = newBody(entries[i].Class, entries[i].Side, start)
	}
}

// Step computes one frame of the fight. Everybody decides, then everybody moves, then every blow
// lands, so that nobody acts on what another did in the same frame.
func (w *World) Step(inputs *Inputs) {
	w.Clock = min(w.Clock+1, RoundLimit)
	var buf [MaxBodies]uint8
	active := w.roll(&buf)
	var strides [MaxBodies]Vec
	for _, i := range active {
		strides[i] = w.control(i, inputs[i], active)
	}
	w.jostle(active, &strides)
	stage := w.stage()
	for _, i := range active {
		w.travel(i, strides[i], &stage)
	}
	w.fight(active, &stage)
	w.runItems(active, &stage)
	w.runRoof()
	if w.Threat > 0 {
		w.runWaves()
	}
}

// roll lists the bodies that can act and be hurt, and lets the others' poses run on.
// Where order must break a tie it is this one, in which any fighter precedes any other
// in half of all frames.
func (w *World) roll(buf *[MaxBodies]uint8) []uint8 {
	shuffle := uint8(w.Dice.For(forOrder).For(uint32(w.Clock))) % sim.MaxPlayers
	active := buf[:0]
	for n := range w.NumBodies() {
		switch i := n ^ shuffle; {
		case w.Bodies[i].Active():
			active = append(active, i)
		case w.Bodies[i].Pose != Gone:
			w.linger(i)
		}
	}
	return active
}

// NumBodies is the number of Bodies that this round can use.
func (w *World) NumBodies() uint8 {
	if w.Threat > 0 {
		return MaxBodies
	}
	return sim.MaxPlayers
}

// Rest computes one frame before or after the fight, in which poses run on and nothing else does.
func (w *World) Rest() {
	for i := range w.NumBodies() {
		if w.Bodies[i].Pose != Gone {
			w.linger(i)
		}
	}
}

// Outcome reports whether the round is over, and who won it.
func (w *World) Outcome() (winner Side, over bool) {
	winner = NoSide
	for i := range w.NumBodies() {
		switch b := &w.Bodies[i]; {
		case !b.Alive() || b.Side == winner:
		case winner == NoSide:
			winner = b.Side
		default:
			return NoSide, w.Clock >= RoundLimit
		}
	}
	switch {
	case w.Threat == 0:
		return winner, true
	case winner == NoSide || winner == Enemies:
		return Enemies, true
	}
	return winner, w.Wave == Waves
}

// Finish ends the fight: whoever is left cheers, unless over the edge.
func (w *World) Finish() {
	w.Shots, w.flying = [MaxShots]Shot{}, 0
	for i := range w.Bodies {
		if b := &w.Bodies[i]; b.Alive() && !b.inAir() {
			if b.strike(Cheer); b.Hang > 0 {
				b.strike(Fall)
			}
			b.Statuses, b.Freeze, b.Vel = [NumStatuses]uint16{}, 0, Vec{}
		}
	}
}

// View fills v with what there is to see.
func (w *World) View(v *View) {
	stage := w.stage()
	v.Arena = w.roof().Arena
	for i := range w.Bodies {
		v.Figures[i] = w.Bodies[i].figure()
	}
	for i := range w.Shots {
		v.Shots[i] = w.Shots[i].view()
	}
	v.Items = w.Items
	v.Hazard = w.Hazard()
	v.Crumbled, v.Cracked = stage.crumbled, w.cracked()
	v.Clock, v.SuddenDeath = w.Clock, SuddenDeathAt
	v.Wave, v.Waves = w.Wave, min(w.Threat, 1)*Waves
}

func (w *World) roof() *roof { return &roofs[w.Arena] }

// stats are those of body i, or nil if it is no fighter.
func (w *World) stats(i uint8) *Stats {
	if i < sim.MaxPlayers {
		return &w.Stats[i]
	}
	return nil
}
