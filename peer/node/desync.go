package node

import (
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// verdict is what this peer has found out about another.
type verdict struct {
	// pending is its newest digest, until this peer has confirmed that frame too.
	pending  wire.Digest
	compared bool
	// differsAt is the first checkpoint at which the two differed, or 0 if they agree now.
	differsAt  sim.Number
	logDiffers bool

	// What it has said as a witness of a host.
	witnessedOf                 *link
	witnessed                   int
	witnessedSince, witnessedAt time.Duration
}

// finding is who is the odd one out.
type finding uint8

const (
	allAgree finding = iota
	selfIsOdd
	hostIsOdd
)

func (n *Node) compare(l *link) {
	own := n.main.checkpointAt(l.pending.Frame)
	if own == nil || l.pending.Frame == 0 {
		return
	}
	l.compared, l.logDiffers = true, own.Digest.Log != l.pending.Log
	if own.Digest == l.pending {
		l.differsAt = 0
	} else if l.differsAt == 0 {
		l.differsAt = own.Digest.Frame
	}
	l.pending = wire.Digest{}
}

func (n *Node) forgetVerdicts() {
	n.repairing, n.finding = false, allAgree
	for _, l := range n.links {
		l.verdict = verdict{}
	}
}

// judge goes by the majority of the voters, and in a tie by the host. It also says how long
// it takes for everybody's probes to be in.
func (n *Node) judge() (finding, time.Duration) {
	ln := n.main
	if !ln.Leads() && (ln.host == nil || ln.host.differsAt == 0) {
		return allAgree, 0
	}
	roster := ln.Log.Roster()
	balance, wait := 0, time.Duration(0) // those who agree with this peer, less those who differ
	if roster.Votes(ln.seat) {
		balance++
	}
	for _, l := range n.links {
		if !l.compared || !n.alive(l) || !roster.Votes(roster.SeatOf(l.id)) {
			continue
		}
		wait = max(wait, n.probeGap(l)*5/2)
		if l.differsAt == 0 {
			balance++
		} else {
			balance--
		}
	}
	switch {
	case balance < 0 || balance == 0 && !ln.Leads():
		return selfIsOdd, wait
	case ln.Leads():
		return allAgree, 0
	}
	return hostIsOdd, wait
}

// compareHashes has the odd one out repaired, and takes the role from it first if it is the host.
func (n *Node) compareHashes() {
	ln := n.main
	finding, wait := n.judge()
	if finding != n.finding {
		n.finding, n.foundSince, n.repairing = finding, n.now, false
	}
	if finding == allAgree || n.now-n.foundSince < wait || n.repairing {
		return
	}
	n.foundSince = n.now
	switch {
	case finding == hostIsOdd:
		n.depose(ln.host)
	case ln.Leads():
		n.resign(ln.Heir())
	default:
		// A bug can make two states differ, but two logs differ only if the host told them so.
		if ln.host.logDiffers {
			n.accuse(ln.host, "telling this player another log than the rest")
		}
		n.repairing = true
	}
}
