// These thousands of rounds run on one goroutine: the race detector would only slow them.

//go:build !race

package bot

import (
	"os"
	"slices"
	"testing"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/peer/sim"
)

// masher runs at the foe, minding the edges, and attacks ten times a second.
func masher(w *game.World, i uint8) sim.Input {
	t := turn{Style: Hard.Style(), w: w, self: i, me: &w.Bodies[i], footing: w.Footing(false)}
	var in sim.Input
	if foe := t.target(); foe != nil {
		in.Held = t.walkTo(foe.Pos)
		if w.Clock%6 == 0 && foe.Pos.Sub(t.me.Pos).Within(2*game.TileSize) {
			in.Pressed = game.PressAttack
		}
	}
	return in
}

func blocker(*game.World, uint8) sim.Input { return sim.Input{Held: game.HoldBlock} }

const matches = 2048

// full is true if the long checks are wanted.
var full = os.Getenv("ROOFTOP_FULL") == "1"

func TestEveryFighterWinsItsShareOfDuels(t *testing.T) {
	for level := range NumLevels {
		if level != Normal && !full {
			continue
		}
		var wins [game.NumFighters][game.NumFighters]int
		for seed := range matches * 4 / 3 {
			if a, b := pairing(seed); a != b {
				switch _, winner := play(setup(seed, a, b), bot(level.Style())); winner {
				case 0:
					wins[a][b]++
				case 1:
					wins[b][a]++
				}
			}
		}
		for a := range game.NumFighters {
			var won, fought int
			var against [game.NumFighters]int
			for b := range game.NumFighters {
				won, fought = won+wins[a][b], fought+wins[a][b]+wins[b][a]
				against[b] = 100 * wins[a][b] / max(wins[a][b]+wins[b][a], 1)
			}
			share := 100 * float64(won) / float64(fought)
			t.Logf("%-6v %-5v wins %.1f%%; against each fighter %v", level, a, share, against)
			if share < 40 || share > 60 {
				t.Errorf("among %v bots %v wins %.1f%% of duels, want 40 to 60%%", level, a, share)
			}
		}
	}
}

func TestNoSeatIsFavoured(t *testing.T) {
	// The limits are those of the chi-squared test at one chance in a thousand.
	for _, c := range []struct {
		seats int
		limit float64
	}{{2, 10.83}, {sim.MaxPlayers, 24.32}} {
		if c.seats > 2 && !full {
			continue
		}
		wins, decided := make([]int, c.seats), 0
		for seed := range matches {
			class, _ := pairing(seed)
			if _, winner := play(setup(seed, slices.Repeat([]game.Class{class}, c.seats)...), bot(Normal.Style())); winner != game.NoSide {
				wins[winner]++
				decided++
			}
		}
		chi, fair := 0.0, float64(decided)/float64(c.seats)
		for _, n := range wins {
			chi += (float64(n) - fair) * (float64(n) - fair) / fair
		}
		t.Logf("wins by seat %v, chi-squared %.1f", wins, chi)
		if chi > c.limit {
			t.Errorf("wins by seat are %v: too uneven to be chance", wins)
		}
	}
}

func TestSkillWins(t *testing.T) {
	for _, c := range []struct {
		name   string
		level  Level
		rival  func() player
		wanted float64
	}{
		{"easy", Hard, func() player { return bot(Easy.Style()) }, 85},
		{"normal", Hard, func() player { return bot(Normal.Style()) }, 70},
		{"easy", Normal, func() player { return bot(Easy.Style()) }, 70},
		{"a masher", Hard, func() player { return masher }, 85},
		{"a blocker", Hard, func() player { return blocker }, 85},
	} {
		if c.wanted < 85 && !full {
			continue
		}
		won := 0
		for seed := range matches {
			a, b := pairing(seed)
			if _, winner := play(setup(seed, a, b), bot(c.level.Style()), c.rival()); winner == 0 {
				won++
			}
		}
		share := 100 * float64(won) / matches
		t.Logf("%v beats %s in %.1f%%", c.level, c.name, share)
		if share < c.wanted {
			t.Errorf("%v beats %s in %.1f%% of duels, want %.0f%%", c.level, c.name, share, c.wanted)
		}
	}
}

func TestRoundsLastHalfAMinuteToAMinuteAndAHalf(t *testing.T) {
	for _, fighters := range []int{2, 4, 8} {
		var seconds []int32
		for seed := range 100 {
			classes := make([]game.Class, fighters)
			for seat := range classes {
				classes[seat] = game.Class(seed/4+seat) % game.NumFighters
			}
			w, _ := play(setup(seed, classes...), bot(Normal.Style()))
			seconds = append(seconds, w.Clock/sim.Rate)
		}
		slices.Sort(seconds)
		t.Logf("%d fighters: shortest %d s, tenth %d s, median %d s, longest %d s", fighters, seconds[0], seconds[10], seconds[50], seconds[99])
		if seconds[50] < 30 || seconds[99] > 90 {
			t.Errorf("rounds of %d last %d s at the median and %d s at most", fighters, seconds[50], seconds[99])
		}
	}
}
