package stage

import (
	"log"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

// suite runs the tests within a frame of Ebitengine's, where they can read pixels.
type suite struct{ *testing.M }

func (s suite) Update() error            { s.Run(); return ebiten.Termination }
func (suite) Draw(*ebiten.Image)         {}
func (suite) Layout(w, h int) (int, int) { return w, h }

func TestMain(m *testing.M) {
	if os.Getenv("DISPLAY") == "" {
		m.Run()
		return
	}
	ebiten.SetWindowSize(64, 64)
	if err := ebiten.RunGameWithOptions(suite{m}, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		log.Fatal(err)
	}
}

func needDisplay(tb testing.TB) {
	tb.Helper()
	if os.Getenv("DISPLAY") == "" {
		tb.Skip("needs an X display")
	}
}

// play is the first scenes of a match of eight, in which a pilot plays seat 0.
func play(mode match.Mode, arena game.ArenaID, frames int) []match.Scene {
	settings := match.DefaultSettings()
	settings.Mode, settings.Arena, settings.Bots = mode, arena, sim.MaxPlayers-1
	m, pilot := match.New(), match.NewPilot(1, bot.Normal)
	frame := sim.Frame{Commands: []sim.Command{
		{Kind: sim.Seed, Data: []byte("rooftops")}, {Kind: sim.Join, Data: []byte("Мария 小梅")}, {Kind: sim.Owner},
		{Kind: sim.Custom, Data: match.Configure(settings)}, {Kind: sim.Custom, Data: match.Start()},
	}}
	scenes := make([]match.Scene, frames)
	for i := range scenes {
		frame.Number++
		m.Step(&frame)
		m.Scene(&scenes[i])
		frame.Commands, frame.Inputs[0] = nil, pilot.Input(0, func() *match.Match { return m })
	}
	return scenes
}
