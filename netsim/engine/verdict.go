package engine

import (
	"slices"
	"strings"
	"time"

	"github.com/rooftop/rooftop/netsim/scenario"
)

// conclude fills in the result when the time is up.
func (r *run) conclude() {
	crashed := r.result.Broke(Crash)
	waiting := r.awaitingHost()
	r.closeLosses(func(*hostLoss) bool { return true })
	for _, list := range r.presses {
		r.settle(list)
	}
	r.checkCommands()
	for _, p := range r.live {
		if p.entered && !crashed {
			p.endStall()
		}
	}
	host := r.largestRoom()
	if host != nil {
		r.result.Host = host.Name
	}
	for _, m := range r.machines {
		r.result.Peers = append(r.result.Peers, r.sumUp(m, host))
	}
	r.result.Values = Values{}
	for _, metric := range scenario.Metrics() {
		if v, _, ok := r.result.measure(metric, nil); ok {
			r.result.Values[metric] = v
		}
	}
	switch {
	case crashed:
	case r.fightAt == never && !r.carried():
		r.fail(Unfired, 0, "no fight started, since no player was left")
	case r.fightAt == never:
		r.fail(SetUp, 0, "no fight started within %v: %s", setUpTime, r.describe(r.live...))
	default:
		r.checkEvents()
		r.checkExpectations(waiting)
	}
	r.result.To = r.now()
	if r.fightAt != never {
		r.result.shift(-r.fightAt)
	}
}

// largestRoom is the host under which most are playing.
func (r *run) largestRoom() (best *process) {
	size := map[*process]int{}
	for _, p := range r.live {
		if host := p.playsUnder(); host != nil {
			if size[host]++; size[host] > size[best] || size[host] == size[best] && host == r.host() {
				best = host
			}
		}
	}
	return best
}

func (r *run) sumUp(m *machine, host *process) PeerResult {
	v := Values{}
	for _, metric := range scenario.Metrics() {
		if value, ok := m.values[metric]; ok || metric != scenario.Takeover && metric != scenario.JoinTime && metric != scenario.Upload {
			v[metric] = value
		}
	}
	role := m.Role
	if p := m.running(); p != nil {
		role = p.role
		v[scenario.LostPresses] = float64(p.lostPresses)
		if counted, ok := map[scenario.Role]scenario.Metric{scenario.Player: scenario.Players, scenario.Spectator: scenario.Spectators}[role]; ok && host != nil && p.playsUnder() == host {
			v[counted] = 1
		}
		for _, q := range r.live {
			if r.world.relayed(p, q) {
				v[scenario.Relayed]++
			}
		}
	}
	if m.asGuest.time >= time.Second {
		v[scenario.Upload] = float64(m.asGuest.sent) / m.asGuest.time.Seconds()
	}
	result := PeerResult{Name: m.Name, Role: role, Values: v, Presses: m.presses, Endings: slices.Clone(m.endings), Timeline: m.timeline}
	if seconds := m.total.time.Seconds(); seconds > 0 {
		result.Sent, result.Received = float64(m.total.sent)/seconds, float64(m.total.received)/seconds
	}
	m.timeline = nil // The result owns it now.
	return result
}

// covers reports whether a bound's list of peers, which is nil for all, has that one.
func covers(peers []scenario.Ref, name scenario.Ref) bool {
	return peers == nil || slices.Contains(peers, scenario.All) || slices.Contains(peers, name)
}

// measure gives a metric over some peers, or all, and the peer that it comes from.
func (r *Result) measure(metric scenario.Metric, peers []scenario.Ref) (value float64, who string, ok bool) {
	for _, p := range r.Peers {
		v, has := p.Values[metric]
		switch {
		case !has || !covers(peers, scenario.Ref(p.Name)):
			continue
		case metric.HeadCount():
			value += v
		case !ok || v > value:
			value, who = v, p.Name
		}
		ok = true
	}
	return value, who, ok
}

func (r *run) checkEvents() {
	for i, e := range r.scenario.Events {
		switch {
		case r.fired[i]:
		case e.When != "" && !r.reached[e.When]:
			r.fail(Unfired, e.Line, "%q never fired: the run ended before any %s", e, e.When)
		default:
			r.fail(Unfired, e.Line, "%q never fired: the run ended first", e)
		}
	}
}

// checkExpectations is given those whose takeover the end of the run cut short.
func (r *run) checkExpectations(waiting []scenario.Ref) {
	expect := &r.scenario.Expect
	for _, b := range expect.Bounds {
		v, who, ok := r.result.measure(b.Metric, b.Peers)
		if who != "" {
			who = " for " + who
		}
		cutShort := slices.IndexFunc(waiting, func(name scenario.Ref) bool { return covers(b.Peers, name) })
		switch unit := b.Metric.Unit(); {
		case b.Metric == scenario.Takeover && cutShort >= 0:
			r.fail(Expectation, b.Line, "the run ended before %s had a new host", waiting[cutShort])
		case !ok:
			r.fail(Expectation, b.Line, "%s is bounded, but there was none", b.Metric)
		case b.Min == b.Max && v != b.Min && b.Metric.HeadCount():
			r.fail(Expectation, b.Line, "%s was %s, not %s", b.Metric, unit.Format(v), unit.Exact(b.Min))
		case v > b.Max:
			r.fail(Expectation, b.Line, "%s was %s%s, over the bound of %s", b.Metric, unit.Format(v), who, unit.Exact(b.Max))
		case v < b.Min:
			r.fail(Expectation, b.Line, "%s was %s, under the bound of %s", b.Metric, unit.Format(v), unit.Exact(b.Min))
		}
	}
	if expect.Host != nil && !slices.Contains(expect.Host, scenario.Ref(r.result.Host)) {
		var names []string
		for _, ref := range expect.Host {
			names = append(names, string(ref))
		}
		r.fail(Expectation, expect.HostLine, "the host at the end was %q, not %s", r.result.Host, strings.Join(names, " or "))
	}
	for _, e := range expect.Ended {
		if got := r.machines[r.scenario.Find(e.Peer)].endings; !slices.Contains(got, e.Ending) {
			r.fail(Expectation, e.Line, "%s never ended as %q; its endings were %v", e.Peer, e.Ending, got)
		}
	}
}

func (r *Result) shift(by time.Duration) {
	r.From, r.To = r.From+by, r.To+by
	for i := range r.Failures {
		r.Failures[i].At += by
	}
	for i := range r.Log {
		r.Log[i].At += by
	}
	for _, p := range r.Peers {
		p.Timeline.shift(by)
	}
}
