package play

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/lan"
)

// listEvery is how often the server is asked for its rooms.
const listEvery = 3 * time.Second

// A Listing is a room that can be joined.
type Listing struct {
	Invite, Code string
	// Name is the owner's, and Mode a [match.Mode] in words.
	Name, Mode, Region string
	Players, Capacity  int
	// Closed says that the room is full or locked.
	Password, LAN, Closed bool
}

// A Browser keeps a list of rooms fresh.
type Browser struct {
	lan    *lan.Browser
	cancel context.CancelFunc

	mu      sync.Mutex
	listed  []Listing
	failure *Failure
}

// Browse lists the rooms on the LAN and, if o names a server, its public rooms in o's region.
func Browse(o Options) *Browser {
	cfg := o.peerConfig()
	ctx, cancel := context.WithCancel(context.Background())
	b := &Browser{lan: lan.Browse(cfg.Network.Bind, cfg.Game, cfg.Version), cancel: cancel}
	if o.Server == "" {
		return b
	}
	if server, err := signaling.ParseServer(o.Server); err != nil {
		b.failure = BadServer.Failure(err)
	} else {
		cfg.Server = server
		go b.poll(ctx, cfg.Signaling(), signaling.Search{Region: o.Region})
	}
	return b
}

func (b *Browser) poll(ctx context.Context, cfg signaling.Config, search signaling.Search) {
	for {
		rooms, err := signaling.List(ctx, cfg, search)
		var listed []Listing
		for _, room := range rooms {
			listed = append(listed, listingOf(signaling.Invite{Server: cfg.Server, Code: room.Code}, room))
		}
		b.mu.Lock()
		b.listed, b.failure = listed, explain(err)
		b.mu.Unlock()
		select {
		case <-ctx.Done():
			return
		case <-time.After(listEvery):
		}
	}
}

func listingOf(invite signaling.Invite, room signaling.RoomInfo) Listing {
	l := Listing{
		Invite: invite.String(), Code: string(room.Code), Name: room.Listing.Name, Mode: room.Listing.Mode, Region: room.Region,
		Players: room.Listing.Players, Capacity: sim.MaxPlayers, Password: room.Password, Closed: room.Listing.Free == 0,
	}
	if room.Region == lanRegion {
		l.Region = ""
	}
	return l
}

// Rooms returns the LAN's rooms, then the server's. The failure says why the latter are missing.
func (b *Browser) Rooms() ([]Listing, *Failure) {
	var rooms []Listing
	for _, room := range b.lan.Rooms() {
		l := listingOf(room.Invite, room.RoomInfo)
		l.LAN = true
		rooms = append(rooms, l)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, l := range b.listed {
		if !slices.ContainsFunc(rooms, func(known Listing) bool { return known.Invite == l.Invite }) {
			rooms = append(rooms, l)
		}
	}
	return rooms, b.failure
}

// Close stops listening and asking.
func (b *Browser) Close() {
	b.cancel()
	b.lan.Close()
}
