//go:build !js

package rtc

import (
	"encoding/binary"
	"net"
	"sync"
	"time"
)

const (
	// An acknowledgement rides with the first data that leaves ackGap after the last one,
	// and leaves alone at ackDeadline. Both are far below SCTP's retransmission timeout.
	ackGap      = 180 * time.Millisecond
	ackDeadline = 250 * time.Millisecond

	// ackSize is the size of a DTLS record under ChaCha20 that holds an SCTP packet with one plain
	// acknowledgement: header 13, SCTP header 12, chunk 16, tag 16. Any data makes a record longer,
	// and so does an acknowledgement that reports a gap.
	ackSize = 57
	// maxBundle is the longest datagram that an acknowledgement may ride with, to stay within the MTU.
	maxBundle = 1200 - ackSize

	dtlsApplicationData = 23
	turnHeader          = 4
)

// An ackFilter thins out SCTP's acknowledgements, which would be a third of a room's traffic:
// SCTP sends one for every second packet, each in a datagram of its own, and pion has no setting
// for it. They are cumulative, so the newest stands for all before it (RFC 3449, ACK filtering).
// The filter sees only ciphertext, and knows them by size. Whatever it mistakes for one is
// delayed or lost, as on any network, and SCTP copes.
type ackFilter struct {
	net.PacketConn

	mu       sync.Mutex
	held     []byte
	to       net.Addr
	released time.Time
	deadline *time.Timer
	bundle   []byte
}

func newAckFilter(conn net.PacketConn) *ackFilter {
	f := &ackFilter{PacketConn: conn}
	f.deadline = time.AfterFunc(ackDeadline, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.release()
	})
	f.deadline.Stop()
	return f
}

// isAck recognises a plain acknowledgement, bare or in a relay's channel.
func isAck(p []byte) bool {
	if len(p) >= turnHeader+ackSize && p[0]>>6 == 1 && binary.BigEndian.Uint16(p[2:]) == ackSize {
		p = p[turnHeader:][:ackSize]
	}
	return len(p) == ackSize && p[0] == dtlsApplicationData
}

func sameAddr(a, b net.Addr) bool {
	x, okX := a.(*net.UDPAddr)
	y, okY := b.(*net.UDPAddr)
	return okX && okY && x.AddrPort() == y.AddrPort()
}

func (f *ackFilter) WriteTo(p []byte, to net.Addr) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	since := time.Since(f.released)
	switch {
	case isAck(p):
		if len(f.held) > 0 && !sameAddr(to, f.to) {
			f.release()
		}
		f.held, f.to = append(f.held[:0], p...), to
		if since >= ackDeadline {
			f.release()
		} else {
			f.deadline.Reset(ackDeadline - since)
		}
		return len(p), nil
	case len(f.held) == ackSize && since >= ackGap && sameAddr(to, f.to) &&
		len(p) > 0 && len(p) <= maxBundle && p[0] == dtlsApplicationData:
		// A datagram may hold several DTLS records, which saves the IP and UDP headers.
		f.bundle = append(append(f.bundle[:0], p...), f.held...)
		f.forget()
		_, err := f.PacketConn.WriteTo(f.bundle, to)
		return len(p), err
	}
	return f.PacketConn.WriteTo(p, to)
}

func (f *ackFilter) release() {
	if len(f.held) > 0 {
		_, _ = f.PacketConn.WriteTo(f.held, f.to) // a failed write is a lost acknowledgement
		f.forget()
	}
}

func (f *ackFilter) forget() {
	f.held, f.released = f.held[:0], time.Now()
	f.deadline.Stop()
}

func (f *ackFilter) Close() error {
	f.mu.Lock()
	f.forget()
	f.mu.Unlock()
	return f.PacketConn.Close()
}
