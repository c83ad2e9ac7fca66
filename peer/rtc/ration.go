package rtc

import "time"

const (
	// A link is rationed once it has been unanswered for rationAfter, which ordinary loss seldom
	// causes, and has carried allowance bytes meanwhile: half of the smallest window, which leaves
	// room for the knocks and for the first packets after the outage.
	rationAfter = 200 * time.Millisecond
	allowance   = 600
	// chunkOverhead is what a message takes of the window over its payload.
	chunkOverhead = 32
	// Each timeout empties the window and doubles the next, so the gap between knocks is a fixed
	// share of the silence.
	knockShare = 20
)

// A ration keeps a browser's congestion window from filling up in an outage. The window cannot be
// set, and after a timeout it is one packet of 1,191 bytes. If it is full of messages that were
// lost, nothing leaves until the next timeout, up to 3 s after the path is back. So a link that
// goes unanswered gets an allowance and then only knocks: empty text messages, which the peer
// answers. Anything from the peer ends the rationing.
type ration struct {
	owed    time.Time // when the first unanswered message was sent, if any
	spent   int
	began   time.Time // when the rationing began, if it has
	knocked time.Time
}

// heard notes a sign of life.
func (r *ration) heard() { *r = ration{} }

// admit reports whether a message may be sent. A quiet link is often unanswered for seconds, but
// has its allowance left, so a vote goes at once whatever its size.
func (r *ration) admit(now time.Time, size int) bool {
	if r.owed.IsZero() {
		r.owed = now
	}
	if r.spent < allowance || now.Sub(r.owed) < rationAfter {
		r.spent += size + chunkOverhead
		return true
	}
	if r.began.IsZero() {
		r.began = now
	}
	return false
}

// knock reports whether a knock should go in place of a message that was not admitted.
func (r *ration) knock(now time.Time) bool {
	if now.Sub(r.knocked) < min(max(now.Sub(r.owed)/knockShare, briskProbe/2), slowProbe) {
		return false
	}
	r.knocked = now
	return true
}

// stalled returns for how long the link has been down to knocks. A browser does not show what is
// unacknowledged, so this is all that it knows of a dead link.
func (r *ration) stalled(now time.Time) time.Duration {
	if r.began.IsZero() {
		return 0
	}
	return now.Sub(r.began)
}
