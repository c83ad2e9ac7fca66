package peer_test

import (
	"crypto/ed25519"
	"errors"
	"net"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func startServer(t *testing.T) (url string, stop func()) {
	s := server.New(server.Config{})
	web := httptest.NewServer(s)
	stop = func() { s.Close(); web.Close() }
	t.Cleanup(stop)
	return web.URL, stop
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatal("never: " + what)
		}
	}
}

func status(r *peer.Room) (s node.Status) {
	r.Look(func(n *peer.Node) { s = n.Status() })
	return s
}

func host(t *testing.T, cfg peer.Config, url string) *peer.Room {
	cfg.Server = url
	room := must(peer.Host(t.Context(), cfg, signaling.Settings{}))
	t.Cleanup(room.Close)
	return room
}

func join(t *testing.T, cfg peer.Config, invite string) *peer.Room {
	t.Helper()
	room := must(peer.Join(t.Context(), cfg, invite, ""))
	t.Cleanup(room.Close)
	eventually(t, cfg.Name+" enters", func() bool { return status(room).Seat != sim.NoSeat })
	return room
}

// countedSocket counts the sockets that are open.
type countedSocket struct {
	net.PacketConn
	open   *atomic.Int32
	closed atomic.Bool
}

func (s *countedSocket) Close() error {
	if !s.closed.Swap(true) {
		s.open.Add(-1)
	}
	return s.PacketConn.Close()
}

func TestNoSocketOutlivesItsRoom(t *testing.T) {
	url, _ := startServer(t)
	ada := host(t, player("Ada", nil, nil), url)
	var open atomic.Int32
	cfg := player("Ben", nil, nil)
	cfg.Network.WrapSocket = func(conn net.PacketConn) net.PacketConn {
		if at := conn.LocalAddr().(*net.UDPAddr); !at.IP.IsLoopback() {
			t.Errorf("a socket at %v, despite Bind", at)
		}
		open.Add(1)
		return &countedSocket{PacketConn: conn, open: &open}
	}
	ben := join(t, cfg, ada.Invite())
	if open.Load() == 0 {
		t.Error("no socket was wrapped")
	}
	ben.Leave()
	<-ben.Done()
	if open.Load() != 0 || ben.Err() != nil {
		t.Errorf("%d sockets are open, and the error is %v", open.Load(), ben.Err())
	}
}

func TestEverybodyFollowsANewInvite(t *testing.T) {
	first, stopFirst := startServer(t)
	second, _ := startServer(t)
	ada := host(t, player("Ada", nil, nil), first)
	ben := join(t, player("Ben", nil, nil), ada.Invite())
	stopFirst()
	eventually(t, "the server is missed", func() bool { return !ada.Joinable() && !ben.Joinable() })

	invite := signaling.Invite{Server: second, Code: ada.Info().Code}.String()
	eventually(t, "whoever hosts moves the room", func() bool { return ada.Move(second) == nil || ben.Move(second) == nil })
	eventually(t, "both are there", func() bool { return status(ada).Invite == invite && ben.Invite() == invite })
	join(t, player("Cy", nil, nil), invite)
}

func TestASecondClientWithTheKeyTakesTheSeat(t *testing.T) {
	url, _ := startServer(t)
	ada := host(t, player("Ada", nil, nil), url)
	cfg := player("Ben", nil, nil)
	cfg.Key = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	first := join(t, cfg, ada.Invite())
	seat := status(first).Seat
	second := join(t, cfg, ada.Invite())
	<-first.Done()
	if ended, ok := errors.AsType[*peer.EndedError](first.Err()); !ok || ended.Reason != wire.Replaced {
		t.Errorf("the first ended with %v", first.Err())
	}
	if got := status(second).Seat; got != seat {
		t.Errorf("seat %d, not %d", got, seat)
	}
}

func TestAPublicRoomWithoutARelayRevealsNothingUnasked(t *testing.T) {
	cfg := player("Ada", nil, nil)
	cfg.Server, _ = startServer(t)
	public := signaling.Settings{Public: true}
	if _, err := peer.Host(t.Context(), cfg, public); !errors.Is(err, peer.ErrNoRelay) {
		t.Fatalf("hosting: %v", err)
	}
	cfg.Address = peer.AddressShown
	ada := must(peer.Host(t.Context(), cfg, public))
	defer ada.Close()

	ben := player("Ben", nil, nil)
	ben.Network.WrapSocket = func(conn net.PacketConn) net.PacketConn {
		t.Error("a socket was opened")
		return conn
	}
	if _, err := peer.Join(t.Context(), ben, ada.Invite(), ""); !errors.Is(err, peer.ErrNoRelay) {
		t.Errorf("joining: %v", err)
	}
}

func TestWhatACreatorSubmitsOnEntryComesBeforeAnyJoiner(t *testing.T) {
	url, _ := startServer(t)
	kinds := make(chan sim.Kind, 16)
	var thawed atomic.Int64
	cfg := player("Ada", nil, nil)
	cfg.Hooks.Clock = func(now time.Duration) time.Duration { // it stands still until the joiner is at the door
		thawed.CompareAndSwap(-1, int64(now))
		if at := time.Duration(thawed.Load()); at > 0 {
			return now - at
		}
		return 0
	}
	cfg.Client = peer.Funcs{
		OnEvent: func(n *peer.Node, e peer.Event) {
			if _, entered := e.(node.Entered); entered && n.Submit([]byte("settings")) != nil {
				t.Error("the command was refused")
			}
		},
		OnConfirmed: func(f *peer.Frame, _ peer.Game) {
			if f == nil {
				return
			}
			for _, c := range f.Commands {
				if c.Kind == sim.Custom || c.Kind == sim.Join && string(c.Data) == "Ben" {
					kinds <- c.Kind
				}
			}
		},
	}
	ada := host(t, cfg, url)
	ben := must(peer.Join(t.Context(), player("Ben", nil, nil), ada.Invite(), ""))
	defer ben.Close()
	eventually(t, "the joiner knocks", func() (knocked bool) {
		ben.Look(func(n *peer.Node) { knocked = n.Stats().PacketsSent > 2 })
		return knocked
	})
	thawed.Store(-1)
	if first := <-kinds; first != sim.Custom {
		t.Error("the joiner came first")
	}
}

func TestAnOfflineRoomPauses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := must(peer.Offline(player("Ada", nil, nil)))
		time.Sleep(time.Second)
		room.Pause(true)
		time.Sleep(time.Hour)
		room.Pause(false)
		time.Sleep(time.Second)
		if shown := status(room).Shown; shown < 2*sim.Rate-2 || shown > 2*sim.Rate+2 {
			t.Errorf("frame %d after two seconds of play", shown)
		}
		room.Pause(true)
		room.Leave()
		<-room.Done()
	})
}

func TestAJoinerWhoReachesNobodyIsTold(t *testing.T) {
	if os.Getenv("ROOFTOP_FULL") == "" {
		t.Skip("waits 15 s; set ROOFTOP_FULL=1")
	}
	url, _ := startServer(t)
	cfg := player("Ada", nil, nil)
	cfg.Hooks.Incoming = func(wire.ID, []byte) []byte { return nil }
	ben := must(peer.Join(t.Context(), player("Ben", nil, nil), host(t, cfg, url).Invite(), ""))
	<-ben.Done()
	if !errors.Is(ben.Err(), peer.ErrNoRoute) {
		t.Error(ben.Err())
	}
}
