//go:build !js

package rtc

import (
	"crypto/ed25519"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/transport/v5/vnet"
	"github.com/pion/turn/v5"
	"github.com/pion/webrtc/v4"

	"github.com/rooftop/rooftop/peer/wire"
)

const (
	oneWay  = 40 * time.Millisecond
	relayIP = "10.0.0.200"
)

// A world is a virtual network with a stand-in for the signaling server. It lives in a synctest
// bubble, so times are exact however busy the machine is, and a leaked goroutine fails the test.
type world struct {
	t      *testing.T
	router *vnet.Router
	ice    []webrtc.ICEServer
	// lag says how long the server takes over an envelope. Nil means two one-way trips.
	lag func(envelope) time.Duration

	mu      sync.Mutex
	hosts   int
	peers   []*testPeer
	blocked func(from, to string) bool
	bytes   map[string]int // sent by each address
	said    []envelope
}

func newWorld(t *testing.T) *world {
	quiet := &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}
	router, err := vnet.NewRouter(&vnet.RouterConfig{CIDR: "10.0.0.0/24", MinDelay: oneWay, LoggerFactory: quiet})
	must(t, err)
	w := &world{t: t, router: router, bytes: map[string]int{}}
	router.AddChunkFilter(func(c vnet.Chunk) bool {
		from, to := c.SourceAddr().(*net.UDPAddr).IP.String(), c.DestinationAddr().(*net.UDPAddr).IP.String()
		w.mu.Lock()
		defer w.mu.Unlock()
		w.bytes[from] += len(c.UserData()) + ipHeaders
		return w.blocked == nil || !w.blocked(from, to)
	})
	must(t, router.Start())
	t.Cleanup(func() {
		time.Sleep(2 * time.Second) // for what is still in flight
		must(t, router.Stop())
	})
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (w *world) host(ip string) *vnet.Net {
	n, err := vnet.NewNet(&vnet.NetConfig{StaticIPs: []string{ip}})
	must(w.t, err)
	must(w.t, w.router.AddNet(n))
	return n
}

func (w *world) startRelay() {
	network := w.host(relayIP)
	conn, err := network.ListenPacket("udp4", relayIP+":3478")
	must(w.t, err)
	server, err := turn.NewServer(turn.ServerConfig{
		Realm:         "test",
		LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled},
		AuthHandler: func(r *turn.RequestAttributes) (string, []byte, bool) {
			return r.Username, turn.GenerateAuthKey(r.Username, r.Realm, "secret"), true
		},
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn: conn,
			RelayAddressGenerator: &turn.RelayAddressGeneratorStatic{
				RelayAddress: net.ParseIP(relayIP), Address: relayIP, Net: network,
			},
		}},
	})
	must(w.t, err)
	w.t.Cleanup(func() { must(w.t, server.Close()) })
	w.ice = []webrtc.ICEServer{{URLs: []string{"turn:" + relayIP + ":3478?transport=udp"}, Username: "u", Credential: "secret"}}
}

func (w *world) block(rule func(from, to string) bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.blocked = rule
}

func everything(string, string) bool { return true }

func (w *world) sentBy(p *testPeer) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.bytes[p.ip]
}

// A testPeer is a mesh, and a record of its events.
type testPeer struct {
	*Mesh
	w      *world
	ip     string
	online bool // guarded by w.mu

	mu       sync.Mutex
	changes  []Event
	arrivals []arrival
}

// An arrival is a packet that [testPeer.stream] sent.
type arrival struct{ sent, came time.Time }

func testKey(n int) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(binary.BigEndian.AppendUint64(make([]byte, 24), uint64(n)))
}

// add starts a peer on a host of its own. It has yet to [testPeer.connect].
func (w *world) add(adjust ...func(*Config)) *testPeer {
	w.hosts++
	p := &testPeer{w: w, ip: fmt.Sprintf("10.0.0.%d", w.hosts)}
	cfg := Config{Key: testKey(w.hosts), Run: uint32(w.hosts), Net: w.host(p.ip)}
	for _, f := range adjust {
		f(&cfg)
	}
	p.Mesh = New(cfg)
	w.mu.Lock()
	w.peers = append(w.peers, p)
	w.mu.Unlock()
	go p.record()
	w.t.Cleanup(p.Close)
	return p
}

// room starts n peers at once, and waits for every link.
func (w *world) room(n int) []*testPeer {
	var peers []*testPeer
	for range n {
		peers = append(peers, w.add())
	}
	for _, p := range peers {
		p.connect()
	}
	w.within(3*time.Second, "all links open", func() bool { return meshed(peers) })
	return peers
}

func meshed(peers []*testPeer) bool {
	for _, a := range peers {
		for _, b := range peers {
			if a != b && a.Route(b.self) == NoRoute {
				return false
			}
		}
	}
	return true
}

func (w *world) within(limit time.Duration, what string, holds func() bool) {
	w.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > limit {
			w.t.Fatalf("not within %v: %s", limit, what)
		}
	}
}

func (p *testPeer) record() {
	for {
		select {
		case <-p.stop:
			return
		case <-p.Ready():
		}
		p.mu.Lock()
		for _, e := range p.Take(nil) {
			if e.Kind == Packet {
				p.arrivals = append(p.arrivals, arrival{time.Unix(0, int64(binary.BigEndian.Uint64(e.Data))), time.Now()})
			} else {
				p.changes = append(p.changes, e)
			}
		}
		p.mu.Unlock()
	}
}

// count is how often a link to other has opened or closed.
func (p *testPeer) count(kind EventKind, other *testPeer) (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, e := range p.changes {
		if e.Kind == kind && e.Peer == other.self {
			n++
		}
	}
	return n
}

func (p *testPeer) arrivedSince(t time.Time) []arrival {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.arrivals), func(a arrival) bool { return a.came.Before(t) })
}

// stream sends stamped packets of 40 bytes until the peer is closed.
func (p *testPeer) stream(to *testPeer, every time.Duration) {
	go func() {
		for {
			select {
			case <-p.stop:
				return
			case now := <-time.After(every):
				packet := make([]byte, 40)
				binary.BigEndian.PutUint64(packet, uint64(now.UnixNano()))
				p.Send(to.self, packet)
			}
		}
	}()
}

// others marks p as on the server or off it, and returns who else is on.
func (p *testPeer) others(online bool) []*testPeer {
	p.w.mu.Lock()
	defer p.w.mu.Unlock()
	p.online = online
	return slices.DeleteFunc(slices.Clone(p.w.peers), func(o *testPeer) bool { return o == p || !o.online })
}

func (p *testPeer) connect() {
	var ids []wire.ID
	for _, o := range p.others(true) {
		o.Arrived(p.self)
		ids = append(ids, o.self)
	}
	p.Welcome(line{p}, ids)
}

func (p *testPeer) disconnect() {
	for _, o := range p.others(false) {
		o.Departed(p.self)
	}
	p.Unwelcome()
}

// line is a peer's Introducer.
type line struct{ from *testPeer }

func (line) Check() {}

func (l line) ICEServers() []webrtc.ICEServer { return l.from.w.ice }

func (l line) Send(to wire.ID, payload []byte) {
	w := l.from.w
	var e envelope
	if err := json.Unmarshal(payload, &e); err != nil {
		w.t.Error(err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.said = append(w.said, e)
	lag := 2 * oneWay
	if w.lag != nil {
		lag = w.lag(e)
	}
	for _, p := range w.peers {
		if p.self == to && p.online {
			time.AfterFunc(lag, func() { p.Signal(l.from.self, payload) })
		}
	}
}
