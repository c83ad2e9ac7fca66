package match

import (
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/peer/sim"
)

// The frames between a pilot's looks at the state: at least pilotPause while it fights,
// and pilotRest while it has nothing to do.
const pilotPause, pilotRest = 8, 20

// Pilot plays a seat from outside the state, by sending inputs as a person would.
// What it holds changes less than eight times a second.
type Pilot struct {
	brain bot.Brain
	style bot.Style
	salt  uint32
	rest  uint8
}

// NewPilot makes a pilot. Pilots with different seeds play differently.
func NewPilot(seed uint64, level bot.Level) *Pilot {
	style := level.Style()
	style.Pause = max(style.Pause, pilotPause)
	return &Pilot{style: style, salt: uint32(seed ^ seed>>32)}
}

// Input is the seat's input for the next frame. Call it once a frame. It calls look only every
// few frames, for the newest predicted state or nil.
func (p *Pilot) Input(seat sim.Seat, look func() *Match) sim.Input {
	if in, ok := p.brain.Coast(); ok {
		return in
	}
	if p.rest > 0 {
		p.rest--
		return sim.Input{}
	}
	m := look()
	if m == nil || m.phase != Fight || !seat.Plays() || m.entrants[seat].driver != Person || !m.world.Bodies[seat].Alive() {
		p.rest = pilotRest - 1
		return sim.Input{}
	}
	return p.brain.Decide(&m.world, uint8(seat), p.style, p.salt)
}
