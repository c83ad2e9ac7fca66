package scenario

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
)

const (
	// dedicatedName is what "dedicated: true" calls the host.
	dedicatedName = "server"
	maxTitle      = 200
)

// Load reads a scenario file.
func Load(file string) (*Scenario, error) {
	text, err := netsim.ReadText(file, MaxFileSize)
	if err != nil {
		return nil, err
	}
	return Parse(file, text)
}

// Parse reads a scenario. Traces are looked for beside file. A mistake gives an [*Error].
func Parse(file string, text []byte) (*Scenario, error) {
	root, err := document(file, text)
	if err != nil {
		return nil, err
	}
	p := parser{reader: reader{file: file}, traces: map[string]*netsim.Trace{}}
	p.s = &Scenario{File: file, Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), Purpose: openingComment(text)}
	p.scenario(root)
	if p.err != nil {
		return nil, p.err
	}
	return p.s, nil
}

func openingComment(text []byte) string {
	var words []string
	for line := range strings.Lines(string(text)) {
		comment, ok := strings.CutPrefix(line, "#")
		if !ok {
			break
		}
		words = append(words, strings.Fields(comment)...)
	}
	return strings.Join(words, " ")
}

type parser struct {
	reader
	s      *Scenario
	traces map[string]*netsim.Trace // so that a file named in many rules is read once
}

func (p *parser) scenario(root *yaml.Node) {
	// The version comes first: a newer file's unknown keys are not mistakes.
	for _, kv := range p.pairs(root, "a scenario") {
		if fold(kv.key.Value) == "version" && kv.value.Value != strconv.Itoa(Version) {
			p.fail(kv.value, "the file is of version %.20q, and this netsim reads version %d", kv.value.Value, Version)
		}
	}
	f := p.fields(root, "a scenario", "version", "name", "peers", "spectators", "dedicated", "clients",
		"duration", "sync", "relay", "rounds", "link", "links", "events", "expect")
	for _, key := range []string{"peers", "duration"} {
		if f[key] == nil {
			p.fail(root, "%s is missing", key)
			return
		}
	}
	p.s.Duration = p.duration(f["duration"], "duration", time.Millisecond)
	p.settings(f)
	p.roster(f)
	var events []*yaml.Node
	if n := f["events"]; n != nil {
		events = p.list(n, "events", MaxEvents)
	}
	for _, n := range events {
		p.latecomers(n)
	}
	if n := f["clients"]; n != nil {
		p.clients(n)
	}
	if n := f["link"]; n != nil {
		p.s.Link = p.baseLink(n)
	}
	if n := f["links"]; n != nil {
		for _, item := range p.list(n, "links", MaxEvents) {
			p.s.Links = append(p.s.Links, p.linkRule(item, "a links entry", All, Host))
		}
	}
	for _, n := range events {
		p.s.Events = append(p.s.Events, p.event(n))
	}
	if n := f["expect"]; n != nil {
		p.expectations(n)
	}
}

func (p *parser) settings(f map[string]*yaml.Node) {
	if n := f["name"]; n != nil {
		if p.s.Name = p.text(n, "name"); len(p.s.Name) > maxTitle || strings.ContainsFunc(p.s.Name, unicode.IsControl) {
			p.fail(n, "name takes one line of up to %d bytes, without control characters", maxTitle)
		}
	}
	if n := f["sync"]; n != nil {
		p.s.Lockstep = p.choice(n, "sync", actions[Sync].off, actions[Sync].on)
	}
	if n := f["relay"]; n != nil {
		p.s.Relay = p.choice(n, "relay", "off", "on")
	}
	if n := f["rounds"]; n != nil {
		p.s.Rounds = p.number(n, "rounds", 1, match.MaxRounds)
	}
}

func (p *parser) roster(f map[string]*yaml.Node) {
	if n := f["dedicated"]; n != nil && p.choice(n, "dedicated", "off", "on") {
		p.add(n, Peer{Name: dedicatedName, Role: Dedicated})
	}
	p.starters(f["peers"], "peers", "p", Player, 1, sim.MaxPlayers)
	if n := f["spectators"]; n != nil {
		p.starters(n, "spectators", "s", Spectator, 0, sim.MaxSpectators)
	}
}

// starters reads a number of peers, or their names.
func (p *parser) starters(n *yaml.Node, what, prefix string, role Role, least, most int) {
	if n.Kind == yaml.ScalarNode {
		for i := range p.number(n, what, least, most) {
			p.add(n, Peer{Name: fmt.Sprint(prefix, i+1), Role: role})
		}
		return
	}
	names := p.list(n, what, most)
	if len(names) < least {
		p.fail(n, "%s is empty", what)
	}
	for _, name := range names {
		p.add(name, Peer{Name: p.text(name, "a peer's name"), Role: role})
	}
}

func (p *parser) add(n *yaml.Node, peer Peer) {
	switch _, known := p.lookUp(peer.Name); {
	case isWord(peer.Name):
		p.fail(n, "%q has a meaning of its own, so it cannot be a name", peer.Name)
	case known:
		p.fail(n, "two peers are called %q", peer.Name)
	case peer.Name == "" || len(peer.Name) > sim.MaxName || strings.ContainsFunc(peer.Name, unicode.IsControl):
		p.fail(n, "a name takes 1 to %d bytes and no control characters", sim.MaxName)
	case len(p.s.Peers) == MaxPeers:
		p.fail(n, "over the limit of %d peers", MaxPeers)
	default:
		p.s.Peers = append(p.s.Peers, peer)
	}
}

func isWord(name string) bool {
	return slices.Contains([]Ref{All, Host, Successor}, Ref(strings.ToLower(name)))
}

// lookUp gives the usual spelling of a name or word.
func (p *parser) lookUp(name string) (Ref, bool) {
	if isWord(name) {
		return Ref(strings.ToLower(name)), true
	}
	i := slices.IndexFunc(p.s.Peers, func(q Peer) bool { return strings.EqualFold(q.Name, name) })
	if i < 0 {
		return "", false
	}
	return Ref(p.s.Peers[i].Name), true
}

// latecomers adds the names that an event brings in, so that the whole file may use them.
func (p *parser) latecomers(event *yaml.Node) {
	for _, kv := range p.pairs(event, "an event") {
		role, arrives := map[Action]Role{Join: Player, Spectate: Spectator}[Action(fold(kv.key.Value))]
		if !arrives {
			continue
		}
		for _, n := range p.list(kv.value, kv.key.Value, MaxPeers) {
			name := p.text(n, kv.key.Value)
			if _, known := p.lookUp(name); !known {
				p.add(n, Peer{Name: name, Role: role, Late: true})
			}
		}
	}
}

// refs reads one or more peers, or any of the given words.
func (p *parser) refs(n *yaml.Node, what string, words ...Ref) []Ref {
	var refs []Ref
	for _, item := range p.list(n, what, MaxPeers) {
		name := p.text(item, what)
		switch ref, known := p.lookUp(name); {
		case !known:
			var names []string
			for _, q := range p.s.Peers {
				names = append(names, q.Name)
			}
			p.fail(item, "unknown peer %.70q; the peers are %s", name, join(names))
		case isWord(name) && !slices.Contains(words, ref):
			p.fail(item, "%s needs names, and cannot take %q", what, ref)
		case slices.Contains(refs, ref):
			p.fail(item, "%s names %q twice", what, ref)
		default:
			refs = append(refs, ref)
		}
	}
	if refs == nil {
		p.fail(n, "%s names no peer", what)
	}
	return refs
}

// clients applies "all" first, wherever it stands, so that a peer's own entry wins.
func (p *parser) clients(n *yaml.Node) {
	for _, general := range []bool{true, false} {
		for _, kv := range p.pairs(n, "clients") {
			refs := p.refs(kv.key, "clients", All)
			for i := range p.s.Peers {
				if general && slices.Contains(refs, All) || !general && slices.Contains(refs, Ref(p.s.Peers[i].Name)) {
					p.client(kv.value, &p.s.Peers[i].Client)
				}
			}
		}
	}
}

func (p *parser) client(n *yaml.Node, c *Client) {
	f := p.fields(n, "a client", "nat", "drift", "data_saver", "input_delay", "rules")
	if n := f["nat"]; n != nil {
		if c.NAT = oneOf(&p.reader, n, "NAT", "none", FullCone, PortRestricted, Symmetric); c.NAT == "none" {
			c.NAT = NoNAT
		}
	}
	if n := f["drift"]; n != nil {
		var err error
		c.Drift, err = netsim.ParsePercent(p.text(n, "drift"))
		p.check(n, "drift", err)
		if math.Abs(c.Drift) > MaxDrift {
			p.fail(n, "drift is over the limit of %v either way", netsim.Share(MaxDrift))
		}
	}
	if n := f["data_saver"]; n != nil {
		c.DataSaver = p.choice(n, "data_saver", "off", "on")
	}
	if n := f["input_delay"]; n != nil {
		c.InputDelay = new(p.number(n, "input_delay, in frames", 0, node.MaxDelay))
	}
	if n := f["rules"]; n != nil {
		c.OtherRules = p.choice(n, "rules", "same", "other")
	}
}
