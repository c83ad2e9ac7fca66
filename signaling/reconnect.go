package signaling

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// A client pings at pingEvery, and with a signal after quietTime without news, because a signal
	// often follows a change of network. It gives up a connection that stays silent for patience.
	pingEvery = 5 * time.Second
	quietTime = time.Second
	patience  = 3 * time.Second
	// checkPatience is shorter, since the caller of Check already suspects the network.
	checkPatience = time.Second

	// The wait between attempts doubles up to a bound that brings a room back within 5 s of its server.
	firstWait   = 100 * time.Millisecond
	longestWait = 1500 * time.Millisecond
	// refusedWait follows a refusal that is unlikely to pass soon.
	refusedWait = 5 * time.Second
)

// link is a session in which the client has been welcomed.
type link struct {
	*session
	connected Connected
	out       chan frame
	relisted  nudge
	suspected nudge
	heard     atomic.Pointer[time.Time]
}

// nudge wakes the writer once, however often it is given meanwhile.
type nudge chan struct{}

func (n nudge) give() {
	select {
	case n <- struct{}{}:
	default:
	}
}

// attach makes s the client's connection. The server already has the listing sent.
func (c *Client) attach(s *session, w *Welcome, sent *Listing) *link {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.link = &link{
		session:   s,
		connected: Connected{Members: w.Members, NewServer: w.Instance != c.instance},
		out:       make(chan frame, queueLength),
		relisted:  make(nudge, 1),
		suspected: make(nudge, 1),
	}
	c.link.heard.Store(new(time.Now()))
	c.room, c.instance = w.Room, w.Instance
	c.setGrant(s.server, w.Grant)
	if sent != c.listing {
		c.link.relisted.give()
	}
	return c.link
}

// run keeps the client in its room until it is closed or replaced.
func (c *Client) run(l *link) {
	defer close(c.done)
	defer close(c.events)
	defer c.cancel()
	var err error
	for l != nil {
		l, err = c.reconnect(c.serve(l))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err = err
}

func (c *Client) emit(e Event) {
	select {
	case c.events <- e:
	case <-c.ctx.Done():
	}
}

// serve uses a link until it fails, and says why it did.
func (c *Client) serve(l *link) error {
	errMoved := NoServer.Because("the room is moving to another server")
	c.mu.Lock()
	defer context.AfterFunc(c.moved, func() { l.end(errMoved) })()
	if l.server != c.server {
		l.end(errMoved)
	}
	c.mu.Unlock()

	var writer sync.WaitGroup
	writer.Go(func() { c.writeLoop(l) })
	c.emit(l.connected)
	err := l.fail(c.readLoop(l))
	writer.Wait()

	c.mu.Lock()
	defer c.mu.Unlock()
	c.link = nil
	return err
}

func (c *Client) readLoop(l *link) error {
	for {
		m, signal, err := l.receive()
		if err != nil {
			return err
		}
		l.heard.Store(new(time.Now()))
		switch {
		case signal != nil:
			c.emit(*signal)
		case m.Arrived != nil:
			c.emit(Arrived{*m.Arrived})
		case m.Left != nil:
			c.emit(Left{*m.Left})
		case m.Grant != nil:
			c.mu.Lock()
			c.setGrant(l.server, *m.Grant)
			c.mu.Unlock()
		}
	}
}

// writeLoop leaves it to the reader to end the link after a failed write: a refusal may be waiting there.
func (c *Client) writeLoop(l *link) {
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	var pinged time.Time
	ping := func(patience time.Duration) {
		pinged = time.Now()
		before := l.heard.Load()
		time.AfterFunc(patience, func() {
			if l.heard.Load() == before {
				l.end(errSilent)
			}
		})
		_ = l.write(frame{data: (&Message{Ping: true}).Encode()})
	}
	for {
		select {
		case <-l.ctx.Done():
			return
		case <-ticker.C:
			ping(patience)
		case <-l.suspected:
			ping(checkPatience)
		case f := <-l.out:
			if min(time.Since(*l.heard.Load()), time.Since(pinged)) > quietTime {
				ping(patience)
			}
			_ = l.write(f)
		case <-l.relisted:
			c.mu.Lock()
			m := Message{Publish: c.listing, Withdraw: c.listing == nil}
			c.mu.Unlock()
			_ = l.write(frame{data: m.Encode()})
		}
	}
}

// reconnect gets back into the room after err. It gives no link if the client is closed or replaced.
func (c *Client) reconnect(err error) (*link, error) {
	// TCP repeats an unanswered SYN ever more slowly, so a new dial notices sooner that an outage is over.
	// Once connected, a slow link gets all the time that it got at first.
	cfg := c.cfg
	cfg.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		return c.cfg.dialer()(ctx, network, address)
	}
	var told Reason
	for wait := firstWait; c.ctx.Err() == nil; wait = min(2*wait, longestWait) {
		reason, _ := errors.AsType[Reason](err)
		switch reason {
		case Replaced:
			return nil, err
		case NoServer, Draining, TooSlow, "":
		default:
			wait = refusedWait
		}
		if reason != told && reason != "" {
			told = reason
			c.emit(Disconnected{err})
		}

		c.mu.Lock()
		server, moved := c.server, c.moved
		hello := Hello{Charter: &c.charter, Joined: c.joined, Permit: c.grant.Permit, Listing: c.listing}
		c.mu.Unlock()
		select {
		case <-time.After(wait/2 + rand.N(wait/2)): // Spread out, since a restart drops everybody at once.
		case <-moved.Done():
			wait, err = firstWait/2, nil
			continue
		}
		var s *session
		var welcome *Welcome
		if s, welcome, err = sayHello(moved, &cfg, server, hello); err == nil {
			return c.attach(s, welcome, hello.Listing), nil
		}
	}
	return nil, nil
}
