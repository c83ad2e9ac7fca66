//go:build !js

package play

import (
	"cmp"
	"net"
	"net/netip"
	"sync"

	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/lan"
	"github.com/rooftop/rooftop/signaling/server"
)

// lanServer is a signaling server inside the client, whose room is announced on the LAN.
// The zero value is one that is not running.
type lanServer struct {
	url       string
	server    *server.Server
	announcer *lan.Announcer
	serving   sync.WaitGroup
}

// start listens at listen, or else on a free port of the bound address or the LAN's.
func (l *lanServer) start(cfg peer.Config, listen string) error {
	address, err := net.ResolveTCPAddr("tcp", cmp.Or(listen, ":0"))
	if err != nil {
		return err
	}
	public := address.AddrPort().Addr().Unmap()
	if !public.IsValid() || public.IsUnspecified() {
		if public = cfg.Network.Bind; !public.IsValid() {
			public = lan.Address()
		}
		// Only who asks for every address gets it: the others may face the internet.
		if listen == "" || cfg.Network.Bind.IsValid() {
			address.IP = public.AsSlice()
		}
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return err
	}
	at := netip.AddrPortFrom(public, listener.Addr().(*net.TCPAddr).AddrPort().Port())
	if l.announcer, err = lan.Announce(at, cfg.Game, cfg.Version); err != nil {
		cfg.Log.Warn("the room will not appear in lists on this network; its invite works", "error", err)
	}
	l.url, l.server = "http://"+at.String(), server.New(server.Config{Limits: server.Limits{Rooms: 1}})
	l.serving.Go(func() {
		if err := l.server.Serve(listener); err != nil {
			cfg.Log.Warn("the room's server has stopped", "error", err)
		}
	})
	return nil
}

func (l *lanServer) announce(room signaling.RoomInfo) error {
	if l.announcer == nil {
		return nil
	}
	return l.announcer.Set(room)
}

func (l *lanServer) close() {
	if l.announcer != nil {
		l.announcer.Close()
	}
	if l.server != nil {
		l.server.Close()
	}
	l.serving.Wait()
	l.url, l.server, l.announcer = "", nil, nil
}
