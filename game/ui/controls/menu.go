package controls

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/ui/paint"
)

// Step is one move through a menu. Its controls are fixed, so that no binding can lock a player out.
type Step uint8

// The steps.
const (
	NoStep Step = iota
	StepUp
	StepDown
	StepLeft
	StepRight
	StepNext
	StepPrevious
	StepAccept
	StepBack
	// StepMenu is a gamepad's Start.
	StepMenu
)

// MenuStep is the step that the player took in this frame, if any.
func (in *Input) MenuStep() Step {
	key := func(k ebiten.Key) bool { return in.Pressed(Key(k)) }
	arrow := func(k ebiten.Key, pad Control) bool { return in.Repeated(Key(k)) || in.Repeated(pad) }
	switch {
	case in.Alt():
		// Alt+Tab and Alt+Enter belong to the window.
		return NoStep
	case key(ebiten.KeyEscape) || in.Pressed(PadB):
		return StepBack
	case key(ebiten.KeyEnter) || key(ebiten.KeyNumpadEnter) || key(ebiten.KeySpace) || in.Pressed(PadA):
		return StepAccept
	case in.Pressed(PadStart):
		return StepMenu
	case arrow(ebiten.KeyArrowUp, PadUp):
		return StepUp
	case arrow(ebiten.KeyArrowDown, PadDown):
		return StepDown
	case arrow(ebiten.KeyArrowLeft, PadLeft):
		return StepLeft
	case arrow(ebiten.KeyArrowRight, PadRight):
		return StepRight
	case in.Shift() && in.Repeated(Key(ebiten.KeyTab)) || in.Repeated(PadLB):
		return StepPrevious
	case in.Repeated(Key(ebiten.KeyTab)) || in.Repeated(PadRB):
		return StepNext
	case in.stickIs != in.stickWas || in.repeats(in.stickSince):
		return in.stickIs
	}
	return NoStep
}

func stepOf(stick paint.Point) Step {
	switch upright := math.Abs(stick.Y) > math.Abs(stick.X); {
	case stick.Len() < stickStep:
		return NoStep
	case upright && stick.Y < 0:
		return StepUp
	case upright:
		return StepDown
	case stick.X < 0:
		return StepLeft
	}
	return StepRight
}
