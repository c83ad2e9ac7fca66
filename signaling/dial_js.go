package signaling

import (
	"context"

	"github.com/coder/websocket"
)

type browserSocket struct {
	ctx context.Context
	ws  *websocket.Conn
}

// dial opens a WebSocket that closes when ctx ends. The browser decides how to connect and whom to trust.
func dial(ctx context.Context, _ *Config, url string) (socket, error) {
	ws, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	// A page may close with the normal status only.
	context.AfterFunc(ctx, func() { ws.Close(websocket.StatusNormalClosure, "") })
	ws.SetReadLimit(MaxReply)
	return browserSocket{ctx, ws}, nil
}

// read does not hand the library our context: when that ended, it would close with a status that
// browsers forbid, and then wait for a dead connection.
func (s browserSocket) read() (frame, error) {
	type result struct {
		frame frame
		err   error
	}
	done := make(chan result, 1)
	go func() {
		kind, data, err := s.ws.Read(context.Background())
		done <- result{frame{binary: kind == websocket.MessageBinary, data: data}, err}
	}()
	select {
	case r := <-done:
		return r.frame, r.err
	case <-s.ctx.Done():
		return frame{}, s.ctx.Err()
	}
}

func (s browserSocket) write(f frame) error {
	if f.binary {
		return s.ws.Write(s.ctx, websocket.MessageBinary, f.data)
	}
	return s.ws.Write(s.ctx, websocket.MessageText, f.data)
}
