package play

import (
	"context"
	"net/netip"
	"net/url"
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
)

// move is the state of a room's move to this client's own signaling server.
type move struct {
	downSince time.Time
	// from is the invite that was given up during provisional play.
	from     string
	answers  atomic.Bool // the server of from does
	lookedAt time.Time
	looking  sync.WaitGroup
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
	if v.Me != v.Host {
		return
	}
	switch {
	case m.from != "" && v.Provisional:
		k.lookBack(ctx)
	case v.ServerDown && !m.downSince.IsZero() && time.Since(m.downSince) > serverPatience:
		k.moveHere(v)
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
	m.from = ""
	if v.Provisional {
		m.from = v.Invite
		m.answers.Store(false)
	}
	k.moveTo(k.lan.url)
}

// lookBack returns to the old server if it answers again. Without a quorum there is no telling
// whether its player died or this machine was cut off, and only there can links to the rest be rebuilt.
func (k *keeper) lookBack(ctx context.Context) {
	m := &k.move
	if m.answers.Load() {
		k.moveTo(ServerOf(m.from))
		m.from = ""
		return
	}
	old, err := signaling.ParseInvite(m.from, "")
	if err != nil || time.Since(m.lookedAt) < time.Second {
		return
	}
	m.lookedAt = time.Now()
	cfg := k.options.peerConfig().Signaling()
	cfg.Server = old.Server
	m.looking.Go(func() {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		if _, err := signaling.Peek(ctx, cfg, old.Code); err == nil {
			m.answers.Store(true)
		}
	})
}

func (k *keeper) moveTo(server string) {
	if err := k.room.Move(server); err != nil {
		k.options.Log.Debug("the room stays at its server", "error", err)
	}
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
