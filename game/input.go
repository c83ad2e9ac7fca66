package game

import "github.com/rooftop/rooftop/peer/sim"

// The bits of [sim.Input].Held. Opposite directions cancel, and other bits are ignored.
const (
	HoldUp uint16 = 1 << iota
	HoldDown
	HoldLeft
	HoldRight
	// HoldBlock raises the guard, whose first frames parry.
	HoldBlock
	// HoldHeavy charges a heavy blow, which is struck on release.
	HoldHeavy
)

// The bits of [sim.Input].Pressed.
const (
	// PressAttack strikes the next blow of the light combo, or throws a held bomb.
	PressAttack uint8 = 1 << iota
	// PressHeavy goes with the start of HoldHeavy, so that a tap shorter than a frame counts.
	PressHeavy
	PressDash
	PressSkill
)

// HoldMove is the four direction bits.
const HoldMove = HoldUp | HoldDown | HoldLeft | HoldRight

// Toward is the direction bits that come closest to a.
func Toward(a Angle) uint16 {
	return [8]uint16{
		HoldRight, HoldRight | HoldDown, HoldDown, HoldDown | HoldLeft,
		HoldLeft, HoldLeft | HoldUp, HoldUp, HoldUp | HoldRight,
	}[(a+16)/32]
}

// Heading is the direction in which in steers, if it does.
func Heading(in sim.Input) (Angle, bool) {
	h := headings[in.Held&HoldMove]
	return h.angle, h.moves
}

var headings = func() (table [HoldMove + 1]struct {
	angle Angle
	moves bool
}) {
	for held := range table {
		bit := func(b uint16) Fixed { return Fixed(min(uint16(held)&b, 1)) }
		v := Vec{bit(HoldRight) - bit(HoldLeft), bit(HoldDown) - bit(HoldUp)}
		table[held].angle, table[held].moves = v.Angle(), v != Vec{}
	}
	return table
}()
