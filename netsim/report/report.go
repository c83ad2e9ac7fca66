// Package report is what testers read: the runs of scenarios summed up, as a table for the
// terminal, JSON, JUnit XML or a page with timelines.
package report

import (
	"math"
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim/engine"
	"github.com/rooftop/rooftop/netsim/scenario"
)

// maxListed is how many failed runs of a scenario are described. The rest are only counted.
const maxListed = 20

// Verdict is how a run, a scenario or a whole call came out.
type Verdict string

// The verdicts.
const (
	Passed       Verdict = "passed"
	Failed       Verdict = "failed"
	Inconclusive Verdict = "inconclusive"
)

// Summary gathers the runs of one scenario. It keeps a few numbers of each, and one in full.
type Summary struct {
	Scenario *scenario.Scenario
	Real     bool
	// Repeat gives the command that plays one seed again.
	Repeat func(seed uint64) string
	// Elapsed is the time that the runs took. Only JUnit shows it, so that other output repeats exactly.
	Elapsed time.Duration

	firstSeed                  uint64
	runs, failed, inconclusive int
	values                     map[scenario.Metric][]float64
	ideal                      []float64
	peers                      []peerSummary
	listed                     []listedRun
	// worst is the first run that failed, or else that of the longest takeover.
	worst *engine.Result
}

type peerSummary struct {
	name           string
	role           scenario.Role
	sent, received float64 // summed over the runs
	worst          engine.Values
}

type listedRun struct {
	seed      uint64
	failures  []engine.Failure
	noVerdict string
}

// Add takes the next run.
func (s *Summary) Add(r *engine.Result) {
	if s.runs++; s.runs == 1 {
		s.firstSeed, s.values = r.Seed, map[scenario.Metric][]float64{}
		for _, p := range r.Peers {
			s.peers = append(s.peers, peerSummary{name: p.Name, role: p.Role, worst: engine.Values{}})
		}
	}
	if r.Failed() {
		s.failed++
	} else if r.NoVerdict != "" {
		s.inconclusive++
	}
	if (r.Failed() || r.NoVerdict != "") && len(s.listed) < maxListed {
		s.listed = append(s.listed, listedRun{r.Seed, r.Failures, r.NoVerdict})
	}
	if s.worst == nil || !s.worst.Failed() && (r.Failed() || r.Values[scenario.Takeover] > s.worst.Values[scenario.Takeover]) {
		s.worst = r
	}
	for metric, v := range r.Values {
		s.values[metric] = append(s.values[metric], v)
	}
	if _, ok := r.Values[scenario.Takeover]; ok {
		s.ideal = append(s.ideal, float64(r.IdealTakeover.Microseconds())/1e3)
	}
	for i, p := range r.Peers {
		sum := &s.peers[i]
		sum.sent, sum.received = sum.sent+p.Sent, sum.received+p.Received
		for metric, v := range p.Values {
			sum.worst[metric] = max(sum.worst[metric], v)
		}
	}
}

// Verdict is that of the worst run.
func (s *Summary) Verdict() Verdict {
	switch {
	case s.failed > 0:
		return Failed
	case s.inconclusive > 0:
		return Inconclusive
	}
	return Passed
}

// Overall is the worst verdict of some scenarios.
func Overall(all []*Summary) Verdict {
	for _, v := range []Verdict{Failed, Inconclusive} {
		if slices.ContainsFunc(all, func(s *Summary) bool { return s.Verdict() == v }) {
			return v
		}
	}
	return Passed
}

func (s *Summary) engine() string {
	if s.Real {
		return "real"
	}
	return "virtual"
}

// Spread describes a value over the runs in which it was measured.
type Spread struct {
	Unit   scenario.Unit `json:"unit"`
	Runs   int           `json:"runs"`
	Median float64       `json:"median"`
	P99    float64       `json:"p99"`
	Worst  float64       `json:"worst"`
}

// Spread gives a metric's spread. Its Runs is 0 if it was never measured.
func (s *Summary) Spread(m scenario.Metric) Spread { return spread(m, s.values[m]) }

// spread takes percentiles by nearest rank, counting towards the bad end.
func spread(m scenario.Metric, values []float64) Spread {
	if len(values) == 0 {
		return Spread{Unit: m.Unit()}
	}
	sorted := slices.Sorted(slices.Values(values))
	if m.MoreIsBetter() {
		slices.Reverse(sorted)
	}
	rank := func(percent int) float64 { return round(sorted[(len(sorted)*percent+99)/100-1]) }
	return Spread{m.Unit(), len(sorted), rank(50), rank(99), rank(100)}
}

func round(v float64) float64 { return math.Round(v*1e3) / 1e3 }

// row is a line of the table of metrics.
type row struct {
	key, label string
	Spread
}

var labels = map[scenario.Metric]string{
	scenario.Rollback: "rollback depth", scenario.LatePresses: "late presses", scenario.LostPresses: "lost presses",
	scenario.Upload: "guest upload", scenario.JoinTime: "time to join", scenario.Relayed: "relayed links",
}

func (s *Summary) rows() (rows []row) {
	for _, m := range scenario.Metrics() {
		r := row{string(m), labels[m], s.Spread(m)}
		if r.label == "" {
			r.label = r.key
		}
		if r.Runs > 0 {
			rows = append(rows, r)
		}
		if r.Runs > 0 && m == scenario.Takeover {
			rows = append(rows, row{"ideal_takeover", "ideal takeover", spread(m, s.ideal)})
		}
	}
	return rows
}

// dull reports whether a row is left out of tables: it is of a rare kind, nobody asked, and nothing happened.
func (s *Summary) dull(r row) bool {
	m := scenario.Metric(r.key)
	rare := slices.Contains([]scenario.Metric{scenario.Drops, scenario.Desyncs, scenario.Relayed, scenario.Spectators}, m)
	asked := slices.ContainsFunc(s.Scenario.Expect.Bounds, func(b scenario.Bound) bool { return b.Metric == m })
	return !asked && (rare && slices.Max(s.values[m]) == 0 || m == scenario.Fights)
}
