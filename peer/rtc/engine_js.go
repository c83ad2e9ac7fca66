package rtc

import "github.com/pion/webrtc/v4"

// maxBacklog is the most bytes that may wait on a link. A browser counts only what its congestion
// control has not yet let out, so whatever is counted here is already late.
const maxBacklog = 16 << 10

// messageOverhead is about what a message costs on the wire over its payload, with its share of
// acknowledgements.
const messageOverhead = 140

// rationed says that links need their [ration].
const rationed = true

// lifetime is how many milliseconds a message is worth sending for.
const lifetime = 50

// unreliable gives messages a lifetime. A count of retransmissions would fill the window with stale
// messages after a timeout, and leave those that wait for the window queued ahead of fresh ones.
func unreliable() webrtc.DataChannelInit {
	return webrtc.DataChannelInit{MaxPacketLifeTime: new(uint16(lifetime))}
}

// newConn makes a peer connection. A browser offers no settings.
func (m *Mesh) newConn(config webrtc.Configuration) (*webrtc.PeerConnection, error) {
	return webrtc.NewPeerConnection(config)
}

func closeConn(conn *webrtc.PeerConnection) error { return conn.Close() }

// estimate counts a message, since a browser shows no sockets.
func estimate(count *byteCount, size int) { count.Add(uint64(size + messageOverhead)) }
