// Package matchtest plays matches for tests.
package matchtest

import (
	"encoding/binary"
	"fmt"
	"os"
	"testing"

	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

// Full reports whether the long checks are wanted.
func Full() bool { return os.Getenv("ROOFTOP_FULL") == "1" }

// Room steps a match as a peer would.
type Room struct {
	*match.Match
	// Pilots play the seats. One without a pilot sends its Inputs.
	Pilots [sim.MaxPlayers]*match.Pilot
	Inputs [sim.MaxPlayers]sim.Input
	// Stepped, if not nil, is shown each frame and the state after it.
	Stepped func(*sim.Frame, *match.Match)

	tb    testing.TB
	frame sim.Frame
}

// NewRoom seats players, each with a pilot, in a room that the first one owns.
// Change, if not nil, alters the default settings.
func NewRoom(tb testing.TB, seed uint64, players int, change func(*match.Settings)) *Room {
	r := &Room{Match: match.New(), tb: tb}
	commands := []sim.Command{{Kind: sim.Seed, Data: binary.LittleEndian.AppendUint64(nil, seed)}}
	for seat := range sim.Seat(players) {
		commands = append(commands, Join(seat))
		r.Pilots[seat] = match.NewPilot(seed, bot.Normal)
	}
	s := match.DefaultSettings()
	if change != nil {
		change(&s)
	}
	r.Next(append(commands, sim.Command{Kind: sim.Owner}, From(0, match.Configure(s)))...)
	return r
}

// Join seats a member, named after the seat.
func Join(seat sim.Seat) sim.Command {
	return sim.Command{Kind: sim.Join, Seat: seat, Data: fmt.Appendf(nil, "Player %d", seat)}
}

// From is a member's command.
func From(seat sim.Seat, data []byte) sim.Command {
	return sim.Command{Kind: sim.Custom, Seat: seat, Data: data}
}

// Next applies the next frame.
func (r *Room) Next(commands ...sim.Command) {
	r.frame = sim.Frame{Number: r.Frame() + 1, Inputs: r.Inputs, Commands: commands}
	for seat, p := range r.Pilots {
		if p != nil {
			r.frame.Inputs[seat] = p.Input(sim.Seat(seat), func() *match.Match { return r.Match })
		}
	}
	r.Step(&r.frame)
	if r.Stepped != nil {
		r.Stepped(&r.frame, r.Match)
	}
}

// Ready applies a frame with a ready mark from each player that the room waits for.
func (r *Room) Ready() {
	var commands []sim.Command
	for seat := range sim.Seat(sim.MaxPlayers) {
		if r.WantsReady(seat) {
			commands = append(commands, From(seat, match.Ready(true)))
		}
	}
	r.Next(commands...)
}

// Play applies frames in which everybody is always ready.
func (r *Room) Play(frames int) {
	for range frames {
		r.Ready()
	}
}

// Wait applies frames without commands.
func (r *Room) Wait(frames int) {
	for range frames {
		r.Next()
	}
}

// Reach applies frames until the room is in the phase, which must take under two minutes.
func (r *Room) Reach(phase match.Phase) {
	r.tb.Helper()
	for limit := r.Frame() + 120*sim.Rate; r.Phase() != phase; r.Next() {
		if r.Frame() > limit {
			r.tb.Fatalf("the room is still in the %v, and not the %v", r.Phase(), phase)
		}
	}
}

// Finish plays to the final results.
func (r *Room) Finish() {
	r.tb.Helper()
	for r.Reach(match.Results); !r.Look().Final; r.Reach(match.Results) {
		r.Reach(match.Fight)
	}
}

// Look is the scene.
func (r *Room) Look() *match.Scene {
	var s match.Scene
	r.Scene(&s)
	return &s
}
