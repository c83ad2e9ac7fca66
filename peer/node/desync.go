package node

import (
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// judgeTime is how long a peer waits for every voter's hashes before it goes by those that it has.
const judgeTime = saverProbeGap + time.Second

// verdict is what this peer has found out about another.
type verdict struct {
	// pending is its newest digest, until this peer has confirmed that frame too.
	pending    wire.Digest
	comparedAt sim.Number
	// differsAt is the first checkpoint at which the two differed, or 0 if they agree now.
	differsAt  sim.Number
	logDiffers bool
}

// finding is who is the odd one out.
type finding uint8

const (
	allAgree finding = iota
	selfIsOdd
	hostIsOdd
)

func (n *Node) compare(l *link) {
	own := n.active().checkpointAt(l.pending.Frame)
	if own == nil || l.pending.Frame == 0 {
		return
	}
	l.comparedAt, l.logDiffers = own.Digest.Frame, own.Digest.Log != l.pending.Log
	if own.Digest == l.pending {
		l.differsAt = 0
	} else if l.differsAt == 0 {
		l.differsAt = own.Digest.Frame
		n.probeAll() // whoever differs from this peer will do the same, so everybody soon knows
	}
	l.pending = wire.Digest{}
}

func (n *Node) forgetVerdicts() {
	n.repairing, n.finding = false, allAgree
	for _, l := range n.links {
		l.verdict = verdict{}
	}
	n.probeAll()
}

// judge goes by the majority of the voters, and in a tie by the host. The finding is sure once
// every voter has been compared since the newest difference began.
func (n *Node) judge() (f finding, sure bool) {
	ln := n.active()
	if !ln.Leads() && (ln.host == nil || ln.host.differsAt == 0) {
		return allAgree, true
	}
	if ln == n.aside {
		// Provisional play has no election, so its host is always right.
		if ln.Leads() {
			return allAgree, true
		}
		return selfIsOdd, true
	}
	roster := ln.Log.Roster()
	balance := 0 // those who agree with this peer, less those who differ
	if roster.Votes(ln.seat) {
		balance++
	}
	began, compared := sim.Number(0), sim.Number(wire.MaxCount)
	for _, l := range n.links {
		if !n.alive(l) || !roster.Votes(roster.SeatOf(l.id)) {
			continue
		}
		began, compared = max(began, l.differsAt), min(compared, l.comparedAt)
		if l.differsAt != 0 {
			balance--
		} else if l.comparedAt != 0 {
			balance++
		}
	}
	switch {
	case balance < 0 || balance == 0 && !ln.Leads():
		f = selfIsOdd
	case !ln.Leads():
		f = hostIsOdd
	}
	return f, compared >= began
}

// compareHashes has the odd one out repaired, and takes the role from it first if it is the host.
func (n *Node) compareHashes() {
	ln := n.active()
	finding, sure := n.judge()
	if finding != n.finding {
		n.finding, n.foundSince, n.repairing = finding, n.now, false
	}
	if finding == allAgree || !sure && n.now-n.foundSince < judgeTime || n.repairing {
		return
	}
	switch {
	case finding == hostIsOdd:
		if n.now > n.oustedUntil+judgeTime || n.ousted != ln.host {
			n.depose(ln.host)
		}
	case ln.Leads():
		n.resign(ln.Heir(n.now))
	default:
		// A bug can make two states differ, but two logs differ only if the host told them so.
		if ln.host.logDiffers && ln == n.main {
			n.accuse(ln.host, "telling this player another log than the rest")
		}
		n.repairing = true
	}
}
