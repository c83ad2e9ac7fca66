package paint

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var plain = Style{Size: 20}

func TestEveryScriptHasItsOwnGlyphs(t *testing.T) {
	for _, isBold := range []bool{false, true} {
		box := glyphKey{char: missing, size: 20, bold: isBold}.mask()
		for _, r := range "AzéŁğệЖёїΩ屋顶顶樓ひらカナ지붕，。！←↑→↓…·•×‹›" {
			mask := glyphKey{char: r, size: 20, bold: isBold}.mask()
			if slices.Max(mask.Pix) < 0x80 || slices.Equal(mask.Pix, box.Pix) {
				t.Errorf("%c is blank or a box", r)
			}
		}
		if !slices.Equal(glyphKey{char: '😀', size: 20, bold: isBold}.mask().Pix, box.Pix) {
			t.Error("a character that no font has is not a box")
		}
	}
}

func TestControlCharactersTakeNoRoom(t *testing.T) {
	if got, want := plain.Measure("a\x00\x1b\t\r\n\u202e\u200d\u0301\u2028b"), plain.Measure("ab"); got != want {
		t.Errorf("%v wide, and not %v", got, want)
	}
}

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		text, widest string
		want         []string
	}{
		{"", "x", []string{""}},
		{"one two three", "one two", []string{"one two", "three"}},
		{"one\n\ntwo", "one two", []string{"one", "", "two"}},
		{"a mmmmmm", "mmmm", []string{"a", "mmmm", "mm"}},
		{"创建房间，加入", "创建房间", []string{"创建房", "间，加入"}},
		{"按 Esc 返回", "按 Esc 返", []string{"按 Esc 返", "回"}},
		{"지붕 위에서", "지붕 위에", []string{"지붕", "위에서"}},
		{"ab", "", []string{"a", "b"}},
	} {
		if got := plain.Wrap(c.text, plain.Measure(c.widest)); !slices.Equal(got, c.want) {
			t.Errorf("%q wraps as %q, and not %q", c.text, got, c.want)
		}
	}
}

func TestAnyTextFitsAndWrappingLosesNothing(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "W", " ", " ", "\n", "ж", "房", "，", "（", "지", "😀", "\x07", "\xff"}
	bare := strings.NewReplacer(" ", "", "\n", "").Replace
	for range 500 {
		var text string
		for range dice.IntN(60) {
			text += pieces[dice.IntN(len(pieces))]
		}
		width := 25 + 200*dice.Float64()
		lines, clipped := plain.Wrap(text, width), plain.Clip(text, width)
		if got := strings.Join(lines, ""); bare(got) != bare(text) {
			t.Fatalf("%q wraps as %q", text, lines)
		}
		if whole := plain.Measure(text) <= width; whole != (clipped == text) || !whole && !strings.HasSuffix(clipped, ellipsis) {
			t.Fatalf("%q is clipped to %q", text, clipped)
		}
		for _, line := range append(lines, clipped) {
			if plain.Measure(line) > width+1e-3 || utf8.ValidString(text) && !utf8.ValidString(line) {
				t.Fatalf("%q gives %q for a width of %v", text, line, width)
			}
		}
	}
}

func TestClicksLandOnThePageInAnyWindow(t *testing.T) {
	for _, size := range [][2]int{{1280, 720}, {1366, 768}, {1600, 900}, {2560, 1440}, {3440, 1440}, {800, 1280}} {
		w, h := size[0], size[1]
		if off := Logical(w/2, h/2, w, h).Sub(Pt(Width/2, Height/2)).Len(); off > 1 {
			t.Errorf("%v: the middle is off by %v", size, off)
		}
		from, to := Logical(0, 0, w, h), Logical(w, h, w, h)
		if from.X > 0 || from.Y > 0 || to.X < Width-1 || to.Y < Height-1 {
			t.Errorf("%v shows only %v to %v", size, from, to)
		}
	}
}

func TestSeatsDifferInColourAndShapeAndFillExactly(t *testing.T) {
	for i, seat := range seats {
		for _, other := range seats[:i] {
			if seat.color == other.color || slices.Equal(seat.shape, other.shape) {
				t.Errorf("seat %d looks like an earlier one", i)
			}
		}
		shape := seat.shape
		var area, filled float64
		for k, p := range shape {
			area += cross(p, shape[(k+1)%len(shape)])
		}
		triangulate(shape, nil, func(a, b, c int) { filled += math.Abs(cross(shape[b].Sub(shape[a]), shape[c].Sub(shape[a]))) })
		if math.Abs(filled-area) > 1e-9 {
			t.Errorf("seat %d: triangles cover %v of %v", i, filled, area)
		}
	}
}
