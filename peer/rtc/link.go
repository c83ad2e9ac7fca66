package rtc

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/pion/webrtc/v4"
)

// maxCandidates bounds the candidates of one attempt, and so the addresses that a peer can have us probe.
const maxCandidates = 48

const label = "rooftop"

// A link is one peer connection with its only data channel.
type link struct {
	conn    *webrtc.PeerConnection
	channel *webrtc.DataChannel

	// These belong to the mesh's goroutine.
	attempt   uint32
	began     time.Time
	described bool       // the peer's offer or answer has been applied
	said      []envelope // our description and candidates, in case they must be repeated
	saidAt    time.Time
	accepted  []string // the peer's candidates

	opening sync.Once

	mu      sync.Mutex
	pacer   pacer
	ration  ration
	heard   time.Time
	relayed bool
}

// linkEvents are called on pion's goroutines.
type linkEvents struct {
	candidate func(l *link, line string)
	opened    func(l *link)
	message   func(data []byte)
	failed    func(l *link)
}

// newLink takes over conn, even if it fails.
func newLink(conn *webrtc.PeerConnection, attempt uint32, on linkEvents) (*link, error) {
	// Both sides create channel 0, which saves the round trip that would announce it, and lets
	// each choose how hard its own SCTP tries.
	channel, err := newChannel(conn, webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0)), Ordered: new(false)})
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	l := &link{conn: conn, channel: channel, attempt: attempt, began: time.Now()}
	// pion may deliver the first message before it reports the channel open.
	open := func() {
		l.hear()
		on.opened(l)
	}
	channel.OnOpen(func() { l.opening.Do(open) })
	channel.OnMessage(func(m webrtc.DataChannelMessage) {
		l.opening.Do(open)
		l.hear()
		if m.IsString {
			l.answerKnock()
			return
		}
		on.message(m.Data)
	})
	channel.OnClose(func() { on.failed(l) })
	conn.OnICECandidate(func(c *webrtc.ICECandidate) {
		if c != nil {
			on.candidate(l, candidateLine(*c))
		}
	})
	conn.OnConnectionStateChange(func(s webrtc.PeerConnectionState) {
		if s == webrtc.PeerConnectionStateFailed || s == webrtc.PeerConnectionStateClosed {
			on.failed(l)
		}
	})
	return l, nil
}

// candidateLine leaves out the address behind a candidate. ICE has no use for it, and behind a
// relay it is the very address that its owner may be hiding.
func candidateLine(c webrtc.ICECandidate) string {
	if c.RelatedAddress != "" {
		c.RelatedAddress, c.RelatedPort = "0.0.0.0", 9
	}
	return c.ToJSON().Candidate
}

// offer returns this side's description.
func (l *link) offer() (string, error) {
	offer, err := l.conn.CreateOffer(nil)
	if err != nil {
		return "", err
	}
	return offer.SDP, l.conn.SetLocalDescription(offer)
}

// answer applies the peer's offer and returns this side's description.
func (l *link) answer(offer string) (string, error) {
	if err := l.describe(webrtc.SDPTypeOffer, offer); err != nil {
		return "", err
	}
	answer, err := l.conn.CreateAnswer(nil)
	if err != nil {
		return "", err
	}
	return answer.SDP, l.conn.SetLocalDescription(answer)
}

// describe applies the peer's offer or answer.
func (l *link) describe(as webrtc.SDPType, sdp string) error {
	l.described = true
	return l.conn.SetRemoteDescription(webrtc.SessionDescription{Type: as, SDP: sdp})
}

func (l *link) addCandidate(line string) error {
	if slices.Contains(l.accepted, line) {
		return nil
	}
	if len(l.accepted) == maxCandidates {
		return errors.New("too many candidates")
	}
	l.accepted = append(l.accepted, line)
	return l.conn.AddICECandidate(webrtc.ICECandidateInit{Candidate: line, SDPMLineIndex: new(uint16(0))})
}

// overdue reports whether the link has taken too long to open.
func (l *link) overdue(now time.Time) bool {
	age := now.Sub(l.began)
	return age > 2*attemptTimeout || age > attemptTimeout && l.conn.ICEConnectionState() != webrtc.ICEConnectionStateConnected
}

// noteRoute finds out whether the open link runs through a relay.
func (l *link) noteRoute() {
	pair, err := selectedPair(l.conn)
	if err != nil || pair == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.relayed = pair.Local.Typ == webrtc.ICECandidateTypeRelay || pair.Remote.Typ == webrtc.ICECandidateTypeRelay
}

func (l *link) isRelayed() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.relayed
}

func (l *link) hear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.heard = time.Now()
	l.pacer.heard(l.heard)
	l.ration.heard()
}

// send reports whether the packet went out. It does not block.
func (l *link) send(data []byte) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if !rationed || l.ration.admit(now, len(data)) {
		return l.put(now, data)
	}
	if l.ration.knock(now) {
		_ = l.channel.SendText("") // a knock that fails is a lost one
	}
	return false
}

// answerKnock sends a heartbeat, unless something else has just left.
func (l *link) answerKnock() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := time.Now(); now.Sub(l.pacer.sent) >= briskProbe/2 {
		l.put(now, nil)
	}
}

func (l *link) put(now time.Time, data []byte) bool {
	return l.pacer.admit(now, l.channel.BufferedAmount(), len(data)) && l.channel.Send(data) == nil
}

// health says for how long each thing has not happened on an open link.
type health struct {
	silent  time.Duration // a message from the peer
	stalled time.Duration // any sign of life, while an acknowledgement is due
	idle    time.Duration // a message to the peer
}

func (l *link) health(now time.Time) health {
	l.mu.Lock()
	defer l.mu.Unlock()
	return health{
		silent:  now.Sub(l.heard),
		stalled: max(l.pacer.stalled(now, l.channel.BufferedAmount()), l.ration.stalled(now)),
		idle:    now.Sub(l.pacer.sent),
	}
}
