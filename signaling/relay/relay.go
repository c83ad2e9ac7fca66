// Package relay is a STUN server, and a TURN relay for the members of a signaling server's rooms.
//
// Anybody can make a key and open a room, so the relay trusts nobody: it has quotas for each player, each
// address and the whole server, and it sends to public addresses only.
package relay

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"

	"github.com/rooftop/rooftop/signaling"
)

// DefaultPort is the usual UDP port of STUN and TURN.
const DefaultPort = 3478

// Config sets up a relay.
type Config struct {
	// Listen is the UDP address of STUN and TURN, such as ":3478". Empty turns both off.
	Listen string
	// PublicIP is where players reach this machine. It turns TURN on, unless Outside has a TURN server.
	PublicIP netip.Addr
	// STUNOnly keeps TURN off even so.
	STUNOnly bool
	// IsMember reports whether a key is in a room. TURN needs it.
	IsMember func(signaling.Key) bool
	// Ports are those from which the relay sends, one for each allocation. Zero means [DefaultPorts].
	Ports Ports
	// SharedPorts belong to the relays of other instances on this machine, and may be sent to as well.
	SharedPorts Ports
	// AllowPeers are private networks that may be sent to all the same.
	AllowPeers []netip.Prefix
	Limits     Limits
	// Outside names servers that somebody else runs.
	Outside Outside
	// ListenPacket, if set, opens the sockets, as on a virtual network.
	ListenPacket func(network, address string) (net.PacketConn, error)
}

// Limits bound the use of TURN. A zero field takes its value from [DefaultLimits]. The number of
// allocations in all is bounded by [Config.Ports].
type Limits struct {
	AllocationsPerPlayer  int
	AllocationsPerAddress int
	// PlayerRate and TotalRate are in bytes a second, both directions together.
	PlayerRate, TotalRate int
}

// DefaultLimits let a player rebuild the 16 links of the largest room several times over.
func DefaultLimits() Limits {
	return Limits{AllocationsPerPlayer: 64, AllocationsPerAddress: 256, PlayerRate: 1_000_000, TotalRate: 12_500_000}
}

func (l Limits) withDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		AllocationsPerPlayer:  cmp.Or(l.AllocationsPerPlayer, d.AllocationsPerPlayer),
		AllocationsPerAddress: cmp.Or(l.AllocationsPerAddress, d.AllocationsPerAddress),
		PlayerRate:            cmp.Or(l.PlayerRate, d.PlayerRate),
		TotalRate:             cmp.Or(l.TotalRate, d.TotalRate),
	}
}

// Relay is a running server, and a source of ICE servers for the signaling server.
type Relay struct {
	cfg    Config
	secret string
	addr   netip.AddrPort
	server *turn.Server // nil without Listen
	pool   *pool        // nil without TURN
}

// Start starts a relay. End it with [Relay.Close].
func Start(cfg Config) (*Relay, error) {
	cfg.Limits, cfg.Ports, cfg.PublicIP = cfg.Limits.withDefaults(), cmp.Or(cfg.Ports, DefaultPorts()), cfg.PublicIP.Unmap()
	if err := cfg.Outside.Check(); err != nil {
		return nil, err
	}
	r := &Relay{cfg: cfg, secret: rand.Text()}
	if cfg.Listen == "" {
		return r, nil
	}
	relays := cfg.PublicIP.IsValid() && !cfg.STUNOnly && !cfg.Outside.relays()
	if relays && cfg.IsMember == nil {
		return nil, errors.New("relay: TURN needs Config.IsMember")
	}
	peers, err := newPolicy(cfg)
	if err != nil {
		return nil, err
	}
	if cfg.ListenPacket == nil {
		cfg.ListenPacket = net.ListenPacket
	}
	conn, err := cfg.ListenPacket("udp", cfg.Listen)
	if err != nil {
		return nil, fmt.Errorf("cannot listen for STUN: %w", err)
	}
	r.addr = addrPort(conn.LocalAddr())

	// Pion's log would name players and their addresses, and anybody could flood it.
	quiet := &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}
	config := turn.ServerConfig{Realm: realm, LoggerFactory: quiet, PacketConnConfigs: []turn.PacketConnConfig{{PacketConn: conn}}}
	if relays {
		r.pool = newPool(cfg, r.addr.Addr(), peers)
		config.AuthHandler, config.QuotaHandler = r.authenticate, r.pool.hasRoom
		config.EventHandler.OnAllocationCreated = r.pool.assign
		config.PacketConnConfigs[0].RelayAddressGenerator = r.pool
		config.PacketConnConfigs[0].PermissionHandler = r.pool.permit
	}
	if r.server, err = turn.NewServer(config); err != nil {
		conn.Close()
		r.Close()
		return nil, fmt.Errorf("cannot start STUN: %w", err)
	}
	return r, nil
}

// Addr is the address of STUN and TURN, or zero if they are off.
func (r *Relay) Addr() netip.AddrPort { return r.addr }

// Ports are the built-in TURN server's, or zero if it is off.
func (r *Relay) Ports() Ports {
	if r.pool == nil {
		return Ports{}
	}
	return r.cfg.Ports
}

// Relays reports whether members get a TURN server, built in or outside.
func (r *Relay) Relays() bool { return r.pool != nil || r.cfg.Outside.relays() }

// Servers gives the servers for the member with this key, with fresh credentials.
func (r *Relay) Servers(key signaling.Key) []signaling.ICEServer {
	var servers []signaling.ICEServer
	if r.server != nil {
		at := signaling.SameHost + ":" + strconv.Itoa(int(r.addr.Port()))
		if r.cfg.PublicIP.IsValid() {
			at = netip.AddrPortFrom(r.cfg.PublicIP, r.addr.Port()).String()
		}
		servers = append(servers, signaling.ICEServer{URLs: []string{"stun:" + at}})
		if r.pool != nil {
			servers = append(servers, withCredentials("turn:"+at+"?transport=udp", r.secret, key))
		}
	}
	return append(servers, r.cfg.Outside.servers(key)...)
}

// Stats are the built-in TURN server's present load and its totals since it started.
type Stats struct {
	Allocations int
	// Bytes were relayed. OverQuota counts refused allocations.
	Bytes, OverQuota uint64
	// OverRate and Forbidden count packets dropped for the rate, and for the address of their peer.
	OverRate, Forbidden uint64
}

// Stats gives the present figures.
func (r *Relay) Stats() Stats {
	if r.pool == nil {
		return Stats{}
	}
	return r.pool.stats()
}

// Close ends every allocation and frees the ports.
func (r *Relay) Close() {
	if r.server != nil {
		r.server.Close()
	}
	if r.pool != nil {
		r.pool.close()
	}
}

func addrPort(addr net.Addr) netip.AddrPort {
	udp, _ := addr.(*net.UDPAddr)
	at := udp.AddrPort()
	return netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
}
