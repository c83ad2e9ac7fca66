//go:build !js

package signaling

import (
	"context"
	"fmt"
	"net"

	"github.com/gorilla/websocket"
)

type nativeSocket struct{ ws *websocket.Conn }

// dial opens a WebSocket that closes when ctx ends.
func dial(ctx context.Context, cfg *Config, url string) (socket, error) {
	dialer := websocket.Dialer{
		TLSClientConfig: cfg.TLS,
		NetDialContext: func(dialing context.Context, network, address string) (net.Conn, error) {
			conn, err := cfg.dialer()(dialing, network, address)
			if err == nil {
				context.AfterFunc(ctx, func() { conn.Close() })
			}
			return conn, err
		},
	}
	ws, response, err := dialer.DialContext(ctx, url, nil)
	if response != nil {
		response.Body.Close()
		if err != nil {
			return nil, fmt.Errorf("it answered with HTTP status %d", response.StatusCode)
		}
	}
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(MaxReply)
	return nativeSocket{ws}, nil
}

func (s nativeSocket) read() (frame, error) {
	kind, data, err := s.ws.ReadMessage()
	return frame{binary: kind == websocket.BinaryMessage, data: data}, err
}

func (s nativeSocket) write(f frame) error {
	if f.binary {
		return s.ws.WriteMessage(websocket.BinaryMessage, f.data)
	}
	return s.ws.WriteMessage(websocket.TextMessage, f.data)
}
