package main

import (
	"fmt"
	"log/slog"
	"net"

	"github.com/rooftop/rooftop/signaling/relay"
)

// logPorts tells the operator which ports to open.
func logPorts(log *slog.Logger, tcp *net.TCPAddr, turn *relay.Relay) {
	var ports []any
	if !tcp.IP.IsLoopback() {
		ports = append(ports, "tcp", tcp.Port)
	}
	if turn.Ports() != (relay.Ports{}) {
		ports = append(ports, "udp", fmt.Sprintf("%d,%v", turn.Addr().Port(), turn.Ports()))
	} else if turn.Addr().IsValid() {
		ports = append(ports, "udp", turn.Addr().Port())
	}
	if ports != nil {
		log.Info("open these ports in the firewall", ports...)
	}
	if tcp.IP.IsLoopback() {
		log.Info("the server listens on loopback, so other machines reach it only through a proxy")
	}
}

// logAccess tells the operator who may use the server and its relay.
func (o *options) logAccess(log *slog.Logger, turn *relay.Relay) {
	if o.server.AccessKey == "" {
		log.Info("anybody may open a room; limit that with --access-key")
	} else {
		log.Info("opening a room takes the access key")
	}
	const who = "members of a room"
	ip, builtIn := o.relay.PublicIP, turn.Ports() != relay.Ports{}
	switch {
	case builtIn:
		log.Info("the relay is on", "for", who, "ip", ip, "mbit", o.relayMbit)
	case turn.Relays():
		log.Info("the relay is outside", "for", who, "urls", o.relay.Outside.URLs)
	case o.relay.STUNOnly || o.stun == off:
		log.Info("the relay is off: nobody may relay")
	default:
		log.Info("the relay is off: nobody may relay, so players behind strict NATs cannot connect; turn it on with --public-ip")
	}
	if builtIn && !relay.IsPublic(ip) {
		log.Warn("players on the internet cannot reach the relay, because --public-ip is not a public address", "ip", ip)
	}
	if turn.Addr().Addr().IsLoopback() && ip.IsValid() && !ip.IsLoopback() {
		log.Warn("players cannot reach STUN or the relay on loopback, and no proxy carries UDP: add --stun :3478")
	}
}
