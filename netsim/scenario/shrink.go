package scenario

import (
	"iter"
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim"
)

// Shrink returns a simpler scenario that still fails, giving up after so many tries. It keeps
// each simplification for which fails says so, and goes round until none is left.
func Shrink(s *Scenario, tries int, fails func(*Scenario) bool) *Scenario {
	// Each candidate is read back from its file, which drops those that no longer make sense,
	// and makes sure that what is saved is what failed.
	tried := map[string]bool{string(s.YAML()): true}
	for shrunk := true; shrunk; {
		shrunk = false
		for simplify := range simplifications(s) {
			candidate, err := Parse(s.File, s.YAML())
			if err != nil {
				return s
			}
			simplify(candidate)
			text := candidate.YAML()
			if candidate, err = Parse(s.File, text); err != nil || tried[string(text)] {
				continue
			}
			if tried[string(text)] = true; len(tried) > tries {
				return s
			}
			if fails(candidate) {
				s, shrunk = candidate, true
			}
		}
	}
	return s
}

type edit = func(*Scenario)

// simplifications lists edits, the boldest first. Lists are walked from their ends, so that an
// index stays good when an entry is removed.
func simplifications(s *Scenario) iter.Seq[edit] {
	var edits []edit
	onEvent := func(i int, change func(*Event)) {
		edits = append(edits, func(s *Scenario) {
			if i < len(s.Events) {
				change(&s.Events[i])
			}
		})
	}
	for i := range slices.Backward(s.Events) {
		edits = append(edits, func(s *Scenario) { s.Events = slices.Delete(s.Events, i, i+1) })
	}
	for _, p := range slices.Backward(s.Peers) {
		edits = append(edits, func(s *Scenario) { s.remove(Ref(p.Name)) })
	}
	for i := range slices.Backward(s.Links) {
		edits = append(edits, func(s *Scenario) { s.Links = slices.Delete(s.Links, min(i, len(s.Links)), min(i+1, len(s.Links))) })
	}
	edits = append(edits,
		func(s *Scenario) { s.Lockstep = false },
		func(s *Scenario) { s.Relay = false },
		func(s *Scenario) { s.Rounds = 0 },
		func(s *Scenario) { s.plainClients(func(Peer) bool { return true }) },
		func(s *Scenario) { s.Link = netsim.Link{Delay: 40 * ms} },
	)
	for _, p := range s.Peers {
		edits = append(edits, func(s *Scenario) { s.plainClients(func(q Peer) bool { return q.Name == p.Name }) })
	}
	for _, key := range s.Link.Given() {
		if key != "delay" {
			edits = append(edits, func(s *Scenario) { s.Link.Copy(key, netsim.Link{}) })
		}
	}
	for i, e := range s.Events {
		edits = append(edits, func(s *Scenario) { s.hasten(e.At) })
		onEvent(i, func(e *Event) { e.When = "" })
		onEvent(i, func(e *Event) { e.For = max(e.For/2, min(e.For, 100*ms)).Round(ms) })
		if actions[e.Action].operand == somePeers {
			onEvent(i, func(e *Event) { e.Peers = e.Peers[:min(1, len(e.Peers))] })
		}
	}
	return slices.Values(edits)
}

func (s *Scenario) plainClients(which func(Peer) bool) {
	for i, p := range s.Peers {
		if which(p) {
			s.Peers[i].Client = Client{}
		}
	}
}

// hasten halves a long wait before the events at a time, and brings all later ones forward with them.
func (s *Scenario) hasten(at time.Duration) {
	var previous time.Duration
	for _, e := range s.Events {
		if e.At < at {
			previous = max(previous, e.At)
		}
	}
	if saved := ((at - previous) / 2).Round(100 * ms); saved >= 300*ms {
		for i := range s.Events {
			if s.Events[i].At >= at {
				s.Events[i].At -= saved
			}
		}
		s.Duration -= saved
	}
}

// remove takes a peer out, with whatever makes no sense without it.
func (s *Scenario) remove(name Ref) {
	without := func(refs *[]Ref) (emptied bool) {
		had := len(*refs) > 0
		*refs = slices.DeleteFunc(*refs, func(r Ref) bool { return r == name })
		return had && len(*refs) == 0
	}
	s.Peers = slices.DeleteFunc(s.Peers, func(p Peer) bool { return p.Name == string(name) })
	var links []LinkRule
	for _, r := range s.Links {
		if !without(&r.From) && !without(&r.To) {
			links = append(links, r)
		}
	}
	var events []Event
	for _, e := range s.Events {
		for i := range e.Groups {
			without(&e.Groups[i])
		}
		e.Groups = slices.DeleteFunc(e.Groups, func(g []Ref) bool { return len(g) == 0 })
		lostEnd := (e.Action == Cut || e.Action == Flap) && slices.Contains(e.Peers, name)
		if !lostEnd && !without(&e.Peers) && !without(&e.Rule.From) && !without(&e.Rule.To) {
			events = append(events, e)
		}
	}
	s.Links, s.Events = links, events
}
