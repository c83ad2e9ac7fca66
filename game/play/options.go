// Package play is one seat in a Rooftop room: match, peer and recording, with or without a window.
//
// [Open] returns a [Seat] at once. A window then polls [Seat.View] and [Seat.Notices] and reports
// to [Seat.Control], while the room runs on its own goroutine. Every method is safe for concurrent
// use, and none waits for the network or the disk.
package play

import (
	"log/slog"
	"net/netip"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
	"github.com/rooftop/rooftop/signaling"
)

// gameName keeps Rooftop's rooms apart from other games' on a shared server.
const gameName = "rooftop"

// Mode is how a seat finds its room.
type Mode uint8

// The modes.
const (
	Solo Mode = iota
	Host
	Join
	Quick
)

// Address says whether other players may learn this one's IP address.
type Address = peer.Address

// The choices of [Address]. AddressAuto hides it in public rooms.
const (
	AddressAuto   = peer.AddressAuto
	AddressHidden = peer.AddressHidden
	AddressShown  = peer.AddressShown
)

// AutoDelay is the input delay that follows the link.
const AutoDelay = peer.AutoDelay

// Options describe a seat.
type Options struct {
	Mode Mode
	// Folder holds the key and the replays. Without one, the key is new and only Record is written.
	Folder *Folder
	Name   string

	// Server is the signaling server. Without one, Host runs its own at Listen, or on a free port.
	Server, Listen, AccessKey string
	// Invite is as typed or pasted. A bare code goes with Server.
	Invite           string
	Password, Region string
	Public           bool
	Address          Address
	// GameMode is that of a room which this seat opens, and what Quick looks for.
	GameMode match.Mode

	Spectate, Dedicated, DataSaver, Lockstep bool
	// Players, unless 0, starts a match when that many are in and ready. Bots fills empty seats.
	Players, Bots int
	// InputDelay is in frames, or [AutoDelay].
	InputDelay int
	// Record is the path of the replay. By default it goes into Folder.
	Record string

	// Headless lets a bot play, which is always ready and takes every offer but to reveal its address.
	Headless bool
	// SyncTest rolls back on every frame, to expose rules that are not deterministic.
	SyncTest bool
	// Bind, if valid, is the only local address to use. It overrides Network's.
	Bind    netip.Addr
	Network peer.Network
	// Emit, if set, gets the events for scripts, one at a time. The room waits for it, so it must not block.
	Emit func(visit.Event)
	// TraceFrames adds a [visit.Frame] on every tick, and TraceNet a [visit.Net] every second.
	TraceFrames, TraceNet bool
	// Log, if set, is told what a player would see on the screen.
	Log *slog.Logger

	// charter opens the room of Invite again if it has closed.
	charter *signaling.Charter
}

// peerConfig is everything but the client and the key.
func (o Options) peerConfig() peer.Config {
	cfg := peer.Config{
		Game: gameName, Version: match.Rules, NewGame: visit.NewGame,
		Name: o.Name, Server: o.Server, AccessKey: o.AccessKey, Address: o.Address, Network: o.Network,
		InputDelay: o.InputDelay, DataSaver: o.DataSaver, SyncTest: o.SyncTest, Log: o.Log,
	}
	if o.Bind.IsValid() {
		cfg.Network.Bind = o.Bind
	}
	switch {
	case o.Dedicated:
		cfg.Role = wire.Dedicated
	case o.Spectate:
		cfg.Role = wire.Spectator
	}
	return cfg
}

// visitConfig says how the room is set up and when the player is ready.
func (o Options) visitConfig() visit.Config {
	cfg := visit.Config{Emit: o.Emit, TraceFrames: o.TraceFrames}
	switch {
	case o.Headless:
		cfg.Ready = visit.AlwaysReady
	case o.Mode == Quick, o.Mode == Solo && o.Players > 0:
		cfg.Ready = visit.ReadyOnEntry
	}
	if o.Mode == Join {
		return cfg
	}
	settings := match.DefaultSettings()
	settings.Mode = o.GameMode
	settings.Players, settings.Bots = uint8(min(max(o.Players, 0), sim.MaxPlayers)), uint8(min(max(o.Bots, 0), match.MaxBots))
	if o.Mode == Quick && o.Players == 0 {
		settings.Players = sim.MaxPlayers
	}
	cfg.Settings, cfg.Sync = &settings, syncOf(o.Lockstep)
	return cfg
}

func syncOf(lockstep bool) wire.Sync {
	if lockstep {
		return wire.Lockstep
	}
	return wire.Optimistic
}

// ServerOf is the signaling server that an invite names, or "" if it names none.
func ServerOf(invite string) string {
	to, err := signaling.ParseInvite(invite, "")
	if err != nil {
		return ""
	}
	return to.Server
}
