package main

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"github.com/rooftop/rooftop/signaling/relay"
)

const lookupPatience = 5 * time.Second

func (o *options) startRelay(ctx context.Context, log *slog.Logger) (*relay.Relay, error) {
	if o.stun == off {
		return relay.Start(o.relay)
	}
	if !o.relay.PublicIP.IsValid() {
		o.relay.PublicIP = o.findPublicIP(ctx, log)
	}
	cfg := o.relay
	if cfg.Listen = o.stun; cfg.Listen != "" {
		return relay.Start(cfg)
	}
	cfg.Listen = net.JoinHostPort(o.listenHost(), strconv.Itoa(relay.DefaultPort))
	turn, err := relay.Start(cfg)
	if err != nil {
		// A second instance, or coturn, has the usual port. Clients are told the port, so any will do.
		log.Warn("the usual STUN port is taken, so a free one is used; choose a fixed one with --stun", "error", err)
		cfg.Listen = net.JoinHostPort(o.listenHost(), "0")
		return relay.Start(cfg)
	}
	return turn, nil
}

// findPublicIP gives the public address that --listen or --domain implies, if either does.
func (o *options) findPublicIP(ctx context.Context, log *slog.Logger) netip.Addr {
	if ip, err := netip.ParseAddr(o.listenHost()); err == nil && relay.IsPublic(ip) {
		return ip
	}
	if o.domain == "" {
		return netip.Addr{}
	}
	ctx, cancel := context.WithTimeout(ctx, lookupPatience)
	defer cancel()
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", o.domain)
	// With several addresses, there is no telling which is this machine's.
	if ips = slices.Compact(ips); len(ips) == 1 && relay.IsPublic(ips[0].Unmap()) {
		return ips[0].Unmap()
	}
	log.Warn("the domain does not have exactly one public IPv4 address", "addresses", ips, "error", err)
	return netip.Addr{}
}
