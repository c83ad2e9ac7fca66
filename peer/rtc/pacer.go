package rtc

import "time"

const (
	// stallAfter is how long data may go unacknowledged before its link counts as stalled.
	// It allows for a round trip of 600 ms and a delayed acknowledgement.
	stallAfter = time.Second
	// A stalled link still carries one packet every briskProbe, so that play resumes as soon as
	// the path does. After briskFor, when its player has long been dropped, every slowProbe.
	briskProbe = 50 * time.Millisecond
	briskFor   = 6 * time.Second
	slowProbe  = 250 * time.Millisecond
)

// A pacer keeps packets out of a dead link. SCTP holds every packet until it is acknowledged or
// skipped, and once its window is full, fresh ones queue behind stale ones.
type pacer struct {
	backlog  uint64    // unacknowledged bytes, as of the last packet
	progress time.Time // when the peer last showed life, or had nothing to acknowledge
	sent     time.Time
}

// heard notes a sign of life.
func (p *pacer) heard(now time.Time) { p.progress = now }

// stalled returns for how long the peer has owed an acknowledgement and shown no life.
func (p *pacer) stalled(now time.Time, backlog uint64) time.Duration {
	if backlog == 0 || backlog < p.backlog {
		p.progress = now
	}
	p.backlog = backlog
	return now.Sub(p.progress)
}

// admit reports whether a packet of the given size should be sent now.
func (p *pacer) admit(now time.Time, backlog uint64, size int) bool {
	var gap time.Duration
	switch stalled := p.stalled(now, backlog); {
	case backlog > maxBacklog:
		return false
	case stalled > briskFor:
		gap = slowProbe
	case stalled > stallAfter:
		gap = briskProbe
	}
	if now.Sub(p.sent) < gap {
		return false
	}
	p.sent = now
	p.backlog += uint64(size)
	return true
}
