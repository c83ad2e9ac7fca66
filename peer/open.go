package peer

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"math/rand/v2"

	"github.com/rooftop/rooftop/peer/rtc"
	"github.com/rooftop/rooftop/signaling"
)

// Host opens a new room on cfg.Server. Here, as in [Join] and [Quick], ctx bounds only the call,
// and a server's refusal is a [signaling.Refusal].
func Host(ctx context.Context, cfg Config, s signaling.Settings) (*Room, error) {
	return open(cfg, func(sc signaling.Config) (*signaling.Client, error) { return signaling.Open(ctx, sc, s) })
}

// Reopen is [Host] for the last member of a room who has restarted: the room's invite works again.
func Reopen(ctx context.Context, cfg Config, charter signaling.Charter) (*Room, error) {
	return open(cfg, func(sc signaling.Config) (*signaling.Client, error) { return signaling.Reopen(ctx, sc, charter) })
}

// Join enters the room of an invite or a bare code. It returns once the server has made the
// introductions; a [node.Entered] event follows, or else the room ends and [Room.Err] says why.
func Join(ctx context.Context, cfg Config, invite, password string) (*Room, error) {
	to, err := signaling.ParseInvite(invite, cfg.Server)
	if err != nil {
		return nil, err
	}
	cfg.Server = to.Server
	return open(cfg, func(sc signaling.Config) (*signaling.Client, error) {
		return signaling.Join(ctx, sc, to.Code, password)
	})
}

// Quick joins the fullest public room on cfg.Server that fits s, or else opens one with the listing first.
func Quick(ctx context.Context, cfg Config, s signaling.Search, first signaling.Listing) (*Room, error) {
	return open(cfg, func(sc signaling.Config) (*signaling.Client, error) { return signaling.Quick(ctx, sc, s, first) })
}

// Offline opens a room that nobody can join. It uses no network.
func Offline(cfg Config) (*Room, error) {
	if err := cfg.complete(); err != nil {
		return nil, err
	}
	r, err := newRoom(cfg, rand.Uint32(), true, "")
	if err != nil {
		return nil, err
	}
	go r.run()
	return r, nil
}

// complete checks c, and fills in what may be left out.
func (c *Config) complete() (err error) {
	if c.Game == "" || c.Version == "" || c.NewGame == nil {
		return errors.New("peer: Config needs Game, Version and NewGame")
	}
	if c.Client == nil {
		c.Client = Funcs{}
	}
	if c.Key == nil {
		_, c.Key, err = ed25519.GenerateKey(nil)
	}
	return err
}

func open(cfg Config, enter func(signaling.Config) (*signaling.Client, error)) (*Room, error) {
	if err := cfg.complete(); err != nil {
		return nil, err
	}
	sc := cfg.Signaling()
	sc.Run = cmp.Or(cfg.Hooks.Run, rand.Uint32())
	client, err := enter(sc)
	if err != nil {
		return nil, err
	}
	// So far the members have learnt only a key and a run.
	info := client.Room()
	hidden := cfg.Address == AddressHidden || cfg.Address == AddressAuto && info.Public
	r, err := newRoom(cfg, sc.Run, client.Opened(), client.Invite().String())
	if hidden && !info.Relay {
		err = cmp.Or(err, ErrNoRelay)
	}
	if err != nil {
		client.Close()
		return nil, err
	}
	r.server, r.hidden = client, hidden
	r.mesh = rtc.New(rtc.Config{
		Key: cfg.Key, Run: sc.Run, RelayOnly: hidden, Log: cfg.Log,
		Bind: cfg.Network.Bind, Net: cfg.Network.Net, WrapSocket: cfg.Network.WrapSocket,
	})
	go r.run()
	return r, nil
}
