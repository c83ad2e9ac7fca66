package play

import (
	"errors"

	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/signaling"
)

// lanServer never runs in a browser, which cannot listen.
type lanServer struct{ url string }

func (*lanServer) start(peer.Config, string) error {
	return errors.New("a browser cannot run a signaling server: name one")
}

func (*lanServer) announce(signaling.RoomInfo) error { return nil }

func (*lanServer) close() {}
