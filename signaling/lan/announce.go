package lan

import (
	"encoding/json"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/ipv4"

	"github.com/rooftop/rooftop/signaling"
)

// group is in the block that is set aside for use within a site.
var group = &net.UDPAddr{IP: net.IPv4(239, 255, 82, 84), Port: 28284}

const (
	// Wi-Fi does not repeat a lost multicast, so a room outlives several missing beacons.
	beaconEvery = 500 * time.Millisecond
	roomLife    = 3 * time.Second
	maxBeacon   = 4096
)

// beacon names no host. The server is wherever the packet came from, so nobody can point players elsewhere.
type beacon struct {
	Protocol int                `json:"protocol"`
	Game     string             `json:"game"`
	Version  string             `json:"version"`
	Port     uint16             `json:"port"`
	Room     signaling.RoomInfo `json:"room"`
}

// Announcer tells the LAN of one room. Everybody on the LAN learns its code.
type Announcer struct {
	beacon beacon
	packet atomic.Pointer[[]byte]
	stop   func()
}

// Announce announces a room on the embedded server at this address, on that address's network alone, from
// the first [Announcer.Set] on. For an address on no network, such as loopback, it sends nothing.
func Announce(server netip.AddrPort, game, version string) (*Announcer, error) {
	a := &Announcer{beacon: beacon{Protocol: signaling.Protocol, Game: game, Version: version, Port: server.Port()}, stop: func() {}}
	ip := server.Addr().Unmap()
	if ip.IsUnspecified() {
		ip = Address()
	}
	all := networks()
	at := slices.IndexFunc(all, func(n network) bool { return n.prefix.Addr() == ip })
	if at < 0 {
		return a, nil
	}
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(ip, 0)))
	if err != nil {
		return nil, fmt.Errorf("cannot announce the room on the local network: %w", err)
	}
	if err := ipv4.NewPacketConn(conn).SetMulticastInterface(&all[at].iface); err != nil {
		conn.Close()
		return nil, fmt.Errorf("cannot announce the room on %s: %w", all[at].iface.Name, err)
	}
	a.stop = repeat(beaconEvery, func() {
		if packet := a.packet.Load(); packet != nil {
			_, _ = conn.WriteTo(*packet, group) // A network that is down now may be up for the next.
		}
	}, func() { conn.Close() })
	return a, nil
}

// Set says what to announce from now on.
func (a *Announcer) Set(room signaling.RoomInfo) error {
	if err := room.Check(); err != nil {
		return err
	}
	b := a.beacon
	b.Room = room
	packet, err := json.Marshal(b)
	if err == nil {
		a.packet.Store(&packet)
	}
	return err
}

// Close stops announcing.
func (a *Announcer) Close() { a.stop() }

// repeat calls tick at every interval until stop, which then calls last.
func repeat(interval time.Duration, tick, last func()) (stop func()) {
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ticks:
				tick()
			case <-done:
				return
			}
		}
	})
	return sync.OnceFunc(func() {
		close(done)
		running.Wait()
		last()
	})
}
