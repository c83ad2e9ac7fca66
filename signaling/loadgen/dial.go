package main

import (
	"crypto/ed25519"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/rooftop/rooftop/signaling"
)

const (
	game = "load"
	// sources is how many loopback addresses the connections come from, as a crowd's would.
	sources  = 1000
	dialers  = 32
	patience = 30 * time.Second
)

var (
	dialled      atomic.Uint32
	writeBuffers sync.Pool
)

func dial(url string) (*websocket.Conn, error) {
	n := dialled.Add(1) % sources
	from := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 1, byte(n/250), byte(n%250+1))}, KeepAlive: -1}
	dialer := websocket.Dialer{NetDial: from.Dial, HandshakeTimeout: patience, ReadBufferSize: 1024, WriteBufferPool: &writeBuffers}
	ws, response, err := dialer.Dial(url, nil)
	if response != nil {
		response.Body.Close()
	}
	return ws, err
}

// client is a bare connection to our server. It is much lighter than a [signaling.Client].
type client struct {
	*websocket.Conn
	nonce  []byte
	member signaling.Member
}

func greet(p *process) (*client, error) {
	ws, err := dial("ws://" + p.address + signaling.Path)
	if err != nil {
		return nil, err
	}
	c := &client{Conn: ws}
	m, err := c.receive()
	if err != nil {
		return nil, err
	}
	if m.Greeting == nil {
		return nil, errUnexpected
	}
	c.nonce = m.Greeting.Nonce
	return c, nil
}

func (c *client) receive() (*signaling.Message, error) {
	_, data, err := c.ReadMessage()
	if err != nil {
		return nil, err
	}
	m, err := signaling.Decode(data)
	if err == nil && m.Refusal != nil {
		err = m.Refusal
	}
	return m, err
}

// ask also gives the time from sending the request to having decoded the answer.
func (c *client) ask(request *signaling.Message) (*signaling.Message, time.Duration, error) {
	start := time.Now()
	if err := c.WriteMessage(websocket.TextMessage, request.Encode()); err != nil {
		return nil, 0, err
	}
	answer, err := c.receive()
	return answer, time.Since(start), err
}

// enter says hello with a new key.
func enter(p *process, hello signaling.Hello) (*client, *signaling.Welcome, time.Duration, error) {
	c, err := greet(p)
	if err != nil {
		return nil, nil, 0, err
	}
	_, key, _ := ed25519.GenerateKey(nil) // The system's randomness does not fail.
	hello.Protocol, hello.Game = signaling.Protocol, game
	hello.Sign(key, c.nonce)
	c.member = hello.Member
	answer, took, err := c.ask(&signaling.Message{Hello: &hello})
	if err != nil {
		return nil, nil, 0, err
	}
	if answer.Welcome == nil {
		return nil, nil, 0, errUnexpected
	}
	return c, answer.Welcome, took, nil
}

func newRoom(s signaling.Settings) signaling.Hello {
	return signaling.Hello{Charter: signaling.NewCharter(game, "", s)}
}

// each calls do for 0 to n-1, several at a time, and stops at an error.
func each(n int, do func(i int) error) error {
	var group errgroup.Group
	var next atomic.Int64
	for range dialers {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := do(i); err != nil {
					next.Store(int64(n))
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
