package signaling

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// queueLength bounds the events not yet taken, and the messages not yet sent.
const queueLength = 512

// Errors of [Client.Send].
var (
	ErrOffline = errors.New("not connected to the signaling server")
	ErrBacklog = fmt.Errorf("%d messages are already waiting for the signaling server", queueLength)
)

// Client is a member of a room. It reconnects by itself, and opens the room again if the server has
// forgotten it. Its methods are safe for concurrent use, and none waits for the network.
type Client struct {
	cfg     Config
	charter Charter
	joined  int64
	opened  bool

	ctx    context.Context
	cancel context.CancelFunc
	events chan Event
	done   chan struct{}

	mu       sync.Mutex
	server   string
	moved    context.Context // ends when server changes, or the client closes
	move     context.CancelFunc
	room     RoomInfo
	instance string
	grant    Grant
	listing  *Listing
	link     *link // nil while disconnected
	err      error
}

func newClient(cfg Config, w *Welcome) *Client {
	c := &Client{
		cfg: cfg, charter: w.Charter, joined: w.Joined, opened: w.Opened,
		server: cfg.Server, instance: w.Instance,
		events: make(chan Event, queueLength), done: make(chan struct{}),
	}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	c.moved, c.move = context.WithCancel(c.ctx)
	return c
}

// Events must be read without long pauses. It is closed after [Client.Close], or when a newer client
// with the same key has entered; [Client.Err] then says so.
func (c *Client) Events() <-chan Event { return c.events }

// Err is a [Refusal] with the reason [Replaced] if the client has ended by itself, and otherwise nil.
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Opened reports whether this client opened the room, rather than found it.
func (c *Client) Opened() bool { return c.opened }

// Charter is what [Reopen] takes. It admits its holder without the password.
func (c *Client) Charter() Charter { return c.charter }

// Room describes the room as it was at the last connection.
func (c *Client) Room() RoomInfo {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.room
}

// Invite says where the room is.
func (c *Client) Invite() Invite {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Invite{Server: c.server, Code: c.room.Code}
}

// ICE gives the STUN and TURN servers. Credentials expire, so ask again for each new link.
func (c *Client) ICE() []ICEServer {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.grant.ICE)
}

// Send passes payload to one member, in order with other payloads. It is lost without notice if either
// connection fails on the way, or if that run is no longer in the room.
func (c *Client) Send(to Member, payload []byte) error {
	if len(payload) > MaxPayload {
		return fmt.Errorf("a payload has at most %d bytes, not %d", MaxPayload, len(payload))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.link == nil {
		return ErrOffline
	}
	select {
	case c.link.out <- frame{binary: true, data: AppendSignal(nil, to, payload)}:
		return nil
	default:
		return ErrBacklog
	}
}

// Publish sets the listing of a public room, now and after every reconnection. Whoever hosts calls it;
// repeating a listing costs nothing. The server shows the newest among those of connected members.
func (c *Client) Publish(l Listing) error {
	if err := l.check(); err != nil {
		return err
	}
	c.setListing(&l)
	return nil
}

// Withdraw takes back this client's listing, as when it no longer hosts.
func (c *Client) Withdraw() { c.setListing(nil) }

func (c *Client) setListing(l *Listing) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.charter.Public || l == c.listing || l != nil && c.listing != nil && *l == *c.listing {
		return
	}
	c.listing = l
	if c.link != nil {
		c.link.relisted.give()
	}
}

// Check tests the connection now, and replaces it unless the server answers within a second. Call it when
// there is a sign that the network has changed.
func (c *Client) Check() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.link != nil {
		c.link.suspected.give()
	}
}

// Move takes the client to another server. The first member to get there opens the room, with the same
// code and password. Moving to the present server does nothing.
func (c *Client) Move(server string) error {
	server, err := ParseServer(server)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if server != c.server {
		c.server = server
		c.move()
		c.moved, c.move = context.WithCancel(c.ctx)
	}
	return nil
}

// Close leaves the room, and returns when the client has stopped.
func (c *Client) Close() {
	c.cancel()
	<-c.done
}

// setGrant keeps a grant from server. The caller holds mu.
func (c *Client) setGrant(server string, g Grant) {
	if u, err := url.Parse(server); err == nil {
		host := strings.TrimSuffix(u.Host, ":"+u.Port()) // An IPv6 address keeps its brackets.
		for _, ice := range g.ICE {
			for i := range ice.URLs {
				ice.URLs[i] = strings.Replace(ice.URLs[i], SameHost, host, 1)
			}
		}
	}
	c.grant = g
}
