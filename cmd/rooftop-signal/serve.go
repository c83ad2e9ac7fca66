package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/redis/go-redis/v9/logging"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/metrics"
	"github.com/rooftop/rooftop/signaling/redisbus"
	"github.com/rooftop/rooftop/signaling/relay"
	"github.com/rooftop/rooftop/signaling/server"
	"github.com/rooftop/rooftop/signaling/web"
)

func init() { logging.Disable() } // The server logs the loss of Redis itself, once.

// serve runs the server until ctx ends, and then drains it.
func serve(ctx context.Context, o *options, log *slog.Logger) (err error) {
	cfg := o.server
	cfg.Log = log
	if o.web != "" {
		if cfg.Web, err = web.New(os.DirFS(o.web)); err != nil {
			return fmt.Errorf("--web %s: %w", o.web, err)
		}
	}
	if o.redis != "" {
		bus, err := redisbus.New(o.redis)
		if err != nil {
			return fmt.Errorf("--redis: %w", err)
		}
		defer bus.Close()
		cfg.Bus = bus
	}
	listener, scheme, err := o.openListener(ctx, log)
	if err != nil {
		return err
	}
	defer listener.Close()

	// The relay asks the server who is a member, and the server asks the relay for credentials.
	var srv *server.Server
	made := make(chan struct{})
	o.relay.IsMember = func(key signaling.Key) bool { <-made; return srv.IsMember(key) }
	turn, err := o.startRelay(ctx, log)
	if err != nil {
		return err
	}
	defer turn.Close()
	cfg.ICE = turn
	srv = server.New(cfg)
	close(made)
	defer srv.Close()

	if o.metrics != "" {
		private, err := serveMetrics(o.metrics, srv, turn, log)
		if err != nil {
			return err
		}
		defer private.Close()
	}
	log.Info("listening", "url", scheme+"://"+listener.Addr().String(), "version", buildVersion())
	logPorts(log, listener.Addr().(*net.TCPAddr), turn)
	o.logAccess(log, turn)

	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	log.Info("draining", "connections", srv.Stats().Connections, "deadline", o.drain)
	deadline, cancel := context.WithTimeout(context.Background(), o.drain)
	defer cancel()
	if srv.Shutdown(deadline) != nil {
		log.Warn("the deadline passed; the remaining connections were cut")
	}
	log.Info("stopped")
	return nil
}

func (o *options) openListener(ctx context.Context, log *slog.Logger) (_ net.Listener, scheme string, _ error) {
	secure, err := o.tlsConfig(log)
	if err != nil {
		return nil, "", err
	}
	// Clients ping, so TCP's own keepalives would only add packets.
	listener, err := (&net.ListenConfig{KeepAlive: -1}).Listen(ctx, "tcp", o.listen)
	if err != nil {
		return nil, "", fmt.Errorf("cannot listen (choose another address with --listen): %w", err)
	}
	if secure != nil {
		return tls.NewListener(listener, secure), "https", nil
	}
	return listener, "http", nil
}

func serveMetrics(address string, srv *server.Server, turn *relay.Relay, log *slog.Logger) (*http.Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on --metrics: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("/metrics", metrics.Handler(srv, turn))
	mux.Handle("/healthz", srv)
	mux.Handle("/readyz", srv)
	private := &http.Server{Handler: mux, ReadTimeout: 10 * time.Second}
	go func() { _ = private.Serve(listener) }() // It returns when it is closed.
	log.Info("serving metrics", "url", "http://"+listener.Addr().String()+"/metrics")
	return private, nil
}
