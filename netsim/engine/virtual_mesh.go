package engine

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim/scenario"
)

// How links are opened and given up, after packages rtc and signaling.
const (
	tendEvery = 250 * time.Millisecond
	// entryTrips are the one-way trips to the server and back before it has admitted a peer.
	entryTrips = 6
	// entryPatience is how long a joiner whom the server has admitted tries to get in.
	entryPatience = 15 * time.Second
	// redialWait is the mean wait before a client tries a lost server again.
	redialWait = 750 * time.Millisecond

	// A handshake is handshakeTrips packets in turn, after the offer and the answer. Together
	// they come to handshakeBytes from each end. A lost one is repeated after handshakeRetry.
	handshakeTrips = 6
	handshakeBytes = 3600
	handshakeRetry = 200 * time.Millisecond
	// checkRate is the bytes a second with which each end tries its candidates.
	checkRate = 2800
	// natWait is for the checks that open a NAT; relayWait gives a direct path its chance.
	natWait, relayWait = 200 * time.Millisecond, 600 * time.Millisecond

	attemptTimeout = 6 * time.Second
	// repeatAfter is how long an offer goes unanswered before it is sent again.
	repeatAfter  = time.Second
	doubtStalled = 1250 * time.Millisecond
	giveUpAfter  = 75 * time.Second
	replacedFor  = 5 * time.Second
)

func (w *virtualWorld) reachesServer(v *virtualPeer) bool {
	return w.serverUp && v.awake() && w.run.network.offline[v.index] == 0
}

func (w *virtualWorld) register(v *virtualPeer) {
	if v.registered || v.registering || !w.reachesServer(v) || v.visits[len(v.visits)-1] != v.process {
		return
	}
	v.registering = true
	var wait time.Duration
	if w.time > v.born {
		wait = redialWait
	}
	w.serverTrips(wait, slices.Repeat([]*virtualPeer{v}, entryTrips), func() {
		if v.registering = false; !w.reachesServer(v) {
			return
		}
		if v.rules() != w.run.processes[0].rules() {
			v.end(scenario.OtherRules, "the room has other rules")
			w.remove(v)
			return
		}
		v.registered, v.giveUpAt = true, min(v.giveUpAt, w.time+entryPatience)
		for _, other := range w.peers {
			if other.machine == v.machine {
				other.registered = other == v // The server keeps one socket for a key.
			} else if other.registered {
				w.mend(v.meet(other))
			}
		}
	})
}

// serverTrips waits, and then for one trip between the server and each peer in turn, at the delay of the moment.
func (w *virtualWorld) serverTrips(wait time.Duration, peers []*virtualPeer, then func()) {
	w.after(wait, func() {
		if len(peers) == 0 {
			then()
		} else {
			w.serverTrips(w.run.network.serverDelay(peers[0].index), peers[1:], then)
		}
	})
}

func (v *virtualPeer) meet(other *virtualPeer) *virtualLink {
	l := v.linkTo(other.id)
	if l == nil {
		l = &virtualLink{self: v, other: other, connection: new(connection)}
		l.back = &virtualLink{self: other, other: v, connection: l.connection, back: l}
		v.links, other.links = append(v.links, l), append(other.links, l.back)
	}
	return l
}

func (w *virtualWorld) tend() {
	w.after(tendEvery, w.tend)
	for _, v := range slices.Clone(w.peers) {
		if !v.awake() {
			continue
		}
		if !v.entered && w.time > v.giveUpAt {
			v.end(scenario.NoRoute, "no member of the room could be reached")
			w.hangUp(v)
			continue
		}
		w.register(v)
		for _, l := range v.links {
			if l.back.open && l.back.carries(w) { // Heartbeats get through.
				l.heardAt = w.time
			}
			if l.open && l.owesAck && w.time-l.ackedAt >= ackDeadline {
				l.acknowledge(w, ackAlone)
			}
			if l.open && w.time > min(l.closeAt, l.heardAt+giveUpAfter) {
				w.closeEnd(l)
			}
			if l.open && l.stalled(w.time) > stallAfter {
				v.sent += int(stalledRate * tendEvery.Seconds())
			}
			if w.searches(l) {
				v.sent += int(checkRate * tendEvery.Seconds())
			}
			w.mend(l)
		}
		v.links = slices.DeleteFunc(v.links, func(l *virtualLink) bool { return l.other.gone && !l.open })
	}
}

// searches reports whether ICE is looking for a path that is not there.
func (w *virtualWorld) searches(l *virtualLink) bool {
	doubted := !l.open || max(l.stalled(w.time), l.back.stalled(w.time)) > doubtStalled
	return doubted && l.other.registered && w.reachesServer(l.self) && w.reachesServer(l.other) && !w.run.reaches(l.self.process, l.other.process)
}

// mend starts a handshake if there is no link, or one that may be dead. A link that is only
// blocked works again as soon as its path does, without waiting for that.
func (w *virtualWorld) mend(l *virtualLink) {
	n, a, b := w.run.network, l.self, l.other
	relayed := n.hop(a.index, b.index).cut || !direct(a.NAT, b.NAT)
	doubted := l.stalled(w.time) > doubtStalled
	if l.open && !doubted || l.opening || !a.registered || !b.registered || !w.reachesServer(a) {
		return
	}
	l.opening = true
	h := &handshake{link: l, relayed: relayed && n.relay, deadline: w.time + attemptTimeout}
	if !w.reachesServer(b) {
		w.after(repeatAfter, func() { l.opening = false })
		return
	}
	var wait time.Duration
	if h.relayed {
		wait = relayWait
	} else if a.NAT != scenario.NoNAT && b.NAT != scenario.NoNAT {
		wait = natWait
	}
	w.serverTrips(wait, []*virtualPeer{a, b, b, a}, func() { h.step(w) })
}

type handshake struct {
	link     *virtualLink
	relayed  bool
	trips    int
	deadline time.Duration
}

func (h *handshake) step(w *virtualWorld) {
	l := h.link
	switch {
	case w.time > h.deadline || l.self.gone || l.other.gone || !h.relayed && !direct(l.self.NAT, l.other.NAT):
		h.fail(w)
		return
	case h.trips == handshakeTrips && l.self.awake() && l.other.awake():
		*l.connection = connection{works: true, relayed: h.relayed}
		w.openEnds(l)
		return
	case h.trips%2 == 1:
		l = l.back
	}
	const size = 2 * handshakeBytes / handshakeTrips
	wait := handshakeRetry
	if l.self.awake() && l.other.awake() {
		if fate := w.run.network.send(w.time, l.self.index, l.other.index, size, h.relayed); fate.Copies > 0 {
			l.self.sent += size
			wait = fate.Delays[0]
			h.trips++
		}
	}
	w.after(wait, func() { h.step(w) })
}

func (h *handshake) fail(w *virtualWorld) {
	w.after(max(0, h.deadline-w.time), func() { h.link.opening = false })
}

func (w *virtualWorld) openEnds(l *virtualLink) {
	ends := []*virtualLink{l, l.back}
	for _, end := range ends {
		v := end.self
		if !end.open {
			v.node.Connect(v.clock.read(w.time), end.other.id)
		}
		end.open, end.heardAt, end.waitingSince, end.closeAt = true, w.time, never, never
		for _, old := range v.links {
			if old != end && old.other.machine == end.other.machine && !old.other.registered {
				old.closeAt = min(old.closeAt, w.time+replacedFor)
			}
		}
	}
	for _, end := range ends {
		w.advance(end.self)
	}
}

func (w *virtualWorld) closeEnd(l *virtualLink) {
	if v := l.self; l.open && v.awake() {
		l.open, l.works = false, false
		v.node.Disconnect(v.clock.read(w.time), l.other.id)
		w.advance(v)
	}
}

// hangUp ends a process that closes its links properly, which tells the other ends.
func (w *virtualWorld) hangUp(v *virtualPeer) {
	const lastWords = 20 * time.Millisecond
	for _, l := range v.links {
		if !l.open || !l.works {
			continue
		}
		if fate := w.run.network.send(w.time, v.index, l.other.index, messageOverhead, l.relayed); fate.Copies > 0 {
			w.after(lastWords+fate.Delays[0], func() { w.closeEnd(l.back) })
		}
	}
	w.remove(v)
}

func (w *virtualWorld) remove(v *virtualPeer) {
	v.gone, v.registered, v.held, v.links, v.node = true, false, nil, nil, nil
	w.peers = slices.DeleteFunc(w.peers, func(p *virtualPeer) bool { return p == v })
}

func (w *virtualWorld) move(m *machine) {
	for _, v := range w.peers {
		if v.machine == m {
			v.registered = false
			for _, l := range v.links {
				l.works = false
			}
		}
	}
}

func (w *virtualWorld) setSignaling(up bool) {
	w.serverUp = up
	for _, v := range w.peers {
		v.registered = v.registered && up
		for _, l := range v.links {
			l.works = l.works && (up || !l.relayed) // The relay is part of the server.
		}
	}
}

func (w *virtualWorld) linked(a, b *process) bool {
	l := a.virtual.linkTo(b.id)
	return l != nil && l.open && l.back.open && l.works
}

func (w *virtualWorld) relayed(a, b *process) bool {
	return w.linked(a, b) && a.virtual.linkTo(b.id).relayed
}
