package scenario

import (
	"math"

	"go.yaml.in/yaml/v3"
)

func (p *parser) expectations(n *yaml.Node) {
	var keys []string
	for _, m := range Metrics() {
		keys = append(keys, string(m))
	}
	f, expect := p.fields(n, "expect", append(keys, "host", "ended")...), &p.s.Expect
	for _, m := range Metrics() {
		n := f[string(m)]
		if n == nil {
			continue
		}
		if empty(n) {
			p.fail(n, "%s has no value", m)
		}
		for _, item := range p.list(n, string(m), MaxPeers) {
			expect.Bounds = append(expect.Bounds, p.bound(item, m))
		}
	}
	if n := f["host"]; n != nil {
		expect.Host, expect.HostLine = p.refs(n, "host"), n.Line
	}
	if n := f["ended"]; n != nil {
		for _, kv := range p.pairs(n, "ended") {
			ending := oneOf(&p.reader, kv.value, "ending", Left, Deserted, NoRoute, Kicked, Replaced, Full, Locked, OtherRules)
			for _, peer := range p.refs(kv.key, "ended") {
				expect.Ended = append(expect.Ended, ExpectedEnding{peer, ending, kv.key.Line})
			}
		}
	}
}

func (p *parser) bound(n *yaml.Node, m Metric) Bound {
	b := Bound{Metric: m, Max: math.Inf(1), Line: n.Line}
	value := func(n *yaml.Node) float64 {
		v, err := m.Unit().parse(p.text(n, string(m)))
		p.check(n, string(m), err)
		return v
	}
	if n.Kind == yaml.ScalarNode {
		if m.MoreIsBetter() {
			b.Min = value(n)
		}
		if m.HeadCount() || !m.MoreIsBetter() {
			b.Max = value(n)
		}
		return b
	}
	f := p.fields(n, string(m), "max", "min", "peers")
	if f["max"] == nil && f["min"] == nil {
		p.fail(n, "%s needs max or min", m)
	}
	if n := f["max"]; n != nil {
		b.Max = value(n)
	}
	if n := f["min"]; n != nil {
		b.Min = value(n)
	}
	if b.Min > b.Max {
		p.fail(n, "%s: min is above max", m)
	}
	if n := f["peers"]; n != nil {
		b.Peers = p.refs(n, "peers", All)
	}
	return b
}
