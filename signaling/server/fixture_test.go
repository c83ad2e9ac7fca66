package server_test

import (
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/redisbus"
	"github.com/rooftop/rooftop/signaling/rig"
	"github.com/rooftop/rooftop/signaling/server"
)

type instance struct {
	*server.Server
	url string
}

func start(t *testing.T, cfg server.Config) instance {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Check(t, err)
	s := server.New(cfg)
	go func() { _ = s.Serve(l) }()
	t.Cleanup(s.Close)
	rig.Eventually(t, "readiness", func() bool { return s.Ready() == nil })
	return instance{s, "http://" + l.Addr().String()}
}

func newBus(t *testing.T, redis string) *redisbus.Bus {
	bus, err := redisbus.New("redis://" + redis)
	rig.Check(t, err)
	t.Cleanup(func() { bus.Close() })
	return bus
}

// site is one or more instances. Each new player goes to the next.
type site struct {
	t         *testing.T
	instances []instance
	turn      int
}

func (s *site) url() string {
	s.turn++
	return s.instances[s.turn%len(s.instances)].url
}

func (s *site) player() *rig.Player { return rig.NewPlayer(s.t, s.url()) }

// everywhere runs a test against one instance in memory, and against two that share Redis.
func everywhere(t *testing.T, cfg server.Config, test func(*testing.T, *site)) {
	t.Parallel()
	t.Run("memory", func(t *testing.T) { test(t, &site{t: t, instances: []instance{start(t, cfg)}}) })
	t.Run("redis", func(t *testing.T) {
		redis := rig.FreeAddress(t)
		rig.StartRedis(t, redis)
		s := &site{t: t}
		for range 2 {
			cfg.Bus = newBus(t, redis)
			s.instances = append(s.instances, start(t, cfg))
		}
		test(t, s)
	})
}

// raw is a connection that does only what a test tells it.
type raw struct {
	*websocket.Conn
	t     *testing.T
	first *signaling.Message
}

func dial(t *testing.T, url string, header http.Header) *raw {
	t.Helper()
	ws, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(url, "http")+signaling.Path, header)
	rig.Check(t, err)
	response.Body.Close()
	t.Cleanup(func() { ws.Close() })
	r := &raw{Conn: ws, t: t}
	r.first = r.next()
	return r
}

// next skips signals.
func (r *raw) next() *signaling.Message {
	r.t.Helper()
	rig.Check(r.t, r.SetReadDeadline(time.Now().Add(rig.Patience)))
	for {
		kind, data, err := r.ReadMessage()
		rig.Check(r.t, err)
		if kind == websocket.TextMessage {
			m, err := signaling.Decode(data)
			rig.Check(r.t, err)
			return m
		}
	}
}

func (r *raw) ask(m signaling.Message) *signaling.Message {
	r.t.Helper()
	rig.Check(r.t, r.WriteMessage(websocket.TextMessage, m.Encode()))
	return r.next()
}

func (r *raw) hello(p *rig.Player, h signaling.Hello) *signaling.Message {
	r.t.Helper()
	h.Protocol, h.Game, h.Version, h.Member.Run = signaling.Protocol, p.Game, p.Version, p.Run
	h.Sign(p.Key, r.first.Greeting.Nonce)
	return r.ask(signaling.Message{Hello: &h})
}

func refused(t *testing.T, m *signaling.Message, want signaling.Reason) {
	t.Helper()
	if m.Refusal == nil || m.Refusal.Reason != want {
		t.Fatalf("got %s, want a refusal for %s", m.Encode(), want)
	}
}
