package engine

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/netsim/scenario"
)

// network is the state of the links between machines, which both worlds obey.
type network struct {
	size    int
	relay   bool
	hops    []hop // by from*size + to
	faults  []*fault
	offline []int // by machine: the blackouts in force
	// traceFrom is when the traces start to play. Until then a link has its trace's typical delay.
	traceFrom time.Duration
}

// hop is one direction between two machines.
type hop struct {
	link, initial netsim.Link
	path          *netsim.Path
	// severed stops everything; cut leaves the way through a relay.
	severed, cut bool
	flapping     bool
}

// fault takes some hops out.
type fault struct {
	action scenario.Action
	hops   []int
	paused bool // a flapping link is up just now
	// machines are those that a blackout also keeps from the signaling server.
	machines []int
}

// derive gives each use of randomness its own stream, named rather than numbered, so that
// taking a peer out of a scenario leaves the others' luck as it was.
func derive(seed uint64, names ...string) uint64 {
	h := fnv.New64a()
	for _, name := range names {
		h.Write([]byte(name + "\x00"))
	}
	return rand.NewPCG(seed, h.Sum64()).Uint64()
}

func newNetwork(s *scenario.Scenario, seed uint64) *network {
	size := len(s.Peers)
	n := &network{size: size, relay: s.Relay, hops: make([]hop, size*size), offline: make([]int, size), traceFrom: never}
	for i := range n.hops {
		n.hops[i].path = netsim.NewPath(s.Link, derive(seed, "path", s.Peers[i/size].Name, s.Peers[i%size].Name))
		n.setLink(i, s.Link)
	}
	machines := func(refs []scenario.Ref) (found []int) {
		for i, peer := range s.Peers {
			if slices.Contains(refs, scenario.All) || slices.Contains(refs, scenario.Ref(peer.Name)) || i == 0 && slices.Contains(refs, scenario.Host) {
				found = append(found, i)
			}
		}
		return found
	}
	for _, rule := range s.Links {
		n.apply(&rule, machines(rule.From), machines(rule.To))
	}
	for i := range n.hops {
		n.hops[i].initial = n.hops[i].link
	}
	return n
}

func (n *network) hop(from, to int) *hop { return &n.hops[from*n.size+to] }

// between lists the hops from some machines to others.
func (n *network) between(from, to []int, both bool) (hops []int) {
	for _, a := range from {
		for _, b := range to {
			if a != b {
				hops = append(hops, a*n.size+b)
			}
		}
	}
	if both {
		hops = append(hops, n.between(to, from, false)...)
	}
	return hops
}

func (n *network) everybody() []int {
	all := make([]int, n.size)
	for i := range all {
		all[i] = i
	}
	return all
}

func (n *network) setLink(hop int, link netsim.Link) {
	n.hops[hop].link = link
	if n.traceFrom == never {
		link.Delay, link.Trace = link.TypicalDelay(), nil
	}
	n.hops[hop].path.SetLink(link)
}

// startTraces restarts every path, since its clock now starts again from zero.
func (n *network) startTraces(now time.Duration) {
	n.traceFrom = now
	for i := range n.hops {
		n.hops[i].path.Restart()
		n.setLink(i, n.hops[i].link)
	}
}

func (n *network) apply(rule *scenario.LinkRule, from, to []int) {
	for _, i := range n.between(from, to, rule.Both) {
		n.setLink(i, rule.Apply(n.hops[i].link))
	}
}

func (n *network) add(f *fault) {
	n.faults = slices.DeleteFunc(n.faults, func(old *fault) bool {
		return old.action == scenario.Partition && f.action == scenario.Partition
	})
	n.faults = append(n.faults, f)
	n.refresh()
}

func (n *network) remove(f *fault) {
	n.faults = slices.DeleteFunc(n.faults, func(g *fault) bool { return g == f })
	n.refresh()
}

// heal puts the links between two sets of machines back as the file began with them.
func (n *network) heal(these, those []int) {
	healed := make([]bool, len(n.hops))
	for _, i := range n.between(these, those, true) {
		healed[i] = true
		n.setLink(i, n.hops[i].initial)
	}
	n.faults = slices.DeleteFunc(n.faults, func(f *fault) bool {
		f.hops = slices.DeleteFunc(f.hops, func(i int) bool { return healed[i] })
		f.machines = slices.DeleteFunc(f.machines, func(m int) bool { return len(those) == n.size && slices.Contains(these, m) })
		return len(f.hops)+len(f.machines) == 0
	})
	n.refresh()
}

func (n *network) refresh() {
	clear(n.offline)
	for i := range n.hops {
		h := &n.hops[i]
		h.severed, h.cut, h.flapping = false, false, false
	}
	for _, f := range n.faults {
		for _, m := range f.machines {
			n.offline[m]++
		}
		for _, i := range f.hops {
			h := &n.hops[i]
			h.cut = h.cut || f.action == scenario.Cut
			h.severed = h.severed || f.action != scenario.Cut && !f.paused
			h.flapping = h.flapping || f.action == scenario.Flap
		}
	}
}

// carries reports whether any packet can cross the hop.
func (h *hop) carries(relayed bool) bool {
	return !h.severed && (relayed || !h.cut) && h.link.Loss < 1
}

// send decides the fate of a packet whose size includes its IP headers.
func (n *network) send(now time.Duration, from, to, size int, relayed bool) netsim.Fate {
	h := n.hop(from, to)
	if !h.carries(relayed) {
		return netsim.Fate{}
	}
	if n.traceFrom != never {
		now -= n.traceFrom
	}
	return h.path.Send(now, size)
}

// serverDelay is a machine's time one way to the signaling server: that to its nearest peer.
func (n *network) serverDelay(m int) time.Duration {
	delay := n.hop(m, (m+1)%n.size).link.TypicalDelay()
	for to := range n.size {
		if to != m {
			delay = min(delay, n.hop(m, to).link.TypicalDelay())
		}
	}
	return delay
}

// direct reports whether ICE can find a way between two kinds of NAT without a relay.
func direct(a, b scenario.NAT) bool {
	strict := func(n scenario.NAT) bool { return n == scenario.Symmetric || n == scenario.PortRestricted }
	return !strict(a) || !strict(b) || a != scenario.Symmetric && b != scenario.Symmetric
}
