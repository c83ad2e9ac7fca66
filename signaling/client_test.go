package signaling_test

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
	"github.com/rooftop/rooftop/signaling/server"
)

// virtually runs a test on a virtual clock, which also fails it if a goroutine is left.
func virtually(t *testing.T, test func(*testing.T, *network)) {
	synctest.Test(t, func(t *testing.T) { test(t, &network{t: t}) })
}

func (n *network) pair(s signaling.Settings) (ann, ben *laptop) {
	ann, ben = n.laptop("a"), n.laptop("a")
	ben.Join(ann.Open(s).Code(), s.Password)
	ben.Reach(ann.Player)
	ann.Reach(ben.Player)
	return ann, ben
}

func TestRoomIsBackWithinFiveSecondsOfAnEmptyServer(t *testing.T) {
	for _, outage := range []time.Duration{0, 3 * time.Second, 10 * time.Minute} {
		virtually(t, func(t *testing.T, n *network) {
			cfg := server.Config{AccessKey: "key"}
			old := n.serve("a", cfg)
			ann, ben := n.laptop("a"), n.laptop("a")
			ann.AccessKey = "key"
			code := ann.Open(signaling.Settings{Public: true, Password: "pw"}).Code()
			listing := signaling.Listing{Name: "Ben's", Players: 1, Free: 7}
			rig.Check(t, ben.Join(code, "pw").Publish(listing))
			ann.Close() // The only one who had the access key.
			old.Close()
			rig.Next[signaling.Disconnected](ben.Player)
			time.Sleep(outage)
			if dials, most := ben.dials.Load(), 8+2*int32(outage.Seconds()); dials > most {
				t.Errorf("%d dials in %v is no back-off", dials, outage)
			}

			n.serve("a", cfg)
			start := time.Now()
			if !rig.Next[signaling.Connected](ben.Player).NewServer || time.Since(start) > 5*time.Second {
				t.Errorf("after %v the client was not told of a new server in time", outage)
			}
			cat := n.laptop("a")
			if room, err := signaling.Peek(t.Context(), cat.Config, code); err != nil || room.Listing != listing {
				t.Errorf("the room came back as %+v, %v", room, err)
			}
			rig.Refused(t, cat.TryJoin(code, ""), signaling.WrongPassword)
			cat.Join(code, "pw").Reach(ben.Player)
		})
	}
}

func TestShutLidKeepsOneSeat(t *testing.T) {
	for _, nap := range []time.Duration{5 * time.Second, 50 * time.Second} {
		virtually(t, func(t *testing.T, n *network) {
			s := n.serve("a", server.Config{})
			ann, ben := n.pair(signaling.Settings{})
			ben.shutLid()
			time.Sleep(nap)
			ben.shut.Store(false)
			if again := rig.Next[signaling.Connected](ben.Player); again.NewServer || len(again.Members) != 1 {
				t.Errorf("came back to %+v", again)
			}
			if rig.Next[signaling.Arrived](ann.Player).Member != ben.Member() {
				t.Error("somebody else arrived")
			}
			time.Sleep(2 * time.Minute) // The old socket has closed by now.
			if len(ann.Events())+len(ben.Events()) > 0 || s.Stats().Connections != 2 {
				t.Errorf("the old socket's end was felt: %+v", s.Stats())
			}
			ann.Reach(ben.Player)
		})
	}
}

func TestCheckFindsADeadSocketInASecond(t *testing.T) {
	virtually(t, func(t *testing.T, n *network) {
		n.serve("a", server.Config{})
		_, ben := n.pair(signaling.Settings{})
		ben.wire.Load().dead.Store(true)
		start := time.Now()
		ben.Check()
		if rig.Next[signaling.Connected](ben.Player); time.Since(start) > 1200*time.Millisecond {
			t.Errorf("it took %v", time.Since(start))
		}
	})
}

func TestSlowLinkCanReconnect(t *testing.T) {
	virtually(t, func(t *testing.T, n *network) {
		n.serve("a", server.Config{})
		_, ben := n.pair(signaling.Settings{})
		ben.lag.Store(int64(2 * time.Second))
		ben.wire.Load().Close()
		if len(rig.Next[signaling.Connected](ben.Player).Members) != 1 {
			t.Error("the room has changed")
		}
	})
}

func TestOldRunCannotEvictItsReplacement(t *testing.T) {
	virtually(t, func(t *testing.T, n *network) {
		n.serve("a", server.Config{})
		ann, old := n.pair(signaling.Settings{})
		old.shutLid()
		restarted := n.laptop("a")
		restarted.Key, restarted.Run = old.Key, 2
		restarted.Join(ann.Code(), "")
		old.shut.Store(false)
		time.Sleep(time.Minute)
		rig.Refused(t, old.Err(), signaling.Replaced)
		ann.Reach(restarted.Player)
	})
}

func TestRoomMovesWithItsCodeAndPassword(t *testing.T) {
	virtually(t, func(t *testing.T, n *network) {
		n.serve("a", server.Config{})
		n.serve("b", server.Config{})
		ann, ben := n.pair(signaling.Settings{Password: "pw"})
		code := ann.Code()
		rig.Check(t, errors.Join(ben.Move("http://b"), ann.Move("HTTP://B/")))
		rig.Next[signaling.Connected](ann.Player)
		rig.Next[signaling.Connected](ben.Player)
		ann.Reach(ben.Player)
		if got := ann.Invite().String(); got != "http://b/"+string(code) {
			t.Errorf("the invite is %s", got)
		}
		rig.Refused(t, n.laptop("a").TryJoin(code, "pw"), signaling.WrongCode)
		rig.Refused(t, n.laptop("b").TryJoin(code, "other"), signaling.WrongPassword)
		n.laptop("b").Join(code, "pw").Reach(ben.Player)
	})
}

// clockICE gives credentials that say when they were made.
type clockICE struct{}

func (clockICE) Relays() bool { return true }

func (clockICE) Servers(signaling.Key) []signaling.ICEServer {
	return []signaling.ICEServer{{URLs: []string{"turn:" + signaling.SameHost + ":3478"}, Username: time.Now().Format(time.RFC3339)}}
}

func TestCredentialsStayFresh(t *testing.T) {
	virtually(t, func(t *testing.T, n *network) {
		n.serve("[fd00::1]", server.Config{ICE: clockICE{}})
		ann := n.laptop("[fd00::1]").Open(signaling.Settings{})
		time.Sleep(time.Hour)
		ice := ann.ICE()[0]
		made, err := time.Parse(time.RFC3339, ice.Username)
		if err != nil || time.Since(made) > 2*server.GrantRenewal || ice.URLs[0] != "turn:[fd00::1]:3478" || !ann.Room().Relay {
			t.Errorf("after an hour the client has %+v", ice)
		}
		if len(ann.Events()) != 1 {
			t.Error("an idle connection did not last")
		}
	})
}

func TestNoServer(t *testing.T) {
	virtually(t, func(t *testing.T, n *network) {
		ann := n.laptop("nowhere")
		err := ann.TryJoin("ABCD2345", "")
		if rig.Refused(t, err, signaling.NoServer); !strings.Contains(err.Error(), "http://nowhere") {
			t.Errorf("%q does not name the server", err)
		}

		ann.Dial = func(context.Context, string, string) (net.Conn, error) {
			mute, _ := net.Pipe()
			return mute, nil
		}
		rig.Refused(t, ann.TryJoin("ABCD2345", ""), signaling.NoServer)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := signaling.List(ctx, ann.Config, signaling.Search{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("giving up gives %v", err)
		}
	})
}

func TestSendNeverWaits(t *testing.T) {
	virtually(t, func(t *testing.T, n *network) {
		s := n.serve("a", server.Config{})
		ann, ben := n.pair(signaling.Settings{})
		if ann.Send(ben.Member(), make([]byte, signaling.MaxPayload+1)) == nil {
			t.Error("an oversized payload was taken")
		}
		s.Close()
		rig.Next[signaling.Disconnected](ann.Player)
		if err := ann.Send(ben.Member(), nil); !errors.Is(err, signaling.ErrOffline) {
			t.Errorf("sending offline gives %v", err)
		}
	})
}
