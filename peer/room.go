package peer

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/rtc"
	"github.com/rooftop/rooftop/peer/wire"
	"github.com/rooftop/rooftop/signaling"
)

// entryPatience is how long a joiner tries to get in: time for two attempts at a link.
const entryPatience = 15 * time.Second

// setUpFrames is how long a new room hears nobody, so that what its creator submits on entry is in
// the log before any joiner, who would take the ownership from a dedicated host.
const setUpFrames = 3

// ErrNoRoute says that the server knew the room, but none of its members let this peer in.
var ErrNoRoute = errors.New("no member of the room could be reached")

// EndedError says that the room refused this peer, or put it out.
type EndedError struct{ node.Ended }

func (e *EndedError) Error() string { return e.Message }

// A Room is one peer's place in a room. It runs on its own goroutine and clock until it is left,
// closed or put out. Its methods are safe for concurrent use.
type Room struct {
	hooks  Hooks
	shun   []wire.ID
	server *signaling.Client // nil offline, as is mesh
	mesh   *rtc.Mesh
	hidden bool
	wake   chan struct{}
	done   chan struct{}
	// listening belongs to the room's goroutine.
	listening bool

	mu       sync.Mutex
	node     *node.Node
	began    time.Time
	pausedAt time.Time
	invite   string // the last that the room was seen to have
	move     move
	entered  bool
	over     bool
	err      error
}

func newRoom(cfg Config, run uint32, create bool, invite string) (r *Room, err error) {
	r = &Room{hooks: cfg.Hooks, shun: cfg.Shun, wake: make(chan struct{}, 1), done: make(chan struct{}), began: time.Now(), listening: !create}
	r.node, err = node.New(node.Config{
		Key: cfg.Key, Run: run, Name: cfg.Name, Role: cfg.Role,
		Create: create, Invite: invite, Seed: rand.Uint64(),
		Rules: cfg.Game + " " + cfg.Version, NewGame: cfg.NewGame, Client: watcher{cfg.Client, r},
		InputDelay: cfg.InputDelay, DataSaver: cfg.DataSaver, SyncTest: cfg.SyncTest, Browser: runtime.GOOS == "js",
	}, r.now())
	return r, err
}

// watcher is the user's client, overheard by the room.
type watcher struct {
	Client
	room *Room
}

func (w watcher) Event(n *Node, e Event) {
	switch e := e.(type) {
	case node.Entered:
		w.room.entered = true
	case node.Ended:
		if e.Reason == wire.Left {
			w.room.end(nil)
		} else {
			w.room.end(&EndedError{e})
		}
	}
	w.Client.Event(n, e)
}

// end makes the room stop, for the first reason given. The caller holds mu.
func (r *Room) end(err error) {
	if !r.over {
		r.over, r.err = true, err
	}
}

// now is the node's time. The caller holds mu.
func (r *Room) now() time.Duration {
	now := time.Since(r.began)
	if r.hooks.Clock != nil {
		return r.hooks.Clock(now)
	}
	return now
}

func (r *Room) run() {
	defer close(r.done)
	var arrivals <-chan struct{}
	if r.mesh != nil {
		arrivals = r.mesh.Ready()
		var following sync.WaitGroup
		following.Go(r.follow)
		defer following.Wait()
		defer r.mesh.Close()
		defer r.server.Close()
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	var events []rtc.Event
	for {
		select {
		case <-arrivals:
		case <-timer.C:
		case <-r.wake:
		}
		// Whatever woke the room, it first hears all that has come: after a hiccup of this
		// machine, the node must not take its own deafness for the silence of others.
		if r.mesh != nil && r.listening {
			events = r.mesh.Take(events)
		}
		wait, over := r.turn(events)
		if over {
			return
		}
		timer.Reset(wait)
	}
}

// follow feeds the mesh from the signaling server, until either side is done.
func (r *Room) follow() {
	r.mesh.Follow(r.server)
	if err := r.server.Err(); err != nil {
		// The seat is the newer client's now, so this one must not give it up by leaving.
		r.Do(func(*Node) { r.end(&EndedError{node.Ended{Reason: wire.Replaced, Message: err.Error()}}) })
	}
}

// turn gives the node the events and the time, and sends what it has to say.
func (r *Room) turn(events []rtc.Event) (wait time.Duration, over bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.entered && time.Since(r.began) > entryPatience && r.mesh != nil {
		r.end(ErrNoRoute)
	}
	if r.over || !r.pausedAt.IsZero() {
		return time.Hour, r.over
	}
	now := r.now()
	for _, e := range events {
		if slices.Contains(r.shun, e.Peer) {
			continue
		}
		switch e.Kind {
		case rtc.Opened:
			r.node.Connect(now, e.Peer)
		case rtc.Packet:
			if r.hooks.Incoming != nil {
				e.Data = r.hooks.Incoming(e.Peer, e.Data)
			}
			if len(e.Data) > 0 {
				r.node.Receive(now, e.Peer, e.Data)
			}
		case rtc.Departed:
			r.node.Doubt(now, e.Peer)
		case rtc.Closed:
			r.node.Disconnect(now, e.Peer)
		}
	}
	out, next := r.node.Advance(now)
	r.listening = r.listening || r.node.Status().Sealed >= setUpFrames
	if r.mesh != nil {
		if r.hooks.Outgoing != nil {
			out = r.hooks.Outgoing(out)
		}
		for _, d := range out {
			r.mesh.Send(d.To, d.Data)
		}
		r.followInvite()
	}
	return min(next-r.now(), time.Second), r.over
}

// Look calls f between the room's steps, to read the node. The room waits meanwhile, so be brief.
func (r *Room) Look(f func(*Node)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f(r.node)
}

// Do is like [Room.Look], for an f that acts: whatever it gives the node to send leaves at once.
func (r *Room) Do(f func(*Node)) {
	r.Look(f)
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Pause stops or restarts the clock of an offline room. It does nothing to others.
func (r *Room) Pause(paused bool) {
	r.Do(func(*Node) { r.pause(paused && r.mesh == nil) })
}

func (r *Room) pause(paused bool) {
	switch was := !r.pausedAt.IsZero(); {
	case paused && !was:
		r.pausedAt = time.Now()
	case was && !paused:
		r.began, r.pausedAt = r.began.Add(time.Since(r.pausedAt)), time.Time{}
	}
}

// Leave hands the host's role over if this peer has it, and frees the seat. That takes about a
// second at most; wait for [Room.Done].
func (r *Room) Leave() {
	r.Do(func(n *Node) {
		r.pause(false)
		n.Leave()
	})
}

// Close stops without a goodbye, so the others keep the seat for a minute. It returns when the room is done.
func (r *Room) Close() {
	r.Do(func(*Node) { r.end(nil) })
	<-r.done
}

// Done is closed when the room has ended, and none of its goroutines or sockets is left.
func (r *Room) Done() <-chan struct{} { return r.done }

// Err is [ErrNoRoute] or an [EndedError] if the room has ended by itself, and otherwise nil.
func (r *Room) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

// Route says how this peer's own link reaches a member.
func (r *Room) Route(to wire.ID) rtc.Route {
	if r.mesh == nil {
		return rtc.NoRoute
	}
	return r.mesh.Route(to)
}

// Traffic counts what has crossed the wire.
func (r *Room) Traffic() rtc.Stats {
	if r.mesh == nil {
		return rtc.Stats{}
	}
	return r.mesh.Stats()
}
