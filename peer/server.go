package peer

import (
	"errors"

	"github.com/rooftop/rooftop/signaling"
)

// Invite is what others need to join. It is empty offline.
func (r *Room) Invite() string {
	if r.server == nil {
		return ""
	}
	return r.server.Invite().String()
}

// Info is what the signaling server says of the room.
func (r *Room) Info() signaling.RoomInfo {
	if r.server == nil {
		return signaling.RoomInfo{}
	}
	return r.server.Room()
}

// Charter is what [Reopen] takes. It is nil offline.
func (r *Room) Charter() *signaling.Charter {
	if r.server == nil {
		return nil
	}
	return new(r.server.Charter())
}

// Hidden reports whether this peer's address is hidden from the others.
func (r *Room) Hidden() bool { return r.hidden }

// Joinable reports whether this peer is in touch with the signaling server. Play does not need it.
func (r *Room) Joinable() bool { return r.mesh != nil && r.mesh.Introduced() }

// Publish offers l as the listing of a public room. Every member may call it, as often as it
// likes: only the host's is shown, so the listing follows a takeover.
func (r *Room) Publish(l signaling.Listing) error {
	if r.server == nil {
		return nil
	}
	if !r.hosting() {
		r.server.Withdraw()
		return nil
	}
	return r.server.Publish(l)
}

// move is how far this peer has come in taking the room to another signaling server.
type move uint8

const (
	settled move = iota
	opening      // the room there
	telling      // the others
)

// Move is the host's: it takes the room to another signaling server, with the same code and
// password. Once the room is open there, everybody gets a [node.InviteChanged] event and follows.
func (r *Room) Move(server string) error {
	server, err := signaling.ParseServer(server)
	switch {
	case err != nil:
		return err
	case r.server == nil || !r.hosting():
		return errors.New("only the host of a room with a server can move it")
	case server == r.server.Invite().Server:
		return nil
	}
	r.mesh.Unwelcome() // so that the next introduction is known to be the new server's
	r.Do(func(*Node) { r.move, err = opening, r.server.Move(server) })
	return err
}

func (r *Room) hosting() (hosting bool) {
	r.Look(func(n *Node) {
		status := n.Status()
		hosting = r.entered && status.Host == status.Seat
	})
	return hosting
}

// followInvite keeps this peer at the signaling server that the room names. The caller holds mu.
func (r *Room) followInvite() {
	status := r.node.Status()
	switch deposed := r.move != settled && status.Host != status.Seat; {
	case r.invite == "":
		// A joiner has just come through a server that works, perhaps by another of its names.
		r.invite = status.Invite
	case r.move == opening && !deposed:
		if r.mesh.Introduced() && r.node.SetInvite(r.Invite()) == nil {
			r.move = telling
		}
	case status.Invite != r.invite || deposed:
		r.invite, r.move = status.Invite, settled
		// A hidden peer stays where it is, since a host could name a server of its own just to see who connects.
		if to, err := signaling.ParseInvite(r.invite, ""); err == nil && (!r.hidden || deposed) {
			_ = r.server.Move(to.Server) // it fails only on an address that does not parse
		}
	}
}
