package signaling

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"
)

var (
	errClosed  = errors.New("the browser could not connect, or the connection ended")
	errOverrun = errors.New("it sent more than this client could take")
)

// browserSocket uses the page's WebSocket directly. None of its callbacks may wait: that would stop the
// page's event loop, and with it the whole game.
type browserSocket struct {
	ws     js.Value
	frames chan frame
	ctx    context.Context
}

// dial opens a WebSocket that closes when ctx ends. The browser decides how to connect and whom to trust.
func dial(ctx context.Context, _ *Config, url string) (_ socket, err error) {
	defer func() {
		// The constructor throws, as when an https page names an http server.
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser refused: %v", thrown)
		}
	}()
	s := browserSocket{ws: js.Global().Get("WebSocket").New(url), frames: make(chan frame, queueLength)}
	s.ws.Set("binaryType", "arraybuffer")
	var end context.CancelCauseFunc
	s.ctx, end = context.WithCancelCause(ctx)

	onMessage := js.FuncOf(func(_ js.Value, args []js.Value) any {
		select {
		case s.frames <- toFrame(args[0].Get("data")):
		default:
			end(errOverrun)
		}
		return nil
	})
	onClose := js.FuncOf(func(js.Value, []js.Value) any {
		end(errClosed)
		return nil
	})
	s.ws.Set("onmessage", onMessage)
	s.ws.Set("onclose", onClose)
	context.AfterFunc(s.ctx, func() {
		s.ws.Set("onmessage", nil)
		s.ws.Set("onclose", nil)
		s.ws.Call("close")
		onMessage.Release()
		onClose.Release()
	})
	// The server speaks first, so the first read is also the wait for the connection to open.
	return s, nil
}

func toFrame(data js.Value) frame {
	if data.Type() == js.TypeString {
		return frame{data: []byte(data.String())}
	}
	array := js.Global().Get("Uint8Array").New(data)
	f := frame{binary: true, data: make([]byte, min(array.Length(), MaxReply))}
	js.CopyBytesToGo(f.data, array)
	return f
}

func (s browserSocket) read() (frame, error) {
	select {
	case f := <-s.frames:
		return f, nil
	case <-s.ctx.Done():
		if len(s.frames) > 0 { // A refusal comes just before the end.
			return <-s.frames, nil
		}
		return frame{}, context.Cause(s.ctx)
	}
}

func (s browserSocket) write(f frame) error {
	switch {
	case s.ctx.Err() != nil:
		return context.Cause(s.ctx)
	case f.binary:
		array := js.Global().Get("Uint8Array").New(len(f.data))
		js.CopyBytesToJS(array, f.data)
		s.ws.Call("send", array)
	default:
		s.ws.Call("send", string(f.data))
	}
	return nil
}
