package scenario

import (
	"maps"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/rooftop/rooftop/game/match"
)

func (p *parser) event(n *yaml.Node) Event {
	all := slices.Sorted(maps.Keys(actions))
	keys := []string{"at", "when", "after", "for", "every", "how"}
	for _, a := range all {
		keys = append(keys, string(a))
	}
	f := p.fields(n, "an event", keys...)
	e := Event{Line: n.Line}
	for _, a := range all {
		if f[string(a)] == nil {
			continue
		}
		if e.Action != "" {
			p.fail(n, "an event does one thing, and this has both %s and %s", e.Action, a)
		}
		e.Action = a
	}
	if e.Action == "" {
		p.fail(n, "the event does nothing; give it one of %s", join(all))
		return e
	}
	p.timing(n, f, &e)
	p.operand(f[string(e.Action)], &e)

	// option finds a key that only some actions take.
	option := func(key string, allowed, needed bool, example string) *yaml.Node {
		if f[key] != nil && !allowed {
			p.fail(f[key], "%s takes no %q", e.Action, key)
		} else if f[key] == nil && needed {
			p.fail(n, "%s needs %q, as in %[2]s: %s", e.Action, key, example)
		}
		return f[key]
	}
	lasting := actions[e.Action].lasting
	if v := option("for", lasting != instant, lasting == mustLast, "2s"); v != nil {
		e.For = p.duration(v, "for", time.Millisecond)
	}
	if v := option("every", e.Action == Flap, e.Action == Flap, "300ms"); v != nil {
		e.Every = p.duration(v, "every", MinFlap)
	}
	if v := option("how", e.Action == Cheat, e.Action == Cheat, string(Flood)); v != nil {
		e.How = oneOf(&p.reader, v, "way to cheat", Tricks()...)
	}
	return e
}

func (p *parser) timing(n *yaml.Node, f map[string]*yaml.Node, e *Event) {
	switch {
	case (f["at"] == nil) == (f["when"] == nil):
		p.fail(n, "an event needs either at, with a time, or when, with a phase")
	case f["when"] != nil:
		e.When = oneOf(&p.reader, f["when"], "phase", Lobby, Countdown, Fight, Results)
		if f["after"] != nil {
			e.At = p.duration(f["after"], "after", 0)
		}
	case f["after"] != nil:
		p.fail(f["after"], "after goes with when, not with at")
	default:
		e.At = p.duration(f["at"], "at", 0)
	}
	if e.At > p.s.Duration && e.When != Lobby && e.When != Countdown {
		p.fail(n, "the event at %v is past the end of the run, at %v", e.At, p.s.Duration)
	}
}

func (p *parser) operand(n *yaml.Node, e *Event) {
	what, syntax := string(e.Action), actions[e.Action]
	switch syntax.operand {
	case somePeers:
		e.Peers = p.refs(n, what, All, Host, Successor)
	case newPeers:
		e.Peers = p.refs(n, what)
	case twoPeers, oneOrTwoPeers:
		e.Peers = p.refs(n, what, All, Host, Successor)
		if len(e.Peers) == 1 && syntax.operand == oneOrTwoPeers {
			e.Peers = append(e.Peers, All)
		}
		if len(e.Peers) != 2 {
			p.fail(n, "%s takes the two ends of a link, as in [p1, p2]", what)
		}
	case groups:
		e.Groups = p.groups(n)
	case linkRule:
		e.Rule = p.linkRule(n, what, All, Host, Successor)
	case choice:
		e.On = p.choice(n, what, syntax.off, syntax.on)
	case count:
		e.Number = p.number(n, what, 0, match.MaxBots)
	}
}

func (p *parser) groups(n *yaml.Node) [][]Ref {
	var all [][]Ref
	items := p.list(n, "partition", MaxPeers)
	if len(items) == 0 || len(items) > 1 && !slices.ContainsFunc(items, func(g *yaml.Node) bool { return g.Kind == yaml.SequenceNode }) {
		p.fail(n, "partition takes a list of groups, as in [[p1, p2], [p3]]")
	}
	for _, item := range items {
		group := p.refs(item, "partition", Host, Successor)
		for _, ref := range group {
			if slices.Contains(slices.Concat(all...), ref) {
				p.fail(item, "%q is in two groups", ref)
			}
		}
		all = append(all, group)
	}
	return all
}
