package scenario

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rooftop/rooftop/netsim"
)

// YAML writes the scenario as a file that [Parse] reads back.
func (s *Scenario) YAML() []byte {
	var b strings.Builder
	line := func(wanted bool, key string, value any) {
		if wanted {
			fmt.Fprintf(&b, "%s: %v\n", key, value)
		}
	}
	block := func(key, bullet string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&b, "%s:\n  %s%s\n", key, bullet, strings.Join(items, "\n  "+bullet))
		}
	}
	if s.Purpose != "" {
		fmt.Fprintf(&b, "# %s\n", strings.Join(strings.Fields(s.Purpose), " "))
	}
	line(true, "version", Version)
	line(true, "name", quote(s.Name))
	line(true, "peers", list(s.Starters(Player)))
	line(s.Starters(Spectator) != nil, "spectators", list(s.Starters(Spectator)))
	line(s.Starters(Dedicated) != nil, "dedicated", true)
	line(true, "duration", s.Duration)
	line(s.Lockstep, "sync", actions[Sync].on)
	line(s.Relay, "relay", "on")
	line(s.Rounds > 0, "rounds", s.Rounds)
	block("clients", "", s.clientLines())
	line(s.Link != netsim.Link{}, "link", flow(settings(s.Link, s.Link.Given())))
	block("links", "- ", each(s.Links, LinkRule.String))
	block("events", "- ", each(s.Events, Event.yaml))
	block("expect", "", s.Expect.lines())
	return []byte(b.String())
}

func each[T any](items []T, write func(T) string) []string {
	var all []string
	for _, item := range items {
		all = append(all, write(item))
	}
	return all
}

var plain = regexp.MustCompile(`^[\pL\d]([\pL\d ./%_-]*[\pL\d%])?$`)

func quote[Text ~string](s Text) string {
	if plain.MatchString(string(s)) {
		return string(s)
	}
	return strconv.Quote(string(s))
}

func list(refs []Ref) string { return "[" + strings.Join(each(refs, quote), ", ") + "]" }

func oneOrList(refs []Ref) string {
	if len(refs) == 1 {
		return quote(refs[0])
	}
	return list(refs)
}

func flow(fields []string) string { return "{" + strings.Join(fields, ", ") + "}" }

func settings(link netsim.Link, keys []string) []string {
	return each(keys, func(key string) string { return key + ": " + quote(link.Get(key)) })
}

func (s *Scenario) clientLines() []string {
	var lines []string
	for _, p := range s.Peers {
		var f []string
		if p.NAT != NoNAT {
			f = append(f, "nat: "+string(p.NAT))
		}
		if p.Drift != 0 {
			f = append(f, "drift: "+netsim.Share(p.Drift).String())
		}
		if p.DataSaver {
			f = append(f, "data_saver: on")
		}
		if p.InputDelay != nil {
			f = append(f, fmt.Sprint("input_delay: ", *p.InputDelay))
		}
		if p.OtherRules {
			f = append(f, "rules: other")
		}
		if f != nil {
			lines = append(lines, quote(p.Name)+": "+flow(f))
		}
	}
	return lines
}

// String gives the rule as a file would.
func (r LinkRule) String() string {
	ends := []string{"from: " + oneOrList(r.From), "to: " + oneOrList(r.To)}
	if r.Both {
		ends = []string{"between: " + list(slices.Concat(r.From, r.To))}
	}
	return flow(append(ends, settings(r.Values, r.Keys)...))
}

// String says what the event does, without its time.
func (e Event) String() string {
	s, syntax := string(e.Action)+": ", actions[e.Action]
	switch syntax.operand {
	case groups:
		s += "[" + strings.Join(each(e.Groups, list), ", ") + "]"
	case linkRule:
		s += e.Rule.String()
	case choice:
		s += map[bool]string{false: syntax.off, true: syntax.on}[e.On]
	case count:
		s += strconv.Itoa(e.Number)
	default:
		s += oneOrList(e.Peers)
	}
	if e.How != "" {
		s += ", how: " + string(e.How)
	}
	if e.Every > 0 {
		s += ", every: " + e.Every.String()
	}
	if e.For > 0 {
		s += ", for: " + e.For.String()
	}
	return s
}

func (e Event) yaml() string {
	switch {
	case e.When == "":
		return fmt.Sprintf("{at: %v, %v}", e.At, e)
	case e.At == 0:
		return fmt.Sprintf("{when: %s, %v}", e.When, e)
	}
	return fmt.Sprintf("{when: %s, after: %v, %v}", e.When, e.At, e)
}

// String gives the bound as a file would, without its metric.
func (b Bound) String() string {
	var f []string
	if b.Min > 0 || math.IsInf(b.Max, 1) {
		f = append(f, "min: "+b.Metric.Unit().Exact(b.Min))
	}
	if !math.IsInf(b.Max, 1) {
		f = append(f, "max: "+b.Metric.Unit().Exact(b.Max))
	}
	if b.Peers != nil {
		f = append(f, "peers: "+list(b.Peers))
	}
	return flow(f)
}

func (x Expectations) lines() []string {
	var lines []string
	for _, m := range Metrics() {
		bounds := slices.DeleteFunc(slices.Clone(x.Bounds), func(b Bound) bool { return b.Metric != m })
		if len(bounds) > 0 {
			lines = append(lines, fmt.Sprintf("%s: [%s]", m, strings.Join(each(bounds, Bound.String), ", ")))
		}
	}
	if x.Host != nil {
		lines = append(lines, "host: "+oneOrList(x.Host))
	}
	if x.Ended != nil {
		lines = append(lines, "ended: "+flow(each(x.Ended, func(e ExpectedEnding) string {
			return quote(e.Peer) + ": " + string(e.Ending)
		})))
	}
	return lines
}
