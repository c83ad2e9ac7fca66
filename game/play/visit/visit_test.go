package visit_test

import (
	"crypto/ed25519"
	"slices"
	"testing"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
)

// alone plays a room of one on a bare node, with no clock, and returns its events.
func alone(t *testing.T, cfg visit.Config, length time.Duration) (events []visit.Event) {
	cfg.Emit = func(e visit.Event) { events = append(events, e) }
	n, err := node.New(node.Config{
		Key: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), Name: "Ada", Create: true, Invite: "http://host/CODE",
		Rules: match.Rules, NewGame: visit.NewGame, Client: visit.New(cfg),
	}, 0)
	if err != nil {
		t.Fatal(err)
	}
	for now := time.Duration(0); now < length; {
		_, now = n.Advance(now)
	}
	return events
}

func count(events []visit.Event, want visit.Event) (n int) {
	for _, e := range events {
		if e == want {
			n++
		}
	}
	return n
}

func oneRoundAgainstABot() *match.Settings {
	settings := match.DefaultSettings()
	settings.Rounds, settings.Bots = 1, 1
	return &settings
}

func TestReadinessDecidesHowManyMatchesStart(t *testing.T) {
	for ready, want := range map[visit.Readiness]int{visit.NeverReady: 0, visit.ReadyOnEntry: 1, visit.AlwaysReady: 2} {
		events := alone(t, visit.Config{Ready: ready, Settings: oneRoundAgainstABot()}, 5*time.Minute)
		if got := count(events, visit.Phase{Phase: "fight"}); min(got, 2) != want {
			t.Errorf("readiness %d: %d fights", ready, got)
		}
	}
}

func TestAVisitReportsAndRecordsTheSameEveryTime(t *testing.T) {
	var recorded []sim.Number
	cfg := visit.Config{Ready: visit.AlwaysReady, Settings: oneRoundAgainstABot(), TraceFrames: true}
	cfg.Record = func(_ *sim.Frame, m *match.Match) { recorded = append(recorded, m.Frame()) }
	events := alone(t, cfg, 10*time.Second)
	if first, last := recorded[0], recorded[len(recorded)-1]; int(last-first) != len(recorded)-1 || last < 9*sim.Rate {
		t.Errorf("recorded %d frames, from %d to %d", len(recorded), first, last)
	}
	if events[0] != (visit.Room{Code: "CODE", Invite: "http://host/CODE"}) ||
		count(events, visit.Member{Name: "Ada", Status: "joined"}) != 1 || count(events, visit.Phase{Phase: "lobby"}) != 1 {
		t.Errorf("on entry: %v", events[:5])
	}
	if !slices.Equal(events, alone(t, cfg, 10*time.Second)) {
		t.Error("two runs with one seed differ")
	}
}
