// The virtual world has one goroutine, so the race detector would only make this thirty times slower.
//go:build !race

package engine

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"reflect"
	"runtime"
	"testing"
	"time"

	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/netsim/scenario"
)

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

func TestTheEnginesAgreeOnEveryBuiltin(t *testing.T) {
	if !full() {
		t.Skip("runs with ROOFTOP_FULL=1")
	}
	for _, name := range scenario.BuiltinNames() {
		if s := builtin(t, name); s.Duration <= 5*time.Minute {
			t.Run(name, func(t *testing.T) { compareEngines(t, s) })
		}
	}
}

func full() bool { return os.Getenv("ROOFTOP_FULL") == "1" }

// scaled is a number for a quick test, or for the full one.
func scaled(quick, thorough int) int {
	if full() {
		return thorough
	}
	return quick
}
