package node

import (
	"math/bits"
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// maxLinks is far above a full room, its replaced runs and those who are being refused.
	maxLinks = 64
	// forgetTime is how long a link is kept that is closed and silent.
	forgetTime = 10 * time.Second
	// A peer may send floodRate packets a second, and floodBurst at once. One that forwards
	// for a whole room in lockstep needs about that; a player needs a twentieth of it.
	floodRate, floodBurst = 1000, 400
	// lossWindow is how many packets loss is measured over, and maxGap the most that one outage counts for.
	lossWindow, maxGap = 128, 4
	// maxReorder is by how many others a packet may be overtaken and still be used.
	maxReorder = 64
	// lossPrice turns loss into time, to compare links: 10% is as bad as 100 ms.
	lossPrice = time.Millisecond
)

// network is the links, and the packets on their way out.
type network struct {
	links []*link
	// spent is the highest packet number of any forgotten link. A new link starts there, since
	// its other end may remember the old one.
	spent  uint64
	tidyAt time.Duration

	// surveyed is this peer's report of its links, which is good until surveyAt.
	surveyed wire.Probe
	surveyAt time.Duration

	in, out   wire.Packet
	datagrams []Datagram
	buffer    []byte
	scratch   []byte
	handedOut bool
}

// link is what this peer knows of the path to one other, and what it last said on it.
type link struct {
	id     wire.ID
	direct bool // the transport has it open

	sent   uint64
	sentAt [128]time.Duration
	echoed uint64 // the newest of ours that it has echoed

	received           uint64
	restarts           uint8 // of that count
	receivedAt         time.Duration
	missed             [lossWindow / 64]uint64 // bit i: packet received-i has not come
	heard, heardDirect time.Duration
	roundTrip, jitter  time.Duration

	packetDebt, envelopeDebt time.Duration

	probing
	detour
	serving
	transfers
	verdict
	testimony
}

func (n *Node) link(id wire.ID) *link {
	for _, l := range n.links {
		if l.id.Run == id.Run && l.id.Key == id.Key {
			return l
		}
	}
	return nil
}

// openLink returns the link to id, making one if there are fewer than limit. It may return nil.
func (n *Node) openLink(id wire.ID, limit int) *link {
	if l := n.link(id); l != nil || id == n.id || len(n.links) >= limit {
		return l
	}
	l := &link{id: id, sent: n.spent, echoed: n.spent, receivedAt: never, heard: never, heardDirect: never}
	l.packetDebt, l.envelopeDebt = n.now, n.now
	l.probed, l.seeks, l.greeted, l.wanted, l.coveted, l.welcome = never, never, never, never, never, never
	l.spoke, l.introduced, l.chosen = [2]time.Duration{never, never}, never, never
	n.links = append(n.links, l)
	return l
}

// Connect says that the transport has opened a link to id, and has proved that id holds its key.
func (n *Node) Connect(now time.Duration, id wire.ID) {
	n.enter(now)
	if l := n.openLink(id, maxLinks); l != nil {
		l.direct, l.heardDirect, l.heard, l.probed = true, n.now, n.now, never
		n.urgent = true
	}
}

// Disconnect says that the transport has given up its link to id. It is only a hint about
// routes: who is in the room is decided by who is heard.
func (n *Node) Disconnect(now time.Duration, id wire.ID) {
	n.enter(now)
	if l := n.link(id); l != nil {
		l.direct = false
	}
}

// forgetLinks keeps a link for every member, since one may be reachable through a third peer,
// and lets go of the others once they are closed and silent.
func (n *Node) forgetLinks() {
	if n.now < n.tidyAt {
		return
	}
	n.tidyAt = n.now + time.Second
	n.links = slices.DeleteFunc(n.links, func(l *link) bool {
		if l.direct || n.now-max(l.heard, l.introduced) < forgetTime || n.seated(l) {
			return false
		}
		n.spent = max(n.spent, l.sent)
		for _, ln := range [...]*line{n.main, n.aside} {
			if ln != nil {
				ln.Forget(l.id)
			}
		}
		return true
	})
}

// floods charges one packet to the link, and reports whether it is one too many. Envelopes have
// an allowance of their own, or a flood sent through the host would crowd out its frames.
func (l *link) floods(now time.Duration, envelope bool) bool {
	const price = time.Second / floodRate
	debt := &l.packetDebt
	if envelope {
		debt = &l.envelopeDebt
	}
	if *debt-now > floodBurst*price {
		return true
	}
	*debt = max(*debt, now) + price
	return false
}

// measure takes a packet's header. It reports false for a duplicate, and for a packet so old
// that what it says is out of date.
func (l *link) measure(now time.Duration, p *wire.Packet) bool {
	if p.Number+maxReorder < l.received && now-l.receivedAt > time.Second && now == l.heardDirect {
		// Nothing but old numbers for so long means that a bad one has set the count too high.
		l.received, l.echoed = 0, 0
		l.restarts++
	}
	if p.Number <= l.received {
		age := l.received - p.Number
		late := age < maxReorder && l.missed[0]>>age&1 != 0
		if late {
			l.missed[0] &^= 1 << age
		}
		return late
	}
	if l.received != 0 {
		shift := min(p.Number-l.received, maxGap+1)
		l.missed[1] = l.missed[1]<<shift | l.missed[0]>>(64-shift)
		l.missed[0] = l.missed[0]<<shift | (1<<shift - 2)
	}
	l.received, l.receivedAt, l.heard = p.Number, now, now
	if sentAt, ok := l.sentTime(p.Echo); ok && p.Echo > l.echoed && p.Delay < 5*time.Second {
		l.echoed = p.Echo
		l.sample(max(now-sentAt-p.Delay, time.Microsecond))
	}
	return true
}

func (l *link) sentTime(number uint64) (time.Duration, bool) {
	const size = uint64(len(l.sentAt))
	return l.sentAt[number%size], number != 0 && number <= l.sent && l.sent-number < size
}

// sample takes one round trip. It is capped, since a peer that slept looks like a very slow link.
func (l *link) sample(trip time.Duration) {
	if l.roundTrip == 0 {
		l.roundTrip = min(trip, time.Second)
		return
	}
	off := min(trip, 2*l.roundTrip+50*time.Millisecond) - l.roundTrip
	l.jitter += (min(off.Abs(), 100*time.Millisecond) - l.jitter) / 16
	l.roundTrip += off / 6
}

// loss is how many in a thousand of the other end's packets were lost. The newest few do not
// count, as they may only be late.
func (l *link) loss() int {
	return (bits.OnesCount64(l.missed[0]>>maxGap) + bits.OnesCount64(l.missed[1])) * 1000 / (lossWindow - maxGap)
}

// cost is one figure for how bad the link is.
func (l *link) cost() time.Duration {
	return l.roundTrip + 2*l.jitter + time.Duration(max(l.loss(), int(l.probe.Loss)))*lossPrice
}

// unlikelyGap is the silence that a link which loses that many packets in a thousand, and carries
// one every interval, shows by chance only once in ten thousand packets.
func unlikelyGap(loss int, interval time.Duration) time.Duration {
	const least, most = 3, 8
	count := 0
	for chance := 1_000_000; (chance > 100 || count < least) && count < most; count++ {
		chance = chance * loss / 1000
	}
	return time.Duration(count) * interval
}

// linkView is the links as the arbiter sees them.
type linkView struct{ *Node }

// unknownTrip stands in for a round trip that has not been measured.
const unknownTrip = 200 * time.Millisecond

func (v linkView) RoundTrip(id wire.ID) time.Duration {
	if l := v.link(id); l != nil && l.roundTrip > 0 {
		return l.roundTrip + 3*l.jitter
	}
	return unknownTrip
}

func (v linkView) Alive(id wire.ID) bool {
	l := v.link(id)
	return l != nil && v.alive(l)
}

func (v linkView) Shunned(id wire.ID) bool { return slices.Contains(v.shunned, id.Key) }
