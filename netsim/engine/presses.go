package engine

import (
	"bytes"
	"slices"
	"time"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/peer/sim"
)

const (
	// keptPresses is how many of a seat's presses wait to be found in the log. Provisional play
	// is confirmed a minute after it was played.
	keptPresses = 1024
	// pressReach is the furthest from its own frame that a press may land: 500 ms, and input delay.
	pressReach = 45
	// furthestPress allows for lockstep too, where the picture is far behind the frame that a press is for.
	furthestPress sim.Number = 10 * sim.Rate
	firstSpareBit            = game.PressSkill << 1
	// pressFlight is how long a press may be on its way, so that a fault may still take it.
	pressFlight = 1500 * time.Millisecond
)

// presses holds each seat's recent presses.
type presses [sim.MaxPlayers][]press

type press struct {
	by      *process
	buttons uint8
	frame   sim.Number
	at      time.Duration
	logged  *lineage
	// provisional presses may be lost, and owed ones may not; the others count, but break no promise.
	provisional, owed bool
}

// pressed notes a press, and returns it with a serial number in the bits that the game ignores.
func (r *run) pressed(p *process, buttons uint8) uint8 {
	list := &r.presses[p.status.Seat]
	if len(*list) >= keptPresses {
		r.settle((*list)[:keptPresses/4])
		*list = slices.Delete(*list, 0, keptPresses/4)
	}
	p.presses++
	buttons |= uint8(p.presses) * firstSpareBit
	*list = append(*list, press{
		by: p, buttons: buttons, frame: p.status.Shown, at: r.now(),
		provisional: p.status.Provisional, owed: r.owesPress(p),
	})
	return buttons
}

// logged takes a frame that has just been confirmed for the first time.
func (r *run) logged(l *lineage, f *sim.Frame) {
	for seat, in := range f.Inputs {
		if in.Pressed == 0 {
			continue
		}
		if made := r.origin(l, sim.Seat(seat), in.Pressed, f.Number); made != nil {
			made.logged = l
		} else if !r.agreement.falseLog && !r.weather.forgers.Has(sim.Seat(seat)) {
			r.broke(Doubled, "frame %d holds a press of seat %d that was never made, or is in the log already", f.Number, seat)
		}
	}
	for _, c := range f.Commands {
		if c.Kind == sim.Custom {
			r.commandLogged(l, f.Number, c)
		}
	}
}

// origin finds the press in frame n: the nearest of its serial number, since those come round
// again. So do frame numbers when provisional play is given up, so a provisional press is less likely.
func (r *run) origin(l *lineage, seat sim.Seat, buttons uint8, n sim.Number) (found *press) {
	nearest := furthestPress
	for i := range r.presses[seat] {
		p := &r.presses[seat][i]
		if p.buttons != buttons || p.logged == l {
			continue
		}
		distance := max(n-p.frame, p.frame-n)
		if p.provisional {
			distance += pressReach
		}
		if distance < nearest {
			found, nearest = p, distance
		}
	}
	return found
}

// excuse lets go of the presses on their way, of one process or, with nil, of all.
func (r *run) excuse(p *process) {
	for _, list := range r.presses {
		for i := len(list) - 1; i >= 0 && r.now()-list[i].at < pressFlight; i-- {
			list[i].owed = list[i].owed && p != nil && list[i].by != p
		}
	}
}

// founded notes that a process's provisional play has become the room. That began from a sealed
// state, which holds presses that no confirmed frame shows.
func (all *presses) founded(p *process) {
	for _, list := range all {
		for i := range list {
			list[i].provisional = list[i].provisional || list[i].by == p && !list[i].owed
		}
	}
}

// settle gives up on those of some presses that are not in the log, unless they still could be.
func (r *run) settle(list []press) {
	for _, p := range list {
		if p.logged != nil || p.provisional || p.frame+pressReach > p.by.status.Confirmed || r.agreement.mayHaveMissed(p.at) {
			continue
		}
		p.by.lostPresses++
		if p.owed && p.by.alive {
			r.broke(LostPress, "what %s pressed at %v, on frame %d, never entered the log", p.by.Name, r.clock(p.at), p.frame)
		}
	}
}

// command is one that the scenario had a peer submit.
type command struct {
	by     *process
	data   []byte
	at     time.Duration
	logged *lineage
	// once says that nobody else sends these bytes, so that a second copy in the log is a fault.
	once bool
}

func (r *run) commandLogged(l *lineage, n sim.Number, c sim.Command) {
	var again *command
	for _, sent := range r.commands {
		if !bytes.Equal(sent.data, c.Data) || !sent.once && sent.by.status.Seat != c.Seat {
			continue
		}
		if sent.logged != l {
			sent.logged = l
			return
		}
		again = sent
	}
	if again != nil && again.once && !r.agreement.falseLog {
		r.broke(Doubled, "frame %d repeats a command of %s", n, again.by.Name)
	}
}

// checkCommands looks for commands that had every chance to enter the log.
func (r *run) checkCommands() {
	for _, c := range r.commands {
		p := c.by
		had := r.healing.whole && !p.status.Provisional && r.now()-max(c.at, r.weather.calmSince) > inertAfter
		if had && c.logged == nil && p.alive && p.refusedAt < c.at && c.at > r.agreement.liedTo {
			r.broke(LostCommand, "what %s submitted at %v neither entered the log nor was refused", p.Name, r.clock(c.at))
		}
	}
}
