package server

import (
	"cmp"
	"time"
)

// Limits bound what clients can make a server do. A zero field takes its value from [DefaultLimits].
// An address is one IPv4 address or one IPv6 /64.
type Limits struct {
	Connections           int
	ConnectionsPerAddress int
	Rooms                 int
	// Dials limits how often an address connects.
	Dials Rate
	// Messages limits what one connection sends. Each KiB begun counts as a message.
	Messages Rate
	// Guesses limits the wrong codes, passwords and access keys from an address.
	Guesses Rate
	// HelloTime is how long a connection may last outside a room.
	HelloTime time.Duration
	// IdleTime is how long a member may be silent. Clients ping every 5 s.
	IdleTime time.Duration
	// Backlog is how many bytes may wait for a client that does not read, before it is cut off.
	Backlog int
}

// Rate allows Burst events at once, and then one more each time that Every passes.
type Rate struct {
	Burst int
	Every time.Duration
}

// DefaultLimits leave room for a LAN party of a few hundred behind one NAT.
func DefaultLimits() Limits {
	return Limits{
		Connections:           20_000,
		ConnectionsPerAddress: 512,
		Rooms:                 20_000,
		Dials:                 Rate{Burst: 2048, Every: 10 * time.Millisecond},
		Messages:              Rate{Burst: 1000, Every: 10 * time.Millisecond},
		Guesses:               Rate{Burst: 60, Every: 2 * time.Second},
		HelloTime:             10 * time.Second,
		IdleTime:              45 * time.Second,
		Backlog:               512 << 10,
	}
}

// GrantRenewal is how old a member's TURN credentials get before its next ping brings new ones.
const GrantRenewal = 2 * time.Minute

const (
	maxHeader    = 16 << 10
	downloadTime = 10 * time.Minute
	// lingerTime is how long a refused client has to read why.
	lingerTime = time.Second
	// queryCost is how many messages a query counts as, since it looks at every public room.
	queryCost = 20
)

func (l Limits) withDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		Connections:           cmp.Or(l.Connections, d.Connections),
		ConnectionsPerAddress: cmp.Or(l.ConnectionsPerAddress, d.ConnectionsPerAddress),
		Rooms:                 cmp.Or(l.Rooms, d.Rooms),
		Dials:                 cmp.Or(l.Dials, d.Dials),
		Messages:              cmp.Or(l.Messages, d.Messages),
		Guesses:               cmp.Or(l.Guesses, d.Guesses),
		HelloTime:             cmp.Or(l.HelloTime, d.HelloTime),
		IdleTime:              cmp.Or(l.IdleTime, d.IdleTime),
		Backlog:               cmp.Or(l.Backlog, d.Backlog),
	}
}
