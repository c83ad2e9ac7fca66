package server_test

import (
	"context"
	"os"
	"sync/atomic"
	"testing"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
	"github.com/rooftop/rooftop/signaling/server"
)

// muteBus can lose all that its instance publishes, as if the instance had died.
type muteBus struct {
	server.Bus
	mute atomic.Bool
}

func (b *muteBus) Publish(ctx context.Context, posts []server.Post) error {
	if b.mute.Load() {
		return os.ErrClosed
	}
	return b.Bus.Publish(ctx, posts)
}

type twins struct {
	redis   *rig.Program
	address string
	a, b    instance
	busOfB  *muteBus
}

func startTwins(t *testing.T) twins {
	t.Parallel()
	address := rig.FreeAddress(t)
	redis := rig.StartRedis(t, address)
	bus := &muteBus{Bus: newBus(t, address)}
	return twins{redis, address, start(t, server.Config{Bus: newBus(t, address)}), start(t, server.Config{Bus: bus}), bus}
}

func TestRestartOfRedisLosesNoRoom(t *testing.T) {
	w := startTwins(t)
	ann := rig.NewPlayer(t, w.a.url).Open(private)
	ben, leaver := rig.NewPlayer(t, w.b.url).Join(ann.Code(), ""), rig.NewPlayer(t, w.b.url).Join(ann.Code(), "")

	leaver.Reach(ann) // Now both instances know of all three.
	w.redis.Stop(os.Kill)
	rig.Eventually(t, "both to notice", func() bool { return w.a.Ready() != nil && w.b.Ready() != nil })
	leaver.Close()
	cat := rig.NewPlayer(t, w.b.url).Join(ann.Code(), "")
	cat.Reach(ben)

	rig.StartRedis(t, w.address)
	if rig.Next[signaling.Left](ann).Member != leaver.Member() {
		t.Error("a member who had stayed was dropped")
	}
	ann.Reach(cat)
	ben.Reach(ann)
}

func TestDeadInstanceIsForgottenAndItsMembersCarryOn(t *testing.T) {
	w := startTwins(t)
	ann := rig.NewPlayer(t, w.a.url).Open(private)
	ben, gone := rig.NewPlayer(t, w.b.url).Join(ann.Code(), ""), rig.NewPlayer(t, w.b.url).Join(ann.Code(), "")
	alone := rig.NewPlayer(t, w.b.url).Open(private)

	w.busOfB.mute.Store(true)
	w.b.Close()
	gone.Close()
	for _, p := range []*rig.Player{ben, alone} {
		rig.Check(t, p.Move(w.a.url)) // As a balancer would.
	}
	ann.Reach(ben)
	rig.Eventually(t, "the dead instance's member to go", func() bool { return !w.a.IsMember(gone.Member().Key) })
	rig.NewPlayer(t, w.a.url).Join(alone.Code(), "").Reach(alone)
	ben.Reach(ann)
}

func TestLostAnnouncementIsRepaired(t *testing.T) {
	w := startTwins(t)
	w.busOfB.mute.Store(true)
	ann := rig.NewPlayer(t, w.b.url).Open(private)
	w.busOfB.mute.Store(false)
	rig.Eventually(t, "the other instance to catch up", func() bool { return w.a.IsMember(ann.Member().Key) })
}

func TestNewInstanceLearnsOfRunningRooms(t *testing.T) {
	w := startTwins(t)
	ann := rig.NewPlayer(t, w.a.url).Open(private)
	late := start(t, server.Config{Bus: newBus(t, w.address)})
	rig.Eventually(t, "the roster", func() bool { return late.Stats().Rooms == 1 })
	rig.NewPlayer(t, late.url).Join(ann.Code(), "").Reach(ann)
}
