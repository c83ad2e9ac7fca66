package main

import (
	"context"
	"fmt"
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
	cfg := o.relay
	if o.stun == off {
		return relay.Start(cfg)
	}
	if !cfg.PublicIP.IsValid() {
		cfg.PublicIP = o.findPublicIP(ctx, log)
	}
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

// logAccess tells the operator which ports to open, and who may use the server and its relay.
func (o *options) logAccess(log *slog.Logger, tcp net.Addr, turn *relay.Relay) {
	_, port, _ := net.SplitHostPort(tcp.String())
	ports := []any{"tcp", port}
	builtIn := turn.Ports() != relay.Ports{}
	if builtIn {
		ports = append(ports, "udp", fmt.Sprintf("%d,%v", turn.Addr().Port(), turn.Ports()))
	} else if turn.Addr().IsValid() {
		ports = append(ports, "udp", turn.Addr().Port())
	}
	log.Info("open these ports in the firewall", ports...)

	if turn.Addr().Addr().IsLoopback() && o.relay.PublicIP.IsValid() && !o.relay.PublicIP.IsLoopback() {
		log.Warn("players cannot reach STUN or the relay on loopback, and no proxy carries UDP: add --stun :3478")
	}

	who := "members of a room, and anybody may open a room (limit that with --access-key)"
	if o.server.AccessKey != "" {
		who = "members of a room that was opened with the access key"
	}
	switch {
	case builtIn:
		log.Info("the relay is on", "for", who, "mbit", o.relayMbit)
	case turn.Relays():
		log.Info("the relay is outside", "for", who, "urls", o.relay.Outside.URLs)
	case o.relay.STUNOnly || o.stun == off:
		log.Info("the relay is off: nobody may relay")
	default:
		log.Info("the relay is off: nobody may relay, so players behind strict NATs cannot connect; turn it on with --public-ip")
	}
}
