package node

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// The silences after which a group plays provisionally. All are shorter than prediction lasts.
const (
	// provisionalTime is for a group that is too small to elect anybody.
	provisionalTime = 380 * time.Millisecond
	// electionTime is for one that is large enough, and whose election is taking long.
	electionTime = 600 * time.Millisecond
	// lastResortTime is for a member that is not the best-ranked, and has not heard from that one.
	lastResortTime = 800 * time.Millisecond
	// followLead is how much earlier than it would lead a peer follows, since silences differ a little.
	followLead = 120 * time.Millisecond
)

const (
	// strayTime is how long a peer must be without its room's host before it joins one that split off.
	strayTime = 3 * time.Second
	// maxAside is how many provisional frames are kept for the client; ten times what one spell takes.
	maxAside = 10 * 60 * sim.Rate
	// maxLines is how many other rooms a peer remembers.
	maxLines = 64
)

// provisional is what a node keeps about play without a quorum.
type provisional struct {
	// records is the provisional frames so far, which the client gets if play stays provisional.
	records []record
	// abandoned is the rooms that this peer has left for another. It has forgotten its promises
	// there, so it must not come back as the same voter.
	abandoned []wire.Line
	noticed   []wire.Line
}

// record is one provisional frame, or with state a jump to frame.Number.
type record struct {
	line  wire.Line
	frame sim.Frame
	state []byte
}

// keepPlaying starts provisional play before prediction runs out, and gives it up when the room has a host again.
func (n *Node) keepPlaying() {
	if n.aside != nil && n.main != nil && n.hears(n.main) {
		n.aside, n.records = nil, nil
		n.switched()
	}
	ln := n.active()
	if ln == nil || n.hears(ln) || ln.seat == sim.NoSeat || n.cfg.Role == wire.Spectator {
		return
	}
	if n.overdue(0) && n.bestRanked() || n.silence(ln) >= lastResortTime+ln.patience() {
		n.fork()
	}
}

// overdue reports whether it is time for provisional play, or will be within early.
func (n *Node) overdue(early time.Duration) bool {
	ln := n.active()
	silence := n.silence(ln) + early - ln.patience()
	if silence < provisionalTime || silence >= electionTime {
		return silence >= electionTime
	}
	return ln == n.aside || !n.quorumHeard(ln, fresh)
}

// quorumHeard reports whether this peer and those that it has heard within that time are a quorum.
func (n *Node) quorumHeard(ln *line, within time.Duration) bool {
	return ln.Log.Quorum(func(id wire.ID) bool {
		l := n.link(id)
		return id == n.id || l != nil && n.now-l.heard < within
	})
}

// bestRanked reports whether this peer comes first among those who are looking for a host.
func (n *Node) bestRanked() bool {
	ln := n.active()
	for _, seat := range ln.Order() {
		if seat == ln.seat {
			return true
		}
		if l := n.link(ln.Log.Roster().Members[seat].ID); l != nil && n.now-l.seeks < fresh {
			return false
		}
	}
	return true
}

// fork makes this peer the host of provisional play, from the last frame that it has sealed.
func (n *Node) fork() {
	from := n.active()
	start := wire.Checkpoint{
		Digest: wire.Digest{Frame: from.Log.Sealed()},
		Roster: from.Log.Roster().Roster,
		Game:   from.timeline.Sealed().Save(nil),
	}
	start.Roster.Provisional = true
	r, err := n.newReplica(&start, wire.NewTerm(from.Log.Term().Number(), from.seat), from.Log.Sealed())
	if err != nil {
		panic("node: the game cannot load what it saved: " + err.Error())
	}
	ln := n.newLine(wire.Line(1+n.random.Uint32N(uint32(noLine)-1)), r)
	ln.hostClock = from.hostClock
	ln.Assume(n.now, func(id wire.ID) bool {
		l := n.link(id)
		return l != nil && (n.now-l.seeks < fresh || n.now-l.heard < fresh && from.Peer(id).Ack.Is(wire.Follows))
	})
	n.aside = ln
	n.jumped(ln)
	n.beginLeading(ln)
	n.switched()
}

// groupSize counts the members who are present.
func (r *replica) groupSize() uint8 { return uint8(max(1, r.log.Roster().Voters().Len())) }

// wouldTake reports whether this peer would leave what it plays for a line that it does not have.
// size is that of the line's provisional group, or 0 if it has a quorum.
func (n *Node) wouldTake(id wire.Line, size uint8) bool {
	switch {
	case n.main != nil && n.hears(n.main) || slices.Contains(n.abandoned, id):
		return false
	case size == 0:
		return n.main == nil || n.silence(n.main) > strayTime
	case n.aside == nil || !n.hears(n.aside):
		return true
	}
	// Of two groups that meet, the smaller gives up its frames.
	own := n.aside.size
	if n.aside.Leads() {
		own = n.aside.groupSize()
	}
	return size > own || size == own && id > n.aside.id
}

// mayGoAside reports whether it is time to follow leader into provisional play. Before that
// an election may still succeed, and the leader be the only one who is cut off.
func (n *Node) mayGoAside(leader *link) bool {
	return n.main == nil || n.aside != nil || leader == n.main.host && n.main.resigned >= n.main.hostTerm || n.overdue(followLead)
}

// promote makes provisional play the room, once its host has said so.
func (n *Node) promote() {
	ln := n.aside
	if ln == nil || ln.Log.ConfirmedRoster().Provisional {
		return
	}
	n.deliverAside()
	n.replaceMain(ln)
	n.settle(nil)
	n.emit(Founded{})
}

func (n *Node) replaceMain(ln *line) {
	if n.main != nil {
		n.abandoned = append(n.abandoned[max(0, len(n.abandoned)-maxLines):], n.main.id)
	}
	n.main, n.aside, n.records, n.unannounced = ln, nil, nil, true
}

// noticeOtherRoom offers the way back on one side only, or the two would change places.
// The original room has the lowest number.
func (n *Node) noticeOtherRoom(l *link, id wire.Line) {
	if id < n.main.id && n.hears(n.main) && len(n.noticed) < maxLines && !slices.Contains(n.noticed, id) && !n.seated(l) {
		n.noticed = append(n.noticed, id)
		n.emit(OtherRoom{ID: l.id})
	}
}

// restartAside records that provisional play goes on from another state.
func (n *Node) restartAside() {
	ln := n.aside
	frame := ln.Log.Confirmed()
	n.records = slices.DeleteFunc(n.records, func(r record) bool { return r.frame.Number >= frame && r.state != nil || r.frame.Number > frame })
	n.records = append(n.records, record{ln.id, sim.Frame{Number: frame}, ln.timeline.Confirmed().Save(nil)})
}

func (n *Node) setAside(f *sim.Frame) {
	if len(n.records) < maxAside {
		n.records = append(n.records, record{line: n.aside.id, frame: f.Clone()})
		return
	}
	n.records = nil
	n.restartAside()
}

// deliverAside gives the client the provisional frames, now that they are what happened.
func (n *Node) deliverAside() {
	game := n.cfg.NewGame()
	for i := range n.records {
		r := &n.records[i]
		if r.state == nil {
			game.Step(&r.frame)
			n.deliver(r.line, r.frame.Number, &r.frame, game)
		} else if game.Load(r.state) == nil {
			n.deliver(r.line, r.frame.Number, nil, game)
		}
	}
	n.records = nil
}
