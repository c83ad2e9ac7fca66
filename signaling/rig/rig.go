// Package rig holds what the signaling tests share: players, servers, other programs and networks.
package rig

import (
	"crypto/ed25519"
	"errors"
	"net"
	"testing"
	"time"

	"github.com/rooftop/rooftop/signaling"
)

// Patience is how long a test waits for what should come at once. It is long, for loaded machines.
const Patience = 20 * time.Second

// Player is a client with a new key.
type Player struct {
	signaling.Config
	*signaling.Client
	t testing.TB
}

// NewPlayer makes a player who is not yet in a room.
func NewPlayer(t testing.TB, server string) *Player {
	_, key, err := ed25519.GenerateKey(nil)
	Check(t, err)
	return &Player{t: t, Config: signaling.Config{Server: server, Game: "tag", Version: "1", Key: key, Run: 1}}
}

// Member is the player as others know it.
func (p *Player) Member() signaling.Member {
	return signaling.Member{Key: signaling.Key(p.Key.Public().(ed25519.PublicKey)), Run: p.Run}
}

// Open opens a room.
func (p *Player) Open(s signaling.Settings) *Player {
	p.t.Helper()
	return p.entered(signaling.Open(p.t.Context(), p.Config, s))
}

// Join joins a room.
func (p *Player) Join(code signaling.Code, password string) *Player {
	p.t.Helper()
	return p.entered(signaling.Join(p.t.Context(), p.Config, code, password))
}

// Quick asks for a quick match, for a game of four.
func (p *Player) Quick(s signaling.Search) *Player {
	p.t.Helper()
	return p.entered(signaling.Quick(p.t.Context(), p.Config, s, signaling.Listing{Mode: s.Mode, Players: 1, Free: 3}))
}

func (p *Player) entered(c *signaling.Client, err error) *Player {
	p.t.Helper()
	Check(p.t, err)
	p.Client = c
	p.t.Cleanup(c.Close)
	return p
}

// Code is that of the player's room.
func (p *Player) Code() signaling.Code { return p.Invite().Code }

// TryJoin gives the error of a join, and leaves again if there was none.
func (p *Player) TryJoin(code signaling.Code, password string) error {
	c, err := signaling.Join(p.t.Context(), p.Config, code, password)
	if err == nil {
		c.Close()
	}
	return err
}

// Reach signals to another player, as often as it takes, until the other has heard.
func (p *Player) Reach(other *Player) {
	p.t.Helper()
	p.repeat(other.Member(), other, p.Member())
}

// Echo signals to a member, as often as it takes, until the same comes back.
func (p *Player) Echo(m signaling.Member) {
	p.t.Helper()
	p.repeat(m, p, m)
}

func (p *Player) repeat(to signaling.Member, hearer *Player, from signaling.Member) {
	p.t.Helper()
	word := "\xff" + time.Now().String() // A payload need not be text.
	Eventually(p.t, "a signal to arrive", func() bool {
		_ = p.Send(to, []byte(word)) // It may be offline for now.
		for len(hearer.Events()) > 0 {
			if s, ok := (<-hearer.Events()).(signaling.Signal); ok && s.From == from && string(s.Payload) == word {
				return true
			}
		}
		return false
	})
}

// Next skips to the player's next event of type E.
func Next[E signaling.Event](p *Player) E {
	p.t.Helper()
	for timeout := time.After(Patience); ; {
		select {
		case event, open := <-p.Events():
			if e, ok := event.(E); ok {
				return e
			} else if !open {
				p.t.Fatalf("the client ended before a %T: %v", e, p.Err())
			}
		case <-timeout:
			p.t.Fatalf("no %T came", *new(E))
		}
	}
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Refused checks the reason of an error.
func Refused(t testing.TB, err error, want signaling.Reason) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want a refusal for %s", err, want)
	}
}

// Eventually waits until done.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// FreeAddress gives a loopback address for a program that cannot report the port it chose.
func FreeAddress(t testing.TB) string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	Check(t, err)
	defer l.Close()
	return l.Addr().String()
}
