package play

import (
	"cmp"
	"context"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/lan"
)

const (
	// lanRegion marks a room whose signaling server runs inside a player's client. The region is
	// part of what a room's code stands for, so every member knows, and it survives a move.
	lanRegion = "(this network)"
	// serverPatience is how long such a room's host does without the server before it runs its own.
	serverPatience = 1500 * time.Millisecond
	// lanPatience is how long it takes to hear of every room on the LAN.
	lanPatience = 2500 * time.Millisecond
	lookEvery   = time.Second
)

// move is what a room that met on a player's server needs to change servers.
type move struct {
	downSince time.Time
	// from is the invite that was given up during provisional play.
	from string
	// lan listens for the rest of the room while some of it is missing.
	lan *lan.Browser

	looking  sync.WaitGroup
	lookedAt time.Time
	answered atomic.Pointer[string] // an invite at which the rest has been found
}

func (m *move) close() {
	m.looking.Wait()
	if m.lan != nil {
		m.lan.Close()
		m.lan = nil
	}
}

// keepServer sees to it that a room which met on a player's server can be joined after that player has gone.
func (k *keeper) keepServer(ctx context.Context, v *View) {
	m := &k.move
	if !v.ServerDown {
		m.downSince = time.Now()
	}
	if k.lan.url != "" && ServerOf(v.Invite) != k.lan.url {
		k.lan.close() // the room has moved on, and must not be announced twice
	}
	if v.Me == v.Host && !m.downSince.IsZero() && time.Since(m.downSince) > serverPatience {
		k.moveHere(v)
	}

	var founded bool
	k.room.Look(func(n *peer.Node) { founded = isFounded(n) })
	missing := v.Me == v.Host && slices.ContainsFunc(v.Members, func(m Member) bool { return m.Away })
	switch rest := m.answered.Swap(nil); {
	case !missing && !founded:
		m.from = ""
		m.close()
	case rest == nil:
		k.lookForRest(ctx, v)
	case founded:
		k.wayBack = *rest
		k.room.Look(func(*peer.Node) { k.stay.wayBack = true })
	default:
		m.from = ""
		k.moveTo(ServerOf(*rest))
	}
}

func (k *keeper) moveHere(v *View) {
	m := &k.move
	m.downSince = time.Now()
	k.lan.close() // if the server was this client's, then the machine's address has changed
	if err := k.lan.start(k.options.peerConfig(), k.options.Listen); err != nil {
		k.options.Log.Debug("the room has no server", "error", err)
		return
	}
	if v.Provisional {
		m.from = cmp.Or(m.from, v.Invite)
	}
	k.moveTo(k.lan.url)
}

func (k *keeper) moveTo(server string) {
	if err := k.room.Move(server); err != nil {
		k.options.Log.Debug("the room stays at its server", "error", err)
	}
}

// lookForRest looks for the missing members at another server. A split may leave each side with
// its own, and links whose addresses have changed can be rebuilt only where both sides meet.
// That is the server from before the split, or else the one with more players.
func (k *keeper) lookForRest(ctx context.Context, v *View) {
	m := &k.move
	if time.Since(m.lookedAt) < lookEvery {
		return
	}
	m.lookedAt = time.Now()
	cfg := k.options.peerConfig()
	if m.lan == nil {
		m.lan = lan.Browse(cfg.Network.Bind, cfg.Game, cfg.Version)
	}
	invite, here := m.from, listingOfRoom(v).Players
	for _, room := range m.lan.Rooms() {
		there := room.Invite.String()
		if string(room.Code) == v.Code && there != v.Invite &&
			cmp.Or(cmp.Compare(room.Listing.Players, here), cmp.Compare(v.Invite, there)) > 0 {
			invite = there
		}
	}
	to, err := signaling.ParseInvite(invite, "")
	if err != nil || invite == v.Invite {
		return
	}
	cfg.Server = to.Server
	m.looking.Go(func() {
		ctx, cancel := context.WithTimeout(ctx, lookEvery)
		defer cancel()
		if _, err := signaling.Peek(ctx, cfg.Signaling(), to.Code); err == nil {
			m.answered.Store(&invite)
		}
	})
}

// findOnLAN listens for a room that has the code of old, if that named a server on the LAN.
func findOnLAN(ctx context.Context, cfg peer.Config, old signaling.Invite) (signaling.Invite, bool) {
	u, err := url.Parse(old.Server)
	if err != nil {
		return old, false
	}
	if ip, err := netip.ParseAddr(u.Hostname()); err != nil || !ip.IsPrivate() || cfg.Address == AddressHidden {
		return old, false
	}
	browser := lan.Browse(cfg.Network.Bind, cfg.Game, cfg.Version)
	defer browser.Close()
	for start := time.Now(); time.Since(start) < lanPatience && ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		for _, room := range browser.Rooms() {
			if room.Code == old.Code && room.Invite != old {
				return room.Invite, true
			}
		}
	}
	return old, false
}
