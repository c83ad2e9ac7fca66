package signaling

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"net"
	"strings"
)

// Config says who a client is and which server it talks to.
type Config struct {
	// Server is an address that [ParseServer] accepts.
	Server string
	// Game and Version keep apart clients that cannot play together.
	Game, Version string
	// Key and Run make the [Member]. [List] and [Peek] need neither.
	Key ed25519.PrivateKey
	Run uint32
	// AccessKey is for a server that limits who may open rooms. [Join] never sends it.
	AccessKey string
	// Dial, if set, makes the TCP connections. A browser ignores it.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// TLS, if set, is used for an https server. A browser ignores it.
	TLS *tls.Config
}

func (cfg *Config) dialer() func(context.Context, string, string) (net.Conn, error) {
	if cfg.Dial == nil {
		return new(net.Dialer).DialContext
	}
	return cfg.Dial
}

// Open opens a new room. Here, as in [Join] and [Quick], ctx bounds only the entry.
func Open(ctx context.Context, cfg Config, s Settings) (*Client, error) {
	s.Region = strings.TrimSpace(s.Region)
	return enter(ctx, cfg, Hello{Charter: NewCharter(cfg.Game, cfg.Version, s)})
}

// Reopen opens a room again with the code, password and settings that it had, or enters it if it is
// still there. [Client.Opened] tells which.
func Reopen(ctx context.Context, cfg Config, charter Charter) (*Client, error) {
	return enter(ctx, cfg, Hello{Charter: &charter})
}

// Join enters the room with this code. The members learn the client's key and run, and nothing else
// until it sends them something.
func Join(ctx context.Context, cfg Config, code Code, password string) (*Client, error) {
	cfg.AccessKey = ""
	return enter(ctx, cfg, Hello{Code: code, Password: DigestPassword(password)})
}

// Quick enters the fullest public room that fits and has a free seat and no password. With none it opens
// one, and publishes first, so that the next to ask finds it at once. [Client.Opened] tells which.
func Quick(ctx context.Context, cfg Config, s Search, first Listing) (*Client, error) {
	s.Region = strings.TrimSpace(s.Region)
	charter := NewCharter(cfg.Game, cfg.Version, Settings{Public: true, Region: s.Region})
	return enter(ctx, cfg, Hello{Charter: charter, Match: &s, Listing: &first})
}

// List gives up to [MaxListed] public rooms: those with a free seat first, and among them the fullest.
func List(ctx context.Context, cfg Config, s Search) ([]RoomInfo, error) {
	s.Region = strings.TrimSpace(s.Region)
	return query(ctx, cfg, Query{Search: s})
}

// Peek describes the room with this code. Its members learn nothing.
func Peek(ctx context.Context, cfg Config, code Code) (RoomInfo, error) {
	rooms, err := query(ctx, cfg, Query{Code: code})
	if err != nil {
		return RoomInfo{}, err
	}
	if len(rooms) != 1 {
		return RoomInfo{}, BadMessage.Because("the server described %d rooms for one code", len(rooms))
	}
	return rooms[0], nil
}

func query(ctx context.Context, cfg Config, q Query) ([]RoomInfo, error) {
	server, err := ParseServer(cfg.Server)
	if err != nil {
		return nil, err
	}
	q.Game, q.Version = cfg.Game, cfg.Version
	s, answer, err := ask(ctx, &cfg, server, func([]byte) *Message { return &Message{Query: &q} })
	if err != nil {
		return nil, err
	}
	s.end(nil)
	return answer.Rooms, nil
}

func enter(ctx context.Context, cfg Config, hello Hello) (_ *Client, err error) {
	if len(cfg.Key) != ed25519.PrivateKeySize {
		return nil, errors.New("signaling: Config.Key is not an ed25519 private key")
	}
	if cfg.Server, err = ParseServer(cfg.Server); err != nil {
		return nil, err
	}
	s, welcome, err := sayHello(ctx, &cfg, cfg.Server, hello)
	if err != nil {
		return nil, err
	}
	c := newClient(cfg, welcome)
	if welcome.Opened {
		c.listing = hello.Listing
	}
	go c.run(c.attach(s, welcome, c.listing))
	return c, nil
}

func sayHello(ctx context.Context, cfg *Config, server string, hello Hello) (*session, *Welcome, error) {
	hello.Protocol, hello.Game, hello.Version, hello.Member.Run = Protocol, cfg.Game, cfg.Version, cfg.Run
	if server == cfg.Server { // A server to which the room has moved must not learn this one's key.
		hello.AccessKey = strings.TrimSpace(cfg.AccessKey)
	}
	if err := hello.check(); err != nil {
		return nil, nil, err
	}
	s, answer, err := ask(ctx, cfg, server, func(nonce []byte) *Message {
		hello.Sign(cfg.Key, nonce)
		return &Message{Hello: &hello}
	})
	if err != nil {
		return nil, nil, err
	}
	if answer.Welcome == nil {
		return nil, nil, s.fail(errors.New("it sent no welcome"))
	}
	return s, answer.Welcome, nil
}
