package widget

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// line is text being edited. Offsets are in bytes.
type line struct {
	text  string
	caret int
	// all says that the whole text is selected.
	all                bool
	maxChars, maxBytes int
}

// insert puts in as much of s as fits, and reports whether that was all of it.
// Line breaks and tabs become spaces, and other control characters are left out.
func (l *line) insert(s string) bool {
	l.deleteSelection()
	for _, r := range strings.ToValidUTF8(s, "") {
		if unicode.IsSpace(r) {
			r = ' '
		}
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\uFEFF' {
			continue
		}
		if utf8.RuneCountInString(l.text) >= l.maxChars || len(l.text)+utf8.RuneLen(r) > l.maxBytes {
			return false
		}
		l.text = l.text[:l.caret] + string(r) + l.text[l.caret:]
		l.caret += utf8.RuneLen(r)
	}
	return true
}

func (l *line) deleteSelection() bool {
	selected := l.all
	if selected {
		l.text, l.caret, l.all = "", 0, false
	}
	return selected
}

// erase removes the selection, or else what lies between the caret and the offset to.
func (l *line) erase(to int) {
	if !l.deleteSelection() {
		from := min(l.caret, to)
		l.text, l.caret = l.text[:from]+l.text[max(l.caret, to):], from
	}
}

func (l *line) moveTo(offset int) { l.caret, l.all = offset, false }

// back is the offset of the character, or the word, before the caret.
func (l *line) back(word bool) int {
	if word {
		return strings.LastIndexByte(strings.TrimRight(l.text[:l.caret], " "), ' ') + 1
	}
	_, size := utf8.DecodeLastRuneInString(l.text[:l.caret])
	return l.caret - size
}

// forward is the offset after the character, or the word, that follows the caret.
func (l *line) forward(word bool) int {
	if word {
		_, rest, _ := strings.Cut(l.text[l.caret:], " ")
		return len(l.text) - len(rest)
	}
	_, size := utf8.DecodeRuneInString(l.text[l.caret:])
	return l.caret + size
}
