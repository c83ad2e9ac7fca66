package scenario

import (
	"bytes"
	"slices"
	"testing"
)

func TestRandomScenariosAreValidAndUseEveryFault(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(1000) {
		s := Random(seed)
		again, err := Parse("random", s.YAML())
		if err != nil || !bytes.Equal(again.YAML(), s.YAML()) {
			t.Fatalf("%v in\n%s", err, s.YAML())
		}
		for _, e := range s.Events {
			seen[string(e.Action)], seen[string(e.How)] = true, true
			if e.At+e.For > s.Duration-calmTime && e.When == "" {
				t.Fatalf("seed %d: %v spoils the calm at the end", seed, e)
			}
		}
	}
	for action := range actions {
		if !seen[string(action)] {
			t.Errorf("no scenario has a %s", action)
		}
	}
	for _, trick := range Tricks() {
		if !seen[string(trick)] {
			t.Errorf("no scenario has the cheat %s", trick)
		}
	}
}

func TestShrinkKeepsOnlyWhatTheFailureNeeds(t *testing.T) {
	// The failure needs three players, and a freeze of the host that lasts.
	fails := func(s *Scenario) bool {
		return len(s.Starters(Player)) >= 3 && slices.ContainsFunc(s.Events, func(e Event) bool {
			return e.Action == Freeze && e.Peers[0] == Host && e.For >= 300*ms
		})
	}
	shrunk := 0
	for seed := range uint64(100) {
		if s := Random(seed); fails(s) {
			shrunk++
			small := Shrink(s, 300, fails)
			if !fails(small) || len(small.Peers) != 3 || len(small.Events) != 1 || small.Events[0].For >= 600*ms || small.Links != nil {
				t.Errorf("seed %d shrank to\n%s", seed, small.YAML())
			}
		}
	}
	if shrunk == 0 {
		t.Error("no scenario had the failure")
	}
}
