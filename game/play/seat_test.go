//go:build !js

package play

import (
	"bytes"
	"fmt"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/signaling/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var loopback = netip.MustParseAddr("127.0.0.1")

func startServer(t *testing.T, cfg server.Config) string {
	s := server.New(cfg)
	web := httptest.NewServer(s)
	t.Cleanup(func() { s.Close(); web.Close() })
	return web.URL
}

func sit(t *testing.T, o Options) *Seat {
	o.Bind = loopback
	s := Open(o)
	t.Cleanup(func() { stand(s) })
	return s
}

func stand(s *Seat) {
	s.Leave()
	<-s.Done()
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatal("never: " + what)
		}
	}
}

func await(t *testing.T, s *Seat, what string, holds func(*View) bool) (v View) {
	t.Helper()
	eventually(t, what, func() bool {
		if v = s.View(); v.Stage == Ended {
			t.Fatalf("ended before %s: %v", what, v.Failure)
		}
		return holds(&v)
	})
	return v
}

func playing(t *testing.T, s *Seat) View {
	t.Helper()
	return await(t, s, "playing", func(v *View) bool { return v.Stage == Playing })
}

func fails(t *testing.T, s *Seat, want FailureKind) {
	t.Helper()
	eventually(t, "the seat ends", func() bool { return s.View().Stage == Ended })
	if got := s.View().Failure; got == nil || got.Kind != want {
		t.Errorf("got %v, want %v", got, want.Failure(nil))
	}
}

func verify(t *testing.T, data []byte, err error) replay.Report {
	t.Helper()
	check(t, err)
	report, err := replay.Verify(bytes.NewReader(data), int64(len(data)))
	check(t, err)
	return report
}

func TestEveryFailureHasWords(t *testing.T) {
	for kind := range NumFailureKinds {
		if f := kind.Failure(nil); f.What == "" || f.Advice == "" {
			t.Errorf("kind %d: %v", kind, f)
		}
	}
}

func TestFailuresAreToldApart(t *testing.T) {
	t.Parallel()
	url := startServer(t, server.Config{AccessKey: "key"})
	guarded := playing(t, sit(t, Options{Mode: Host, Server: url, AccessKey: "key", Password: "open sesame"}))
	gone := httptest.NewServer(nil)
	gone.Close()
	for want, o := range map[FailureKind]Options{
		BadInvite:     {Mode: Join, Invite: "hello there!"},
		BadServer:     {Mode: Quick},
		NoServer:      {Mode: Host, Server: gone.URL},
		NoSuchRoom:    {Mode: Join, Server: url, Invite: "2345 6789"},
		NeedPassword:  {Mode: Join, Invite: guarded.Invite, Password: "open barley"},
		NeedAccessKey: {Mode: Host, Server: url},
		NoRelay:       {Mode: Quick, Server: url, AccessKey: "key", Headless: true},
		CannotListen:  {Mode: Host, Listen: url[len("http://"):]},
		CannotRecord:  {Mode: Solo, Record: filepath.Join(t.TempDir(), "missing", "replay")},
	} {
		fails(t, sit(t, o), want)
	}
	playing(t, sit(t, Options{Mode: Join, Invite: " " + guarded.Invite + " ", Password: "open sesame"}))
}

func TestTheOwnersPowers(t *testing.T) {
	t.Parallel()
	ada := sit(t, Options{Mode: Host, Name: "Ada", Bots: 2, Lockstep: true})
	room := await(t, ada, "the flags apply", func(v *View) bool { return v.Sealed.Settings.Bots == 2 && v.Lockstep })
	if !room.LANOnly || room.Me != room.Owner {
		t.Errorf("LAN only: %v; seat %d, owner %d", room.LANOnly, room.Me, room.Owner)
	}
	check(t, ada.SetLockstep(false))
	folder := openFolder(t, t.TempDir())
	ben := sit(t, Options{Mode: Join, Name: "Ben", Invite: room.Invite, Folder: folder})
	seat := playing(t, ben).Me
	if ben.Kick(room.Me) == nil {
		t.Error("a guest may kick")
	}
	check(t, ben.Send(match.Say("hello")))
	await(t, ada, "the chat arrives", func(v *View) bool { return v.Sealed.Chat[match.ChatLines-1].Text == "hello" })
	if notices := ada.Notices(); len(notices) == 0 || notices[0].Kind != MemberJoined || notices[0].Name != "Ben" {
		t.Errorf("notices: %v", notices)
	}

	check(t, ada.Kick(seat))
	fails(t, ben, Kicked)
	fails(t, sit(t, Options{Mode: Join, Invite: room.Invite, Folder: folder}), Kicked)
	check(t, ada.Lock(true))
	await(t, ada, "the room locks", func(v *View) bool { return v.Locked })
	fails(t, sit(t, Options{Mode: Join, Invite: room.Invite}), RoomLocked)
}

func TestTheRoomOutlivesTheServerInsideItsFirstHost(t *testing.T) {
	t.Parallel()
	ada := sit(t, Options{Mode: Host, Name: "Ada", Password: "p"})
	old := playing(t, ada)
	folder := openFolder(t, t.TempDir())
	ben := sit(t, Options{Mode: Join, Name: "Ben", Invite: old.Invite, Password: "p", Folder: folder})
	playing(t, ben)
	stand(ada)

	moved := await(t, ben, "a new invite", func(v *View) bool { return v.Invite != old.Invite && !v.ServerDown })
	if moved.Code != old.Code || moved.Owner != moved.Me {
		t.Errorf("code %s, was %s; owner %d, seat %d", moved.Code, old.Code, moved.Owner, moved.Me)
	}
	fails(t, sit(t, Options{Mode: Join, Invite: moved.Invite}), NeedPassword)
	if watcher := playing(t, sit(t, Options{Mode: Join, Invite: moved.Invite, Password: "p", Spectate: true})); watcher.Me.Plays() {
		t.Error("a spectator has a fighter")
	}
	eventually(t, "the new invite is remembered", func() bool {
		last, _ := folder.LastRoom()
		return last.Invite == moved.Invite
	})
	stand(ben)
	if _, offered := folder.LastRoom(); offered {
		t.Error("a room that was left is offered")
	}
}

func TestQuickMatchAsksBeforeRevealingAndListsThroughATakeover(t *testing.T) {
	t.Parallel()
	url := startServer(t, server.Config{})
	quick := func(name string, reveal bool) *Seat {
		s := sit(t, Options{Mode: Quick, Server: url, Name: name})
		await(t, s, "the question", func(v *View) bool { return v.Stage == Asking })
		s.Consent(reveal)
		return s
	}
	listed := func(name string, players int) func() bool {
		return func() bool {
			b := Browse(Options{Server: url, Bind: loopback})
			defer b.Close()
			time.Sleep(200 * time.Millisecond)
			rooms, _ := b.Rooms()
			return slices.ContainsFunc(rooms, func(l Listing) bool { return l.Name == name && l.Players == players })
		}
	}
	ada := quick("Ada", true)
	room := playing(t, ada)
	fails(t, quick("Shy", false), Declined)
	ben := quick("Ben", true)
	if got := playing(t, ben); got.Code != room.Code || !got.Public || got.Address != AddressShown {
		t.Errorf("Ben is in %s, not %s; public %v, address %v", got.Code, room.Code, got.Public, got.Address)
	}
	eventually(t, "Ada's room of two is listed", listed("Ada", 2))
	stand(ada)
	eventually(t, "Ben's room of one is listed", listed("Ben", 1))

	ben.FillWithBots()
	await(t, ben, "the match starts", func(v *View) bool { return v.Sealed.Phase != match.Lobby })
}

func TestADedicatedHostHasNoFighter(t *testing.T) {
	t.Parallel()
	neutral := playing(t, sit(t, Options{Mode: Host, Dedicated: true, Headless: true, Players: 1, Bots: 1}))
	ada := sit(t, Options{Mode: Join, Invite: neutral.Invite, Headless: true})
	v := await(t, ada, "the match starts", func(v *View) bool { return v.Sealed.Phase != match.Lobby && v.Host == sim.DedicatedSeat })
	if neutral.Me != sim.DedicatedSeat || v.Me != 0 {
		t.Errorf("seats %d and %d", neutral.Me, v.Me)
	}
}

func TestAFightIsRecordedAndALobbyIsNot(t *testing.T) {
	folder := openFolder(t, t.TempDir())
	for players, want := range []int{0, 1} {
		synctest.Test(t, func(t *testing.T) {
			s := sit(t, Options{Mode: Solo, Folder: folder, Bots: 1, Players: players})
			time.Sleep(10 * time.Second)
			stand(s)
			check(t, s.Err())
		})
		files, err := folder.Replays()
		if check(t, err); len(files) != want {
			t.Fatalf("%d replays, want %d", len(files), want)
		}
	}
	files, _ := folder.Replays()
	data, err := folder.Read(files[0].Name)
	if report := verify(t, data, err); report.Frames < 9*sim.Rate || report.Cut {
		t.Errorf("the replay: %+v", report)
	}
}

func TestARecordingSparesItsFileUntilThereIsPlay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "visit"+replay.Ext)
	check(t, os.WriteFile(path, []byte("earlier"), 0o600))
	fails(t, sit(t, Options{Mode: Join, Invite: "?", Record: path}), BadInvite)
	if data, _ := os.ReadFile(path); string(data) != "earlier" {
		t.Errorf("the file holds %q", data)
	}
	synctest.Test(t, func(t *testing.T) {
		sit(t, Options{Mode: Solo, Record: path})
		time.Sleep(time.Second)
	})
	data, err := os.ReadFile(path)
	verify(t, data, err)
}

func TestAReplayThatWasAskedForAndLostIsAFailure(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "removable")
	check(t, os.Mkdir(dir, 0o700))
	s := sit(t, Options{Mode: Quick, Server: startServer(t, server.Config{}), Record: filepath.Join(dir, "visit")})
	await(t, s, "the question", func(v *View) bool { return v.Stage == Asking })
	check(t, os.Remove(dir))
	s.Consent(true)
	await(t, s, "some play", func(v *View) bool { return v.Shown > 10 })
	stand(s)
	fails(t, s, CannotRecord)
}

func TestControlsMoveTheFighterAndAViewIsACopy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := sit(t, Options{Mode: Solo, Bots: 1, Players: 1})
		before := await(t, s, "the fight", func(v *View) bool { return v.Picture.Phase == match.Fight })
		kept := fmt.Sprint(before)
		for range 10 {
			s.Control(sim.Input{Held: game.HoldRight})
			time.Sleep(time.Second / sim.Rate)
		}
		if after := s.View(); after.Picture.Figures[0].Pos.X <= before.Picture.Figures[0].Pos.X || after.Shown <= before.Shown {
			t.Errorf("from %v to %v", before.Picture.Figures[0].Pos, after.Picture.Figures[0].Pos)
		}
		if fmt.Sprint(before) != kept {
			t.Error("a view changed in its holder's hands")
		}
	})
}

func TestADesyncIsDumpedAFewTimes(t *testing.T) {
	folder := openFolder(t, t.TempDir())
	s := sit(t, Options{Mode: Solo, Folder: folder})
	playing(t, s)
	room, st := s.current()
	for frame := range sim.Number(10) {
		room.Do(func(n *node.Node) { st.Event(n, node.Desync{Frame: frame, Mine: []byte("a"), Theirs: []byte("b")}) })
	}
	stand(s)
	files, err := folder.shelved(dumps)
	if check(t, err); len(files) != 2*dumpsPerSeat || !stamped.MatchString(files[0].Name) {
		t.Errorf("dumps: %v", files)
	}
}
