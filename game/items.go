package game

import "github.com/rooftop/rooftop/peer/sim"

// What items do.
const (
	noodlesHealth = 30
	coffeeFrames  = 8 * sim.Rate
	pipeAttack    = 3
	pipeReach     = 14 * Px
	pipeUses      = 8
)

const (
	firstItem = 3 * sim.Rate
	itemLife  = 14 * sim.Rate
	// An item cannot be taken until it has landed, which gives everybody the time to see it.
	itemLanding = 30
	itemRadius  = 12 * Px
)

// itemInterval is shorter in a crowd: from 9 s in a duel to 4.5 s among eight.
func (w *World) itemInterval() int32 { return 630 - 45*int32(w.Fighters) }

func (w *World) runItems(active []uint8, stage *stage) {
	if !w.WithItems {
		return
	}
	if w.Clock%w.itemInterval() == firstItem {
		w.dropItem(stage)
	}
	for n := range w.Items {
		item := &w.Items[n]
		switch {
		case item.Kind == NoItem:
		case w.Clock >= item.Expires || !stage.bears(item.Pos):
			*item = Item{}
		case w.Clock-item.Born >= itemLanding:
			w.offer(item, active)
		}
	}
}

func (w *World) dropItem(stage *stage) {
	dice := w.Dice.For(forItems).For(uint32(w.Clock))
	at, ok := w.spot(dice, stage)
	for n := range w.Items {
		if item := &w.Items[n]; ok && item.Kind == NoItem {
			*item = Item{Kind: 1 + ItemKind(dice.Roll(int32(numItemKinds-1))), Pos: at, Born: w.Clock, Expires: w.Clock + itemLife}
			w.occurred(ItemAppeared, int16(item.Kind), at)
			return
		}
	}
}

// spot draws a plain tile with floor on all four sides. It may fail when little roof is left.
func (w *World) spot(dice Dice, stage *stage) (Vec, bool) {
	for try := range uint32(32) {
		tile := int(dice.For(try).Roll(Cols * Rows))
		col, row := tile%Cols, tile/Cols
		if f := &stage.Floor; w.roof().Tiles[row][col] == Roof &&
			f.Has(col-1, row) && f.Has(col+1, row) && f.Has(col, row-1) && f.Has(col, row+1) {
			return Middle(col, row), true
		}
	}
	return Vec{}, false
}

// Wants reports whether the body would pick up an item of this kind.
func (b *Body) Wants(kind ItemKind) bool {
	switch kind {
	case Noodles:
		return b.Side != Enemies && b.Health < b.MaxHealth
	case Pipe, Bomb:
		return b.Side != Enemies && b.Holds == NoItem
	}
	return b.Side != Enemies && kind != NoItem
}

// offer gives an item to a fighter that touches it.
func (w *World) offer(item *Item, active []uint8) {
	for _, i := range active {
		b := &w.Bodies[i]
		if !b.Pos.Sub(item.Pos).Within(specs[b.Class].Radius+itemRadius) || !b.Active() || !b.Wants(item.Kind) {
			continue
		}
		switch item.Kind {
		case Noodles:
			gain := min(noodlesHealth, b.MaxHealth-b.Health)
			b.Health += gain
			b.Statuses[Burning] = 0
			w.Announce(Event{Kind: Healed, Actor: Nobody, Target: i, Amount: gain, Pos: b.Pos}, uint32(item.Born))
		case Coffee:
			b.Statuses[Hasted], b.Statuses[Slowed] = coffeeFrames, 0
		case Pipe:
			b.Holds, b.Uses = Pipe, pipeUses
		case Bomb:
			b.Holds = Bomb
		}
		if s := w.stats(i); s != nil {
			s.Items++
		}
		w.Announce(Event{Kind: PickedUp, Actor: i, Target: Nobody, Amount: int16(item.Kind), Pos: item.Pos}, uint32(item.Born))
		*item = Item{}
		return
	}
}

// wearPipe counts a hit by body i against its pipe, if it swung one.
func (w *World) wearPipe(i uint8) {
	if b := &w.Bodies[i]; b.swingsPipe(b.Pose) && countDown(&b.Uses) && b.Uses == 0 {
		b.Holds = NoItem
		w.did(i, PipeBroke, 0)
	}
}
