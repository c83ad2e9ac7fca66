package rtc

import (
	"errors"
	"fmt"

	"github.com/pion/webrtc/v4"
)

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

// newConn makes a peer connection. A browser offers no settings.
func (m *Mesh) newConn(config webrtc.Configuration) (*webrtc.PeerConnection, error) {
	return webrtc.NewPeerConnection(config)
}

// newChannel gives messages a lifetime. A count of retransmissions would fill the window with stale
// messages after a timeout, and leave those that wait for the window queued ahead of fresh ones.
func newChannel(conn *webrtc.PeerConnection, options webrtc.DataChannelInit) (*webrtc.DataChannel, error) {
	options.MaxPacketLifeTime = new(uint16(lifetime))
	channel, err := conn.CreateDataChannel(label, &options)
	if err == nil {
		channel.JSValue().Set("binaryType", "arraybuffer") // a Blob would have to be read in another task
	}
	return channel, err
}

// selectedPair is the link's route, which not every browser tells.
func selectedPair(conn *webrtc.PeerConnection) (_ *webrtc.ICECandidatePair, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser does not tell the route: %v", thrown)
		}
	}()
	return conn.SCTP().Transport().ICETransport().GetSelectedCandidatePair()
}

// close also frees the channel's handlers. They would keep the connection from being collected,
// and Chromium allows a page only 500.
func (l *link) close() error {
	l.channel.OnClose(func() {})
	return errors.Join(l.channel.Close(), l.conn.Close())
}

// estimate counts a message, since a browser shows no sockets.
func estimate(count *byteCount, size int) { count.Add(uint64(size + messageOverhead)) }
