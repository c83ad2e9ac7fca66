package relay

import (
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
)

var (
	ann, ben = signaling.Key{1}, signaling.Key{2}
	// testPorts are wide apart from the default, and busy ones are skipped.
	testPorts = Ports{First: 62000, Last: 62999}
)

func start(t *testing.T, cfg Config) *Relay {
	cfg.Listen = "127.0.0.1:0"
	if !cfg.PublicIP.IsValid() {
		cfg.PublicIP = netip.MustParseAddr("127.0.0.1")
	}
	if cfg.Ports == (Ports{}) {
		cfg.Ports = testPorts
	}
	if cfg.IsMember == nil {
		cfg.IsMember = func(signaling.Key) bool { return true }
	}
	r, err := Start(cfg)
	rig.Check(t, err)
	t.Cleanup(r.Close)
	return r
}

func listen(t *testing.T, ip string) net.PacketConn {
	conn, err := net.ListenPacket("udp4", ip+":0")
	rig.Check(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func connect(t *testing.T, from, server string, ice signaling.ICEServer) *turn.Client {
	c, err := turn.NewClient(&turn.ClientConfig{
		STUNServerAddr: server, TURNServerAddr: server, Conn: listen(t, from), Username: ice.Username, Password: ice.Credential,
		LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled},
	})
	rig.Check(t, err)
	rig.Check(t, c.Listen())
	t.Cleanup(c.Close)
	return c
}

func (r *Relay) client(t *testing.T, key signaling.Key) *turn.Client {
	return connect(t, "127.0.0.1", r.Addr().String(), r.Servers(key)[1])
}

func allocate(t *testing.T, c *turn.Client) net.PacketConn {
	t.Helper()
	conn, err := c.Allocate()
	rig.Check(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func send(t *testing.T, from net.PacketConn, to net.Addr, text string) {
	t.Helper()
	_, err := from.WriteTo([]byte(text), to)
	rig.Check(t, err)
}

// passes checks that a packet gets from one socket to another, and shows the right sender.
func passes(t *testing.T, from, to net.PacketConn) {
	t.Helper()
	send(t, from, to.LocalAddr(), "hello")
	rig.Check(t, to.SetReadDeadline(time.Now().Add(rig.Patience)))
	buf := make([]byte, 100)
	n, sender, err := to.ReadFrom(buf)
	if err != nil || string(buf[:n]) != "hello" || sender.String() != from.LocalAddr().String() {
		t.Fatalf("got %q from %v: %v", buf[:n], sender, err)
	}
}

func linked(t *testing.T, first, second *turn.Client) {
	t.Helper()
	a, b := allocate(t, first), allocate(t, second)
	rig.Check(t, second.CreatePermission(a.LocalAddr()))
	passes(t, a, b)
	passes(t, b, a)
}

func TestSTUNAloneWithoutAPublicAddress(t *testing.T) {
	t.Parallel()
	r, err := Start(Config{Listen: "127.0.0.1:0"})
	rig.Check(t, err)
	defer r.Close()
	if servers := r.Servers(ann); r.Relays() || len(servers) != 1 || !strings.HasPrefix(servers[0].URLs[0], "stun:"+signaling.SameHost) {
		t.Errorf("it offers %+v", servers)
	}
	c := connect(t, "127.0.0.5", r.Addr().String(), withCredentials("", r.secret, ann))
	if seen, err := c.SendBindingRequest(); err != nil || !strings.HasPrefix(seen.String(), "127.0.0.5:") {
		t.Errorf("STUN sees %v, %v", seen, err)
	}
	if _, err := c.Allocate(); err == nil {
		t.Error("it relays")
	}
}

// The public address here is not the one that the sockets have, as behind a cloud's NAT.
func TestTwoHiddenPlayersMeetInsideTheRelay(t *testing.T) {
	r := start(t, Config{PublicIP: netip.MustParseAddr("127.0.0.99")})
	linked(t, r.client(t, ann), r.client(t, ben))
	rig.Eventually(t, "four crossings of five bytes", func() bool { return r.Stats().Bytes == 20 })
}

func TestInstancesOnOneMachineReachEachOther(t *testing.T) {
	a := start(t, Config{Ports: Ports{62000, 62499}, SharedPorts: testPorts})
	b := start(t, Config{Ports: Ports{62500, 62999}, SharedPorts: testPorts})
	linked(t, a.client(t, ann), b.client(t, ben))
}

func TestOnlyAllowedPeersAreReached(t *testing.T) {
	r := start(t, Config{AllowPeers: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/30")}})
	c := r.client(t, ann)
	relayed := allocate(t, c)
	if c.CreatePermission(listen(t, "127.0.0.9").LocalAddr()) == nil {
		t.Error("a loopback address was permitted")
	}
	send(t, relayed, listen(t, "127.0.0.1").LocalAddr(), "for another service on the machine")
	send(t, listen(t, "127.0.0.3"), relayed.LocalAddr(), "from a stranger")
	rig.Eventually(t, "three refusals", func() bool { return r.Stats().Forbidden == 3 })

	peer := listen(t, "127.0.0.2")
	passes(t, relayed, peer)
	passes(t, peer, relayed)
	if _, err := r.client(t, ben).AllocateTCP(); err == nil {
		t.Error("it relays TCP")
	}
}

func TestPublicAddresses(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "1.2.3.4 100.128.0.1 172.32.0.1 ::ffff:1.2.3.4 2a00::1",
		false: `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 169.254.0.1 172.16.0.1 192.168.0.1 198.18.0.1 224.0.0.1
			240.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::1
			2001::1 fc00::1 fe80::1 fec0::1 ff02::1 5.6.7.8`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if (policy{own: []netip.Addr{netip.MustParseAddr("5.6.7.8")}}).allows(netip.MustParseAddr(address)) != want {
				t.Errorf("allowing %s is not %v", address, want)
			}
		}
	}
}

func TestQuotas(t *testing.T) {
	for name, cfg := range map[string]Config{
		"player":  {Limits: Limits{AllocationsPerPlayer: 1}},
		"address": {Limits: Limits{AllocationsPerAddress: 1}},
		"server":  {},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "server" {
				free := listen(t, "127.0.0.1")
				port := addrPort(free.LocalAddr()).Port()
				cfg.Ports = Ports{port, port}
				free.Close()
			}
			r := start(t, cfg)
			first := allocate(t, r.client(t, ann))
			if _, err := r.client(t, ann).Allocate(); err == nil || !strings.Contains(err.Error(), "486") {
				t.Fatalf("a second allocation gives %v", err)
			}
			if name != "server" {
				allocate(t, connect(t, "127.0.0.2", r.Addr().String(), r.Servers(ben)[1]))
			}
			before := r.Stats().Allocations
			first.Close()
			rig.Eventually(t, "the port to be freed", func() bool { return r.Stats().Allocations < before })
			allocate(t, r.client(t, ann))
		})
	}
}

func TestRates(t *testing.T) {
	for _, limits := range []Limits{{PlayerRate: 100}, {TotalRate: 100}} {
		r := start(t, Config{Limits: limits, AllowPeers: []netip.Prefix{netip.MustParsePrefix("127.0.0.2/32")}})
		relayed, peer := allocate(t, r.client(t, ann)), listen(t, "127.0.0.2")
		for range 50 {
			send(t, relayed, peer.LocalAddr(), strings.Repeat("x", 100))
		}
		rig.Eventually(t, "most to be dropped", func() bool { return r.Stats().OverRate > 30 })
	}
}

func TestRelayIsForMembersOnly(t *testing.T) {
	var inRoom atomic.Bool
	r := start(t, Config{IsMember: func(signaling.Key) bool { return inRoom.Load() }})
	if _, err := r.client(t, ann).Allocate(); err == nil {
		t.Error("it relays for somebody in no room")
	}
	inRoom.Store(true)
	if _, err := connect(t, "127.0.0.1", r.Addr().String(), withCredentials("", "guess", ann)).Allocate(); err == nil {
		t.Error("it takes forged credentials")
	}
	allocate(t, r.client(t, ann))

	later := time.Now().Add(time.Hour)
	r.pool.dropAbsent(later)
	inRoom.Store(false)
	if r.pool.dropAbsent(later.Add(absenceGrace)); r.Stats().Allocations != 1 {
		t.Error("a player who is reconnecting lost its allocation")
	}
	if r.pool.dropAbsent(later.Add(absenceGrace + time.Second)); r.Stats().Allocations != 0 {
		t.Error("a player who has gone kept its allocation")
	}
}

func TestExpiryStopsNewAllocationsButNotALongGame(t *testing.T) {
	r := start(t, Config{})
	for method, want := range map[stun.Method]bool{stun.MethodAllocate: false, stun.MethodRefresh: true, stun.MethodChannelBind: true} {
		if _, _, ok := r.authenticate(&turn.RequestAttributes{Username: "1000:" + ann.String(), Method: method}); ok != want {
			t.Errorf("%v with old credentials is not %v", method, want)
		}
	}
}

func TestCoturnTakesOurCredentials(t *testing.T) {
	rig.Need(t, "turnserver")
	address, dir := rig.FreeAddress(t), t.TempDir()
	_, port, _ := net.SplitHostPort(address)
	rig.Start(t, "turnserver", "-n", "--listening-ip=127.0.0.1", "--relay-ip=127.0.0.1", "--listening-port="+port,
		"--use-auth-secret", "--static-auth-secret=shared", "--realm=example.org", "--allow-loopback-peers",
		"--no-tls", "--no-dtls", "--no-cli", "--log-file=stdout", "--pidfile="+dir+"/pid", "--db="+dir+"/db")
	rig.AwaitTCP(t, address)

	r := start(t, Config{Outside: Outside{URLs: []string{"turn:" + address}, Secret: "shared"}})
	if !r.Relays() || r.Ports() != (Ports{}) {
		t.Error("the outside server did not take the place of the built-in one")
	}
	linked(t, connect(t, "127.0.0.1", address, r.Servers(ann)[1]), connect(t, "127.0.0.1", address, r.Servers(ben)[1]))
	if _, err := connect(t, "127.0.0.1", address, withCredentials("", "other", ann)).Allocate(); err == nil {
		t.Error("coturn takes any secret, so this test shows nothing")
	}
}
