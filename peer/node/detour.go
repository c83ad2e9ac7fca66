package node

import (
	"bytes"
	"crypto/ecdh"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"hash"
	"time"

	"filippo.io/edwards25519"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// A direct path counts as failed when packets have come only by detour for detourLag.
	detourLag = 200 * time.Millisecond
	// rerouteTime is how long a forwarder gets to bring an answer before another is tried.
	rerouteTime = 400 * time.Millisecond
	// A direct path that has failed is tried only every retryGap, or the transport would queue
	// what it cannot deliver.
	retryGap = 150 * time.Millisecond
	// maxIndirectLinks leaves room for direct links, whatever a forwarder makes up.
	maxIndirectLinks = maxLinks / 2
)

// detour is the way to a peer through a third. While it is in use, packets go both ways,
// so the direct path is taken again as soon as it works.
type detour struct {
	via        *link
	chosen     time.Duration
	introduced time.Duration // when a witness last offered to forward to this host
	unheard    bool          // the other end says that our direct packets do not arrive
	sentDirect time.Duration
	mac        hash.Hash
}

// deaf reports whether l's direct packets do not arrive.
func (n *Node) deaf(l *link) bool {
	return !l.direct || l.heard-l.heardDirect > detourLag || n.now-l.heardDirect > n.timeout(l)
}

func (n *Node) detours(l *link) bool {
	return !n.reaches(l) || n.now-l.introduced < fresh
}

// reaches reports whether the direct link works both ways.
func (n *Node) reaches(l *link) bool { return !l.unheard && !n.deaf(l) }

// forwarder is the peer through which to send to l, or nil.
func (n *Node) forwarder(l *link) *link {
	if l.via != nil && n.reaches(l.via) && n.now-max(l.heard, l.chosen) < rerouteTime+l.roundTrip {
		return l.via
	}
	ln := n.active()
	if ln == nil {
		return l.via
	}
	seat := ln.Log.Roster().SeatOf(l.id)
	var able []*link
	// In an election every live peer is talking, which rules out a forwarder that has just died.
	for _, within := range [...]time.Duration{fresh, forgetTime} {
		for _, via := range n.links {
			if via != l && n.reaches(via) && n.now-via.heard < within && (via == l.via || via.probe.Reach.Has(seat)) {
				able = append(able, via)
			}
		}
		if len(able) > 0 {
			l.via, l.chosen = able[n.random.IntN(len(able))], n.now
			return l.via
		}
	}
	return nil
}

// route sends an encoded packet to l.
func (n *Node) route(l *link, packet []byte) {
	var via *link
	if n.detours(l) {
		via = n.forwarder(l)
	}
	if l.direct && (via == nil || n.reaches(l) || n.now-l.sentDirect >= retryGap) {
		l.sentDirect = n.now
		n.transmit(l, append(n.buffer, packet...))
	}
	if via == nil || !via.direct {
		return
	}
	if tag, ok := n.tag(l, n.id, l.id, packet); ok {
		envelope := wire.Envelope{Peer: l.id, Tag: tag, Packet: packet}
		n.transmit(via, envelope.Append(n.buffer))
	}
}

// transmit queues what was appended to n.buffer.
func (n *Node) transmit(l *link, buffer []byte) {
	data := buffer[len(n.buffer):len(buffer):len(buffer)]
	n.buffer, n.datagrams = buffer, append(n.datagrams, Datagram{To: l.id, Data: data})
	n.stats.PacketsSent++
	n.stats.BytesSent += uint64(len(data))
}

// receiveEnvelope passes an envelope on, or opens it.
func (n *Node) receiveEnvelope(from *link, data []byte) {
	var e wire.Envelope
	if e.Decode(data) != nil {
		n.stats.Drops.Malformed++
		return
	}
	if !e.Delivered {
		to := n.link(e.Peer)
		if to == nil || !to.direct || !n.seated(from) && !n.seated(to) {
			n.stats.Drops.Stranger++
			return
		}
		e.Delivered, e.Peer = true, from.id
		n.transmit(to, e.Append(n.buffer))
		return
	}
	l := n.openLink(e.Peer, maxIndirectLinks)
	if l == nil {
		n.stats.Drops.Stranger++
		return
	}
	if tag, ok := n.tag(l, l.id, n.id, e.Packet); !ok || !hmac.Equal(tag[:], e.Tag[:]) {
		n.stats.Drops.Forged++
		return
	}
	l.via = from
	n.receivePacket(l, e.Packet)
}

// seated reports whether l leads to a member of either line.
func (n *Node) seated(l *link) bool {
	return n.main != nil && n.main.Log.Roster().SeatOf(l.id) != sim.NoSeat ||
		n.aside != nil && n.aside.Log.Roster().SeatOf(l.id) != sim.NoSeat
}

// tag authenticates a packet between this peer and l. It fails if l's key is no point of the curve.
func (n *Node) tag(l *link, from, to wire.ID, packet []byte) (tag [12]byte, ok bool) {
	if l.mac == nil {
		secret, err := sharedSecret(n.cfg.Key.Seed(), l.id.Key)
		if err != nil {
			return tag, false
		}
		l.mac = hmac.New(sha256.New, append([]byte("rooftop detour"), secret...))
	}
	l.mac.Reset()
	l.mac.Write(binary.BigEndian.AppendUint64(bytes.Clone(from.Key[:]), uint64(from.Run)<<32|uint64(to.Run)))
	l.mac.Write(packet)
	return [12]byte(l.mac.Sum(nil)), true
}

// sharedSecret is X25519 between two ed25519 keys, by the map of RFC 7748, so that players need one key only.
func sharedSecret(seed []byte, other wire.Key) ([]byte, error) {
	point, err := new(edwards25519.Point).SetBytes(other[:])
	if err != nil {
		return nil, err
	}
	public, err := ecdh.X25519().NewPublicKey(point.BytesMontgomery())
	if err != nil {
		return nil, err
	}
	scalar := sha512.Sum512(seed)
	private, err := ecdh.X25519().NewPrivateKey(scalar[:32])
	if err != nil {
		return nil, err
	}
	return private.ECDH(public)
}
