package rtc

import (
	"github.com/pion/webrtc/v4"

	"github.com/rooftop/rooftop/peer/wire"
	"github.com/rooftop/rooftop/signaling"
)

// Follow opens links to the members of client's room, and returns when the client has ended.
func (m *Mesh) Follow(client *signaling.Client) {
	defer m.Unwelcome()
	for event := range client.Events() {
		switch e := event.(type) {
		case signaling.Connected:
			others := make([]wire.ID, len(e.Members))
			for i, member := range e.Members {
				others[i] = idOf(member)
			}
			m.Welcome(signalingLine{client}, others)
		case signaling.Disconnected:
			m.cfg.Log.Debug("no signaling server", "why", e.Err)
			m.Unwelcome()
		case signaling.Arrived:
			m.Arrived(idOf(e.Member))
		case signaling.Left:
			m.Departed(idOf(e.Member))
		case signaling.Signal:
			m.Signal(idOf(e.From), e.Payload)
		}
	}
}

// Introduced reports whether the mesh can reach the signaling server, and so open links.
func (m *Mesh) Introduced() bool { return m.introduced.Load() }

func idOf(m signaling.Member) wire.ID { return wire.ID{Key: wire.Key(m.Key), Run: m.Run} }

type signalingLine struct{ *signaling.Client }

func (l signalingLine) Send(to wire.ID, payload []byte) {
	// An attempt that lacks a part times out, and is made again.
	_ = l.Client.Send(signaling.Member{Key: signaling.Key(to.Key), Run: to.Run}, payload)
}

func (l signalingLine) ICEServers() (servers []webrtc.ICEServer) {
	for _, s := range l.ICE() {
		server := webrtc.ICEServer{URLs: s.URLs, Username: s.Username}
		if s.Credential != "" {
			server.Credential = s.Credential
		}
		servers = append(servers, server)
	}
	return servers
}
