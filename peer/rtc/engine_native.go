//go:build !js

package rtc

import (
	"net"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"
)

// window is both SCTP's congestion window and its receive window, in bytes.
const window = 1 << 20

// maxBacklog is the most unacknowledged bytes on a link. Staying inside the window means that
// nothing ever waits to be sent.
const maxBacklog = window * 3 / 4

// rationed is false, since the window is wide open.
const rationed = false

// newChannel retransmits once. With no retransmission at all, pion and its peer fall into a loop of
// skip notices and acknowledgements.
func newChannel(conn *webrtc.PeerConnection, options webrtc.DataChannelInit) (*webrtc.DataChannel, error) {
	options.MaxRetransmits = new(uint16(1))
	return conn.CreateDataChannel(label, &options)
}

func selectedPair(conn *webrtc.PeerConnection) (*webrtc.ICECandidatePair, error) {
	return conn.SCTP().Transport().ICETransport().GetSelectedCandidatePair()
}

// newConn makes a peer connection. Each looks at the machine's addresses afresh.
func (m *Mesh) newConn(config webrtc.Configuration) (*webrtc.PeerConnection, error) {
	base := m.cfg.Net
	if base == nil {
		system, err := stdnet.NewNet()
		if err != nil {
			return nil, err
		}
		base = system
	}
	var s webrtc.SettingEngine
	s.LoggerFactory = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}
	s.SetNet(&sockets{Net: base, bind: m.cfg.Bind, wrap: m.cfg.WrapSocket, meter: &m.meter})
	s.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	s.SetIncludeLoopbackCandidate(true)
	s.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	if bind := m.cfg.Bind; bind.IsValid() {
		s.SetIPFilter(net.IP(bind.AsSlice()).Equal)
	}

	// ICE neither gives up nor sends keepalives. The mesh judges a link by its own traffic, which
	// costs nothing, and keeps a silent one: it works again the moment its path does, server or no server.
	s.SetICETimeouts(0, 0, 0)
	s.DisableCloseByDTLS(true) // the mesh closes a link that the peer has hung up, and waits for that

	// Fewer round trips and shorter waits while a link opens. A relay waits its turn, so that a
	// direct path wins if there is one.
	s.EnableSctpSnap(true)
	s.SetDTLSInsecureSkipHelloVerify(true) // ICE has done the cookie's job; fingerprints are still checked
	s.SetDTLSRetransmissionInterval(200 * time.Millisecond)
	s.SetSrflxAcceptanceMinWait(0)
	s.SetPrflxAcceptanceMinWait(0)
	s.SetRelayAcceptanceMinWait(500 * time.Millisecond)
	if m.cfg.RelayOnly {
		s.SetRelayAcceptanceMinWait(0)
	}
	s.SetICEMaxBindingRequests(uint16(attemptTimeout / (200 * time.Millisecond)))

	// Congestion control would hold fresh inputs back for seconds after an outage. The room paces
	// its bulk data, and the pacer stops sending into a dead link.
	s.SetSCTPMinCwnd(window)
	s.SetSCTPMaxReceiveBufferSize(window)
	s.SetSCTPRTOMax(time.Second) // any shorter, and a lone probe on a slow link is sent twice
	s.SetSCTPMaxMessageSize(maxMessage)

	// ChaCha20's records are 8 bytes shorter than AES-GCM's.
	s.SetDTLSCipherSuites(dtls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256, dtls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256)

	return webrtc.NewAPI(
		webrtc.WithSettingEngine(s),
		webrtc.WithMediaEngine(&webrtc.MediaEngine{}),
		webrtc.WithInterceptorRegistry(&interceptor.Registry{}),
	).NewPeerConnection(config)
}

// close blocks until the connection's goroutines and sockets are gone.
func (l *link) close() error { return l.conn.GracefulClose() }

// estimate has nothing to do, since the sockets count the real bytes.
func estimate(*byteCount, int) {}
