package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"
	"time"

	"github.com/rooftop/rooftop/netsim/engine"
	"github.com/rooftop/rooftop/netsim/scenario"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Parse(pageSource))

// The page draws in a box of this width, which it stretches to fit.
const (
	chartWidth  = 1000
	chartHeight = 30
	maxMarks    = 200
	maxLogShown = 2000
)

type section struct {
	Name, Purpose, About, Badge string
	Verdict                     Verdict
	Metrics, Peers              [][]string
	Many                        bool
	Problems                    [][]string
	Seed                        uint64
	Ticks, Marks                []mark
	Lanes                       []lane
	Log                         []mark
}

// mark is a moment, placed in percent of the timeline.
type mark struct {
	Percent     float64
	Label, Text string
	Class       string
}

type lane struct {
	Name                string
	Role                scenario.Role
	Spans               []span
	Ahead, Sent         string // outlines, for SVG
	MostAhead, MostSent string
}

type span struct {
	Left, Width  float64
	Class, Title string
}

// WriteHTML writes a page that needs no other file and no script. Each scenario has the
// timelines of its worst run, which must have been played with [engine.Options].Detail.
func WriteHTML(w io.Writer, all []*Summary) error {
	var sections []section
	for _, s := range all {
		sections = append(sections, s.section())
	}
	return page.Execute(w, sections)
}

func (s *Summary) section() section {
	r := s.worst
	out := section{
		Name: s.Scenario.Name, Purpose: s.Scenario.Purpose, About: s.about(), Badge: s.badge(), Verdict: s.Verdict(),
		Metrics: s.metricTable(), Peers: s.peerTable(), Many: s.runs > 1, Seed: r.Seed,
	}
	for _, run := range s.listed {
		out.Problems = append(out.Problems, s.explain(run))
	}
	c := newChart(r)
	out.Ticks = c.ticks()
	for _, e := range r.Log {
		m := mark{Percent: c.percent(e.At), Label: fmt.Sprintf("%.3f s", e.At.Seconds()), Text: strings.TrimSpace(e.Peer + " " + e.Text)}
		switch {
		case e.Fault:
			m.Class = "fault"
		case e.Peer == "":
			m.Class = "broken"
		}
		if m.Class != "" && len(out.Marks) < maxMarks {
			out.Marks = append(out.Marks, m)
		}
		if len(out.Log) < maxLogShown {
			out.Log = append(out.Log, m)
		}
	}
	for _, p := range r.Peers {
		if p.Timeline != nil {
			out.Lanes = append(out.Lanes, c.lane(p))
		}
	}
	return out
}

// chart is the scale that a run's lanes share.
type chart struct {
	from, to time.Duration
	ahead    float64
}

func newChart(r *engine.Result) chart {
	c := chart{from: min(0, r.To-time.Second), to: r.To, ahead: 1}
	for _, p := range r.Peers {
		if t := p.Timeline; t != nil && t.Buckets != nil {
			c.from = min(c.from, t.Start)
			for _, b := range t.Buckets {
				c.ahead = max(c.ahead, float64(b.Ahead))
			}
		}
	}
	return c
}

func (c chart) percent(t time.Duration) float64 {
	return round(100 * min(1, max(0, float64(t-c.from)/float64(c.to-c.from))))
}

func (c chart) ticks() (ticks []mark) {
	var step time.Duration
	for _, seconds := range []int{1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 10800} {
		if step = time.Duration(seconds) * time.Second; (c.to-c.from)/step <= 12 {
			break
		}
	}
	for t := c.from.Truncate(step); t <= c.to; t += step {
		label := fmt.Sprintf("%.0f s", t.Seconds())
		if step >= time.Minute {
			label = fmt.Sprintf("%.0f min", t.Minutes())
		}
		ticks = append(ticks, mark{Percent: c.percent(t), Label: label})
	}
	return ticks
}

func (c chart) span(s engine.Span, class, title string) span {
	title = fmt.Sprintf("%s, %.2f s to %.2f s", title, s.From.Seconds(), s.To.Seconds())
	return span{c.percent(s.From), round(c.percent(s.To) - c.percent(s.From)), class, title}
}

func (c chart) lane(p engine.PeerResult) lane {
	t := p.Timeline
	l := lane{Name: p.Name, Role: p.Role}
	for _, s := range t.States {
		l.Spans = append(l.Spans, c.span(s, strings.ReplaceAll(string(s.State), " ", "-"), string(s.State)))
	}
	for _, s := range t.Stalls {
		l.Spans = append(l.Spans, c.span(s, "stall", fmt.Sprint("stall of ", (s.To-s.From).Round(time.Millisecond))))
	}
	var ahead, sent []float64
	mostAhead, mostSent := 0.0, 0.0
	for _, b := range t.Buckets {
		a, s := float64(b.Ahead), float64(b.Sent)/t.Step.Seconds()
		ahead, sent, mostAhead, mostSent = append(ahead, a), append(sent, s), max(mostAhead, a), max(mostSent, s)
	}
	// Traffic has each peer's own scale, since a host's would flatten every guest's.
	l.Ahead, l.Sent = c.outline(t, ahead, c.ahead), c.outline(t, sent, max(1, mostSent))
	l.MostAhead, l.MostSent = scenario.Frames.Format(mostAhead), scenario.BytesPerSecond.Format(mostSent)
	return l
}

// outline is the path of a bar for each bucket.
func (c chart) outline(t *engine.Timeline, values []float64, top float64) string {
	x := func(i int) float64 { return c.percent(t.Start+time.Duration(i)*t.Step) * chartWidth / 100 }
	var b strings.Builder
	fmt.Fprintf(&b, "M%.1f %d", x(0), chartHeight)
	for i, v := range values {
		fmt.Fprintf(&b, "V%.1fH%.1f", chartHeight*(1-v/top), x(i+1))
	}
	fmt.Fprintf(&b, "V%dZ", chartHeight)
	return b.String()
}
