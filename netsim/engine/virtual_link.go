package engine

import (
	"time"

	"github.com/rooftop/rooftop/peer/wire"
)

// What a data channel costs and does, as package rtc sets it up.
const (
	// messageOverhead is IPv4 and UDP 28, a DTLS record 29, and SCTP's header 12 and data chunk 16.
	messageOverhead = 85
	chunkOverhead   = 16
	maxDatagram     = 1228
	relayOverhead   = 4
	// An acknowledgement rides with the first data that leaves ackGap after the last one, and
	// leaves alone at ackDeadline.
	ackRiding, ackAlone = 57, 85
	ackGap, ackDeadline = 180 * time.Millisecond, 250 * time.Millisecond
	ackWithGap          = 89
	// gapNotice is the time for the next packet to show that one is missing.
	gapNotice = 30 * time.Millisecond
	// retransmitAfter is the mean wait for the timer that repairs an outage.
	retransmitAfter = 500 * time.Millisecond
	// stalledRate is the bytes a second that SCTP's own timers send into a dead link.
	stalledRate = 300
	// After stallAfter without an acknowledgement a link carries only a packet every briskProbe,
	// and after briskFor every slowProbe.
	stallAfter, briskProbe = time.Second, 50 * time.Millisecond
	briskFor, slowProbe    = 6 * time.Second, 250 * time.Millisecond
)

// virtualLink is one end of the link between two processes.
type virtualLink struct {
	self, other *virtualPeer
	back        *virtualLink
	*connection

	open                       bool
	heardAt, arrivedAt, sentAt time.Duration
	// waitingSince is when the oldest unacknowledged packet left, or never.
	waitingSince time.Duration
	owesAck      bool
	ackedAt      time.Duration
	// While a message is missing, each that arrives is acknowledged at once.
	gapFrom, gapUntil time.Duration
	datagram          int           // bytes in the one being filled
	newest            time.Duration // when the newest message that has arrived was sent
	closeAt           time.Duration
}

// connection is what the two ends share.
type connection struct {
	// works is false before the first handshake, and after either end has changed its address.
	works, relayed bool
	opening        bool
}

func (v *virtualPeer) linkTo(id wire.ID) *virtualLink {
	for _, l := range v.links {
		if l.other.id.Run == id.Run && l.other.id.Key == id.Key {
			return l
		}
	}
	return nil
}

func (l *virtualLink) wireSize(payload int) int {
	size := messageOverhead + (payload+3)&^3
	if l.relayed {
		size += relayOverhead
	}
	return size
}

// carries reports whether packets from this end can arrive.
func (l *virtualLink) carries(w *virtualWorld) bool {
	return l.works && l.self.awake() && w.run.network.hop(l.self.index, l.other.index).carries(l.relayed)
}

func (l *virtualLink) stalled(now time.Duration) time.Duration { return now - min(l.waitingSince, now) }

func (l *virtualLink) send(w *virtualWorld, data []byte) {
	now := w.time
	stalled, idle := l.stalled(now), now-l.sentAt
	if !l.open || stalled > stallAfter && idle < briskProbe || stalled > briskFor && idle < slowProbe {
		return
	}
	if len(data) == 0 || len(data) > wire.MaxPacket {
		if len(l.self.cheats) == 0 {
			w.run.broke(Crash, "%s sent a packet of %d bytes, which no link carries", l.self.Name, len(data))
		}
		return
	}
	size := l.wireSize(len(data))
	if chunk := size - messageOverhead + chunkOverhead; idle == 0 && l.datagram+chunk <= maxDatagram {
		size, l.datagram = chunk, l.datagram+chunk // Messages that are sent together travel together.
	} else {
		l.datagram = size
	}
	l.sentAt, l.waitingSince = now, min(l.waitingSince, now)
	if l.owesAck && now-l.ackedAt >= ackGap {
		l.acknowledge(w, ackRiding)
	}
	l.self.sent += size
	if !l.carries(w) {
		l.self.sent += chunkOverhead + len(data) // Its retransmission shares a packet with others.
		l.back.gapFrom, l.back.gapUntil = now, now+retransmitAfter
		return
	}
	// SCTP sends a lost message once more, when acknowledgements have shown the gap.
	if !l.transmit(w, data, 0) {
		delay := w.run.delay(l.self.process, l.other.process)
		if now+delay > l.back.gapUntil {
			l.back.gapFrom = now + delay
		}
		l.back.gapUntil = now + 3*delay + gapNotice
		l.self.sent += 2 * size // Acknowledgements are lost as often, which repeats what did arrive.
		l.transmit(w, data, 2*delay+gapNotice)
	}
}

// transmit puts a message on the network after a wait, and reports whether it will arrive.
func (l *virtualLink) transmit(w *virtualWorld, data []byte, wait time.Duration) bool {
	fate := w.run.network.send(w.time, l.self.index, l.other.index, l.wireSize(len(data)), l.relayed)
	if fate.Copies > 0 { // SCTP discards the later of two copies.
		o := w.schedule(w.time + wait + min(fate.Delays[0], fate.Delays[fate.Copies-1]))
		o.over, o.data, o.sentAt = l.back, append(o.data, data...), w.time+wait
	}
	return fate.Copies > 0
}

// arrive reports whether the packet is passed on to the node.
func (l *virtualLink) arrive(w *virtualWorld, payload int, sentAt time.Duration) bool {
	if !l.open {
		return false
	}
	together := l.arrivedAt == w.time
	l.arrivedAt, l.heardAt, l.waitingSince, l.owesAck = w.time, w.time, never, true
	l.self.received += l.wireSize(payload)
	if l.carries(w) {
		l.back.waitingSince = never
	}
	overtaken := sentAt < l.newest
	l.newest = max(l.newest, sentAt)
	if overtaken { // The gap that it left was reported, and often repaired for nothing.
		l.other.sent += l.wireSize(payload)
	}
	if !together && (overtaken || w.time > l.gapFrom && w.time < l.gapUntil) {
		l.self.sent += ackWithGap
		l.other.received += ackWithGap
	} else if w.time-l.ackedAt >= ackDeadline {
		l.acknowledge(w, ackAlone)
	}
	return true
}

func (l *virtualLink) acknowledge(w *virtualWorld, size int) {
	l.owesAck, l.ackedAt = false, w.time
	l.self.sent += size
	l.other.received += size
}
