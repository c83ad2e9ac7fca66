package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/netsim/scenario"
)

const ms = time.Millisecond

// scaled is the number of runs for a quick test, or for the full one.
func scaled(quick, full int) int {
	if os.Getenv("ROOFTOP_FULL") == "1" {
		return full
	}
	return quick
}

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

func TestBuiltinScenariosPass(t *testing.T) {
	for _, name := range scenario.BuiltinNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pass(t, builtin(t, name), Options{Seed: 1})
		})
	}
}

func TestChaosBreaksNoPromise(t *testing.T) {
	err := InOrder(t.Context(), scaled(40, 400), runtime.GOMAXPROCS(0), func(ctx context.Context, i int) (*Result, error) {
		return Run(ctx, scenario.Random(uint64(i+1)), Options{Seed: uint64(i + 1)})
	}, func(r *Result) error {
		if f, broken := r.BrokenPromise(); broken {
			t.Errorf("netsim chaos --seed %d --runs 1: %s: %s", r.Seed, f.Check, f.Message)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestASeedRepeatsExactly(t *testing.T) {
	for seed := range uint64(4) {
		s, o := scenario.Random(seed), Options{Seed: seed, Detail: true}
		first := play(t, s, o)
		if !reflect.DeepEqual(first, play(t, s, o)) {
			t.Errorf("seed %d gave two results", seed)
		}
		if o.Detail = false; !reflect.DeepEqual(first.Values, play(t, s, o).Values) {
			t.Errorf("seed %d: keeping the log changed the run", seed)
		}
	}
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

func TestTakeoverIsTimedAgainstItsIdeal(t *testing.T) {
	for _, c := range []struct {
		event string
		ideal time.Duration
	}{
		{"kill: host", 220 * ms},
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

type memoryFile struct{ bytes.Buffer }

func (*memoryFile) Close() error { return nil }

func TestEveryReplayVerifiesThroughLossADropAndATakeover(t *testing.T) {
	files := map[string]*memoryFile{}
	pass(t, parse(t, `peers: 4
rounds: 1
duration: 70s
link: {delay: 40ms, loss: 5%%}
events:
  - {at: 2s, blackout: p3, for: 2s}
  - {at: 6s, kill: host}
  - {when: results, chat: p2}
`), Options{Seed: 1, Replay: func(_ int, peer string) (io.WriteCloser, error) {
		files[peer] = new(memoryFile)
		return files[peer], nil
	}})
	var first replay.Round
	for _, peer := range []string{"p1", "p2", "p3", "p4"} {
		data := bytes.NewReader(files[peer].Bytes())
		_, errVerify := replay.Verify(data, data.Size())
		r, errOpen := replay.Open(data, data.Size())
		if err := errors.Join(errVerify, errOpen); err != nil {
			t.Fatalf("%s: %v", peer, err)
		}
		if peer == "p1" { // It did not live to see a result.
			continue
		}
		round := r.Rounds()[0]
		if round.Start, round.End = 0, 0; peer == "p2" {
			first = round
		} else if !reflect.DeepEqual(round, first) {
			t.Errorf("%s recorded %+v, and p2 %+v", peer, round, first)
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

// liveHeap is what a run of eight peers holds when it ends.
func liveHeap(t testing.TB, duration time.Duration) uint64 {
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	before := heap()
	r := newRun(parse(t, "peers: 8\nduration: %v\nlink: {delay: 40ms, loss: 2%%}", duration), Options{Seed: 1})
	if _, err := r.play(t.Context()); err != nil {
		t.Fatal(err)
	}
	defer runtime.KeepAlive(r)
	return heap() - before
}

func BenchmarkEightPeers(b *testing.B) {
	for _, duration := range []time.Duration{time.Minute, 10 * time.Minute, 100 * time.Minute} {
		b.Run(duration.String(), func(b *testing.B) {
			var held uint64
			for b.Loop() {
				held = liveHeap(b, duration)
			}
			b.ReportMetric(float64(duration)*float64(b.N)/float64(b.Elapsed()), "x-real-time")
			b.ReportMetric(float64(held)/1024, "KiB-held")
		})
	}
}
