package server

import (
	"cmp"
	"slices"

	"github.com/gorilla/websocket"

	"github.com/rooftop/rooftop/signaling"
)

// room lasts for as long as a member is connected. Its members can always open it again.
type room struct {
	code    signaling.Code
	charter signaling.Charter
	members []*member // the longest-standing first
	// listing is the newest that a member has published, less the seats of those who came after it.
	listing signaling.Listing
}

// member is a connection's place in a room. Times are microseconds from [hub.now].
type member struct {
	signaling.Member
	room *room
	// A member has a conn here, or else names the instance that has it.
	conn     *conn
	instance string
	// joined is when this run first entered, and connected when this connection did.
	joined, connected int64
	listing           *signaling.Listing
	listed            int64
}

// supersedes reports whether m is a later run, or a later connection of the same run, than old.
func (m *member) supersedes(old *member) bool {
	if m.Run == old.Run {
		return m.connected >= old.connected
	}
	return m.joined > old.joined
}

func (r *room) find(key signaling.Key) *member {
	for _, m := range r.members {
		if m.Key == key {
			return m
		}
	}
	return nil
}

func (r *room) add(m *member) {
	at, _ := slices.BinarySearchFunc(r.members, m, func(a, b *member) int { return cmp.Compare(a.joined, b.joined) })
	r.members = slices.Insert(r.members, at, m)
}

func (r *room) remove(m *member) {
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
}

// tell sends message to every member but one.
func (r *room) tell(except *member, message *signaling.Message) {
	data := message.Encode()
	for _, m := range r.members {
		if m != except && m.conn != nil {
			m.conn.write(websocket.TextMessage, data)
		}
	}
}

// relist works out the listing, and reports whether the room belongs in the public list.
func (r *room) relist() bool {
	var newest *member
	for _, m := range r.members {
		if m.listing != nil && (newest == nil || m.listed > newest.listed) {
			newest = m
		}
	}
	if newest == nil || !r.charter.Public {
		r.listing = signaling.Listing{}
		return false
	}
	r.listing = *newest.listing
	// The host has not counted these yet, and a rush of quick matches must not all get the last seat.
	for _, m := range r.members {
		if m.joined > newest.listed && r.listing.Free > 0 {
			r.listing.Free--
			r.listing.Players++
		}
	}
	return true
}

// checkGame says what differs between the room and a client.
func (r *room) checkGame(game, version string) *signaling.Refusal {
	switch {
	case game != r.charter.Game:
		return signaling.OtherVersion.Because("the room plays %q, and this client plays %q", r.charter.Game, game)
	case version != r.charter.Version:
		return signaling.OtherVersion.Because("the room plays version %q of %s, and this client has version %q: update the older one", r.charter.Version, game, version)
	}
	return nil
}
