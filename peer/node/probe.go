package node

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	probeGap      = time.Second
	saverProbeGap = 3 * time.Second
	// A peer without a host or a seat probes every searchGap, and links that seem dead every
	// deadGap, which is how soon a healed split is noticed.
	searchGap = 100 * time.Millisecond
	deadGap   = 250 * time.Millisecond
	// answerGap is the least time between two answers to one peer's votes.
	answerGap = 30 * time.Millisecond
	// voteBurst is how long after it changes a vote is repeated on every tick.
	voteBurst = 400 * time.Millisecond
)

// probing is the state of a standby link. A probe carries the sender's ack, so it is also how a vote travels.
type probing struct {
	probe   wire.Probe // the newest from the other end
	probed  time.Duration
	answer  bool          // the other end is waiting to hear from us
	seeks   time.Duration // when it last said that it hears no host at all
	greeted time.Duration // when it last asked for a seat
}

func (n *Node) probeGap(l *link) time.Duration {
	if n.cfg.DataSaver || l.probe.Class == wire.ClassSaver {
		return saverProbeGap
	}
	return probeGap
}

// timeout is the silence after which a standby link counts as dead.
func (n *Node) timeout(l *link) time.Duration { return n.probeGap(l) * 7 / 2 }

func (n *Node) alive(l *link) bool { return n.now-l.heard < n.timeout(l) }

func (n *Node) probeAll() {
	for _, l := range n.links {
		l.answer = true
	}
}

// probeDue reports whether to probe l now. A probe would rather ride on a packet that leaves anyway.
func (n *Node) probeDue(l *link, riding bool) bool {
	since, gap := n.now-l.probed, n.probeGap(l)
	ln := n.main
	switch {
	case n.voted:
		return true
	case ln != nil && ln.Suspects() && n.now-n.votedAt < voteBurst:
		gap = 3 * frameTime
		if candidate, _ := ln.Candidate(); candidate == l.id || candidate == n.id || ln.resigned == ln.Log.Term() {
			gap = frameTime / 2
		}
	case l.answer:
		gap = answerGap
	case n.settledWith(l):
	case ln == nil || ln.Suspects() || ln.seat == sim.NoSeat && l == ln.host || n.now < n.accusesUntil:
		gap = searchGap
		if n.now-l.heard > time.Second {
			gap = deadGap
		}
	case l.roundTrip == 0 && n.alive(l):
		gap = deadGap
	case riding:
		gap -= deadGap
	}
	return since >= gap
}

// settledWith reports whether this peer plays provisionally with l, and too few are in sight for
// an election. Then there is no hurry to tell l anything.
func (n *Node) settledWith(l *link) bool {
	ln := n.aside
	if ln == nil || !n.hears(ln) || !ln.Log.Roster().Present(ln.seat) || !ln.Log.Roster().Present(ln.Log.Roster().SeatOf(l.id)) {
		return false
	}
	return n.main == nil || !n.quorumHeard(n.main, n.timeout(l))
}

// addProbe adds the probe, and whatever else this peer has to tell everybody.
func (n *Node) addProbe(l *link) {
	p := &n.out
	l.probed, l.answer = n.now, false
	p.Probe = *n.survey()
	p.Probe.Loss = uint16(l.loss())
	p.Parts |= wire.HasProbe
	if ln := n.active(); ln != nil {
		p.Probe.Line, p.Probe.Digest = ln.id, ln.latest().Digest
	}
	if n.main != nil {
		n.addAck(n.main, l)
	}
	if n.wantsSeat() {
		p.Hello = n.hello
		p.Parts |= wire.HasHello
	}
	if !n.hearsHost() {
		p.Want = l.progress()
		p.Want.Any = true
		p.Parts |= wire.HasWant
	}
	if host := n.introduction(l); host != nil {
		p.Intro = host.id
		p.Parts |= wire.HasIntro
	}
	if n.now < n.accusesUntil {
		p.Accusation = n.accused
		p.Parts |= wire.HasAccusation
	}
}

func (n *Node) receiveProbe(l *link, p *wire.Packet) {
	l.probe = p.Probe
	if ln := n.active(); ln != nil && ln.id == p.Probe.Line {
		l.pending = p.Probe.Digest
		n.compare(l)
	}
	if n.main != nil && p.Has(wire.HasAck) && p.Line != n.main.id && !p.Ack.Is(wire.Suspects) {
		n.noticeOtherRoom(l, p.Line)
	}
}

// survey is this peer's report of its links to the other voters.
func (n *Node) survey() *wire.Probe {
	s := &n.surveyed
	if n.now < n.surveyAt {
		return s
	}
	n.surveyAt = n.now + searchGap
	*s = wire.Probe{Class: n.class()}
	ln := n.active()
	if ln == nil {
		return s
	}
	roster := ln.Log.Roster()
	costs := make([]time.Duration, 0, maxLinks)
	for _, l := range n.links {
		seat := roster.SeatOf(l.id)
		if seat != sim.NoSeat && n.reaches(l) {
			s.Reach = s.Reach.With(seat)
		}
		if roster.Votes(seat) && n.alive(l) {
			costs = append(costs, l.cost())
			// The host will be gone when this peer's turn comes.
			if l != ln.host {
				s.Worst = max(s.Worst, l.cost())
			}
		}
	}
	if len(costs) > 0 {
		slices.Sort(costs)
		s.Typical = costs[(len(costs)-1)/2]
	}
	return s
}

func (n *Node) class() wire.Class {
	switch {
	case n.reluctant:
		return wire.ClassReluctant
	case n.cfg.DataSaver:
		return wire.ClassSaver
	case n.cfg.Browser:
		return wire.ClassBrowser
	case n.cfg.Role == wire.Dedicated:
		return wire.ClassDedicated
	}
	return wire.ClassDesktop
}

// introduction is the host to which this peer can forward for l, if l seems to lack one.
func (n *Node) introduction(l *link) *link {
	ln := n.active()
	if ln == nil || ln.host == nil || ln.host == l || !n.hears(ln) || !n.reaches(ln.host) {
		return nil
	}
	roster := ln.Log.Roster()
	if n.now-l.seeks < fresh || n.now-l.greeted < fresh && !roster.Present(roster.SeatOf(l.id)) ||
		ln == n.main && ln.Peer(l.id).Ack.Is(wire.Suspects) {
		return ln.host
	}
	return nil
}

// receiveIntro tries the host through a peer that hears it.
func (n *Node) receiveIntro(witness *link, p *wire.Packet) {
	if n.main != nil && n.hears(n.main) || !n.credible(witness) {
		return
	}
	host := n.openLink(p.Intro, maxIndirectLinks)
	if host == nil || host == witness {
		return
	}
	if n.now-host.introduced > fresh {
		host.probed, n.urgent = never, true
	}
	host.via, host.chosen, host.introduced = witness, n.now, n.now
	n.witness(witness, host, p)
}
