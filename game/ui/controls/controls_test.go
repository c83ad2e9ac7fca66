package controls

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/ui/paint"
)

func holding(cs ...Control) Snapshot {
	s := Snapshot{Focused: true}
	for _, c := range cs {
		s.Down[c] = true
	}
	return s
}

func TestEveryNameParsesBack(t *testing.T) {
	either := map[Control]bool{
		Key(ebiten.KeyAlt): true, Key(ebiten.KeyControl): true, Key(ebiten.KeyShift): true, Key(ebiten.KeyMeta): true,
	}
	for c := range numControls {
		if got, err := Parse(c.String()); !either[c] && (err != nil || got != c) {
			t.Errorf("Parse(%q) = %v, %v", c, got, err)
		}
	}
	for name, want := range map[string]Control{
		"shift": Key(ebiten.KeyShiftLeft), " mouse  left": MouseLeft, "pad rb": PadRB, "1": Key(ebiten.KeyDigit1),
	} {
		if got, err := Parse(name); err != nil || got != want {
			t.Errorf("Parse(%q) = %v, %v; want %v", name, got, err, want)
		}
	}
	if _, err := Parse("Banana"); err == nil {
		t.Error("Banana parsed")
	}
}

func TestBindingAKeyInUseSwapsIt(t *testing.T) {
	b := DefaultBindings()
	b.Bind(Attack, MainKey, Key(ebiten.KeyK))
	if b[Attack][MainKey] != Key(ebiten.KeyK) || b[Heavy][MainKey] != Key(ebiten.KeyJ) {
		t.Errorf("attack is %v and heavy is %v", b[Attack], b[Heavy])
	}
}

func TestLosingTheFocusReleasesEverything(t *testing.T) {
	var in Input
	b := DefaultBindings()
	s := holding(Key(ebiten.KeyD), Key(ebiten.KeyL), MouseLeft)
	s.Stick = paint.Pt(0, 1)
	in.Step(s, 0)
	if it := in.Intent(&b); it.Move != paint.Pt(1, 0) || !it.Held[Block] {
		t.Fatalf("with the focus: %+v", it)
	}
	s.Focused = false
	in.Step(s, time.Millisecond)
	if it := in.Intent(&b); it != (Intent{}) {
		t.Errorf("without the focus: %+v", it)
	}
	if in.Pointer.Released {
		t.Error("losing the focus clicked")
	}
	s.Down[PadX] = true
	if in.Step(s, 2*time.Millisecond); in.Intent(&b) != (Intent{}) {
		t.Errorf("a frame later: %+v", in.Intent(&b))
	}
}

func TestAPressCountsOnceAndTwoQuickOnesTwice(t *testing.T) {
	var in Input
	b := DefaultBindings()
	held := holding(Key(ebiten.KeyJ))
	again := held
	again.Struck[Key(ebiten.KeyJ)] = true
	for i, step := range []struct {
		s    Snapshot
		want bool
	}{{held, true}, {held, false}, {again, true}, {holding(), false}} {
		in.Step(step.s, time.Duration(i))
		if got := in.Intent(&b).Pressed[Attack]; got != step.want {
			t.Errorf("frame %d: pressed = %v", i, got)
		}
	}
}

func TestMenusRepeatAtOneRateOnEveryScreen(t *testing.T) {
	stick := holding()
	stick.Stick = paint.Pt(0.1, 0.9)
	for name, s := range map[string]Snapshot{"key": holding(Key(ebiten.KeyArrowDown)), "pad": holding(PadDown), "stick": stick} {
		for _, hz := range []int{30, 60, 144} {
			var in Input
			steps := 0
			for i := range hz + 1 {
				in.Step(s, time.Duration(i)*time.Second/time.Duration(hz))
				if in.MenuStep() == StepDown {
					steps++
				}
			}
			if want := 2 + int((time.Second-repeatAfter)/repeatEvery); steps != want {
				t.Errorf("%s at %d Hz: %d steps in a second, want %d", name, hz, steps, want)
			}
		}
	}
}

func TestARestingStickStandsStill(t *testing.T) {
	var in Input
	b := DefaultBindings()
	s := holding()
	s.Stick = paint.Pt(0.15, -0.1)
	in.Step(s, 0)
	if move := in.Intent(&b).Move; move != (paint.Point{}) || in.Device != Keyboard {
		t.Errorf("move %v, device %v", move, in.Device)
	}
}

func TestATapEndsWhereTheFingerWas(t *testing.T) {
	var in Input
	s := holding()
	s.Fingers = []Finger{{1, paint.Pt(30, 40)}}
	in.Step(s, 0)
	in.Step(holding(), 1)
	if p := in.Pointer; !p.Released || p.At != paint.Pt(30, 40) || in.Device != Touch {
		t.Errorf("%+v on device %v", p, in.Device)
	}
}
