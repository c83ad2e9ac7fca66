package paint

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Weight picks a typeface.
type Weight uint8

// The weights.
const (
	Regular Weight = iota
	Bold
	// Display is bold and slanted, for titles and shouts.
	Display
)

// Align says which part of a line stands at the given x.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Style is how text looks.
type Style struct {
	// Size is the height of the em. Chinese needs 13 or more to be legible.
	Size   float64
	Color  Color
	Weight Weight
	Align  Align
	// Outline puts ink around the letters, for text that stands on the picture.
	Outline bool
	// MaxWidth, unless 0, cuts longer text short with an ellipsis.
	MaxWidth float64
}

const (
	ellipsis = "…"
	slant    = 0.2
	// middle is the height above the baseline, in ems, that looks like the middle of a line.
	middle = 0.36
)

// LineHeight is the distance from one line to the next.
func (s Style) LineHeight() float64 { return math.Ceil(s.Size * 1.4) }

// Measure is the width of one line of text, whatever the window's size. It ignores MaxWidth.
func (s Style) Measure(text string) float64 {
	width := 0.0
	for _, r := range text {
		width += advance(r, s.Weight)
	}
	return width * s.Size
}

// fitting is the length in bytes of the longest start of text that is no wider than width.
func (s Style) fitting(text string, width float64) int {
	for i, r := range text {
		if width -= advance(r, s.Weight) * s.Size; width < -1e-6 {
			return i
		}
	}
	return len(text)
}

// Clip is text if it fits in width, or else its start and an ellipsis.
func (s Style) Clip(text string, width float64) string {
	start, end := s.cut(text, width)
	return start + end
}

func (s Style) cut(text string, width float64) (start, end string) {
	switch {
	case s.fitting(text, width) == len(text):
		return text, ""
	case s.Measure(ellipsis) > width:
		return "", ""
	}
	return strings.TrimRight(text[:s.fitting(text, width-s.Measure(ellipsis))], " "), ellipsis
}

// Wrap breaks text into lines no wider than width: at newlines, at spaces, between Chinese or
// Japanese characters, and within a word only if it is longer than a line.
func (s Style) Wrap(text string, width float64) []string {
	var lines []string
	for rest := range strings.SplitSeq(text, "\n") {
		for {
			end := s.fitting(rest, width)
			if end < len(rest) {
				end = lastBreak(rest, end)
			}
			lines = append(lines, strings.TrimRight(rest[:end], " "))
			if rest = strings.TrimLeft(rest[end:], " "); rest == "" {
				break
			}
		}
	}
	return lines
}

// lastBreak is the best place to break text at or before limit. It is never 0.
func lastBreak(text string, limit int) int {
	for at := limit; at > 0; {
		before, size := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		if before == ' ' || after == ' ' || (unspaced(before) || unspaced(after)) &&
			!strings.ContainsRune("，。、！？：；）」』”…ー,.!?:;)", after) && !strings.ContainsRune("（「『“(", before) {
			return at
		}
		at -= size
	}
	_, first := utf8.DecodeRuneInString(text)
	return max(limit, first)
}

func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || strings.ContainsRune("，。、！？：；", r)
}

// Text draws one line whose middle is at the height y, and returns its width. Control characters
// are left out, and a character that no font has is drawn as a box.
func (c *Canvas) Text(text string, x, y float64, s Style) float64 {
	end := ""
	if s.MaxWidth > 0 {
		text, end = s.cut(text, s.MaxWidth)
	}
	length := s.Measure(text)
	width := length + s.Measure(end)
	at := Point{x - width*float64(s.Align)/2, y + s.Size*middle}
	after := Point{at.X + length, at.Y}
	if s.Outline {
		ink := Ink.Fade(float64(s.Color.A))
		c.letters(text, at, s, ink, true)
		c.letters(end, after, s, ink, true)
	}
	c.letters(text, at, s, s.Color, false)
	c.letters(end, after, s, s.Color, false)
	return width
}

// Paragraph draws text wrapped to the width of r from its top, and returns the height that it took.
// Unless r.H is 0, lines that do not fit are left out, and the last one ends in an ellipsis.
func (c *Canvas) Paragraph(text string, r Rect, s Style) float64 {
	lines := s.Wrap(text, r.W)
	if room := max(int(r.H/s.LineHeight()), 1); r.H > 0 && room < len(lines) {
		lines = lines[:room]
		lines[room-1] += ellipsis
	}
	s.MaxWidth = r.W
	for i, line := range lines {
		c.Text(line, r.X+r.W*float64(s.Align)/2, r.Y+(float64(i)+0.5)*s.LineHeight(), s)
	}
	return float64(len(lines)) * s.LineHeight()
}

func (c *Canvas) letters(text string, baseline Point, s Style, color Color, outline bool) {
	size := s.Size * c.scale
	key := glyphKey{size: bakedSize(size), bold: s.Weight != Regular, outline: outline}
	stretch, lean := 1.0, 0.0
	if size > exactSizes {
		stretch = size / float64(key.size)
	}
	if s.Weight == Display {
		lean = slant
	}
	pen := c.pixel(baseline)
	pen.Y = math.Round(pen.Y)
	edge := float64(c.target.Bounds().Max.X) + size
	for _, r := range text {
		step := advance(r, s.Weight) * size
		if pen.X > edge {
			return
		}
		if step > 0 && r != ' ' && pen.X > -2*size {
			x := pen.X
			key.char, key.phase = r, 0
			if size <= exactSizes {
				x = math.Floor(x)
				key.phase = uint8((pen.X - x) * phases)
			}
			g := c.glyph(key)
			corner, h := g.offset.Mul(stretch), g.source.H*stretch
			c.stamp(Point{x + corner.X - lean*(corner.Y+middle*size), pen.Y + corner.Y},
				Point{X: g.source.W * stretch}, Point{-lean * h, h}, g.source, color, color)
		}
		pen.X += step
	}
}
