package play

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
	"github.com/rooftop/rooftop/signaling"
)

// quickTries is how many rooms may turn a quick match away before the player is told.
const quickTries = 5

// A journey is the way of a seat into a room, and on to another where the first does not work out.
// It runs on the seat's goroutine.
type journey struct {
	seat     *Seat
	options  Options // those of the next try
	recorder *recorder
	lan      lanServer
	avoid    []signaling.Code
	shun     []wire.ID
}

func (s *Seat) run(ctx context.Context) (err error) {
	j := journey{seat: s, options: s.options}
	if j.recorder, err = newRecorder(s); err != nil {
		return CannotRecord.Failure(err)
	}
	defer j.lan.close()
	for again := true; again && ctx.Err() == nil; {
		again, err = j.try(ctx)
	}
	if ctx.Err() != nil {
		err = nil
	}
	return cmp.Or(err, j.recorder.close())
}

// try enters a room and stays for as long as that lasts.
func (j *journey) try(ctx context.Context) (again bool, err error) {
	s := j.seat
	cfg := j.options.visitConfig()
	cfg.Seed, cfg.Record = rand.Uint64(), j.recorder.record
	if !j.options.Headless {
		cfg.Controls = func() sim.Input { return s.controls.take(time.Now()) }
	}
	st := &stay{Visit: visit.New(cfg), seat: s}

	s.setStage(Connecting, nil, nil)
	room, err := j.connect(ctx, st)
	if errors.Is(err, peer.ErrNoRelay) && j.options.Address == AddressAuto && !j.options.Headless {
		return j.ask(ctx)
	}
	if err != nil {
		return false, err
	}
	s.setStage(Entering, room, st)

	k := keeper{journey: j, room: room, stay: st}
	goingBack := k.keep(ctx)
	err = room.Err()
	if goingBack && err == nil {
		j.turnBack(ctx, &k)
		return true, nil
	}
	if j.options.Mode == Quick && !k.entered && len(j.avoid) < quickTries &&
		err != nil && slices.Contains([]FailureKind{RoomFull, RoomLocked, Kicked, NoRoute}, explain(err).Kind) {
		j.avoid = append(j.avoid, room.Info().Code)
		return true, err
	}
	return false, err
}

// turnBack makes the next try one for the room from before a split.
func (j *journey) turnBack(ctx context.Context, left *keeper) {
	j.options.Mode, j.options.Invite = Join, cmp.Or(left.wayBack, left.room.Invite())
	// Both rooms may meet at one server, and whoever stayed behind would let this player straight back in.
	left.room.Look(func(n *node.Node) {
		for _, m := range n.Members() {
			j.shun = append(j.shun, m.ID)
		}
	})
	if to, err := signaling.ParseInvite(j.options.Invite, ""); err == nil && to.Server == j.lan.url {
		if moved, found := findOnLAN(ctx, j.options.peerConfig(), to); found {
			j.options.Invite = moved.String()
			j.lan.close()
		}
	}
}

func (s *Seat) setStage(stage Stage, room *peer.Room, st *stay) {
	s.mu.Lock()
	s.stage, s.room, s.stay, s.meter = stage, room, st, meter{}
	hidden := s.hidden
	s.mu.Unlock()
	if room != nil && hidden {
		room.Do(func(n *node.Node) { n.SetReluctant(true) })
	}
}

// ask waits for the player to say whether the address may be shown. Nobody has learnt it yet.
func (j *journey) ask(ctx context.Context) (again bool, err error) {
	j.seat.setStage(Asking, nil, nil)
	select {
	case reveal := <-j.seat.consent:
		if !reveal {
			return false, Declined.Failure(nil)
		}
		j.options.Address = AddressShown
		return true, nil
	case <-ctx.Done():
		return false, nil
	}
}

func (j *journey) connect(ctx context.Context, client peer.Client) (*peer.Room, error) {
	o := j.options
	cfg := o.peerConfig()
	cfg.Client, cfg.Shun = client, j.shun
	if o.Folder != nil {
		cfg.Key = o.Folder.key
	}
	switch {
	case o.Mode == Solo:
		return peer.Offline(cfg)
	case o.Mode == Join:
		return j.join(ctx, cfg)
	case o.Mode == Host && o.Server == "":
		return j.hostHere(ctx, cfg)
	}
	if _, err := signaling.ParseServer(o.Server); err != nil {
		return nil, BadServer.Failure(err)
	}
	if o.Mode == Host {
		return peer.Host(ctx, cfg, signaling.Settings{Public: o.Public, Password: o.Password, Region: o.Region})
	}
	mode := o.GameMode.String()
	return peer.Quick(ctx, cfg,
		signaling.Search{Mode: mode, Region: o.Region, Avoid: j.avoid},
		signaling.Listing{Name: o.Name, Mode: mode, Players: 1, Free: sim.MaxPlayers - 1})
}

func (j *journey) join(ctx context.Context, cfg peer.Config) (*peer.Room, error) {
	to, err := signaling.ParseInvite(j.options.Invite, cfg.Server)
	if err != nil {
		return nil, BadInvite.Failure(err)
	}
	room, err := peer.Join(ctx, cfg, to.String(), j.options.Password)
	if charter := j.options.charter; errors.Is(err, signaling.WrongCode) && charter != nil && charter.Code() == to.Code {
		cfg.Server = to.Server
		return peer.Reopen(ctx, cfg, *charter)
	}
	if errors.Is(err, signaling.NoServer) {
		// A room keeps its code when its server's player leaves, so an old invite can still find it.
		if moved, found := findOnLAN(ctx, cfg, to); found {
			return peer.Join(ctx, cfg, moved.String(), j.options.Password)
		}
	}
	return room, err
}

// hostHere opens a room on a signaling server inside this client.
func (j *journey) hostHere(ctx context.Context, cfg peer.Config) (_ *peer.Room, err error) {
	if cfg.Address == AddressHidden {
		return nil, peer.ErrNoRelay
	}
	if err := j.lan.start(cfg, j.options.Listen); err != nil {
		return nil, CannotListen.Failure(err)
	}
	cfg.Server, cfg.Address = j.lan.url, AddressShown // the invite is this machine's address
	return peer.Host(ctx, cfg, signaling.Settings{Public: j.options.Public, Password: j.options.Password, Region: lanRegion})
}
