package signaling

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxSeats   = 1000
	maxRefusal = 4096
)

// DecodeSignal splits a signal. The payload is part of data.
func DecodeSignal(data []byte) (m Member, payload []byte, err error) {
	if len(data) < SignalHeader || len(data) > MaxRequest {
		return m, nil, fmt.Errorf("a signal has %d to %d bytes, not %d", SignalHeader, MaxRequest, len(data))
	}
	return Member{Key: Key(data), Run: binary.BigEndian.Uint32(data[len(Key{}):])}, data[SignalHeader:], nil
}

// Decode reads a text message from either side, and checks every field that is kept or shown.
func Decode(data []byte) (*Message, error) {
	if len(data) > MaxReply {
		return nil, fmt.Errorf("a message has at most %d bytes", MaxReply)
	}
	m := new(Message)
	if err := json.Unmarshal(data, m); err != nil {
		return nil, fmt.Errorf("malformed message: %.200q", err.Error())
	}
	if err := m.check(); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Message) check() error {
	if len(m.Rooms) > MaxListed {
		return fmt.Errorf("a list has at most %d rooms", MaxListed)
	}
	for _, room := range m.Rooms {
		if err := room.Check(); err != nil {
			return err
		}
	}
	return cmp.Or(m.Query.check(), m.Hello.check(), m.Welcome.check(), m.Publish.check(), m.Refusal.check())
}

func (q *Query) check() error {
	if q == nil {
		return nil
	}
	if q.Code != "" {
		return cmp.Or(checkGame(q.Game, q.Version), q.Code.check())
	}
	return cmp.Or(checkGame(q.Game, q.Version), q.Search.check())
}

func (h *Hello) check() error {
	switch {
	case h == nil:
		return nil
	case h.Protocol != Protocol:
		return SpeaksOther(h.Protocol, Protocol)
	case h.Charter == nil && h.Match != nil:
		return errors.New("a quick match needs a charter for the room that it may open")
	case h.Charter == nil:
		return cmp.Or(checkGame(h.Game, h.Version), h.Code.check(), h.Listing.check())
	case h.Charter.Game != h.Game || h.Charter.Version != h.Version:
		return errors.New("the charter is for another game or version than the hello")
	}
	return cmp.Or(h.Charter.check(), h.Match.check(), h.Listing.check())
}

// SpeaksOther is the refusal for a client and a server whose protocols differ.
func SpeaksOther(client, server int) *Refusal {
	return OtherVersion.Because("this client speaks signaling protocol %d and the server speaks %d: update the older one", client, server)
}

func (w *Welcome) check() error {
	if w == nil {
		return nil
	}
	return cmp.Or(w.Room.Check(), w.Charter.check())
}

func (c *Charter) check() error {
	if c == nil {
		return nil
	}
	if len(c.Secret) != sha256.Size || len(c.Guard) != 0 && len(c.Guard) != sha256.Size {
		return fmt.Errorf("a charter's secret and guard have %d bytes each", sha256.Size)
	}
	return cmp.Or(checkGame(c.Game, c.Version), checkText("region", c.Region, MaxText))
}

func (s *Search) check() error {
	if s == nil {
		return nil
	}
	if len(s.Avoid) > MaxListed {
		return fmt.Errorf("a search avoids at most %d rooms", MaxListed)
	}
	return cmp.Or(checkText("mode", s.Mode, MaxText), checkText("region", s.Region, MaxText))
}

// Check reports whether r, which came from somebody else, is within the limits and fit to show.
func (r *RoomInfo) Check() error {
	return cmp.Or(r.Code.check(), checkText("region", r.Region, MaxText), r.Listing.check())
}

func (l *Listing) check() error {
	if l == nil {
		return nil
	}
	if min(l.Players, l.Free) < 0 || max(l.Players, l.Free) > maxSeats {
		return fmt.Errorf("a listing counts 0 to %d players and free seats", maxSeats)
	}
	return cmp.Or(checkText("name", l.Name, MaxText), checkText("mode", l.Mode, MaxText))
}

func (r *Refusal) check() error {
	if r == nil {
		return nil
	}
	return cmp.Or(checkText("reason", string(r.Reason), MaxText), checkText("refusal", r.Message, maxRefusal))
}

func checkGame(game, version string) error {
	if game == "" {
		return errors.New("the game has no name")
	}
	return cmp.Or(checkText("game", game, MaxText), checkText("version", version, MaxText))
}

func checkText(what, text string, limit int) error {
	if len(text) > limit {
		return fmt.Errorf("the %s is longer than %d bytes", what, limit)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return fmt.Errorf("the %s has a control character or is not UTF-8", what)
	}
	return nil
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
