package rtc

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/pion/webrtc/v4"

	"github.com/rooftop/rooftop/peer/wire"
)

// An Introducer is the mesh's line to the signaling server. Its methods must not block.
type Introducer interface {
	// Send passes payload to a peer's [Mesh.Signal], or loses it.
	Send(to wire.ID, payload []byte)
	// ICEServers gives the STUN and TURN servers for a new link.
	ICEServers() []webrtc.ICEServer
	// Check asks that the line be tested now, and reopened if it is dead.
	Check()
}

// Welcome says that the server has admitted this peer, for the first time or again, and who else
// is there. The newcomer makes the offers.
func (m *Mesh) Welcome(via Introducer, others []wire.ID) {
	m.do(func() {
		m.introducer = via
		m.introduced.Store(via != nil)
		for _, n := range m.neighbours {
			n.present = false
		}
		for _, id := range others {
			m.arrive(id, 0)
		}
		m.tend(time.Now())
	})
}

// Arrived says that a peer has reached the server, for the first time or on a new socket.
func (m *Mesh) Arrived(id wire.ID) {
	m.do(func() { m.arrive(id, newcomerFirst) })
}

func (m *Mesh) arrive(id wire.ID, wait time.Duration) {
	n := m.neighbour(id)
	if n == nil {
		return
	}
	for _, other := range m.neighbours {
		other.present = other.present && other.id.Key != id.Key // the server holds one run of each key
	}
	m.abandon(n) // part of that attempt went into a dead socket, or names an address that is gone
	n.present, n.failures, n.offerAt, n.replaced = true, 0, time.Now().Add(wait), time.Time{}
}

// Departed says that a peer has lost the server. Its link stays, for it may be playing on.
func (m *Mesh) Departed(id wire.ID) {
	m.do(func() {
		if n := m.neighbours[id]; n != nil {
			if n.present && n.open != nil {
				m.inbox.put(Event{Kind: Departed, Peer: id})
			}
			n.present = false
		}
	})
}

// Unwelcome says that this peer has lost the server.
func (m *Mesh) Unwelcome() { m.Welcome(nil, nil) }

// Signal takes what a peer has sent through the server.
func (m *Mesh) Signal(from wire.ID, payload []byte) {
	e, err := unseal(payload, from, m.self)
	if err == nil {
		m.do(func() { err = m.signal(from, e) })
	}
	if err != nil {
		m.meter.refused.Add(1)
		m.cfg.Log.Debug("signal refused", "run", from.Run, "error", err)
	}
}

func (m *Mesh) signal(from wire.ID, e envelope) error {
	n := m.neighbour(from)
	if n == nil {
		return errors.New("too many peers")
	}
	l := n.linkOf(e.Attempt)
	switch e.Kind {
	case kindOffer:
		return m.offered(n, e)
	case kindAnswer:
		if l == nil || l.described {
			return nil // to an offer that we have given up
		}
		if err := l.describe(webrtc.SDPTypeAnswer, e.Body); err != nil {
			m.linkFailed(n, l)
			return err
		}
		return n.addEarly(l)
	case kindCandidate:
		if l != nil && l.described {
			return l.addCandidate(e.Body)
		}
		if len(n.early) == maxCandidates {
			n.early = n.early[1:]
		}
		n.early = append(n.early, e)
		return nil
	}
	return fmt.Errorf("unknown kind %q", e.Kind)
}

func (n *neighbour) linkOf(attempt uint32) *link {
	for _, l := range []*link{n.opening, n.open} {
		if l != nil && l.attempt == attempt {
			return l
		}
	}
	return nil
}

// addEarly gives l the candidates that came before it could take them.
func (n *neighbour) addEarly(l *link) (err error) {
	for _, e := range n.early {
		if e.Attempt == l.attempt {
			err = errors.Join(err, l.addCandidate(e.Body))
		}
	}
	n.early = nil
	return err
}

func (m *Mesh) offer(n *neighbour) {
	err := m.begin(n, rand.Uint32()|1, kindOffer, (*link).offer) // never 0, which finished starts as
	if err != nil {
		m.cfg.Log.Debug("making an offer", "error", err)
		n.offerAt = time.Now().Add(retryWait)
	}
}

func (m *Mesh) offered(n *neighbour, e envelope) error {
	if !n.offers.Allow() {
		return errors.New("too many offers")
	}
	switch ours := n.opening; {
	case e.Attempt == n.finished:
		return nil
	case ours != nil && ours.attempt == e.Attempt: // our answer was lost
		m.repeat(n)
		return nil
	case ours != nil && !ours.described && lower(m.self, n.id): // the offers crossed, and the lower ID's stands
		return nil
	}
	m.abandon(n)
	err := m.begin(n, e.Attempt, kindAnswer, func(l *link) (string, error) { return l.answer(e.Body) })
	if err != nil {
		return err
	}
	return n.addEarly(n.opening)
}

func lower(a, b wire.ID) bool {
	return cmp.Or(bytes.Compare(a.Key[:], b.Key[:]), cmp.Compare(a.Run, b.Run)) < 0
}

// begin starts to open a link, and sends the peer this side's description.
func (m *Mesh) begin(n *neighbour, attempt uint32, as kind, describe func(*link) (string, error)) error {
	if m.introducer == nil {
		return errors.New("no signaling server")
	}
	config := webrtc.Configuration{ICEServers: m.introducer.ICEServers()}
	if m.cfg.RelayOnly {
		config.ICETransportPolicy = webrtc.ICETransportPolicyRelay
	}
	conn, err := m.newConn(config)
	if err != nil {
		return err
	}
	l, err := newLink(conn, attempt, linkEvents{
		candidate: func(l *link, line string) { m.do(func() { m.say(n, l, kindCandidate, line) }) },
		opened:    func(l *link) { m.do(func() { m.linkOpened(n, l) }) },
		failed:    func(l *link) { m.do(func() { m.linkFailed(n, l) }) },
		message:   func(data []byte) { m.receive(n.id, data) },
	})
	if err != nil {
		return err
	}
	n.opening = l
	sdp, err := describe(l)
	if err != nil {
		m.abandon(n)
		return err
	}
	m.say(n, l, as, sdp)
	return nil
}

// say sends the peer a part of l's negotiation, if that is still going on.
func (m *Mesh) say(n *neighbour, l *link, what kind, body string) {
	if l != n.opening {
		return
	}
	e := envelope{Kind: what, Attempt: l.attempt, Body: body}
	l.said, l.saidAt = append(l.said, e), time.Now()
	m.tell(n, e)
}

// repeat says this side of the negotiation again.
func (m *Mesh) repeat(n *neighbour) {
	n.opening.saidAt = time.Now()
	for _, e := range n.opening.said {
		m.tell(n, e)
	}
}

func (m *Mesh) tell(n *neighbour, e envelope) {
	if m.introducer != nil {
		m.introducer.Send(n.id, e.seal(m.cfg.Key, m.self, n.id))
	}
}
