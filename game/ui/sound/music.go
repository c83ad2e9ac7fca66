package sound

import (
	"strconv"
	"strings"
)

// Music names a piece.
type Music uint8

// The pieces.
const (
	NoMusic Music = iota
	MenuMusic
	FightMusic
	numMusic
)

const (
	stepsPerBar    = 16
	barsPerSection = 8
)

// song is sections of eight bars, played round and round.
type song struct {
	tempo float64
	// swing is the share by which every other sixteenth comes late.
	swing    float64
	sections []section
}

type section struct {
	chords *[barsPerSection]chord
	parts  []part
}

// chord is MIDI notes: the bass, then four voices from low to high.
type chord [5]int

// part is an instrument and what it plays, repeated to fill the section.
type part struct {
	// instrument is tuned to 1 Hz, unless it is a drum. Its cutoffs are multiples of the pitch.
	instrument []tone
	pan        float64
	steps      []note
}

type note struct {
	symbol string
	// length is in steps.
	length int
}

// score reads a part, one word to a step. "." rests and "-" holds the note before; "x" and "o" strike
// a drum hard and softly; "R" is the chord's bass and "r" its octave; "a" to "d" are its voices, "A" to
// "D" their octaves, and "*" all four; and a number is that MIDI note.
func score(instrument []tone, pan float64, text string) part {
	p := part{instrument: instrument, pan: pan}
	start := 0
	for i, symbol := range strings.Fields(text) {
		p.steps = append(p.steps, note{symbol, 1})
		if symbol == "-" {
			p.steps[start].length++
		} else {
			start = i
		}
	}
	return p
}

// stepLength is the time in seconds from a step to the next.
func (s *song) stepLength(step int) float64 {
	return 15 / s.tempo * (1 + s.swing*float64(1-step%2*2))
}

func (s *song) play(b *bus, step int) {
	bar := step / stepsPerBar
	section := &s.sections[bar/barsPerSection%len(s.sections)]
	chord := &section.chords[bar%barsPerSection]
	for _, p := range section.parts {
		n := p.steps[step%len(p.steps)]
		sound := func(key int, pan float64) {
			for _, t := range p.instrument {
				t.hold *= float64(n.length) * 15 / s.tempo
				b.play([]tone{t}, 1, hertz(key), pan)
			}
		}
		switch c := n.symbol[0]; {
		case c == '.' || c == '-':
		case c == 'x':
			b.play(p.instrument, 1, 1, p.pan)
		case c == 'o':
			b.play(p.instrument, 0.45, 1, p.pan)
		case c == 'R':
			sound(chord[0], p.pan)
		case c == 'r':
			sound(chord[0]+12, p.pan)
		case c == '*':
			for i, key := range chord[1:] {
				sound(key, 0.35*(float64(i)-1.5))
			}
		case c >= 'a' && c <= 'd':
			sound(chord[1+c-'a'], p.pan)
		case c >= 'A' && c <= 'D':
			sound(chord[1+c-'A']+12, p.pan)
		default:
			key, err := strconv.Atoi(n.symbol)
			if err != nil {
				panic("sound: a score has a stray " + n.symbol)
			}
			sound(key, p.pan)
		}
	}
}
