package report

import (
	"encoding/json"
	"io"

	"github.com/rooftop/rooftop/netsim/engine"
	"github.com/rooftop/rooftop/netsim/scenario"
)

// JSONVersion changes only when a field is removed or changes its meaning.
const JSONVersion = 1

type jsonReport struct {
	Version   int            `json:"version"`
	Verdict   Verdict        `json:"verdict"`
	Scenarios []jsonScenario `json:"scenarios"`
}

type jsonScenario struct {
	Name         string            `json:"name"`
	File         string            `json:"file"`
	Engine       string            `json:"engine"`
	Verdict      Verdict           `json:"verdict"`
	Seed         uint64            `json:"seed"`
	Runs         int               `json:"runs"`
	Failed       int               `json:"failed"`
	Inconclusive int               `json:"inconclusive"`
	Metrics      map[string]Spread `json:"metrics"`
	Peers        []jsonPeer        `json:"peers"`
	Failures     []jsonFailure     `json:"failures"`
}

type jsonPeer struct {
	Name     string        `json:"name"`
	Role     scenario.Role `json:"role"`
	Sent     float64       `json:"sent_bytes_per_second"`
	Received float64       `json:"received_bytes_per_second"`
	Worst    engine.Values `json:"worst"`
}

type jsonFailure struct {
	Seed    uint64       `json:"seed"`
	Check   engine.Check `json:"check"`
	At      int64        `json:"at_ms"`
	Line    int          `json:"line,omitempty"`
	Message string       `json:"message"`
	Repeat  string       `json:"repeat"`
}

// WriteJSON writes the summaries as one JSON document.
func WriteJSON(w io.Writer, all []*Summary) error {
	report := jsonReport{Version: JSONVersion, Verdict: Overall(all), Scenarios: []jsonScenario{}}
	for _, s := range all {
		report.Scenarios = append(report.Scenarios, s.json())
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

func (s *Summary) json() jsonScenario {
	out := jsonScenario{
		Name: s.Scenario.Name, File: s.Scenario.File, Engine: s.engine(), Verdict: s.Verdict(),
		Seed: s.firstSeed, Runs: s.runs, Failed: s.failed, Inconclusive: s.inconclusive,
		Metrics: map[string]Spread{}, Failures: []jsonFailure{},
	}
	for _, r := range s.rows() {
		out.Metrics[r.key] = r.Spread
	}
	for _, p := range s.peers {
		worst := engine.Values{}
		for metric, v := range p.worst {
			if !metric.MoreIsBetter() {
				worst[metric] = round(v)
			}
		}
		out.Peers = append(out.Peers, jsonPeer{p.name, p.role, round(p.sent / float64(s.runs)), round(p.received / float64(s.runs)), worst})
	}
	for _, run := range s.listed {
		failures := run.failures
		if run.noVerdict != "" {
			failures = []engine.Failure{{Check: "no verdict", Message: run.noVerdict}}
		}
		for _, f := range failures {
			out.Failures = append(out.Failures, jsonFailure{run.seed, f.Check, f.At.Milliseconds(), f.Line, f.Message, s.Repeat(run.seed)})
		}
	}
	return out
}
