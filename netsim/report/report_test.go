package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/netsim/engine"
	"github.com/rooftop/rooftop/netsim/scenario"
)

const hostile = `</title><script>alert("&")</script>]]>`

func summary(results ...*engine.Result) *Summary {
	s := &Summary{
		Scenario: &scenario.Scenario{Name: hostile, Purpose: hostile, File: hostile},
		Repeat:   func(seed uint64) string { return fmt.Sprint("again ", seed) },
	}
	for _, r := range results {
		s.Add(r)
	}
	return s
}

func failed() *engine.Result {
	return &engine.Result{
		Seed: 7, To: 2 * time.Second,
		Failures: []engine.Failure{{Check: engine.Inert, At: time.Second, Message: hostile}},
		Log:      []engine.Entry{{Text: hostile, Fault: true}, {Peer: hostile, Text: hostile}},
		Peers: []engine.PeerResult{{Name: hostile, Timeline: &engine.Timeline{
			Step: time.Second, Buckets: []engine.Bucket{{Ahead: 3, Sent: 4000}, {}},
			States: []engine.Span{{To: time.Second, State: engine.Hosting}},
		}}},
	}
}

func TestSpreadsCountTowardsTheBadEnd(t *testing.T) {
	s := summary()
	for i := range 200 {
		v := float64(i*77%200 + 1)
		s.Add(&engine.Result{Values: engine.Values{scenario.Stall: v, scenario.Players: v}})
	}
	if got, want := s.Spread(scenario.Stall), (Spread{scenario.Milliseconds, 200, 100, 198, 200}); got != want {
		t.Errorf("stall: %+v", got)
	}
	if got, want := s.Spread(scenario.Players), (Spread{scenario.Count, 200, 101, 3, 1}); got != want {
		t.Errorf("players: %+v", got)
	}
}

func TestAFailureOutweighsNoVerdict(t *testing.T) {
	slow := failed()
	slow.NoVerdict = "too slow"
	if v := Overall([]*Summary{summary(&engine.Result{}), summary(slow)}); v != Inconclusive {
		t.Errorf("a pass and a slow run: %s", v)
	}
	if v := Overall([]*Summary{summary(slow, failed())}); v != Failed {
		t.Errorf("a slow run and a failure: %s", v)
	}
}

func TestNamesStayText(t *testing.T) {
	all := []*Summary{summary(failed())}
	var page, junit, data bytes.Buffer
	if err := WriteHTML(&page, all); err != nil {
		t.Fatal(err)
	}
	if html := page.String(); strings.Contains(html, "<script") || strings.Contains(html, "ZgotmplZ") ||
		!strings.Contains(html, "&lt;script&gt;") || !strings.Contains(html, `class="host" style="left:0%;width:50%"`) {
		t.Errorf("the page is\n%s", html)
	}

	var suites junitSuites
	if err := WriteJUnit(&junit, all); err != nil || xml.Unmarshal(junit.Bytes(), &suites) != nil {
		t.Fatalf("%v in %s", err, &junit)
	}
	if c := suites.Suite.Cases[0]; suites.Suite.Failures != 1 || c.Name != hostile || c.Failure.Message != "inert at 1s: "+hostile {
		t.Errorf("the test case is %+v", c)
	}

	var report jsonReport
	if err := WriteJSON(&data, all); err != nil || json.Unmarshal(data.Bytes(), &report) != nil {
		t.Fatalf("%v in %s", err, &data)
	}
	if want := (jsonFailure{7, engine.Inert, 1000, 0, hostile, "again 7"}); report.Version != 1 || report.Scenarios[0].Failures[0] != want {
		t.Errorf("the report is %+v", report)
	}
}

func TestTablesLineUpWithWideCharacters(t *testing.T) {
	var b strings.Builder
	writeTable(&b, [][]string{{"李雷", "1"}, {"Zoe\u0308", "22"}})
	if want := "  李雷    1\n  Zoe\u0308    22\n"; b.String() != want {
		t.Errorf("got\n%swant\n%s", &b, want)
	}
}

func TestProgressShowsOnlyOnLongJobsAndCleansUp(t *testing.T) {
	var b strings.Builder
	bar := NewProgress(&b, 4*time.Second)
	bar.start = time.Now().Add(time.Hour)
	if bar.Add(time.Second); b.Len() > 0 {
		t.Errorf("a short job showed %q", &b)
	}
	bar.start = time.Now().Add(-time.Minute)
	bar.Add(time.Second)
	bar.Aside(func() { b.WriteString("next") })
	if !strings.Contains(b.String(), " 50% ") || !strings.HasSuffix(b.String(), " \rnext") {
		t.Errorf("got %q", &b)
	}
}
