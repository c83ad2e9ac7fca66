package widget

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
)

// bench runs one screen's input pass.
type bench struct {
	Kit
	input   controls.Input
	devices controls.Snapshot
	now     time.Duration
	build   func()
}

func newBench(build func(k *Kit)) *bench {
	b := &bench{devices: controls.Snapshot{Focused: true}}
	b.Kit = Kit{Input: &b.input, Cue: func(Cue) {}}
	b.build = func() { build(&b.Kit) }
	b.frame()
	return b
}

func (b *bench) frame() {
	b.now += time.Second / 60
	b.input.Step(b.devices, b.now)
	b.Update(b.now, nil, b.build)
}

func (b *bench) set(c controls.Control, down bool) {
	b.devices.Down[c] = down
	b.frame()
}

func (b *bench) press(cs ...controls.Control) {
	for _, c := range cs {
		b.set(c, true)
		b.set(c, false)
	}
}

func TestOnlyTheTopLayerTakesInputAndTheOneBelowKeepsItsFocus(t *testing.T) {
	var pressed []string
	asking := false
	b := newBench(func(k *Kit) {
		k.Layer("page", func() {
			for i, label := range []string{"first", "second"} {
				if k.Button(paint.R(0, float64(50*i), 100, 40), label, Plain) {
					pressed, asking = append(pressed, label), true
				}
			}
		})
		if asking {
			k.Layer("dialog", func() {
				if k.Button(paint.R(0, 50, 100, 40), "answer", Plain) {
					pressed, asking = append(pressed, "answer"), false
				}
			})
		}
	})
	b.press(controls.PadDown)
	// On a slow machine, presses come in frame after frame.
	b.devices.Struck[controls.PadA] = true
	for range 3 {
		b.frame()
	}
	if want := []string{"second", "answer", "second"}; !slices.Equal(pressed, want) {
		t.Errorf("pressed %q, want %q", pressed, want)
	}
}

func TestAClickMustBeginAndEndOnItsButton(t *testing.T) {
	clicks := 0
	b := newBench(func(k *Kit) {
		k.Layer("page", func() {
			if k.Button(paint.R(0, 0, 100, 40), "go", Plain) {
				clicks++
			}
		})
	})
	on, off := paint.Point{X: 50, Y: 20}, paint.Point{X: 300, Y: 20}
	for _, drag := range [][2]paint.Point{{on, off}, {off, on}, {on, on}} {
		b.devices.Cursor = drag[0]
		b.set(controls.MouseLeft, true)
		b.devices.Cursor = drag[1]
		b.set(controls.MouseLeft, false)
	}
	if clicks != 1 {
		t.Errorf("%d clicks, want 1", clicks)
	}
}

func TestUpAndDownAloneReachEveryColumn(t *testing.T) {
	var targets []paint.Rect
	for _, column := range Columns(paint.R(0, 0, 900, 40), 3, 20) {
		targets = append(targets, column, column.Move(0, 50), column.Move(0, 100))
	}
	for _, step := range []controls.Step{controls.StepDown, controls.StepUp} {
		seen := map[int]bool{}
		for at := 0; !seen[at]; at = neighbour(targets, at, step) {
			seen[at] = true
		}
		if len(seen) != len(targets) {
			t.Errorf("step %d reaches only %v", step, seen)
		}
	}
	if got := neighbour(targets, 1, controls.StepRight); got != 4 {
		t.Errorf("right of 1 is %d, want 4", got)
	}
}

func TestASliderFollowsStepsAndDragsAndStaysInRange(t *testing.T) {
	percent := 95
	b := newBench(func(k *Kit) { k.Layer("page", func() { k.Slider(paint.R(0, 0, 600, 40), "volume", &percent) }) })
	if b.press(controls.PadRight, controls.PadRight); percent != 100 {
		t.Errorf("two steps up from 95 gave %d", percent)
	}
	b.devices.Cursor = paint.Point{X: 40, Y: 20}
	if b.press(controls.MouseLeft); percent != 100 {
		t.Errorf("a click on the label gave %d", percent)
	}
	b.devices.Cursor.X = 400
	b.set(controls.MouseLeft, true)
	b.devices.Cursor = paint.Point{X: 250, Y: 300}
	if b.frame(); percent != 0 {
		t.Errorf("a drag past the start gave %d", percent)
	}
}

func TestALineTakesOnlyPlainTextWithinItsLimits(t *testing.T) {
	for _, c := range []struct {
		typed, want string
		fits        bool
	}{
		{"a\tb\nc", "a b c", true},
		{"\x1b[2J\u202e\x00\xff\uFEFF", "[2J", true},
		{strings.Repeat("x", 1<<20), "xxxxxx", false},
		{"你好你好你", "你好你好", false},
	} {
		l := line{maxChars: 6, maxBytes: 13}
		if fits := l.insert(c.typed); l.text != c.want || fits != c.fits {
			t.Errorf("%.20q became %q, %v", c.typed, l.text, fits)
		}
	}
}

func TestALineIsEditedByCharactersAndWords(t *testing.T) {
	l := line{maxChars: 40, maxBytes: 160}
	l.insert("да 你好 ok")
	for i, edit := range []struct {
		do   func()
		want string
	}{
		{func() { l.erase(l.back(true)) }, "да 你好 "},
		{func() { l.moveTo(l.back(false)); l.erase(l.back(false)) }, "да 你 "},
		{func() { l.moveTo(0); l.erase(l.back(false)); l.erase(l.forward(false)) }, "а 你 "},
		{func() { l.moveTo(l.forward(true)); l.insert("é") }, "а é你 "},
		{func() { l.all = true; l.insert("new") }, "new"},
	} {
		if edit.do(); l.text != edit.want {
			t.Fatalf("edit %d gave %q, want %q", i, l.text, edit.want)
		}
	}
}

func TestTheScreenKeyboardHasEveryASCIICharacter(t *testing.T) {
	all := strings.Join(slices.Concat(keyRows[false], keyRows[true]), "")
	for r := '!'; r <= '~'; r++ {
		if !strings.ContainsRune(all, r) {
			t.Errorf("no key for %q", r)
		}
	}
}
