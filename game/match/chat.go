package match

import (
	"strings"
	"unicode/utf8"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/peer/sim"
)

// A member may say chatBurst lines at once, and then one every chatFrames.
const chatBurst, chatFrames = 8, sim.Rate / 2

func (m *Match) say(seat sim.Seat, text string) Reason {
	p, now := &m.members[seat], m.Frame()
	switch text = plain(text); {
	case text == "":
		return ChatEmpty
	case len(text) > MaxChat:
		return ChatTooLong
	case p.quietAt-now > (chatBurst-1)*chatFrames:
		return ChatTooFast
	}
	p.quietAt = max(p.quietAt, now) + chatFrames
	serial := m.chat[ChatLines-1].Serial + 1
	copy(m.chat[:], m.chat[1:])
	m.chat[ChatLines-1] = Line{Serial: serial, Frame: now, Seat: seat, Name: p.Name, Text: text}
	m.announceOnce(game.Said, seat, 0, serial)
	return NoReason
}

// plain makes text safe to show: one trimmed line of UTF-8, with nothing that moves a terminal's
// cursor or reorders what follows. It lists the characters itself, because package unicode's
// tables change between releases of Go, and peers built with different ones must agree.
func plain(text string) string {
	return strings.Trim(strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\n', r == '\u2028', r == '\u2029':
			return ' '
		case r < ' ', r >= 0x7f && r <= 0x9f, r == utf8.RuneError, r == '\ufeff',
			r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
			return -1
		}
		return r
	}, text), " ")
}

// PlainName makes a name safe to show, and at most [sim.MaxName] bytes long.
func PlainName(name string) string { return plain(name[:min(len(name), sim.MaxName)]) }
