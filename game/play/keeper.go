package play

import (
	"cmp"
	"context"
	"time"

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
	move move

	entered    bool
	remembered LastRoom
	botsAt     sim.Number
}

// keep returns when the room is done, and reports whether the player chose the way back.
func (k *keeper) keep(ctx context.Context) (goingBack bool) {
	tick := time.NewTicker(choresEvery)
	defer tick.Stop()
	defer k.move.looking.Wait()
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
		case <-k.seat.goBack:
			goingBack = true
			cancel()
		case <-k.seat.poked:
		case <-tick.C:
		}
		if v := k.seat.View(); v.Stage == Playing && leaving != nil {
			k.chores(ctx, &v)
		}
	}
}

func (k *keeper) chores(ctx context.Context, v *View) {
	s := k.seat
	if !k.entered {
		k.entered = true
		s.options.Log.Info("in the room", "invite", v.Invite, "lan-only", v.LANOnly)
	}
	k.measure()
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

func (k *keeper) measure() {
	var stats node.Stats
	k.room.Look(func(n *node.Node) { stats = n.Stats() })
	traffic := k.room.Traffic()
	k.seat.mu.Lock()
	defer k.seat.mu.Unlock()
	k.seat.meter.add(time.Now(), traffic, stats)
}

func (k *keeper) remember(v *View) {
	if v.Invite == k.remembered.Invite && time.Since(k.remembered.Time) < rememberEvery {
		return
	}
	k.remembered = LastRoom{Invite: v.Invite, Password: k.options.Password, Spectate: k.options.Spectate, Time: time.Now()}
	if err := k.options.Folder.rememberRoom(k.remembered); err != nil {
		k.options.Log.Warn("the room cannot be remembered for rejoining", "error", err)
	}
}

// publish keeps the room's listing true, on the server and on the LAN.
func (k *keeper) publish(v *View) {
	listing := signaling.Listing{Mode: v.Sealed.Settings.Mode.String()}
	for _, m := range v.Members {
		if m.Role == wire.Player {
			listing.Players++
		}
		if m.Owner {
			listing.Name = m.Name
		}
	}
	if !v.Locked {
		listing.Free = sim.MaxPlayers - listing.Players
	}
	info := k.room.Info()
	info.Listing = listing
	if err := cmp.Or(k.room.Publish(listing), k.lan.announce(info)); err != nil {
		k.options.Log.Debug("listing the room", "error", err)
	}
}

// wayBack is the invite of the room from before a split.
func (k *keeper) wayBack() string { return cmp.Or(k.move.from, k.room.Invite()) }
