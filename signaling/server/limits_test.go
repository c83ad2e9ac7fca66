package server_test

import (
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
	"github.com/rooftop/rooftop/signaling/server"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func from(chain string) http.Header { return http.Header{"X-Forwarded-For": {chain}} }

func greeted(t *testing.T, r *raw) {
	t.Helper()
	if r.first.Greeting == nil {
		t.Fatalf("got %s, want a greeting", r.first.Encode())
	}
}

func TestConnectionLimits(t *testing.T) {
	s := start(t, server.Config{Proxies: loopback, Limits: server.Limits{Connections: 3, ConnectionsPerAddress: 1, HelloTime: time.Hour}})
	first := dial(t, s.url, from("192.0.2.1"))
	refused(t, dial(t, s.url, from("192.0.2.9, ::ffff:192.0.2.1")).first, signaling.RateLimited)
	greeted(t, dial(t, s.url, from("2001:db8::1")))
	refused(t, dial(t, s.url, from("2001:db8::2")).first, signaling.RateLimited)
	greeted(t, dial(t, s.url, from("192.0.2.2, 127.0.0.1")))
	refused(t, dial(t, s.url, from("192.0.2.3")).first, signaling.ServerFull)
	first.Close()
	rig.Eventually(t, "a free place", func() bool { return dial(t, s.url, from("192.0.2.1")).first.Greeting != nil })
}

func TestForwardedAddressIsBelievedOnlyFromAProxy(t *testing.T) {
	s := start(t, server.Config{Limits: server.Limits{Dials: server.Rate{Burst: 1, Every: time.Hour}}})
	greeted(t, dial(t, s.url, from("192.0.2.1")))
	refused(t, dial(t, s.url, from("192.0.2.2")).first, signaling.RateLimited)
}

func TestSilentSocketsAreBounded(t *testing.T) {
	s := start(t, server.Config{Limits: server.Limits{ConnectionsPerAddress: 1, HelloTime: time.Hour}})
	var last net.Conn
	for range 100 {
		conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		rig.Check(t, err)
		defer conn.Close()
		last = conn
	}
	rig.Check(t, last.SetReadDeadline(time.Now().Add(rig.Patience)))
	_, err := io.ReadAll(last)
	rig.Check(t, err)
}

func TestRoomLimit(t *testing.T) {
	everywhere(t, server.Config{Limits: server.Limits{Rooms: 1}}, func(t *testing.T, s *site) {
		code := s.player().Open(private).Code()
		_, err := signaling.Open(t.Context(), s.player().Config, private)
		rig.Refused(t, err, signaling.ServerFull)
		rig.Check(t, s.player().TryJoin(code, ""))
	})
}

func TestGuessesAreLimitedButMembersStillReturn(t *testing.T) {
	s := start(t, server.Config{Limits: server.Limits{Guesses: server.Rate{Burst: 3, Every: time.Hour}}})
	ann, guesser := rig.NewPlayer(t, s.url), rig.NewPlayer(t, s.url)
	charter := signaling.NewCharter("tag", "1", signaling.Settings{Password: "pw"})
	code := dial(t, s.url, nil).hello(ann, signaling.Hello{Charter: charter}).Welcome.Room.Code
	for range 5 {
		rig.Check(t, guesser.TryJoin(code, "pw"))
	}
	rig.Refused(t, guesser.TryJoin("ABCD2345", ""), signaling.WrongCode)
	rig.Refused(t, guesser.TryJoin(code, "no"), signaling.WrongPassword)
	_, err := signaling.Peek(t.Context(), guesser.Config, "ABCD2345")
	rig.Refused(t, err, signaling.WrongCode)
	rig.Refused(t, guesser.TryJoin(code, "pw"), signaling.RateLimited)
	if dial(t, s.url, nil).hello(ann, signaling.Hello{Charter: charter}).Welcome == nil {
		t.Error("a neighbour's guesses kept a member out")
	}
}

func member(t *testing.T, s instance) *raw {
	r := dial(t, s.url, nil)
	r.hello(rig.NewPlayer(t, s.url), signaling.Hello{Charter: signaling.NewCharter("tag", "1", private)})
	return r
}

func TestBadMessagesAreRefused(t *testing.T) {
	s := start(t, server.Config{})
	for _, c := range []struct {
		conn *raw
		kind int
		data string
		want signaling.Reason
	}{
		{dial(t, s.url, nil), websocket.TextMessage, "hello?", signaling.BadMessage},
		{dial(t, s.url, nil), websocket.TextMessage, `{"hello":{"protocol":7}}`, signaling.OtherVersion},
		{dial(t, s.url, nil), websocket.BinaryMessage, strings.Repeat("s", 100), signaling.BadMessage},
		{member(t, s), websocket.BinaryMessage, "short", signaling.BadMessage},
		{member(t, s), websocket.BinaryMessage, strings.Repeat("s", 20*signaling.MaxRequest), signaling.BadMessage},
		{member(t, s), websocket.TextMessage, `{"query":{"game":"tag"}}`, signaling.BadMessage},
	} {
		rig.Check(t, c.conn.WriteMessage(c.kind, []byte(c.data)))
		refused(t, c.conn.next(), c.want)
	}
}

func TestRefusalEndsInOneCloseFrame(t *testing.T) {
	r := dial(t, start(t, server.Config{}).url, nil)
	refused(t, r.ask(signaling.Message{Query: &signaling.Query{}}), signaling.BadMessage)
	if _, _, err := r.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseNormalClosure) {
		t.Fatalf("got %v, want a close frame", err)
	}
	if rest, _ := io.ReadAll(r.NetConn()); len(rest) > 0 {
		t.Errorf("%q follows the close frame", rest)
	}
}

func TestUnknownMessageIsIgnored(t *testing.T) {
	r := member(t, start(t, server.Config{}))
	rig.Check(t, r.WriteMessage(websocket.TextMessage, []byte(`{"invention":1}`)))
	rig.Check(t, r.WriteMessage(websocket.TextMessage, []byte(`{ "ping": true }`)))
	if m := r.next(); !m.Pong {
		t.Errorf("got %s", m.Encode())
	}
}

func TestMessageRate(t *testing.T) {
	s := start(t, server.Config{Limits: server.Limits{Messages: server.Rate{Burst: 10, Every: time.Hour}}})
	for _, flood := range []func(*raw) error{
		func(r *raw) error { return r.WriteMessage(websocket.BinaryMessage, make([]byte, 3000)) },
		func(r *raw) error { return r.WriteMessage(websocket.PingMessage, nil) },
	} {
		r := member(t, s)
		for range 10 {
			rig.Check(t, flood(r))
		}
		refused(t, r.next(), signaling.RateLimited)
	}
}

func TestSilenceIsRefused(t *testing.T) {
	t.Parallel()
	refused(t, dial(t, start(t, server.Config{Limits: server.Limits{HelloTime: time.Second}}).url, nil).next(), signaling.TooSlow)
	refused(t, member(t, start(t, server.Config{Limits: server.Limits{IdleTime: time.Millisecond}})).next(), signaling.TooSlow)
}

func TestOrigins(t *testing.T) {
	s := start(t, server.Config{Origins: []string{"https://friend.example"}})
	greeted(t, dial(t, s.url, http.Header{"Origin": {s.url}}))
	greeted(t, dial(t, s.url, http.Header{"Origin": {"https://Friend.example"}}))
	for _, origin := range []string{"https://friend.example.evil.example", "null"} {
		refused(t, dial(t, s.url, http.Header{"Origin": {origin}}).first, signaling.WrongOrigin)
	}
}

func TestFrozenReaderHoldsNobodyUp(t *testing.T) {
	cfg := server.Config{Limits: server.Limits{Messages: server.Rate{Burst: 1 << 30, Every: time.Microsecond}}}
	everywhere(t, cfg, func(t *testing.T, s *site) {
		ann, frozen := s.player().Open(private), s.player()
		ben := s.player().Join(ann.Code(), "")
		dial(t, frozen.Server, nil).hello(frozen, signaling.Hello{Code: ann.Code()})
		cutOff := func() bool {
			return s.instances[0].Stats().Refusals[signaling.TooSlow]+s.instances[len(s.instances)-1].Stats().Refusals[signaling.TooSlow] > 0
		}
		// Each round trip to Ben is queued behind a megabyte for the frozen one.
		for sent := 0; !cutOff(); sent++ {
			if sent > 64 {
				t.Fatal("the server keeps without bound what is not read")
			}
			for range 64 {
				rig.Check(t, ann.Send(frozen.Member(), make([]byte, signaling.MaxPayload)))
			}
			ann.Reach(ben)
		}
		if rig.Next[signaling.Left](ann).Member != frozen.Member() {
			t.Error("somebody else was cut off")
		}
	})
}
