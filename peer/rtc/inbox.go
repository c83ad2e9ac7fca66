package rtc

import (
	"sync"

	"github.com/rooftop/rooftop/peer/wire"
)

// EventKind says what an [Event] is.
type EventKind uint8

// The kinds of event. A peer's packets come only between its Opened and its Closed.
const (
	// Opened says that there is now a link to the peer, which has proved its key.
	Opened EventKind = iota
	// Packet carries one message from the peer.
	Packet
	// Closed says that the peer hung up, or has been silent for longer than any split that heals.
	Closed
	// Departed says that the peer, to which there is a link, has lost the signaling server.
	// If its process has died, this is the first sign of it.
	Departed
)

// Event is something that happened on a link.
type Event struct {
	Kind EventKind
	Peer wire.ID
	Data []byte
}

// maxWaiting is how many of one peer's packets may wait to be taken: a whole snapshot's worth.
// The limit is per peer, so a flood displaces only the flooder's own packets.
const maxWaiting = 512

// An inbox carries events from the links' goroutines to the room's, and never blocks the former.
type inbox struct {
	ready chan struct{}

	mu      sync.Mutex
	events  []Event
	waiting map[wire.ID]int
}

func newInbox() *inbox {
	return &inbox{ready: make(chan struct{}, 1), waiting: map[wire.ID]int{}}
}

// put reports whether there was room, which there always is for anything but a packet.
func (in *inbox) put(e Event) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if e.Kind == Packet {
		if in.waiting[e.Peer] == maxWaiting {
			return false
		}
		in.waiting[e.Peer]++
	}
	in.events = append(in.events, e)
	select {
	case in.ready <- struct{}{}:
	default:
	}
	return true
}

// take returns all that waits, and keeps spare's memory for what comes next.
func (in *inbox) take(spare []Event) []Event {
	clear(spare)
	in.mu.Lock()
	defer in.mu.Unlock()
	events := in.events
	in.events = spare[:0]
	clear(in.waiting)
	return events
}
