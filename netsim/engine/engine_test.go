package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/netsim/scenario"
)

const ms = time.Millisecond

func parse(t testing.TB, text string, args ...any) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("test", fmt.Appendf(nil, text, args...))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func builtin(t testing.TB, name string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func play(t testing.TB, s *scenario.Scenario, o Options) *Result {
	t.Helper()
	r, err := Run(t.Context(), s, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func pass(t testing.TB, s *scenario.Scenario, o Options) *Result {
	t.Helper()
	r := play(t, s, o)
	if len(r.Failures) > 0 {
		t.Errorf("seed %d: %+v\n%s", o.Seed, r.Failures, s.YAML())
	}
	return r
}

func TestUnmetExpectationsNameTheirLine(t *testing.T) {
	r := play(t, parse(t, `peers: 3
duration: 2s
link: {delay: 40ms}
events:
  - {at: 1s, kill: p3}
  - {at: 1.5s, kill: p3}
  - {when: results, kill: p2}
expect:
  takeover: 1s
  upload: 1kB/s
  players: 3
  host: p2
  ended: {p2: kicked}
`), Options{Seed: 1})
	want := map[int]string{
		6: "p3 is not running", 7: "before any results", 9: "there was none", 10: "over the bound of 1kB/s",
		11: "was 2, not 3", 12: `was "p1", not p2`, 13: "never ended",
	}
	for _, f := range r.Failures {
		if text, ok := want[f.Line]; !ok || !strings.Contains(f.Message, text) {
			t.Errorf("line %d: %s", f.Line, f.Message)
		}
		delete(want, f.Line)
	}
	if len(want) > 0 {
		t.Errorf("missing: %v", want)
	}
}

func TestTakeoverCutShortMeetsNoBound(t *testing.T) {
	s := parse(t, "{peers: 3, duration: 2s, events: [{at: 1.95s, kill: p1}], expect: {takeover: 1s}}")
	if r := play(t, s, Options{Seed: 1}); !r.Broke(Expectation) {
		t.Errorf("failures: %+v", r.Failures)
	}
}

func TestTakeoverIsTimedAgainstItsIdeal(t *testing.T) {
	for _, c := range []struct {
		event string
		ideal time.Duration
	}{
		{"kill: host", 220 * ms},
		{"crash: host", 160 * ms},
		{"blackout: host, for: 2s", 220 * ms},
		{"partition: [[host]]", 220 * ms},
		{"quit: host", 120 * ms},
		{"blackout: p3, for: 2s", 0},
		{"cut: [p1, p3]", 0},
		{"freeze: host, for: 30ms", 0},
	} {
		r := pass(t, parse(t, "peers: 5\nduration: 3s\nlink: {delay: 40ms}\nevents: [{at: 2s, %s}]", c.event), Options{Seed: 1})
		took := time.Duration(r.Values[scenario.Takeover]) * ms
		if r.IdealTakeover != c.ideal || (took-c.ideal).Abs() > c.ideal/4 {
			t.Errorf("%s: took %v, with an ideal of %v; want about %v", c.event, took, r.IdealTakeover, c.ideal)
		}
	}
}

func TestInOrderKeepsOrderAndStopsAtAnError(t *testing.T) {
	next, errStop := 0, errors.New("stop")
	err := InOrder(t.Context(), 1_000_000, 4, func(_ context.Context, i int) (int, error) {
		for range i % 5 {
			runtime.Gosched()
		}
		return i, nil
	}, func(i int) error {
		if i != next {
			t.Fatalf("got %d, want %d", i, next)
		}
		if next++; next == 500 {
			return errStop
		}
		return nil
	})
	if !errors.Is(err, errStop) {
		t.Errorf("got %v", err)
	}
}
