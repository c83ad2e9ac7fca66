package server

import (
	"bufio"
	"bytes"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

var (
	errBacklog = errors.New("the client does not read")
	buffers    = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// outbox is a connection whose Write never waits, so a frozen reader holds nobody up. An idle one has
// neither a buffer nor a goroutine, and writes that come close together share a system call.
type outbox struct {
	net.Conn
	limit int

	mu      sync.Mutex
	pending *bytes.Buffer
	busy    bool // a goroutine is flushing
	held    bool
	closing bool
	err     error
}

func (o *outbox) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	if o.pending == nil {
		o.pending = buffers.Get().(*bytes.Buffer)
	}
	if o.pending.Len() > o.limit {
		o.err = errBacklog
		go o.abort() // Closing a TLS connection can wait.
		return 0, o.err
	}
	o.pending.Write(p)
	o.wake()
	return len(p), nil
}

// hold keeps back what is written, or lets it go.
func (o *outbox) hold(held bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.held = held
	o.wake()
}

func (o *outbox) wake() {
	if !o.busy && !o.held && o.pending != nil {
		o.busy = true
		go o.flush()
	}
}

func (o *outbox) flush() {
	for {
		o.mu.Lock()
		var batch *bytes.Buffer
		if !o.held {
			batch, o.pending = o.pending, nil
		}
		closing := o.closing
		o.busy = batch != nil
		o.mu.Unlock()
		if batch == nil {
			if closing {
				o.Conn.Close()
			}
			return
		}
		if _, err := o.Conn.Write(batch.Bytes()); err != nil {
			o.abort()
		}
		batch.Reset()
		buffers.Put(batch)
	}
}

// SetWriteDeadline does nothing: the WebSocket library clears the deadline before every write.
func (o *outbox) SetWriteDeadline(time.Time) error { return nil }

// Close closes the connection once all that is pending has been written, or has had its time.
func (o *outbox) Close() error {
	o.mu.Lock()
	o.closing = true
	busy := o.busy
	o.mu.Unlock()
	if busy {
		return o.Conn.SetWriteDeadline(time.Now().Add(lingerTime))
	}
	return o.Conn.Close()
}

func (o *outbox) abort() { o.Conn.Close() }

func (o *outbox) overflowed() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return errors.Is(o.err, errBacklog)
}

// outboxWriter slips an outbox between the WebSocket library and the connection that it hijacks.
type outboxWriter struct {
	http.ResponseWriter
	out *outbox
}

func (w outboxWriter) Hijack() (_ net.Conn, rw *bufio.ReadWriter, err error) {
	w.out.Conn, rw, err = http.NewResponseController(w.ResponseWriter).Hijack()
	return w.out, rw, err
}
