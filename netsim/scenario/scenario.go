// Package scenario is what testers write: a room, its links, the faults that strike it and the
// bounds that it must keep. It reads and writes the YAML form, holds the built-in scenarios, and
// makes and shrinks random ones.
package scenario

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim"
)

// Version is that of the file format. A file that names none is version 1.
const Version = 1

// Limits on a scenario.
const (
	MaxFileSize = 256 << 10
	// MaxPeers counts every name, those that join later too.
	MaxPeers    = 64
	MaxEvents   = 2000
	MaxDuration = 24 * time.Hour
	// MaxDrift is how far a clock may be off, as a fraction.
	MaxDrift = 0.1
	// MinFlap is the shortest time for which a flapping link is up or down.
	MinFlap = 10 * time.Millisecond
)

// Scenario is one story for an engine to play.
type Scenario struct {
	Name string
	// Purpose is the comment that opens the file.
	Purpose string
	// File is where it came from, for messages.
	File string

	// Peers is everybody who takes part. The first opens the room.
	Peers []Peer
	// Duration and all other times count from the start of the first fight.
	Duration time.Duration
	Lockstep bool
	// Relay says that the signaling server offers TURN.
	Relay bool
	// Rounds is the number of round wins that end a match. Zero keeps the game's default.
	Rounds int

	Link   netsim.Link
	Links  []LinkRule
	Events []Event
	Expect Expectations
}

// Role is what a peer does in the room.
type Role string

// The roles.
const (
	Player    Role = "player"
	Spectator Role = "spectator"
	Dedicated Role = "dedicated"
)

// NAT is the kind of router in front of a peer.
type NAT string

// The kinds of NAT. Without one, a peer has a public address.
const (
	NoNAT          NAT = ""
	FullCone       NAT = "full-cone"
	PortRestricted NAT = "port-restricted"
	Symmetric      NAT = "symmetric"
)

// Peer is one person's machine and key.
type Peer struct {
	Name string
	Role Role
	// Late peers are absent until a join or spectate event.
	Late bool
	Client
}

// Client is how a peer differs from an ordinary one.
type Client struct {
	NAT NAT
	// Drift is how much faster than true time its clock runs, as a fraction.
	Drift      float64
	DataSaver  bool
	OtherRules bool
	// InputDelay is in frames. When nil, the client chooses.
	InputDelay *int
}

// Ref stands for peers: it is a name, or one of the words below, which are looked up when needed.
type Ref string

// The words that stand for peers.
const (
	All       Ref = "all"
	Host      Ref = "host"
	Successor Ref = "successor"
)

// Find gives the index in Peers of a name, or -1.
func (s *Scenario) Find(name Ref) int {
	return slices.IndexFunc(s.Peers, func(p Peer) bool { return p.Name == string(name) })
}

// Starters lists the names in a role that are there from the start.
func (s *Scenario) Starters(role Role) []Ref {
	var names []Ref
	for _, p := range s.Peers {
		if p.Role == role && !p.Late {
			names = append(names, Ref(p.Name))
		}
	}
	return names
}

// LinkRule changes some settings of the links from some peers to others.
type LinkRule struct {
	From, To []Ref
	// Both applies the rule to the way back too.
	Both bool
	// Keys names the settings to take from Values.
	Keys   []string
	Values netsim.Link
}

// Apply returns link with the rule's settings.
func (r *LinkRule) Apply(link netsim.Link) netsim.Link {
	for _, key := range r.Keys {
		link.Copy(key, r.Values)
	}
	return link
}
