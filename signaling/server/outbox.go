package server

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"sync"
	"time"
)

var (
	errBacklog = errors.New("the client does not read")
	buffers    = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// outbox is a connection whose Write never waits, so a frozen reader holds nobody up. Only while the
// kernel takes no more, or under TLS, does it need a buffer and a goroutine.
type outbox struct {
	net.Conn
	reader io.Reader
	limit  int

	mu      sync.Mutex
	socket  *socket
	pending *bytes.Buffer
	busy    bool // a goroutine is flushing
	held    bool
	closing bool
	err     error
}

func (o *outbox) Read(p []byte) (int, error) { return o.reader.Read(p) }

func (o *outbox) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	rest := p
	if o.pending == nil && !o.busy && !o.held {
		if rest = p[o.socket.tryWrite(p):]; len(rest) == 0 {
			return len(p), nil
		}
	}
	if o.pending == nil {
		o.pending = buffers.Get().(*bytes.Buffer)
	}
	if o.pending.Len() > o.limit {
		o.err = errBacklog
		go o.abort() // Closing a TLS connection can wait.
		return 0, o.err
	}
	o.pending.Write(rest)
	o.wake()
	return len(p), nil
}

// writeFrame writes a whole WebSocket message. A server's frame is only a length before the data, and
// going round the library's writer saves a tenth of the cost of a signal.
func (o *outbox) writeFrame(kind int, data []byte) {
	const final, length16, length64 = 0x80, 126, 127
	buf := buffers.Get().(*bytes.Buffer)
	header := append(buf.AvailableBuffer(), final|byte(kind))
	switch n := len(data); {
	case n < length16:
		header = append(header, byte(n))
	case n <= math.MaxUint16:
		header = binary.BigEndian.AppendUint16(append(header, length16), uint16(n))
	default:
		header = binary.BigEndian.AppendUint64(append(header, length64), uint64(n))
	}
	buf.Write(header)
	buf.Write(data)
	_, _ = o.Write(buf.Bytes()) // A failure closes the connection, which its reader sees.
	buf.Reset()
	buffers.Put(buf)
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
				o.abort()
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
	o.abort()
	return nil
}

// abort is the only place that closes the connection, whose descriptor may then become another's.
func (o *outbox) abort() {
	o.mu.Lock()
	o.socket = nil
	o.mu.Unlock()
	o.Conn.Close()
}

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
	w.out.reader = w.out.Conn
	if w.out.socket = socketOf(w.out.Conn); w.out.socket != nil {
		w.out.reader = w.out.socket
	}
	return w.out, rw, err
}
