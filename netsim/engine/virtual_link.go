package engine

import (
	"time"

	"github.com/rooftop/rooftop/peer/wire"
)

// What a data channel costs and does, as package rtc sets it up.
const (
	// messageOverhead is IPv4 and UDP 28, a DTLS record 29, and SCTP's header 12 and data chunk 16.
	messageOverhead = 85
	relayOverhead   = 4
	// An acknowledgement rides with the first data that leaves ackGap after the last one, and
	// leaves alone at ackDeadline.
	ackRiding, ackAlone = 57, 85
	ackGap, ackDeadline = 180 * time.Millisecond, 250 * time.Millisecond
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

	open            bool
	heardAt, sentAt time.Duration
	// waitingSince is when the oldest unacknowledged packet left, or never.
	waitingSince time.Duration
	owesAck      bool
	ackedAt      time.Duration
	closeAt      time.Duration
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
	l.sentAt, l.waitingSince = now, min(l.waitingSince, now)
	size := l.wireSize(len(data))
	if l.owesAck && now-l.ackedAt >= ackGap {
		l.acknowledge(w, ackRiding)
	}
	l.self.sent += size
	if !l.works {
		return
	}
	fate := w.run.network.send(now, l.self.index, l.other.index, size, l.relayed)
	if fate.Copies > 0 { // SCTP discards the later of two copies.
		delay := min(fate.Delays[0], fate.Delays[fate.Copies-1])
		o := w.schedule(now + delay)
		o.over, o.data = l.back, append(o.data, data...)
	}
}

// arrive reports whether the packet is passed on to the node.
func (l *virtualLink) arrive(w *virtualWorld, payload int) bool {
	if !l.open {
		return false
	}
	l.heardAt, l.waitingSince, l.owesAck = w.time, never, true
	l.self.received += l.wireSize(payload)
	if l.carries(w) {
		l.back.waitingSince = never
	}
	if w.time-l.ackedAt >= ackDeadline {
		l.acknowledge(w, ackAlone)
	}
	return true
}

func (l *virtualLink) acknowledge(w *virtualWorld, size int) {
	l.owesAck, l.ackedAt = false, w.time
	l.self.sent += size
	l.other.received += size
}
