package server_test

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
	"github.com/rooftop/rooftop/signaling/server"
)

var (
	private = signaling.Settings{}
	public  = signaling.Settings{Public: true}
)

func TestMembersMeetSignalAndLeave(t *testing.T) {
	everywhere(t, server.Config{}, func(t *testing.T, s *site) {
		ann := s.player().Open(private)
		ben := s.player().Join(ann.Code(), "")
		cat := s.player().Join(ann.Code(), "")
		if got := rig.Next[signaling.Connected](cat).Members; !slices.Equal(got, []signaling.Member{ann.Member(), ben.Member()}) {
			t.Errorf("the third finds %v", got)
		}
		if rig.Next[signaling.Arrived](ann).Member != ben.Member() || !ann.Opened() || ben.Opened() {
			t.Error("the first did not see the second arrive")
		}

		// The sizes straddle those at which a frame's header grows.
		sizes := []int{0, 89, 90, 600, signaling.MaxPayload}
		for _, size := range sizes {
			rig.Check(t, ben.Send(ann.Member(), bytes.Repeat([]byte{0xff}, size)))
		}
		for _, size := range sizes {
			if got := rig.Next[signaling.Signal](ann); got.From != ben.Member() || !bytes.Equal(got.Payload, bytes.Repeat([]byte{0xff}, size)) {
				t.Errorf("sent %d bytes, got %d from %v", size, len(got.Payload), got.From)
			}
		}

		ben.Close()
		if rig.Next[signaling.Left](ann).Member != ben.Member() {
			t.Error("somebody else left")
		}
		ann.Close()
		cat.Close()
		for _, in := range s.instances {
			rig.Eventually(t, "the room to go", func() bool { return in.Stats().Rooms+in.Stats().Connections == 0 })
			if in.IsMember(ann.Member().Key) {
				t.Error("a key outlived its room")
			}
		}
	})
}

func TestSignalsStayInTheirRoom(t *testing.T) {
	everywhere(t, server.Config{}, func(t *testing.T, s *site) {
		ann, outsider := s.player().Open(private), s.player().Open(private)
		ben := s.player().Join(ann.Code(), "")
		rig.Check(t, outsider.Send(ann.Member(), []byte("from outside")))
		rig.Check(t, ben.Send(signaling.Member{Key: ann.Member().Key, Run: 99}, []byte("for another run")))
		rig.Eventually(t, "both to be dropped", func() bool {
			dropped := uint64(0)
			for _, in := range s.instances {
				dropped += in.Stats().Undeliverable
			}
			return dropped == 2
		})
		rig.Check(t, ben.Send(ann.Member(), []byte("right")))
		if got := rig.Next[signaling.Signal](ann); string(got.Payload) != "right" {
			t.Errorf("got %q", got.Payload)
		}
	})
}

func TestJoinIsRefusedWithTheCause(t *testing.T) {
	everywhere(t, server.Config{}, func(t *testing.T, s *site) {
		code := s.player().Open(signaling.Settings{Password: "pw"}).Code()
		rig.Refused(t, s.player().TryJoin("ABCD2345", ""), signaling.WrongCode)
		rig.Refused(t, s.player().TryJoin(code, ""), signaling.WrongPassword)
		rig.Refused(t, s.player().TryJoin(code, "PW"), signaling.WrongPassword)
		newer := s.player()
		newer.Version = "2"
		err := newer.TryJoin(code, "pw")
		if rig.Refused(t, err, signaling.OtherVersion); !strings.Contains(err.Error(), `"1"`) || !strings.Contains(err.Error(), `"2"`) {
			t.Errorf("%q does not say what differs", err)
		}
		for range signaling.MaxMembers - 1 {
			s.player().Join(code, "pw")
		}
		rig.Refused(t, s.player().TryJoin(code, "pw"), signaling.RoomFull)
	})
}

func TestSecondClientWithAKeyReplacesTheFirst(t *testing.T) {
	everywhere(t, server.Config{}, func(t *testing.T, s *site) {
		ann := s.player().Open(private)
		first, second := s.player().Join(ann.Code(), ""), s.player()
		second.Key, second.Run = first.Key, 2
		second.Join(ann.Code(), "")
		rig.Eventually(t, "the first to end", func() bool { return first.Err() != nil })
		rig.Refused(t, first.Err(), signaling.Replaced)
		ann.Reach(second)
		if got := rig.Next[signaling.Connected](s.player().Join(ann.Code(), "")).Members; !slices.Equal(got, []signaling.Member{ann.Member(), second.Member()}) {
			t.Errorf("the room holds %v", got)
		}
	})
}

func TestStrangerTakesNeitherAKeyNorACode(t *testing.T) {
	everywhere(t, server.Config{}, func(t *testing.T, s *site) {
		ann, stranger := s.player().Open(private), s.player()

		conn := dial(t, s.url(), nil)
		hello := signaling.Hello{Protocol: signaling.Protocol, Game: "tag", Version: "1", Code: ann.Code()}
		hello.Sign(stranger.Key, conn.first.Greeting.Nonce)
		hello.Member.Key = ann.Member().Key
		refused(t, conn.ask(signaling.Message{Hello: &hello}), signaling.BadMessage)

		hello.Sign(ann.Key, conn.first.Greeting.Nonce) // True, but for another connection.
		refused(t, dial(t, s.url(), nil).ask(signaling.Message{Hello: &hello}), signaling.BadMessage)

		const wanted = "ABCD2345"
		got := dial(t, s.url(), nil).hello(stranger, signaling.Hello{Code: wanted, Charter: signaling.NewCharter("tag", "1", private)})
		if got.Welcome.Room.Code == wanted {
			t.Error("a stranger chose a room's code")
		}
	})
}

func TestAccessKeyIsForOpeningOnly(t *testing.T) {
	everywhere(t, server.Config{AccessKey: "key"}, func(t *testing.T, s *site) {
		ann := s.player()
		for _, ann.AccessKey = range []string{"", "wrong"} {
			_, err := signaling.Open(t.Context(), ann.Config, private)
			rig.Refused(t, err, signaling.AccessDenied)
			_, err = signaling.Quick(t.Context(), ann.Config, signaling.Search{}, signaling.Listing{})
			rig.Refused(t, err, signaling.AccessDenied)
		}
		ann.AccessKey = " key\n"
		ann.Quick(signaling.Search{})
		s.player().Quick(signaling.Search{}).Reach(ann)

		guest := s.player()
		permit := dial(t, s.url(), nil).hello(guest, signaling.Hello{Code: ann.Code()}).Welcome.Grant.Permit
		another := signaling.Hello{Charter: signaling.NewCharter("tag", "1", private), Permit: permit}
		refused(t, dial(t, s.url(), nil).hello(guest, another), signaling.AccessDenied)
	})
}

func (s *site) awaitList(search signaling.Search, want ...signaling.Listing) {
	s.t.Helper()
	for range s.instances {
		reader := s.player()
		rig.Eventually(s.t, "the list", func() bool {
			rooms, err := signaling.List(s.t.Context(), reader.Config, search)
			rig.Check(s.t, err)
			return slices.EqualFunc(rooms, want, func(r signaling.RoomInfo, l signaling.Listing) bool { return r.Listing == l })
		})
	}
}

func TestListShowsPublicRoomsOfThisVersion(t *testing.T) {
	everywhere(t, server.Config{}, func(t *testing.T, s *site) {
		full := signaling.Listing{Mode: "brawl", Players: 8}
		busy := signaling.Listing{Mode: "teams", Players: 5, Free: 3}
		quiet := signaling.Listing{Mode: "brawl", Players: 1, Free: 7}
		older := s.player()
		older.Version = "0"
		hidden := s.player().Open(private)
		for p, l := range map[*rig.Player]signaling.Listing{
			s.player().Open(public): full, s.player().Open(public): busy, hidden: busy, older.Open(public): busy,
			s.player().Open(signaling.Settings{Public: true, Region: "EU"}): quiet,
		} {
			rig.Check(t, p.Publish(l))
		}
		s.awaitList(signaling.Search{}, busy, quiet, full)
		s.awaitList(signaling.Search{Mode: "brawl"}, quiet, full)
		s.awaitList(signaling.Search{Region: " eu"}, quiet)

		room, err := signaling.Peek(t.Context(), s.player().Config, hidden.Code())
		if err != nil || room != (signaling.RoomInfo{Code: hidden.Code()}) || len(hidden.Events()) != 1 {
			t.Errorf("a look at a private room gives %+v, %v", room, err)
		}
	})
}

func TestListingFollowsTheHost(t *testing.T) {
	everywhere(t, server.Config{}, func(t *testing.T, s *site) {
		ann := s.player().Open(public)
		ben := s.player().Join(ann.Code(), "")
		anns, bens := signaling.Listing{Name: "Ann", Players: 2, Free: 6}, signaling.Listing{Name: "Ben", Players: 1, Free: 7}
		rig.Check(t, ann.Publish(anns))
		s.awaitList(signaling.Search{}, anns)
		rig.Check(t, ben.Publish(bens)) // He takes over while her socket is still open.
		s.awaitList(signaling.Search{}, bens)
		ben.Withdraw()
		s.awaitList(signaling.Search{}, anns)
		ann.Close()
		s.awaitList(signaling.Search{})
	})
}

func TestQuickMatchFillsRoomsThatFit(t *testing.T) {
	everywhere(t, server.Config{}, func(t *testing.T, s *site) {
		guarded := signaling.Listing{Mode: "brawl", Players: 7, Free: 1}
		rig.Check(t, s.player().Open(signaling.Settings{Public: true, Password: "pw", Region: "eu"}).Publish(guarded))
		s.awaitList(signaling.Search{}, guarded)

		search := signaling.Search{Mode: "brawl", Region: "eu"}
		first := s.player().Quick(search)
		for _, other := range []signaling.Search{
			{Mode: "teams", Region: "eu"}, {Mode: "brawl", Region: "us"},
		} {
			if !s.player().Quick(other).Opened() {
				t.Errorf("%+v was matched", other)
			}
		}
		for range 3 {
			if s.player().Quick(search).Code() != first.Code() {
				t.Error("a room with a free seat was passed over")
			}
		}
		fifth := s.player().Quick(search)
		search.Avoid = []signaling.Code{fifth.Code()}
		if !first.Opened() || !fifth.Opened() || !s.player().Quick(search).Opened() {
			t.Error("a guarded, full or avoided room was matched")
		}
	})
}

func TestRushOfJoinersAllMeet(t *testing.T) {
	everywhere(t, server.Config{}, func(t *testing.T, s *site) {
		players := []*rig.Player{s.player().Open(private)}
		var joining sync.WaitGroup
		for range 16 {
			p := s.player()
			players = append(players, p)
			code := players[0].Code()
			joining.Go(func() { p.Join(code, "") })
		}
		joining.Wait()
		for _, p := range players {
			met := rig.Next[signaling.Connected](p).Members
			for len(met) < len(players)-1 {
				next := rig.Next[signaling.Arrived](p).Member
				if slices.Contains(met, next) {
					t.Fatal("a member arrived twice")
				}
				met = append(met, next)
			}
		}
	})
}
