package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/rooftop/rooftop/game/play/visit"
)

const (
	// maxSpooled is the most bytes that wait for a reader: over a quarter of an hour of frame events.
	maxSpooled = 4 << 20
	// flushPatience is how long an exit waits for a reader that takes nothing.
	flushPatience = 2 * time.Second
)

// What stands in a stream for the lines that did not fit.
const (
	lostEvents = `{"event":"lost","count":%d}` + "\n"
	lostLogs   = "rooftop: %d lines were lost because nothing read them\n"
)

// A spool writes on a goroutine of its own, so a reader that stops cannot stall the room.
// Each Write is kept or dropped whole.
type spool struct {
	to       io.Writer
	lostLine string
	progress chan struct{}

	mu      sync.Mutex
	queue   [][]byte
	size    int
	lost    int
	writing bool
}

func newSpool(to io.Writer, lostLine string) *spool {
	return &spool{to: to, lostLine: lostLine, progress: make(chan struct{}, 1)}
}

// Write never blocks or fails.
func (s *spool) Write(p []byte) (int, error) {
	s.put(bytes.Clone(p))
	return len(p), nil
}

// put takes p over.
func (s *spool) put(p []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.size > maxSpooled {
		s.lost++
		return
	}
	s.admitLoss()
	s.queue, s.size = append(s.queue, p), s.size+len(p)
	if !s.writing {
		s.writing = true
		go s.drain()
	}
}

func (s *spool) admitLoss() {
	if s.lost > 0 {
		line := fmt.Appendf(nil, s.lostLine, s.lost)
		s.queue, s.size, s.lost = append(s.queue, line), s.size+len(line), 0
	}
}

func (s *spool) drain() {
	for more := true; more; {
		var p []byte
		if p, more = s.next(); more {
			_, _ = s.to.Write(p) // there is nowhere left to complain
		}
		select {
		case s.progress <- struct{}{}:
		default:
		}
	}
}

func (s *spool) next() (p []byte, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 {
		s.admitLoss()
	}
	if s.writing = len(s.queue) > 0; s.writing {
		p, s.queue, s.size = s.queue[0], s.queue[1:], s.size-len(s.queue[0])
	}
	return p, s.writing
}

// flush waits until everything is written, or the reader has stopped.
func (s *spool) flush() {
	for {
		s.mu.Lock()
		writing := s.writing
		s.mu.Unlock()
		if !writing {
			return
		}
		select {
		case <-s.progress:
		case <-time.After(flushPatience):
			return
		}
	}
}

// eventLine is e as one line of JSON in which nothing can command a terminal.
func eventLine(e visit.Event) []byte {
	fields, err := json.Marshal(e)
	if err != nil {
		panic(err) // events hold only strings, numbers and booleans
	}
	line := fmt.Appendf(nil, `{"event":%q,`, e.Kind())
	for _, r := range string(fields[1:]) {
		if unicode.IsPrint(r) {
			line = append(line, string(r)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			line = fmt.Appendf(line, `\u%04x`, unit)
		}
	}
	return append(line, '\n')
}

// printable spells out whatever in text a terminal might obey.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}
