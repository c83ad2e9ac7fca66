package server

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/rooftop/rooftop/signaling"
)

// conn is one client's WebSocket.
type conn struct {
	server  *Server
	ws      *websocket.Conn
	ip      netip.Addr
	address *address // nil if the gate refused it

	// These belong to the goroutine that reads.
	member   *member
	messages rate.Limiter
	body     io.LimitedReader
	granted  time.Time
	extended time.Time

	mu      sync.Mutex // orders writes and changes of deadline
	refused atomic.Bool
	out     outbox
}

func (c *conn) write(kind int, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.refused.Load() {
		c.out.writeFrame(kind, data)
	}
}

func (c *conn) send(m *signaling.Message) { c.write(websocket.TextMessage, m.Encode()) }

var normalClose = websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")

// refuse sends the connection's last message, and leaves the client a moment to read it.
func (c *conn) refuse(r *signaling.Refusal) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.refused.Swap(true) {
		return
	}
	c.server.counts.refuse(r.Reason)
	c.server.cfg.Log.Debug("refused", "address", c.ip, "reason", string(r.Reason))
	c.out.writeFrame(websocket.TextMessage, (&signaling.Message{Refusal: r}).Encode())
	c.out.writeFrame(websocket.CloseMessage, normalClose)
	_ = c.out.SetReadDeadline(time.Now().Add(lingerTime))
}

func (c *conn) setDeadline(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.refused.Load() {
		_ = c.out.SetReadDeadline(t)
	}
}

// charge counts messages against the connection's rate, and refuses it past that.
func (c *conn) charge(now time.Time, messages int) bool {
	if !c.messages.AllowN(now, messages) {
		limit := c.server.cfg.Limits.Messages
		c.refuse(signaling.RateLimited.Because("this client sent too much: the limit is %d messages at once, and then one every %v", limit.Burst, limit.Every))
	}
	return !c.refused.Load()
}

// next reads a message and hands it to handle. It reports whether the connection goes on.
func (c *conn) next(handle func(kind int, data []byte) error) bool {
	kind, r, err := c.ws.NextReader()
	if err != nil {
		c.readFailed(err)
		return false
	}
	// The buffer is taken only now, so that a waiting connection holds none.
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	defer buf.Reset()
	c.body = io.LimitedReader{R: r, N: int64(signaling.MaxRequest + 1)}
	if _, err := buf.ReadFrom(&c.body); err != nil {
		c.readFailed(err)
		return false
	}
	now := time.Now()
	if !c.charge(now, 1+buf.Len()>>10) {
		return false
	}
	// Moving a deadline costs more than the rest of a signal, so it moves in steps.
	if idle := c.server.cfg.Limits.IdleTime; c.member != nil && now.Sub(c.extended) > idle/16 {
		c.extended = now
		c.setDeadline(now.Add(idle))
	}
	if buf.Len() > signaling.MaxRequest {
		err = errTooLarge
	} else {
		err = handle(kind, buf.Bytes())
	}
	if err != nil {
		c.refuse(asRefusal(err))
	}
	return !c.refused.Load()
}

var errTooLarge = signaling.BadMessage.Because("a message has at most %d bytes", signaling.MaxRequest)

func asRefusal(err error) *signaling.Refusal {
	if r, ok := errors.AsType[*signaling.Refusal](err); ok {
		return r
	}
	return signaling.BadMessage.Because("%v", err)
}

func (c *conn) readFailed(err error) {
	limits := &c.server.cfg.Limits
	netErr, _ := errors.AsType[net.Error](err)
	switch timeout := netErr != nil && netErr.Timeout(); {
	case c.out.overflowed():
		c.refuse(signaling.TooSlow.Because("this client left more than %d bytes unread", limits.Backlog))
	case timeout && c.member == nil:
		c.refuse(signaling.TooSlow.Because("this client did not say hello within %v", limits.HelloTime))
	case timeout:
		c.refuse(signaling.TooSlow.Because("this client was silent for %v", limits.IdleTime))
	}
}

// serveMember handles a member's messages until its connection ends.
func (c *conn) serveMember() {
	for c.next(c.handleMember) {
	}
	c.linger()
	c.close()
}

func (c *conn) handleMember(kind int, data []byte) error {
	if kind == websocket.TextMessage {
		return c.handleText(data)
	}
	to, _, err := signaling.DecodeSignal(data)
	if err != nil {
		return err
	}
	signaling.AppendSignal(data[:0], c.member.Member, nil) // The sender takes the addressee's place.
	if c.server.hub.forward(c.member, to, data) {
		c.server.counts.signals.Add(1)
	} else {
		c.server.counts.undeliverable.Add(1)
	}
	return nil
}

// Pings are nearly all the text that members send. Answering the usual form without the JSON decoder
// also keeps the stack of each connection's goroutine small.
var (
	ping = (&signaling.Message{Ping: true}).Encode()
	pong = (&signaling.Message{Pong: true}).Encode()
)

func (c *conn) handleText(data []byte) error {
	if bytes.Equal(data, ping) {
		c.pong()
		return nil
	}
	m, err := signaling.Decode(data)
	switch {
	case err != nil:
		return err
	case m.Ping:
		c.pong()
	case m.Publish != nil || m.Withdraw:
		c.server.hub.publish(c.member, m.Publish)
	case m.Hello != nil || m.Query != nil:
		return errors.New("this connection is already in a room")
	}
	return nil
}

func (c *conn) pong() {
	if time.Since(c.granted) < GrantRenewal {
		c.write(websocket.TextMessage, pong)
		return
	}
	c.send(&signaling.Message{Pong: true, Grant: new(c.grant(c.member))})
}

func (c *conn) grant(m *member) signaling.Grant {
	c.granted = time.Now()
	g := signaling.Grant{Permit: c.server.access.permit(&m.room.charter, c.granted.Add(permitLife))}
	if ice := c.server.cfg.ICE; ice != nil {
		g.ICE = ice.Servers(m.Key)
	}
	return g
}

// linger takes the client out of its room, and reads on after a refusal. Closing with bytes unread would
// reset the connection, and could destroy the refusal on its way.
func (c *conn) linger() {
	if c.member != nil {
		c.server.hub.leave(c.member)
	}
	for c.refused.Load() {
		if _, _, err := c.ws.NextReader(); err != nil {
			return
		}
	}
}

func (c *conn) close() {
	c.out.Close()
	if c.address != nil {
		c.server.gate.leave(c.address)
	}
	c.server.untrack(c)
}
