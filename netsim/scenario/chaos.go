package scenario

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/sim"
)

const (
	ms = time.Millisecond
	// calmTime ends a random scenario: enough to heal on poor links, and to show an inert peer.
	calmTime = 12 * time.Second
	// lieCalmTime takes its place after a lie, so that agreement is checked again before the end.
	lieCalmTime = 24 * time.Second
)

// Random makes a room, links and faults from a seed. The faults end, and a calm stretch follows.
func Random(seed uint64) *Scenario {
	c := chaos{Rand: rand.New(rand.NewPCG(seed, 0xc4a05)), s: &Scenario{Name: fmt.Sprint("chaos-", seed)}, calm: calmTime}
	c.room()
	for range 1 + c.IntN(10) {
		c.now += c.gap()
		c.event()
	}
	end := max(c.now+c.span(), c.lastsUntil)
	c.s.Events = append(c.s.Events, Event{At: end, Action: Heal, Peers: []Ref{All}})
	if c.serverDown {
		c.s.Events = append(c.s.Events, Event{At: end, Action: Signaling, On: true})
	}
	c.s.Duration = end + c.calm
	return c.s
}

type chaos struct {
	*rand.Rand
	s *Scenario
	// dead are those who were killed or quit by name, and so can come back.
	dead                  []Ref
	now, lastsUntil, calm time.Duration
	serverDown            bool
}

func pick[T any](c *chaos, options ...T) T { return options[c.IntN(len(options))] }

func (c *chaos) oneIn(n int) bool { return c.IntN(n) == 0 }

func (c *chaos) upTo(d time.Duration) time.Duration {
	return time.Duration(c.Int64N(int64(d/ms)+1)) * ms
}

// gap is often short, so that one fault strikes while the room deals with another.
func (c *chaos) gap() time.Duration {
	return c.upTo(pick(c, 0, 100*ms, 400*ms, 400*ms, 1500*ms, 1500*ms, 4*time.Second, 9*time.Second))
}

// span is how long a fault lasts: mostly near one of the protocol's time-outs, and rarely past the last.
func (c *chaos) span() time.Duration {
	if c.oneIn(50) {
		return 30*time.Second + c.upTo(45*time.Second)
	}
	return 20*ms + c.upTo(pick(c, 200*ms, 600*ms, 1500*ms, 1500*ms, 4*time.Second, 9*time.Second))
}

func (c *chaos) room() {
	s := c.s
	if c.oneIn(8) {
		c.add(dedicatedName, Dedicated, false)
	}
	for i := range 2 + c.IntN(sim.MaxPlayers-1) {
		c.add(fmt.Sprint("p", i+1), Player, false)
	}
	for i := range pick(c, 0, 0, 0, 0, 1, 1, 2, 4) {
		c.add(fmt.Sprint("s", i+1), Spectator, false)
	}
	s.Lockstep, s.Relay, s.Rounds = c.oneIn(8), c.oneIn(6), pick(c, 0, 1)
	s.Link = c.ordinaryLink()
	for range pick(c, 0, 0, 0, 1, 2) {
		s.Links = append(s.Links, c.rule(c.name(), c.ordinaryLink()))
	}
}

func (c *chaos) add(name string, role Role, late bool) Ref {
	p := Peer{Name: name, Role: role, Late: late}
	p.DataSaver = c.oneIn(10)
	if c.oneIn(4) {
		p.Drift = pick(c, -0.01, -0.001, 0.001, 0.01)
	}
	if c.oneIn(10) {
		p.InputDelay = new(c.IntN(5))
	}
	c.s.Peers = append(c.s.Peers, p)
	return Ref(name)
}

func (c *chaos) ordinaryLink() netsim.Link {
	if c.oneIn(4) {
		return pick(c, netsim.Presets()...).Link
	}
	link := netsim.Link{Delay: c.upTo(pick(c, 20*ms, 60*ms, 60*ms, 150*ms)), Loss: pick[netsim.Share](c, 0, 0, 0.01, 0.02, 0.05, 0.1)}
	link.Jitter = c.upTo(min(link.Delay/2, 30*ms))
	if c.oneIn(5) {
		link.Burst, link.Duplicate, link.Reorder = pick(c, 0.0, 2, 4), pick[netsim.Share](c, 0, 0.05), pick[netsim.Share](c, 0, 0.05)
	}
	return link
}

func (c *chaos) badLink() netsim.Link {
	return pick(c,
		netsim.Link{Loss: 1}, netsim.Link{Loss: 1}, // one way, unless the rule is for both
		netsim.Link{Loss: pick[netsim.Share](c, 0.2, 0.5, 0.8)},
		netsim.Link{Loss: 0.2, Burst: 20},
		netsim.Link{Delay: 200*ms + c.upTo(800*ms)},
		netsim.Link{Delay: 300 * ms, Jitter: 250 * ms, Loss: 0.2},
		netsim.Link{Rate: pick[netsim.Rate](c, 2e3, 8e3)},
	)
}

// rule impairs the links from a peer, to it or both, with one other peer or all.
func (c *chaos) rule(who Ref, link netsim.Link) LinkRule {
	r := LinkRule{From: []Ref{who}, To: []Ref{c.otherOrAll(who)}, Both: c.oneIn(3), Values: link, Keys: link.Given()}
	if r.Keys == nil {
		r.Keys = []string{"delay"}
	}
	if c.oneIn(2) {
		r.From, r.To = r.To, r.From
	}
	return r
}

func (c *chaos) name() Ref { return Ref(pick(c, c.s.Peers...).Name) }

func (c *chaos) target() Ref { return pick(c, Host, Host, Successor, c.name(), c.name(), c.name()) }

func (c *chaos) otherOrAll(who Ref) Ref {
	if other := c.name(); other != who && !c.oneIn(3) {
		return other
	}
	return All
}

func (c *chaos) event() {
	e := Event{At: c.now, Peers: []Ref{c.target()}}
	e.Action = pick(c, Kill, Kill, Kill, Crash, Crash, Quit, Quit, Restart, Restart, Restart, Clone, Join, Join, Spectate,
		Freeze, Freeze, Freeze, Blackout, Blackout, Blackout, Move, Partition, Partition, Partition, Partition,
		Cut, Cut, Flap, Flap, Heal, Heal, Set, Set, Set, Set, Signaling, Kick, Lock, Sync, Bots, Chat, Chat, Corrupt, Cheat, Cheat, Cheat)
	if lasting := actions[e.Action].lasting; lasting == mustLast || e.Action == Cheat || lasting == mayLast && c.oneIn(2) {
		e.For = c.span()
		c.lastsUntil = max(c.lastsUntil, e.At+e.For)
	}
	c.aim(&e)
	if c.now < time.Second && c.oneIn(2) && len(c.s.Events) == 0 {
		e.When = pick(c, Lobby, Countdown)
		if actions[e.Action].lasting != instant { // The heal counts from a fight, which this must let start.
			e.For = c.upTo(3*time.Second) + ms
		} else if e.Action != Kill && e.Action != Crash && e.Action != Quit && e.Action != Restart {
			e.When = ""
		}
	}
	c.s.Events = append(c.s.Events, e)
}

// aim fills in what is particular to the event's action.
func (c *chaos) aim(e *Event) {
	switch e.Action {
	case Kill, Crash, Quit:
		if second := c.target(); c.oneIn(4) && second != e.Peers[0] {
			e.Peers = append(e.Peers, second)
		}
		c.dead = append(c.dead, slices.DeleteFunc(slices.Clone(e.Peers), func(r Ref) bool { return isWord(string(r)) })...)
		if slices.Contains(e.Peers, Host) {
			c.dead = append(c.dead, Ref(c.s.Peers[0].Name))
		}
	case Restart:
		if len(c.dead) > 0 {
			e.Peers, c.dead = c.dead[:1:1], c.dead[1:]
		}
	case Join:
		e.Peers = []Ref{c.add(fmt.Sprint("late", len(c.s.Peers)), Player, true)}
	case Spectate:
		e.Peers = []Ref{c.add(fmt.Sprint("late", len(c.s.Peers)), Spectator, true)}
	case Partition:
		e.Peers, e.Groups = nil, make([][]Ref, pick(c, 2, 2, 2, 3, 4))
		for _, p := range c.s.Peers {
			i := c.IntN(len(e.Groups))
			e.Groups[i] = append(e.Groups[i], Ref(p.Name))
		}
		e.Groups = slices.DeleteFunc(e.Groups, func(g []Ref) bool { return g == nil })
	case Flap:
		e.Every = MinFlap + c.upTo(pick(c, 150*ms, 600*ms, 2*time.Second))
		fallthrough
	case Cut:
		e.Peers = append(e.Peers, c.otherOrAll(e.Peers[0]))
	case Heal:
		e.Peers = []Ref{pick(c, All, c.name())}
	case Set:
		e.Rule, e.Peers = c.rule(e.Peers[0], c.badLink()), nil
	case Signaling:
		e.Peers, e.On, c.serverDown = nil, c.serverDown, !c.serverDown
	case Lock, Sync:
		e.Peers, e.On = nil, !c.oneIn(3)
	case Bots:
		e.Peers, e.Number = nil, c.IntN(4)
	case Corrupt:
		c.calm = lieCalmTime
	case Cheat:
		e.How, e.For = pick(c, Tricks()...), e.For+c.upTo(4*time.Second)
		c.lastsUntil, c.calm = max(c.lastsUntil, e.At+e.For), lieCalmTime
		if e.How == Alter || e.How == Withhold || e.How == Equivocate {
			e.Peers = []Ref{Host}
		}
	}
}
