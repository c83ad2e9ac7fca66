package scenario

import (
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/rooftop/rooftop/netsim"
)

func (p *parser) baseLink(n *yaml.Node) netsim.Link {
	if n.Kind == yaml.ScalarNode {
		return p.spec(n, "link")
	}
	return p.linkSettings(p.fields(n, "link", append(netsim.Settings(), "preset")...)).Values
}

func (p *parser) spec(n *yaml.Node, what string) netsim.Link {
	link, err := netsim.ParseSpecIn(filepath.Dir(p.file), p.text(n, what))
	p.check(n, what, err)
	return link
}

func (p *parser) linkRule(n *yaml.Node, what string, words ...Ref) LinkRule {
	f := p.fields(n, what, slices.Concat([]string{"from", "to", "between"}, netsim.Settings(), []string{"preset"})...)
	rule := p.linkSettings(f)
	end := func(key string) []Ref {
		if f[key] == nil {
			return []Ref{All}
		}
		return p.refs(f[key], key, words...)
	}
	switch directed := f["from"] != nil || f["to"] != nil; {
	case f["between"] == nil:
		rule.From, rule.To = end("from"), end("to")
		if len(rule.From) == 1 && rule.From[0] != All && slices.Equal(rule.From, rule.To) {
			p.fail(n, "a peer has no link to itself")
		}
	case directed:
		p.fail(n, "between sets both directions, so it cannot go with from or to")
	default:
		if ends := end("between"); len(ends) == 2 {
			rule.From, rule.To, rule.Both = ends[:1], ends[1:], true
		} else {
			p.fail(f["between"], "between takes two peers, as in [p1, p2] or [p1, all]")
		}
	}
	if rule.Keys == nil {
		p.fail(n, "%s changes nothing; give a preset or any of %s", what, join(netsim.Settings()))
	}
	return rule
}

func (p *parser) linkSettings(f map[string]*yaml.Node) LinkRule {
	var rule LinkRule
	if n := f["preset"]; n != nil {
		rule.Values = p.spec(n, "preset")
	}
	for _, key := range netsim.Settings() {
		n := f[key]
		if n != nil || f["preset"] != nil {
			rule.Keys = append(rule.Keys, key)
		}
		if n == nil {
			continue
		}
		value := p.text(n, key)
		if key == "trace" && p.traces[value] != nil {
			rule.Values.Trace = p.traces[value]
		} else if err := rule.Values.Set(key, value, filepath.Dir(p.file)); err != nil {
			p.fail(n, "%v", err)
		} else if key == "trace" {
			p.traces[value] = rule.Values.Trace
		}
	}
	return rule
}
