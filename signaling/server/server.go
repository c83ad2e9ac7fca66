// Package server is the signaling server: rooms, matchmaking and limits. It keeps everything in memory
// and links nothing heavy, so a game can embed it. Instances share rooms through a [Bus].
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"path"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/rooftop/rooftop/signaling"
)

// Config sets up a server. The zero value works, with default limits and neither STUN nor a relay.
type Config struct {
	Limits Limits
	// AccessKey, if set, is needed to open a room, though not to join one.
	AccessKey string
	// ICE, if set, tells members of STUN and TURN servers.
	ICE ICE
	// Bus, if set, shares rooms with the other instances on it.
	Bus Bus
	// Origins are the web sites, besides the server's own, whose pages may connect: such as
	// "https://example.org", or "*" for all.
	Origins []string
	// Proxies are the addresses whose X-Forwarded-For header is believed.
	Proxies []netip.Prefix
	// Web, if set, answers requests for pages. By default a plain page says how to join.
	Web http.Handler
	// Log is silent by default. It never gets codes, passwords, keys or payloads.
	Log *slog.Logger
}

// ICE is a source of STUN and TURN servers.
type ICE interface {
	// Servers gives those that the member with this key may use, for at least twice [GrantRenewal].
	Servers(signaling.Key) []signaling.ICEServer
	// Relays reports whether a TURN server is among them.
	Relays() bool
}

// Server is an [http.Handler]. It routes by the last element of the path, so it works under any prefix.
type Server struct {
	cfg      Config
	instance string
	access   access
	gate     *gate
	porch    *porch
	hub      *hub
	counts   counts
	upgrader websocket.Upgrader
	http     *http.Server

	warnOfProxy sync.Once

	mu       sync.Mutex
	conns    map[*conn]struct{}
	draining bool
	live     sync.WaitGroup
}

// New makes a server. End it with [Server.Shutdown] or [Server.Close].
func New(cfg Config) *Server {
	cfg.Limits = cfg.Limits.withDefaults()
	cfg.Log = cmp.Or(cfg.Log, slog.New(slog.DiscardHandler))
	if cfg.Web == nil {
		cfg.Web = http.HandlerFunc(servePlainPage)
	}
	s := &Server{
		cfg:      cfg,
		instance: rand.Text(),
		access:   newAccess(cfg.AccessKey),
		gate:     newGate(cfg.Limits),
		porch:    newPorch(cfg.Limits, cfg.Proxies),
		hub:      newHub(cfg.Limits.Rooms, cfg.ICE != nil && cfg.ICE.Relays()),
		conns:    map[*conn]struct{}{},
		upgrader: websocket.Upgrader{
			// A connection keeps its read buffer, so that is just enough to take an offer in one read.
			ReadBufferSize: 1024,
			// With a pool it keeps no write buffer.
			WriteBufferPool: new(sync.Pool),
			// Origins are checked after the upgrade, when a browser can read the refusal.
			CheckOrigin: func(*http.Request) bool { return true },
		},
	}
	s.http = &http.Server{
		Handler:        s,
		ReadTimeout:    cfg.Limits.HelloTime,
		WriteTimeout:   downloadTime,
		MaxHeaderBytes: maxHeader,
		ErrorLog:       slog.NewLogLogger(cfg.Log.Handler(), slog.LevelDebug),
		ConnState:      s.porch.watch,
	}
	s.http.RegisterOnShutdown(s.porch.closeSilent)
	if cfg.Bus != nil {
		startCluster(cfg.Bus, s.instance, s.hub, cfg.Log)
	}
	return s
}

// Serve answers on l until the server ends, and then returns nil.
func (s *Server) Serve(l net.Listener) error {
	if err := s.http.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch "/" + path.Base(r.URL.Path) {
	case signaling.Path:
		s.accept(w, r)
	case "/healthz":
		_, _ = io.WriteString(w, "ok\n")
	case "/readyz":
		if err := s.Ready(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ready\n")
	default:
		s.servePage(w, r)
	}
}

// Ready says why new clients should go to another instance, if they should.
func (s *Server) Ready() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.draining {
		return errDraining
	}
	return s.hub.cluster.ready()
}

// IsMember reports whether a client with this key is in some room.
func (s *Server) IsMember(key signaling.Key) bool { return s.hub.isMember(key) }

var errDraining = signaling.Draining.Because("the server is stopping or restarting: try again in a moment")

// Shutdown stops listening, delivers what is queued, and tells every client to reconnect. Whoever has not
// gone when ctx ends is cut off, and the error says so.
func (s *Server) Shutdown(ctx context.Context) error {
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()
	listeners := make(chan error, 1)
	go func() { listeners <- s.http.Shutdown(ctx) }()
	s.each(func(c *conn) { c.refuse(errDraining) })

	defer context.AfterFunc(ctx, func() { s.each(func(c *conn) { c.out.abort() }) })()
	s.live.Wait()
	s.hub.cluster.close(ctx)
	err := cmp.Or(<-listeners, ctx.Err())
	s.http.Close()
	return err
}

// Close ends the server at once.
func (s *Server) Close() {
	ctx, cancel := context.WithDeadline(context.Background(), time.Time{})
	defer cancel()
	_ = s.Shutdown(ctx) // That the deadline has passed is the point.
}

func (s *Server) each(do func(*conn)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.conns {
		do(c)
	}
}

// track makes Shutdown wait for c, unless it is too late for that.
func (s *Server) track(c *conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.draining {
		s.conns[c] = struct{}{}
		s.live.Add(1)
	}
	return !s.draining
}

func (s *Server) untrack(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, tracked := s.conns[c]; tracked {
		delete(s.conns, c)
		s.live.Done()
	}
}
