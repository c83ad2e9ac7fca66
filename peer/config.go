package peer

import (
	"context"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"github.com/pion/transport/v5"

	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/wire"
	"github.com/rooftop/rooftop/signaling"
)

// Config describes a peer. Game, Version, NewGame and Name are required.
type Config struct {
	// Game and Version name the rules. Peers that differ in either cannot share a room.
	Game, Version string
	// NewGame makes the state before the first frame.
	NewGame func() Game
	Client  Client

	Name string
	// Key is the player's identity, with which a restarted client gets its seat back.
	// Without one, the room draws a key for this visit.
	Key  ed25519.PrivateKey
	Role wire.Role

	// Server is the signaling server for [Host], [Quick], and [Join] with a bare code.
	Server string
	// AccessKey is for a server that limits who may open rooms.
	AccessKey string
	Address   Address
	Network   Network
	// Shun names runs not to talk to. On the way back after a [node.OtherRoom] event, these are the
	// members of the room that was left.
	Shun []wire.ID

	// InputDelay is in frames. With [AutoDelay] the room chooses from the link.
	InputDelay int
	// DataSaver sends fewer packets, at the price of a slower takeover.
	DataSaver bool
	// SyncTest rolls back on every frame, to expose a game that is not deterministic.
	SyncTest bool

	// Log, if set, is told at debug level how links fare.
	Log   *slog.Logger
	Hooks Hooks
}

// AutoDelay is the input delay that follows the link.
const AutoDelay = node.AutoDelay

// Address says whether other players may learn this peer's IP address.
type Address uint8

const (
	// AddressAuto hides it in public rooms and shows it in private ones.
	AddressAuto Address = iota
	// AddressHidden sends everything through the server's relay.
	AddressHidden
	// AddressShown takes the shortest path.
	AddressShown
)

// ErrNoRelay says that the address was to be hidden, but the server has no relay. Nobody has learnt it.
var ErrNoRelay = errors.New("the server has no relay through which to hide this address")

// Network says how a peer reaches others. The zero value uses the whole machine. A browser ignores it.
type Network struct {
	// Bind, if valid, is the only local address to use.
	Bind netip.Addr
	// Net, if set, stands in for the machine's network between peers.
	Net transport.Net
	// WrapSocket, if set, is put around every UDP socket.
	WrapSocket func(net.PacketConn) net.PacketConn
	// Dial, if set, makes the connections to the signaling server.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

// Hooks let a test make a peer misbehave.
type Hooks struct {
	// Run, unless 0, stands in for the random number that tells a key's runs apart.
	Run uint32
	// Clock turns the time since the room began into this peer's. It must never go back.
	Clock func(time.Duration) time.Duration
	// Outgoing may change what this peer is about to send.
	Outgoing func([]node.Datagram) []node.Datagram
	// Incoming may change a packet that has arrived, or drop it by returning nil.
	Incoming func(from wire.ID, data []byte) []byte
}

// Signaling is the peer's configuration for the signaling server, as [signaling.List] takes it.
func (c Config) Signaling() signaling.Config {
	dial := c.Network.Dial
	if bind := c.Network.Bind; dial == nil && bind.IsValid() {
		dial = (&net.Dialer{LocalAddr: net.TCPAddrFromAddrPort(netip.AddrPortFrom(bind, 0))}).DialContext
	}
	return signaling.Config{Server: c.Server, Game: c.Game, Version: c.Version, Key: c.Key, AccessKey: c.AccessKey, Dial: dial}
}
