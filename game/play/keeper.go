package play

import (
	"cmp"
	"context"
	"time"

	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
	"github.com/rooftop/rooftop/signaling"
)

const (
	choresEvery = 250 * time.Millisecond
	// rememberEvery keeps the time of the last room fresh enough to tell whether it may still be there.
	rememberEvery = time.Minute
)

// A keeper does a room's chores that may wait on the disk or the network, so that the room's own
// goroutine never does.
type keeper struct {
	*journey
	room *peer.Room
	stay *stay
	move move
	// wayBack is the invite of the room from before a split, if that differs from this one's.
	wayBack string

	entered    bool
	remembered LastRoom
	tracedAt   time.Time
	botsAt     sim.Number
}

// keep returns when the room is done, and reports whether the player chose the way back.
func (k *keeper) keep(ctx context.Context) (goingBack bool) {
	tick := time.NewTicker(choresEvery)
	defer tick.Stop()
	defer k.move.close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	leaving := ctx.Done()
	for {
		select {
		case <-k.room.Done():
			if k.entered && k.options.Mode != Solo {
				k.options.Folder.forgetRoom()
			}
			return goingBack
		case <-leaving:
			leaving = nil
			k.room.Leave()
		case <-k.seat.poked:
		case <-tick.C:
		}
		if v := k.seat.View(); v.Stage == Playing && leaving != nil {
			k.chores(ctx, &v)
		}
		if goingBack = k.stay.goingBack.Load(); goingBack {
			cancel()
		}
	}
}

func (k *keeper) chores(ctx context.Context, v *View) {
	s := k.seat
	if !k.entered {
		k.entered = true
		s.options.Log.Info("in the room", "invite", v.Invite, "lan-only", v.LANOnly)
	}
	k.measure(v)
	if v.Offline {
		return
	}
	k.remember(v)
	k.publish(v)
	if v.LANOnly && v.Address == AddressShown {
		k.keepServer(ctx, v)
	}
	if !k.options.Headless {
		return
	}
	if v.OfferBots && v.Shown > k.botsAt+sim.Rate {
		k.botsAt = v.Shown
		s.FillWithBots()
	}
	if v.WayBack {
		s.GoBack()
	}
}

func (k *keeper) measure(v *View) {
	var stats node.Stats
	traffic := k.room.Traffic()
	k.room.Look(func(n *node.Node) {
		stats = n.Stats()
		if o := &k.options; o.TraceNet && o.Emit != nil && time.Since(k.tracedAt) > time.Second-choresEvery/2 {
			k.tracedAt = time.Now()
			o.Emit(visit.Net{Sent: traffic.Sent, Received: traffic.Received, Ping: v.Net.Ping.Milliseconds(), Loss: v.Net.Loss})
		}
	})
	k.seat.mu.Lock()
	defer k.seat.mu.Unlock()
	k.seat.meter.add(time.Now(), traffic, stats)
}

func (k *keeper) remember(v *View) {
	alone := len(v.Members) == 1 && !k.options.Spectate
	if v.Invite == k.remembered.Invite && alone == (k.remembered.Charter != nil) && time.Since(k.remembered.Time) < rememberEvery {
		return
	}
	k.remembered = LastRoom{Invite: v.Invite, Password: k.options.Password, Spectate: k.options.Spectate, Time: time.Now()}
	if alone {
		k.remembered.Charter = k.room.Charter()
	}
	if err := k.options.Folder.rememberRoom(k.remembered); err != nil {
		k.options.Log.Warn("the room cannot be remembered for rejoining", "error", err)
	}
}

// publish keeps the room's listing true, on the server and on the LAN.
func (k *keeper) publish(v *View) {
	info := k.room.Info()
	info.Listing = listingOfRoom(v)
	if err := cmp.Or(k.room.Publish(info.Listing), k.lan.announce(info)); err != nil {
		k.options.Log.Debug("listing the room", "error", err)
	}
}

// listingOfRoom counts the players who are there, and the seats that are not kept for anybody.
func listingOfRoom(v *View) signaling.Listing {
	listing := signaling.Listing{Mode: v.Sealed.Settings.Mode.String(), Free: sim.MaxPlayers}
	for _, m := range v.Members {
		if m.Role == wire.Player {
			listing.Free--
			if !m.Away {
				listing.Players++
			}
		}
		if m.Owner {
			listing.Name = m.Name
		}
	}
	if v.Locked {
		listing.Free = 0
	}
	return listing
}
