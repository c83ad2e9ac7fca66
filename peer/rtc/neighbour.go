package rtc

import (
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"

	"github.com/rooftop/rooftop/peer/wire"
)

const (
	tendEvery = 250 * time.Millisecond

	// heartbeatAfter is the longest that a link carries nothing. It keeps NATs open.
	heartbeatAfter = 5 * time.Second
	// A link is in doubt, and a new one is tried beside it, once it has been stalled or silent this long.
	doubtStalled = 1250 * time.Millisecond
	doubtSilent  = 2*heartbeatAfter + 2*time.Second
	// cutOffAfter is how long all links are silent before the line to the server is tested, every checkEvery.
	cutOffAfter = 400 * time.Millisecond
	checkEvery  = 2 * time.Second
	// giveUpAfter is longer than a room keeps a seat.
	giveUpAfter = 75 * time.Second
	// replacedFor is how long a run keeps its link after a later run of its key has opened one:
	// long enough for the room to tell it why it is out.
	replacedFor = 5 * time.Second

	// attemptTimeout is how long a link may take to find a path, and then again to open on it.
	attemptTimeout = 6 * time.Second
	// repeatAfter is how long an offer goes unanswered before it is sent again.
	repeatAfter = time.Second
	// Attempts follow each other at once for as long as a split may last, and then after retryWait.
	eagerAttempts = int(giveUpAfter / attemptTimeout)
	retryWait     = 10 * time.Second
	// newcomerFirst is how long a peer that has just reached the server is left to make the offer.
	newcomerFirst = 2 * time.Second

	// lastWords is the time that a link's final packets get to leave.
	lastWords = 20 * time.Millisecond
	// overlap is how long a replaced link still listens, until the peer too has changed over.
	overlap = 2 * time.Second

	// maxNeighbours is several times a full room, which leaves space for runs that are gone.
	maxNeighbours = 96
)

// A neighbour is one run of another peer.
type neighbour struct {
	id      wire.ID
	present bool // at the signaling server
	open    *link
	opening *link

	early    []envelope // candidates that overtook their offer or answer
	offers   *rate.Limiter
	finished uint32 // the last attempt that opened or was given up, whose stragglers mean nothing
	failures int
	offerAt  time.Time // the earliest time for our next offer
	replaced time.Time
}

// neighbour finds or adds a neighbour. It returns nil for this peer itself, and when there is no space.
func (m *Mesh) neighbour(id wire.ID) *neighbour {
	n := m.neighbours[id]
	if n == nil && id != m.self && len(m.neighbours) < maxNeighbours {
		// An offer costs its recipient sockets and a certificate.
		n = &neighbour{id: id, offers: rate.NewLimiter(2, 6)}
		m.neighbours[id] = n
	}
	return n
}

// doubtful reports whether the neighbour has no link, or one that may be dead.
func (n *neighbour) doubtful(now time.Time) bool {
	if n.open == nil {
		return true
	}
	h := n.open.health(now)
	return h.stalled > doubtStalled || h.silent > doubtSilent
}

// tend does everything that depends on time.
func (m *Mesh) tend(now time.Time) {
	for id, n := range m.neighbours {
		if n.open != nil {
			m.tendOpen(n, now)
		}
		if n.opening != nil && n.opening.overdue(now) {
			m.linkFailed(n, n.opening)
		}
		switch {
		case n.opening != nil:
			if !n.opening.described && now.Sub(n.opening.saidAt) >= repeatAfter {
				m.repeat(n)
			}
		case n.present && n.doubtful(now) && !now.Before(n.offerAt):
			m.offer(n)
		case !n.present && n.open == nil:
			delete(m.neighbours, id)
		}
	}
	// After sleep or a change of address the socket to the server is dead too, and would be slow
	// to find that out by itself.
	if m.introducer != nil && now.Sub(m.checked) > checkEvery && m.cutOff(now) {
		m.checked = now
		m.introducer.Check()
	}
}

// cutOff reports whether every link has fallen silent while an answer is due, so that the fault is likely here.
func (m *Mesh) cutOff(now time.Time) (owed bool) {
	for _, n := range m.neighbours {
		if n.open == nil {
			continue
		}
		h := n.open.health(now)
		if h.silent < cutOffAfter {
			return false
		}
		owed = owed || n.present && h.stalled > cutOffAfter
	}
	return owed
}

func (m *Mesh) tendOpen(n *neighbour, now time.Time) {
	h := n.open.health(now)
	switch {
	case h.silent > giveUpAfter:
		m.hangUp(n, "silent")
	case !n.replaced.IsZero() && now.Sub(n.replaced) > replacedFor:
		m.hangUp(n, "replaced")
	case h.idle > heartbeatAfter:
		m.Send(n.id, nil)
	}
}

func (m *Mesh) linkOpened(n *neighbour, l *link) {
	if l != n.opening {
		return
	}
	l.noteRoute()
	m.cfg.Log.Debug("link open", "run", n.id.Run, "relayed", l.isRelayed(), "took", time.Since(l.began), "rebuilt", n.open != nil)
	m.retire(n.open, overlap)
	n.open, n.opening, n.finished, n.failures = l, nil, l.attempt, 0
	m.publish(n.id, l)
	for _, other := range m.neighbours {
		if other != n && other.id.Key == n.id.Key && !other.present && other.replaced.IsZero() {
			other.replaced = time.Now()
		}
	}
}

func (m *Mesh) linkFailed(n *neighbour, l *link) {
	switch l {
	case n.open:
		m.hangUp(n, "closed by the peer")
		// The peer is most likely leaving, and the server has yet to say so.
		n.offerAt = time.Now().Add(tendEvery)
	case n.opening:
		m.cfg.Log.Debug("link did not open", "run", n.id.Run, "answered", l.described)
		m.abandon(n)
		if n.failures++; n.failures > eagerAttempts {
			n.offerAt = time.Now().Add(retryWait)
		}
	}
}

func (m *Mesh) hangUp(n *neighbour, why string) {
	m.cfg.Log.Debug("link closed", "run", n.id.Run, "why", why)
	m.retire(n.open, 0)
	n.open = nil
	m.publish(n.id, nil)
}

// abandon gives up the link that is being opened, if any.
func (m *Mesh) abandon(n *neighbour) {
	if n.opening != nil {
		m.retire(n.opening, 0)
		n.finished, n.opening = n.opening.attempt, nil
	}
}

// retire closes l, if there is one, after a while. Closing blocks, so it gets a goroutine.
func (m *Mesh) retire(l *link, after time.Duration) {
	if l == nil {
		return
	}
	m.running.Go(func() {
		select {
		case <-time.After(after):
		case <-m.stop:
			time.Sleep(min(after, lastWords))
		}
		// If the peer's hang-up lands at the very instant of ours, pion waits out a timeout with a
		// lock held, which under a virtual clock is for ever.
		time.Sleep(1 + rand.N(time.Millisecond))
		if err := l.close(); err != nil {
			m.cfg.Log.Debug("closing a link", "error", err)
		}
	})
}
