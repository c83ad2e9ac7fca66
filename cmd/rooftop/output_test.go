package main

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"unicode"

	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/peer/sim"
)

func TestTextFromOthersCannotCommandATerminal(t *testing.T) {
	const name = "阿达\x1b[2J\u009b\u202e\U000e0041\n\"Ada"
	line := strings.TrimSuffix(string(eventLine(visit.Member{Name: name})), "\n")
	for _, text := range []string{line, printable(name)} {
		if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) || !strings.Contains(text, "阿达") {
			t.Errorf("printed %q", text)
		}
	}
	var back struct{ Event, Name string }
	if err := json.Unmarshal([]byte(line), &back); err != nil || back.Event != "member" || back.Name != name {
		t.Errorf("read back %q, %v", back, err)
	}
}

func TestAReaderThatStopsStallsNothingAndIsToldWhatItMissed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		s := newSpool(writer, lostEvents)
		const events = 100_000
		for i := range sim.Number(events) {
			s.put(eventLine(visit.Frame{Shown: i}))
		}
		s.flush() // gives up
		go func() {
			s.flush()
			writer.Close()
		}()
		var read, lost int
		for lines := bufio.NewScanner(reader); lines.Scan(); {
			var e struct{ Count int }
			if err := json.Unmarshal(lines.Bytes(), &e); err != nil {
				t.Fatal(err)
			}
			if lost += e.Count; e.Count == 0 {
				read++
			}
		}
		if lost == 0 || read+lost != events {
			t.Errorf("%d read and %d lost, of %d", read, lost, events)
		}
	})
}
