package lan

import (
	"cmp"
	"encoding/json"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/rooftop/rooftop/signaling"
)

const (
	rescanEvery = 2 * time.Second
	// maxPerMachine keeps one machine from filling the list.
	maxPerMachine = 8
)

// Room is a room that was announced on the LAN.
type Room struct {
	Invite signaling.Invite
	signaling.RoomInfo

	server netip.AddrPort
	heard  time.Time
}

// Browser listens for rooms. It follows networks as they come and go.
type Browser struct {
	bind          netip.Addr
	game, version string
	stop          func()
	listeners     map[netip.Prefix]*net.UDPConn
	reading       sync.WaitGroup

	mu    sync.Mutex
	rooms map[netip.AddrPort]Room
}

// Browse listens for rooms of this game and version: on every network or, if bind is a particular address,
// on that one's alone. With a loopback address it stays off the network.
func Browse(bind netip.Addr, game, version string) *Browser {
	b := &Browser{
		bind: bind.Unmap(), game: game, version: version,
		listeners: map[netip.Prefix]*net.UDPConn{}, rooms: map[netip.AddrPort]Room{},
	}
	scan := func() { b.listenOn(networks()) }
	scan()
	b.stop = repeat(rescanEvery, scan, func() {
		b.listenOn(nil)
		b.reading.Wait()
	})
	return b
}

// Rooms gives those heard of lately, at most [signaling.MaxListed], in a steady order.
func (b *Browser) Rooms() []Room {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.expire()
	return slices.SortedFunc(maps.Values(b.rooms), func(x, y Room) int {
		return cmp.Or(cmp.Compare(x.Listing.Name, y.Listing.Name), x.server.Compare(y.server))
	})
}

// Close stops listening.
func (b *Browser) Close() { b.stop() }

func (b *Browser) listenOn(all []network) {
	for prefix, conn := range b.listeners {
		if !slices.ContainsFunc(all, func(n network) bool { return n.prefix == prefix }) {
			conn.Close()
			delete(b.listeners, prefix)
		}
	}
	for _, n := range all {
		if b.listeners[n.prefix] != nil || b.bind.IsValid() && !b.bind.IsUnspecified() && b.bind != n.prefix.Addr() {
			continue
		}
		// An interface without multicast has no rooms to show.
		if conn, err := net.ListenMulticastUDP("udp4", &n.iface, group); err == nil {
			b.listeners[n.prefix] = conn
			b.reading.Go(func() { b.read(conn, n.prefix) })
		}
	}
}

func (b *Browser) read(conn *net.UDPConn, subnet netip.Prefix) {
	packet := make([]byte, maxBeacon)
	for {
		n, from, err := conn.ReadFromUDPAddrPort(packet)
		if err != nil {
			return
		}
		// The socket also gets packets that are sent straight to its port, from anywhere.
		if ip := from.Addr().Unmap(); subnet.Contains(ip) {
			b.hear(ip, packet[:n])
		}
	}
}

func (b *Browser) hear(from netip.Addr, packet []byte) {
	var heard beacon
	if json.Unmarshal(packet, &heard) != nil || heard.Room.Check() != nil || heard.Port == 0 ||
		heard.Protocol != signaling.Protocol || heard.Game != b.game || heard.Version != b.version {
		return
	}
	server := netip.AddrPortFrom(from, heard.Port)
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, known := b.rooms[server]; known || b.hasRoomFor(from) {
		invite := signaling.Invite{Server: "http://" + server.String(), Code: heard.Room.Code}
		b.rooms[server] = Room{Invite: invite, RoomInfo: heard.Room, server: server, heard: time.Now()}
	}
}

func (b *Browser) hasRoomFor(machine netip.Addr) bool {
	b.expire()
	count := 0
	for server := range b.rooms {
		if server.Addr() == machine {
			count++
		}
	}
	return count < maxPerMachine && len(b.rooms) < signaling.MaxListed
}

func (b *Browser) expire() {
	maps.DeleteFunc(b.rooms, func(_ netip.AddrPort, r Room) bool { return time.Since(r.heard) > roomLife })
}
