package match

import (
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/peer/sim"
)

// room steps a match as a peer would.
type room struct {
	*Match
	tb     testing.TB
	pilots [sim.MaxPlayers]*Pilot
	// last is the frame applied last.
	last sim.Frame
}

// newRoom seats players, each with a pilot. The first owns the room.
func newRoom(tb testing.TB, seed uint64, players int, change func(*Settings)) *room {
	r := &room{Match: New(), tb: tb}
	commands := []sim.Command{{Kind: sim.Seed, Data: binary.LittleEndian.AppendUint64(nil, seed)}}
	for seat := range sim.Seat(players) {
		commands = append(commands, join(seat))
		r.pilots[seat] = NewPilot(seed, bot.Normal)
	}
	s := DefaultSettings()
	if change != nil {
		change(&s)
	}
	r.step(append(commands, sim.Command{Kind: sim.Owner}, from(0, Configure(s)))...)
	return r
}

func join(seat sim.Seat) sim.Command {
	return sim.Command{Kind: sim.Join, Seat: seat, Data: fmt.Appendf(nil, "Player %d", seat)}
}

func from(seat sim.Seat, data []byte) sim.Command {
	return sim.Command{Kind: sim.Custom, Seat: seat, Data: data}
}

func (r *room) step(commands ...sim.Command) {
	r.last = sim.Frame{Number: r.Frame() + 1, Commands: commands}
	for seat, p := range r.pilots {
		if p != nil {
			r.last.Inputs[seat] = p.Input(sim.Seat(seat), func() *Match { return r.Match })
		}
	}
	r.Step(&r.last)
}

// readyAll sends a ready mark for each player that the room waits for.
func (r *room) readyAll() {
	var commands []sim.Command
	for seat := range sim.Seat(sim.MaxPlayers) {
		if r.WantsReady(seat) {
			commands = append(commands, from(seat, Ready(true)))
		}
	}
	r.step(commands...)
}

// until steps until done, which must come within half an hour.
func (r *room) until(done func() bool) {
	r.tb.Helper()
	for limit := r.Frame() + 30*60*sim.Rate; !done(); r.step() {
		if r.Frame() > limit {
			r.tb.Fatalf("still waiting, in the %v of round %d", r.phase, r.round)
		}
	}
}

func (r *room) reach(phase Phase) {
	r.tb.Helper()
	r.until(func() bool { return r.phase == phase })
}

func (r *room) finish() {
	r.tb.Helper()
	r.until(func() bool { return r.final })
}

func (r *room) scene() *Scene {
	var s Scene
	r.Scene(&s)
	return &s
}
