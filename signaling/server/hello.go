package server

import (
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"github.com/rooftop/rooftop/signaling"
)

const nonceSize = 32

// accept takes a connection from its upgrade into a room. A new goroutine then serves the member, so
// that this one's large stack and the HTTP server's buffers are freed.
func (s *Server) accept(w http.ResponseWriter, r *http.Request) {
	c := &conn{server: s, ip: clientAddress(r, s.cfg.Proxies), messages: *s.cfg.Limits.Messages.limiter()}
	if r.Header.Get("X-Forwarded-For") != "" && len(s.cfg.Proxies) == 0 {
		s.warnOfProxy.Do(func() {
			s.cfg.Log.Warn("a proxy that is not trusted forwards players, so they all share its limits", "address", c.ip)
		})
	}
	c.out.limit = s.cfg.Limits.Backlog
	var err error
	if c.ws, err = s.upgrader.Upgrade(outboxWriter{w, &c.out}, r, nil); err != nil {
		return // The upgrader has answered.
	}
	c.handleControlFrames()
	c.setDeadline(time.Now().Add(s.cfg.Limits.HelloTime))
	if refusal := c.admit(r); refusal != nil {
		c.refuse(refusal)
		c.close() // At once: the client has sent nothing more, and such connections have no limit.
		return
	}

	nonce := make([]byte, nonceSize)
	rand.Read(nonce)
	c.send(&signaling.Message{Greeting: &signaling.Greeting{Protocol: signaling.Protocol, Nonce: nonce}})
	for c.member == nil {
		if !c.next(func(kind int, data []byte) error { return c.handleStranger(kind, data, nonce) }) {
			c.linger()
			c.close()
			return
		}
	}
	c.setDeadline(time.Now().Add(s.cfg.Limits.IdleTime))
	go c.serveMember()
}

func (c *conn) admit(r *http.Request) (refusal *signaling.Refusal) {
	if !c.server.track(c) {
		return errDraining
	}
	if c.address, refusal = c.server.gate.enter(c.ip); refusal != nil {
		return refusal
	}
	return checkOrigin(r, c.server.cfg.Origins)
}

// handleControlFrames brings the WebSocket's own pings and pongs under the limit on messages. Answers go
// through write, because after a refusal's close frame a browser takes any other as an error.
func (c *conn) handleControlFrames() {
	c.ws.SetCloseHandler(func(int, string) error {
		c.write(websocket.CloseMessage, normalClose)
		return nil
	})
	c.ws.SetPongHandler(func(string) error {
		c.charge(time.Now(), 1)
		return nil
	})
	c.ws.SetPingHandler(func(data string) error {
		c.charge(time.Now(), 1)
		c.write(websocket.PongMessage, []byte(data))
		return nil
	})
}

func (c *conn) handleStranger(kind int, data, nonce []byte) error {
	if kind != websocket.TextMessage {
		return errors.New("only a member of a room may send signals")
	}
	m, err := signaling.Decode(data)
	var refusal *signaling.Refusal
	switch {
	case err != nil:
		return err
	case m.Query != nil:
		refusal = c.answer(m.Query)
	case m.Hello != nil && !m.Hello.Verify(nonce):
		return errors.New("the signature does not prove the key")
	case m.Hello != nil:
		refusal = c.enter(m.Hello)
	}
	if refusal != nil {
		c.refuse(refusal)
	}
	return nil
}

func (c *conn) answer(q *signaling.Query) *signaling.Refusal {
	if !c.charge(time.Now(), queryCost) {
		return nil
	}
	c.server.hub.cluster.catchUp(syncPatience)
	if q.Code == "" {
		c.send(&signaling.Message{Rooms: c.server.hub.list(q)})
		return nil
	}
	return c.address.guess(func() *signaling.Refusal {
		info, refusal := c.server.hub.peek(q)
		if refusal == nil {
			c.send(&signaling.Message{Rooms: []signaling.RoomInfo{info}})
		}
		return refusal
	})
}

func (c *conn) enter(hello *signaling.Hello) *signaling.Refusal {
	if cluster := c.server.hub.cluster; cluster != nil {
		cluster.catchUp(syncPatience)
		// The welcome waits until the other instances can know of it.
		c.out.hold(true)
		defer c.out.hold(false)
		defer cluster.catchUp(syncPatience)
	}
	e := entry{hello: hello, conn: c, code: hello.Code}
	if hello.Charter == nil {
		return c.address.guess(func() *signaling.Refusal { return c.server.hub.enter(e) })
	}
	// A charter is no guess, so a neighbour's wrong codes never keep a member from coming back.
	e.code, e.mayNotOpen = hello.Charter.Code(), c.server.access.check(hello, c.address)
	return c.server.hub.enter(e)
}

// welcome runs under the hub's lock, so that nothing about the room can overtake it.
func (c *conn) welcome(m *member, w *signaling.Welcome) {
	c.member = m
	w.Instance, w.Grant = c.server.instance, c.grant(m)
	c.send(&signaling.Message{Welcome: w})
	c.server.counts.entries.Add(1)
}
