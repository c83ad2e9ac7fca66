package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/rooftop/rooftop/netsim/engine"
	"github.com/rooftop/rooftop/netsim/scenario"
)

// failuresShown is how many failed runs the terminal describes.
const failuresShown = 3

// Text is the summary for a terminal.
func (s *Summary) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s  %s  (%s)\n", s.badge(), s.Scenario.Name, s.about())
	writeTable(&b, s.metricTable())
	b.WriteByte('\n')
	writeTable(&b, s.peerTable())
	for _, run := range s.listed[:min(len(s.listed), failuresShown)] {
		b.WriteByte('\n')
		for _, line := range s.explain(run) {
			fmt.Fprintf(&b, "  %s\n", line)
		}
	}
	if more := s.failed + s.inconclusive - failuresShown; more > 0 {
		fmt.Fprintf(&b, "\n  and %d more\n", more)
	}
	return b.String()
}

func (s *Summary) badge() string {
	return map[Verdict]string{Passed: "PASS", Failed: "FAIL", Inconclusive: "NO VERDICT"}[s.Verdict()]
}

func (s *Summary) about() string {
	text := fmt.Sprintf("%s, seed %d", s.engine(), s.firstSeed)
	if s.runs > 1 {
		text = fmt.Sprintf("%s, seeds %d to %d", s.engine(), s.firstSeed, s.firstSeed+uint64(s.runs-1))
		if s.failed > 0 {
			text += fmt.Sprintf(", %d failed", s.failed)
		}
	}
	return text
}

func (s *Summary) metricTable() [][]string {
	var table [][]string
	if s.runs > 1 {
		table = append(table, []string{"", "median", "p99", "worst"})
	}
	for _, r := range slices.DeleteFunc(s.rows(), s.dull) {
		line := []string{r.label, r.Unit.Format(r.Median)}
		if s.runs > 1 {
			line = append(line, r.Unit.Format(r.P99), r.Unit.Format(r.Worst))
		}
		table = append(table, line)
	}
	return table
}

// peerTable has the mean traffic, and the worst of the rest.
func (s *Summary) peerTable() [][]string {
	table := [][]string{{"peer", "sent", "received", "stall", "rollback", "late", "lost"}}
	for _, p := range s.peers {
		line := []string{p.name, scenario.BytesPerSecond.Format(p.sent / float64(s.runs)), scenario.BytesPerSecond.Format(p.received / float64(s.runs))}
		line = append(line, scenario.Milliseconds.Format(p.worst[scenario.Stall]))
		for _, m := range []scenario.Metric{scenario.Rollback, scenario.LatePresses, scenario.LostPresses} {
			line = append(line, scenario.Count.Format(p.worst[m]))
		}
		table = append(table, line)
	}
	return table
}

// explain says why a run did not pass, and how to see it again.
func (s *Summary) explain(run listedRun) []string {
	if run.noVerdict != "" {
		return []string{fmt.Sprintf("seed %d has no verdict: %s", run.seed, run.noVerdict)}
	}
	var lines []string
	for _, f := range run.failures {
		lines = append(lines, describe(s.Scenario, f))
	}
	return append(lines, "repeat with: "+s.Repeat(run.seed))
}

// describe puts a failure in a sentence, which starts with its place in the file or its time.
func describe(s *scenario.Scenario, f engine.Failure) string {
	if f.Line > 0 {
		return fmt.Sprintf("%s:%d: %s", s.File, f.Line, f.Message)
	}
	return f.String()
}

// Log is a run's log, one entry a line.
func Log(r *engine.Result) string {
	var b strings.Builder
	for _, e := range r.Log {
		who := e.Peer
		if who == "" {
			who = "**"
		}
		fmt.Fprintf(&b, "%9.3fs  %s %s\n", e.At.Seconds(), who, e.Text)
	}
	if len(r.Log) == engine.MaxLog {
		fmt.Fprintf(&b, "The log ends here, at its limit of %d entries.\n", engine.MaxLog)
	}
	return b.String()
}

// writeTable aligns the first column to the left and the others to the right.
func writeTable(b *strings.Builder, table [][]string) {
	if len(table) == 0 {
		return
	}
	widths := make([]int, len(table[0]))
	for _, line := range table {
		for i, cell := range line {
			widths[i] = max(widths[i], columns(cell))
		}
	}
	for _, line := range table {
		for i, cell := range line {
			padding := strings.Repeat(" ", widths[i]-columns(cell))
			if i == 0 {
				b.WriteString("  " + cell + padding)
			} else {
				b.WriteString("   " + padding + cell)
			}
		}
		b.WriteByte('\n')
	}
}

// columns is the width of a text in a terminal.
func columns(text string) (n int) {
	for _, c := range text {
		switch kind := width.LookupRune(c).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.In(c, unicode.Mn, unicode.Cf):
			n++
		}
	}
	return n
}
