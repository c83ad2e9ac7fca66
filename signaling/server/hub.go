package server

import (
	"crypto/hmac"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/rooftop/rooftop/signaling"
)

// hub holds the rooms. Nothing waits for the network under its lock.
type hub struct {
	maxRooms int
	relay    bool
	cluster  *cluster // nil for an instance on its own

	mu     sync.RWMutex
	rooms  map[signaling.Code]*room
	listed map[*room]struct{}
	keys   map[signaling.Key]int // in how many rooms each key is
	clock  int64
}

func newHub(maxRooms int, relay bool) *hub {
	return &hub{
		maxRooms: maxRooms, relay: relay,
		rooms: map[signaling.Code]*room{}, listed: map[*room]struct{}{}, keys: map[signaling.Key]int{},
	}
}

// now is the time in microseconds, and later than any that it gave before.
func (h *hub) now() int64 {
	h.clock = max(h.clock+1, time.Now().UnixMicro())
	return h.clock
}

// entry is a hello whose key has been proved.
type entry struct {
	hello *signaling.Hello
	conn  *conn
	// code is that of the charter, if the hello has one.
	code signaling.Code
	// mayNotOpen is the refusal to give if the room is not there.
	mayNotOpen *signaling.Refusal
}

var errReplaced = signaling.Replaced.Because("another client with the same key has entered the room")

func (h *hub) enter(e entry) *signaling.Refusal {
	h.mu.Lock()
	defer h.mu.Unlock()
	r, refusal := h.choose(e)
	if refusal != nil {
		return refusal
	}
	m := &member{Member: e.hello.Member, room: r, conn: e.conn, joined: e.hello.Joined, connected: h.now()}
	old := r.find(m.Key)
	if m.joined <= 0 || m.joined > m.connected {
		m.joined = m.connected
	}
	switch {
	case old == nil && len(r.members) >= signaling.MaxMembers:
		return signaling.RoomFull.Because("the room is full")
	case old != nil && !m.supersedes(old):
		return errReplaced
	}
	opened := len(r.members) == 0
	if opened || e.hello.Match == nil {
		m.listing, m.listed = e.hello.Listing, m.connected
	}
	h.seat(m)
	h.cluster.seated(m)

	welcome := &signaling.Welcome{Room: h.describe(r), Charter: r.charter, Opened: opened, Joined: m.joined}
	for _, other := range r.members {
		if other != m {
			welcome.Members = append(welcome.Members, other.Member)
		}
	}
	e.conn.welcome(m, welcome)
	return nil
}

// choose finds the room that a hello asks for, or makes an empty one.
func (h *hub) choose(e entry) (*room, *signaling.Refusal) {
	hello := e.hello
	if hello.Charter == nil {
		r, refusal := h.lookUp(e.code, hello.Game, hello.Version)
		switch {
		case refusal != nil || r.charter.Admits(hello.Password):
			return r, refusal
		case len(hello.Password) == 0:
			return nil, signaling.WrongPassword.Because("the room needs a password")
		}
		return nil, signaling.WrongPassword.Because("the password is wrong")
	}
	if hello.Match != nil {
		if r := h.match(hello); r != nil {
			return r, nil
		}
	}
	switch r := h.rooms[e.code]; {
	case r != nil && hmac.Equal(r.charter.ID(), hello.Charter.ID()):
		return r, nil
	case r != nil:
		return nil, signaling.CodeTaken.Because("another room has this room's code")
	case e.mayNotOpen != nil:
		return nil, e.mayNotOpen
	case len(h.rooms) >= h.maxRooms:
		return nil, signaling.ServerFull.Because("the server is at its limit of %d rooms: try again later", h.maxRooms)
	}
	return &room{code: e.code, charter: *hello.Charter}, nil
}

func (h *hub) lookUp(code signaling.Code, game, version string) (*room, *signaling.Refusal) {
	r := h.rooms[code]
	if r == nil {
		return nil, signaling.WrongCode.Because("no room has the code %s: check it, or ask for a new invite", code)
	}
	return r, r.checkGame(game, version)
}

// seat puts m in its room, in place of any member with the same key.
func (h *hub) seat(m *member) {
	r := m.room
	if old := r.find(m.Key); old == nil {
		h.keys[m.Key]++
	} else {
		r.remove(old)
		if old.conn != nil {
			old.conn.refuse(supersededBy(m, old))
		}
	}
	r.add(m)
	h.rooms[r.code] = r
	h.relist(r)
	r.tell(m, &signaling.Message{Arrived: &m.Member})
}

// supersededBy does not say Replaced to an earlier connection of the same run. A hello that was held up
// can arrive after the one that followed it, and the client must then just connect again.
func supersededBy(m, old *member) *signaling.Refusal {
	if m.Run == old.Run {
		return signaling.TooSlow.Because("this client has connected again")
	}
	return errReplaced
}

// leave does nothing for a member that was superseded, so a late close evicts nobody.
func (h *hub) leave(m *member) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if m.room.find(m.Key) == m {
		h.unseat(m)
		h.cluster.unseated(m)
	}
}

func (h *hub) unseat(m *member) {
	r := m.room
	r.remove(m)
	if h.keys[m.Key]--; h.keys[m.Key] == 0 {
		delete(h.keys, m.Key)
	}
	h.relist(r)
	if len(r.members) == 0 {
		delete(h.rooms, r.code)
		return
	}
	r.tell(nil, &signaling.Message{Left: &m.Member})
}

func (h *hub) publish(m *member, l *signaling.Listing) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if m.room.find(m.Key) == m {
		m.listing, m.listed = l, h.now()
		h.relist(m.room)
		h.cluster.seated(m)
	}
}

// forward passes a signal to a member of the sender's room, and reports whether there is such a member.
func (h *hub) forward(from *member, to signaling.Member, signal []byte) bool {
	h.mu.RLock()
	target, seated := from.room.find(to.Key), from.room.find(from.Key) == from
	h.mu.RUnlock()
	if !seated || target == nil || target.Run != to.Run {
		return false
	}
	if target.conn == nil {
		h.cluster.forward(target, signal)
	} else {
		target.conn.write(websocket.BinaryMessage, signal)
	}
	return true
}

func (h *hub) isMember(key signaling.Key) bool {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return h.keys[key] > 0
}
