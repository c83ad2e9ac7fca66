package netsim

import (
	"math"
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

func mustParse(t *testing.T, spec string) Link {
	t.Helper()
	link, err := ParseSpec(spec)
	if err != nil {
		t.Fatal(err)
	}
	return link
}

func sample(link Link, seed uint64, n int) []Fate {
	p := NewPath(link, seed)
	fates := make([]Fate, n)
	for i := range fates {
		fates[i] = p.Send(time.Duration(i)*10*ms, 100)
	}
	return fates
}

// near fails unless got is within 3.3 standard errors of want, a two-sided test at 0.1%.
func near(t *testing.T, what string, got, want, standardError float64) {
	t.Helper()
	z := (got - want) / standardError
	t.Logf("%s: %.5f for %.5f, z = %.2f", what, got, want, z)
	if math.Abs(z) > 3.3 {
		t.Errorf("%s is off", what)
	}
}

func TestDelayIsUniformAroundWhatWasAsked(t *testing.T) {
	const n = 100_000
	var delays []time.Duration
	for _, f := range sample(mustParse(t, "delay 40ms jitter 5ms"), 1, n) {
		delays = append(delays, f.Delays[0])
	}
	slices.Sort(delays)
	if delays[0] < 35*ms || delays[n-1] > 45*ms {
		t.Errorf("delays run from %v to %v", delays[0], delays[n-1])
	}
	distance := 0.0
	for i, d := range delays {
		distance = max(distance, math.Abs(float64(d-35*ms)/float64(10*ms)-float64(i)/n))
	}
	limit := 1.95 / math.Sqrt(n) // Kolmogorov-Smirnov at 0.1%
	t.Logf("distance from uniform %.5f, limit %.5f", distance, limit)
	if distance > limit {
		t.Error("delays are not uniform")
	}
}

func TestLossAndItsRunsMatchWhatWasAsked(t *testing.T) {
	const n = 200_000
	for _, c := range []struct {
		spec      string
		loss, run float64
	}{
		{"loss 2%", 0.02, 1 / 0.98},
		{"loss 10% burst 3", 0.1, 3},
		{"loss 1% burst 20", 0.01, 20},
		{"loss 80% burst 2", 0.8, 4}, // runs of 2 cannot add up to 80%
	} {
		var lost, runs float64
		fates := sample(mustParse(t, c.spec), 2, n)
		for i, f := range fates {
			if f.Copies == 0 {
				lost++
				if i == 0 || fates[i-1].Copies > 0 {
					runs++
				}
			}
		}
		memory := 1 - 1/c.run/(1-c.loss) // the correlation of neighbours widens the error
		near(t, c.spec+": loss", lost/n, c.loss, math.Sqrt(c.loss*(1-c.loss)/n*(1+memory)/(1-memory)))
		near(t, c.spec+": mean run", lost/runs, c.run, math.Sqrt(c.run*(c.run-1)/runs))
	}
}

func TestDuplicatesAndReorderingMatchWhatWasAsked(t *testing.T) {
	const n = 100_000
	var doubled, held float64
	for _, f := range sample(mustParse(t, "delay 10ms duplicate 3% reorder 5%"), 3, n) {
		doubled += float64(f.Copies - 1)
		if f.Delays[0] >= 30*ms {
			held++
		}
	}
	near(t, "duplicates", doubled/n, 0.03, math.Sqrt(0.03*0.97/n))
	near(t, "reordered", held/n, 0.05, math.Sqrt(0.05*0.95/n))
}

func TestRateQueuesAndThenDrops(t *testing.T) {
	delivered := 0
	for _, f := range sample(mustParse(t, "rate 5kB/s"), 1, 10_000) { // twice the rate, for 100 s
		delivered += 100 * f.Copies
		if f.Delays[0] > maxBacklog+20*ms {
			t.Fatalf("a packet waited %v", f.Delays[0])
		}
	}
	if delivered < 500_000 || delivered > 503_000 {
		t.Errorf("delivered %d bytes, want 500,000 and one backlog", delivered)
	}
}

func TestTheSeedDecidesEverything(t *testing.T) {
	link := mustParse(t, "awful")
	if !slices.Equal(sample(link, 7, 1000), sample(link, 7, 1000)) {
		t.Error("one seed gave two results")
	}
	if slices.Equal(sample(link, 7, 1000), sample(link, 8, 1000)) {
		t.Error("two seeds gave one result")
	}
}

func TestQueueIsOrderedAndStable(t *testing.T) {
	var q Queue[int]
	for i := range 1000 {
		q.Push(time.Duration(i*7919%13), i)
	}
	lastAt, last := time.Duration(-1), 0
	for range 1000 {
		at, i := q.Pop()
		if at < lastAt || at == lastAt && i <= last {
			t.Fatalf("%d at %v came after %d at %v", i, at, last, lastAt)
		}
		lastAt, last = at, i
	}
}
