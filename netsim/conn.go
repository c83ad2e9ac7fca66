package netsim

import (
	"bytes"
	"net"
	"sync"
	"time"
)

const (
	// HeaderSize is what IPv4 and UDP add to a datagram.
	HeaderSize = 28
	// MaxInFlight is how many packets a [Conn] holds back at once. More are lost.
	MaxInFlight = 1 << 14
)

// Conn is a net.PacketConn whose writes are impaired. Reads pass through.
type Conn struct {
	net.PacketConn
	start time.Time

	mu     sync.Mutex
	path   *Path
	queue  Queue[datagram]
	timer  *time.Timer
	closed bool
}

type datagram struct {
	data []byte
	to   net.Addr
}

// Wrap sends everything written to the result over link, whatever its destination.
func Wrap(conn net.PacketConn, link Link, seed uint64) *Conn {
	c := &Conn{PacketConn: conn, start: time.Now(), path: NewPath(link, seed)}
	c.timer = time.AfterFunc(time.Hour, c.sendDue)
	c.timer.Stop()
	return c
}

// SetLink changes the link for packets still to be written.
func (c *Conn) SetLink(link Link) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.path.SetLink(link)
}

// WriteTo never waits for the link. As on a real network, it succeeds for a packet that is then lost.
func (c *Conn) WriteTo(p []byte, to net.Addr) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return 0, net.ErrClosed
	}
	now := time.Since(c.start)
	fate := c.path.Send(now, len(p)+HeaderSize)
	if fate.Copies == 0 || c.queue.Len()+fate.Copies > MaxInFlight {
		return len(p), nil
	}
	d := datagram{bytes.Clone(p), to}
	for _, delay := range fate.Delays[:fate.Copies] {
		c.queue.Push(now+delay, d)
	}
	c.timer.Reset(c.queue.Next() - now)
	return len(p), nil
}

// sendDue holds the lock while it writes, so that packets of equal delay keep their order.
func (c *Conn) sendDue() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.queue.Len() > 0 {
		if wait := c.queue.Next() - time.Since(c.start); wait > 0 {
			c.timer.Reset(wait)
			return
		}
		_, d := c.queue.Pop()
		_, _ = c.PacketConn.WriteTo(d.data, d.to) // The writer has moved on: a failure is one more loss.
	}
}

// Close closes the wrapped connection and discards the packets still held back.
func (c *Conn) Close() error {
	err := c.PacketConn.Close() // First, to release a write that blocks under the lock.
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.queue = Queue[datagram]{}
	c.timer.Stop()
	return err
}
