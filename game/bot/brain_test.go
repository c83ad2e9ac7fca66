package bot

import (
	"testing"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/peer/sim"
)

func TestBotsFindAFoeAnywhereWithoutLeavingTheRoof(t *testing.T) {
	for level := range NumLevels {
		for seed := range 200 {
			a, b := pairing(seed)
			var w game.World
			w.Begin(setup(seed, a, b))
			w.WithItems = false
			hunter, prey := &w.Bodies[0], &w.Bodies[1]
			for n := uint32(0); ; n++ {
				tile := int(w.Dice.For(n).Roll(game.Cols * game.Rows))
				if col, row := tile%game.Cols, tile/game.Cols; w.Arena.Arena().Tiles[row][col] == game.Roof {
					prey.Pos = game.Middle(col, row)
					break
				}
			}
			play, place := bot(level.Style()), prey.Pos
			for prey.LastFoe != 0 {
				prey.Pos = place // whatever the wind does
				w.Step(&game.Inputs{play(&w, 0)})
				if w.Clock > 25*sim.Rate || hunter.Pose == game.Fall {
					t.Fatalf("seed %d, %s: the %v bot is at %v in pose %d, and has not hit the foe at %v",
						seed, w.Arena.Arena().Name, level, hunter.Pos, hunter.Pose, place)
				}
			}
		}
	}
}

func TestBotsUseEveryMove(t *testing.T) {
	seen := map[game.EventKind]bool{}
	brains := bot(Normal.Style())
	for seed := range 16 {
		play(setup(seed, game.Kite, game.Brick, game.Comet, game.Moth), func(w *game.World, i uint8) sim.Input {
			var events [game.MaxEvents]game.Event
			for _, e := range events[:w.Log.Recent(&events)] {
				seen[e.Kind] = true
			}
			w.Log = game.Log{}
			return brains(w, i)
		})
	}
	for _, kind := range []game.EventKind{
		game.Swung, game.SwungHeavy, game.ChargeFull, game.Dashed, game.Dodged, game.Blocked, game.Parried, game.GuardBroke,
		game.Threw, game.Slammed, game.Rushed, game.Warded, game.PickedUp, game.Healed, game.PipeBroke, game.Exploded,
	} {
		if !seen[kind] {
			t.Errorf("no bot brought about event %d", kind)
		}
	}
}
