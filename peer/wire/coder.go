package wire

import (
	"encoding/binary"
	"errors"
	"strings"
	"time"
	"unicode"

	"github.com/rooftop/rooftop/peer/sim"
)

// Why bytes were refused.
var (
	ErrShort = errors.New("wire: message is cut short")
	ErrLong  = errors.New("wire: message is too long")
	ErrRange = errors.New("wire: value is out of range")
)

// A coder reads or writes, so that each format is spelled once and the two cannot drift apart.
// Writing never changes the value. After an error, reading yields zeros.
type coder struct {
	data    []byte // what is left to read, or what has been written
	reading bool
	err     error
}

func (c *coder) fail(err error) {
	if c.reading && c.err == nil {
		c.err, c.data = err, nil
	}
}

// finish is the verdict on a whole message.
func (c *coder) finish() error {
	if len(c.data) > 0 {
		c.fail(ErrLong)
	}
	return c.err
}

type integer interface {
	~int | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func number[T integer](c *coder, v *T, limit uint64) {
	if c.reading {
		*v = T(c.uvarint(limit))
	} else {
		c.data = binary.AppendUvarint(c.data, uint64(*v))
	}
}

func (c *coder) uvarint(limit uint64) uint64 {
	v, n := binary.Uvarint(c.data)
	switch {
	case n <= 0:
		c.fail(ErrShort)
	case v > limit:
		c.fail(ErrRange)
	default:
		c.data = c.data[n:]
		return v
	}
	return 0
}

// near codes a counter by its distance from one that is already known, which is usually one byte.
func near[T ~int64 | ~uint64](c *coder, v *T, known T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*v-known))
		return
	}
	distance, n := binary.Varint(c.data)
	if n <= 0 {
		c.fail(ErrShort)
		*v = 0
		return
	}
	c.data = c.data[n:]
	if *v = known + T(distance); uint64(*v) > MaxCount {
		c.fail(ErrRange)
		*v = 0
	}
}

// maxMillis is where durations saturate.
const maxMillis = 16383

func (c *coder) millis(d *time.Duration) {
	ms := min(max(d.Milliseconds(), 0), maxMillis)
	if number(c, &ms, maxMillis); c.reading {
		*d = time.Duration(ms) * time.Millisecond
	}
}

func (c *coder) flag(v *bool) {
	var bit uint8
	if *v {
		bit = 1
	}
	if number(c, &bit, 1); c.reading {
		*v = bit == 1
	}
}

func (c *coder) seat(s *sim.Seat) { number(c, s, sim.MaxSeats-1) }

func (c *coder) frame(n *sim.Number) { number(c, n, MaxNumber) }

func (c *coder) term(t *Term) {
	number(c, t, MaxCount)
	c.checkTerm(*t)
}

func (c *coder) checkTerm(t Term) {
	if t.Seat() >= sim.MaxSeats {
		c.fail(ErrRange)
	}
}

func (c *coder) take(n int) []byte {
	if n > len(c.data) {
		c.fail(ErrShort)
		return nil
	}
	taken := c.data[:n:n]
	c.data = c.data[n:]
	return taken
}

// array codes bytes of a length that both sides know.
func (c *coder) array(b []byte) {
	if c.reading {
		copy(b, c.take(len(b)))
	} else {
		c.data = append(c.data, b...)
	}
}

// bytes codes a slice. What it reads points into the input.
func (c *coder) bytes(b *[]byte, limit uint64) {
	n := len(*b)
	if number(c, &n, limit); c.reading {
		*b = c.take(n)
	} else {
		c.data = append(c.data, *b...)
	}
}

func (c *coder) text(s *string, limit uint64) {
	b := []byte(*s)
	if c.bytes(&b, limit); c.reading {
		*s = CleanText(string(b), int(limit))
	}
}

// CleanText makes text from another peer safe to show: valid UTF-8 of at most limit bytes,
// with no control characters, direction overrides or spaces around it.
func CleanText(s string, limit int) string {
	s = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, s)
	return strings.TrimSpace(strings.ToValidUTF8(s[:min(len(s), limit)], ""))
}

func (c *coder) id(id *ID) {
	c.array(id.Key[:])
	run := binary.BigEndian.AppendUint32(make([]byte, 0, 4), id.Run)
	if c.array(run); c.reading {
		id.Run = binary.BigEndian.Uint32(run)
	}
}

// length codes how long a list is. When reading, it resizes the list to that many zeros,
// reusing its memory.
func length[T any](c *coder, list *[]T, limit uint64) {
	n := len(*list)
	if number(c, &n, limit); c.reading {
		*list = append((*list)[:0], make([]T, n)...)
	}
}
