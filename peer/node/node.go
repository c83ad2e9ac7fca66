// Package node is one whole peer of a room, as a pure state machine.
//
// It has no clock, socket or goroutine: its caller passes in the time and the packets that
// arrive, and sends the packets that come out. The client, the headless bot and netsim all
// drive this same code. A Node is not safe for concurrent use.
package node

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	never     = arbiter.Never
	fresh     = arbiter.Fresh
	frameTime = time.Second / sim.Rate
	// pauseTime is how late a call may be before this peer takes it that it was not running.
	pauseTime = 30 * time.Millisecond
)

// Config is what a node is made from.
type Config struct {
	Key ed25519.PrivateKey
	// Run must be drawn at random each time a client starts.
	Run  uint32
	Name string
	Role wire.Role
	// Create opens a room rather than joins one. Offline play is a room that nobody joins.
	Create bool
	// Invite is a created room's first invite.
	Invite string
	// Rules names the game and its version. A joiner with other rules is refused.
	Rules   string
	NewGame func() sim.Game
	// Seed is the source of all of the node's randomness, and of a created room's seed.
	Seed uint64
	// DataSaver sends and asks for fewer packets, at the price of a slower takeover.
	DataSaver bool
	// Browser ranks this peer last as a successor.
	Browser bool
	// SyncTest rolls back on every frame, and reports a [Desync] if that changes the state.
	SyncTest bool
	// InputDelay is how many frames pass between a press and its effect, or [AutoDelay].
	InputDelay int
	Client     Client
}

// Client is the game's side of a node. It is called from inside Receive and Advance, and may
// call any other method of the node.
type Client interface {
	// Input is asked of a player once for each frame that this peer's clock opens.
	Input(n *Node) sim.Input
	// Shown is called after each tick, even one in which the picture stood still.
	Shown(n *Node)
	// Confirmed gets each confirmed frame in order, and the state after it. When the confirmed
	// state jumps, as on entry, f is nil and Status().Confirmed is the frame of g.
	// Provisional frames come here only if play ends or goes on that way. Neither may be kept.
	Confirmed(f *sim.Frame, g sim.Game)
	Event(n *Node, e Event)
}

// Datagram is a packet to send.
type Datagram struct {
	To   wire.ID
	Data []byte
}

// Node is one peer.
type Node struct {
	cfg    Config
	id     wire.ID
	hello  wire.Hello
	random *rand.Rand

	now, next time.Duration
	urgent    bool // something must be said before the next tick
	started   bool

	// main is the room's log. aside is provisional play, while there is any. A joiner has neither.
	main, aside *line

	network
	outbox
	picture
	provisional
	trust
	membership
	voting
	told
	stats Stats
}

// New makes a node. It says nothing until the first call of Advance.
func New(cfg Config, now time.Duration) (*Node, error) {
	rules := fmt.Sprintf("%s (protocol %d)", cfg.Rules, wire.Version)
	switch {
	case len(cfg.Key) != ed25519.PrivateKeySize:
		return nil, errors.New("the player's key is not an ed25519 private key")
	case cfg.NewGame == nil || cfg.Client == nil:
		return nil, errors.New("a node needs a game and a client")
	case cfg.Role > wire.Dedicated || cfg.Create && cfg.Role == wire.Spectator:
		return nil, errors.New("only a player or a dedicated host can open a room")
	case rules != wire.CleanText(rules, wire.MaxRules):
		return nil, fmt.Errorf("the rules' name %q is not plain text of at most %d bytes", rules, wire.MaxRules)
	case len(cfg.Invite) > sim.MaxCommand:
		return nil, fmt.Errorf("the invite is longer than %d bytes", sim.MaxCommand)
	}
	n := &Node{
		cfg:    cfg,
		id:     wire.ID{Key: wire.Key(cfg.Key[ed25519.SeedSize:]), Run: cfg.Run},
		hello:  wire.Hello{Role: cfg.Role, Name: wire.CleanText(cfg.Name, sim.MaxName), Rules: rules},
		random: rand.New(rand.NewPCG(cfg.Seed, uint64(cfg.Run))),
		now:    now,
		next:   now,
	}
	n.firstAction, n.inRoomAt = 1, now
	n.SetInputDelay(cfg.InputDelay)
	if cfg.Create {
		if err := n.create(); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// ID is this run of this player.
func (n *Node) ID() wire.ID { return n.id }

// active is the line that is played and shown, or nil before entry.
func (n *Node) active() *line { return cmp.Or(n.aside, n.main) }

// Advance does what is due, and returns the packets to send and when to call it next. It must
// also be called after Receive and after any command. The packets are valid until the next call.
func (n *Node) Advance(now time.Duration) (out []Datagram, next time.Duration) {
	n.enter(now)
	if n.done {
		return nil, n.now + time.Hour
	}
	if n.urgent || n.now >= n.next {
		// Who hosts is settled first, then this peer's input is taken, so that a host's own
		// input is in the frame that it seals and everything leaves in the same tick.
		n.watchHost()
		n.keepPlaying()
		ticked := n.openFrames()
		n.seal()
		n.promote()
		if ticked {
			n.keepHouse()
		}
		n.announce()
		if ticked {
			n.show()
		}
		n.speak()
		n.urgent, n.next = false, n.nextWake()
		n.checkEnd()
	}
	n.handedOut = true
	return n.datagrams, n.next
}

// enter begins every call that brings a time.
func (n *Node) enter(now time.Duration) {
	n.now = max(n.now, now)
	if n.handedOut {
		n.datagrams, n.buffer, n.handedOut = n.datagrams[:0], n.buffer[:0], false
	}
	if pause := n.now - n.next; pause > pauseTime {
		n.excuse(pause)
		n.next = n.now
	}
	if !n.started {
		n.started = true
		if n.main != nil {
			n.jumped(n.main)
		}
	}
}

// excuse takes a pause of this peer, such as a laptop's sleep, out of everybody else's silence.
// Otherwise it would wake up to suspect a healthy host, or drop every guest.
func (n *Node) excuse(pause time.Duration) {
	n.inRoomAt += pause
	for _, l := range n.links {
		l.heard += pause
		l.heardDirect += pause
	}
	for _, ln := range [...]*line{n.main, n.aside} {
		if ln != nil {
			ln.heard += pause
			ln.Excuse(pause)
			if ln.host != nil {
				n.forgiveDeafness(ln)
			}
		}
	}
}

// keepHouse does the slow chores, once a tick.
func (n *Node) keepHouse() {
	n.forgetLinks()
	if n.main != nil {
		n.rankSuccessors()
		n.watchService()
	}
	if n.active() != nil {
		n.compareHashes()
	}
}

func (n *Node) nextWake() time.Duration {
	next := max(n.nextTick(), n.now+time.Microsecond) // the clock may have just jumped past it
	for _, ln := range [...]*line{n.main, n.aside} {
		var due time.Duration
		switch {
		case ln == nil:
			continue
		case ln.Leads():
			due = ln.hostClock.Due(ln.Log.Sealed() + 1)
		default:
			due = ln.heard + ln.suspicion
		}
		if due > n.now {
			next = min(next, due)
		}
	}
	return next
}
