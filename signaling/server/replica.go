package server

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/gorilla/websocket"

	"github.com/rooftop/rooftop/signaling"
)

// A post is a signal if it begins with signalPost: then come the room's code, the addressee's key and
// run, and the signal to deliver. Any other post is news, in JSON.
const (
	signalPost       = 0
	signalPostHeader = 1 + signaling.CodeLength + signaling.SignalHeader
)

// news is what one instance tells others. It has one of the fields after Changes.
type news struct {
	From string `json:"from"`
	// Changes counts the sender's announcements so far, in a beat, an announcement or a roster.
	Changes uint64 `json:"changes,omitempty"`

	Beat       bool     `json:"beat,omitempty"`
	Seated     *record  `json:"seated,omitempty"`
	Unseated   *record  `json:"unseated,omitempty"`
	WantRoster bool     `json:"wantRoster,omitempty"`
	Roster     []record `json:"roster,omitzero"`
	Mark       uint64   `json:"mark,omitempty"`
}

// record is a member as other instances know it.
type record struct {
	signaling.Member
	Code      signaling.Code     `json:"code"`
	Charter   signaling.Charter  `json:"charter"`
	Joined    int64              `json:"joined"`
	Connected int64              `json:"connected"`
	Listing   *signaling.Listing `json:"listing,omitempty"`
	Listed    int64              `json:"listed,omitempty"`
}

func (m *member) record() record {
	return record{m.Member, m.room.code, m.room.charter, m.joined, m.connected, m.listing, m.listed}
}

// sibling is another instance.
type sibling struct {
	changes     uint64
	missedBeats int
	asked       time.Time
}

func (c *cluster) tell(topic string, n news) {
	n.From = c.name
	data, err := json.Marshal(n)
	if err != nil {
		panic(err) // Every field is of a type that always encodes.
	}
	c.post(topic, data)
}

// seated announces a local member that is new, or has a new listing. The caller holds the hub's lock, as
// for all news that carries the count of changes, so that the count and the order agree.
func (c *cluster) seated(m *member) {
	if c != nil {
		c.changes++
		c.tell(everyone, news{Changes: c.changes, Seated: new(m.record())})
	}
}

func (c *cluster) unseated(m *member) {
	if c != nil {
		c.changes++
		c.tell(everyone, news{Changes: c.changes, Unseated: new(m.record())})
	}
}

func (c *cluster) beat() {
	c.hub.mu.RLock()
	defer c.hub.mu.RUnlock()
	c.tell(everyone, news{Changes: c.changes, Beat: true})
}

func (c *cluster) sendRoster(to string) {
	c.hub.mu.RLock()
	defer c.hub.mu.RUnlock()
	roster := []record{}
	for _, m := range c.hub.membersOn("") {
		roster = append(roster, m.record())
	}
	c.tell(to, news{Changes: c.changes, Roster: roster})
}

func (c *cluster) forward(to *member, signal []byte) {
	c.post(to.instance, signaling.AppendSignal(append([]byte{signalPost}, to.room.code...), to.Member, signal))
}

func (c *cluster) receive(data []byte) {
	if len(data) > signalPostHeader && data[0] == signalPost {
		c.deliver(data)
		return
	}
	var n news
	switch err := json.Unmarshal(data, &n); {
	case err != nil || n.From == "":
		c.lost.Add(1)
	case n.From != c.name:
		c.apply(&n)
	case n.Beat:
		c.forgetSilent()
	case n.Mark != 0:
		if back, ok := c.waiting.LoadAndDelete(n.Mark); ok {
			close(back.(chan struct{}))
		}
	}
}

func (c *cluster) deliver(post []byte) {
	code := signaling.Code(post[1 : 1+signaling.CodeLength])
	to, _, _ := signaling.DecodeSignal(post[1+signaling.CodeLength : signalPostHeader]) // The length is right.
	var target *member
	c.hub.mu.RLock()
	if r := c.hub.rooms[code]; r != nil {
		target = r.find(to.Key)
	}
	c.hub.mu.RUnlock()
	if target != nil && target.conn != nil && target.Run == to.Run {
		target.conn.write(websocket.BinaryMessage, post[signalPostHeader:])
	}
}

func (c *cluster) apply(n *news) {
	if n.WantRoster {
		c.sendRoster(n.From)
		return
	}
	from := c.siblings[n.From]
	if from == nil {
		from = new(sibling)
		c.siblings[n.From] = from
	}
	from.missedBeats = 0

	c.hub.mu.Lock()
	defer c.hub.mu.Unlock()
	switch {
	case n.Roster != nil:
		c.hub.adoptRoster(n.From, n.Roster)
		from.changes = n.Changes
	case n.Seated != nil:
		c.hub.adopt(n.From, n.Seated)
	case n.Unseated != nil:
		if m := c.hub.findRemote(n.From, n.Unseated); m != nil {
			c.hub.unseat(m)
		}
	}
	if !n.Beat && n.Changes == from.changes+1 {
		from.changes++
	}
	if n.Changes != from.changes && time.Since(from.asked) > beatEvery/2 {
		from.asked = time.Now()
		c.tell(n.From, news{WantRoster: true})
	}
}

func (c *cluster) forgetSilent() {
	for name, s := range c.siblings {
		if s.missedBeats++; s.missedBeats > maxMissedBeats {
			delete(c.siblings, name)
			c.hub.mu.Lock()
			c.hub.adoptRoster(name, nil)
			c.hub.mu.Unlock()
		}
	}
}

func (h *hub) membersOn(instance string) []*member {
	var found []*member
	for _, r := range h.rooms {
		for _, m := range r.members {
			if m.instance == instance {
				found = append(found, m)
			}
		}
	}
	return found
}

// findRemote gives the member for the very connection that rec describes.
func (h *hub) findRemote(instance string, rec *record) *member {
	if r := h.rooms[rec.Code]; r != nil {
		if m := r.find(rec.Key); m != nil && m.instance == instance && m.connected == rec.Connected {
			return m
		}
	}
	return nil
}

// adopt takes in a member of another instance, unless this one knows a later connection of its key.
func (h *hub) adopt(instance string, rec *record) {
	h.clock = max(h.clock, rec.Connected, rec.Listed) // What happens here next must count as later.
	if m := h.findRemote(instance, rec); m != nil {
		m.listing, m.listed = rec.Listing, rec.Listed
		h.relist(m.room)
		return
	}
	r := h.rooms[rec.Code]
	if r == nil {
		r = &room{code: rec.Code, charter: rec.Charter}
	} else if !bytes.Equal(r.charter.ID(), rec.Charter.ID()) {
		return
	}
	m := &member{
		Member: rec.Member, room: r, instance: instance,
		joined: rec.Joined, connected: rec.Connected, listing: rec.Listing, listed: rec.Listed,
	}
	old := r.find(m.Key)
	if old != nil && !m.supersedes(old) {
		return
	}
	if old != nil && old.conn != nil {
		h.cluster.unseated(old)
	}
	h.seat(m)
}

// adoptRoster makes roster the whole of an instance's members.
func (h *hub) adoptRoster(instance string, roster []record) {
	kept := make(map[*member]bool, len(roster))
	for i := range roster {
		h.adopt(instance, &roster[i])
		kept[h.findRemote(instance, &roster[i])] = true
	}
	for _, m := range h.membersOn(instance) {
		if !kept[m] {
			h.unseat(m)
		}
	}
}
