package stage

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/peer/sim"
)

// canvas is shared, as it is in the client, because its atlas is large.
var canvas paint.Canvas

func picture(width, height int, draw func(*paint.Canvas)) []byte {
	screen := ebiten.NewImage(width, height)
	defer screen.Deallocate()
	canvas.Begin(screen)
	draw(&canvas)
	canvas.End()
	pixels := make([]byte, 4*width*height)
	screen.ReadPixels(pixels)
	return pixels
}

func TestEveryArenaCoversAnyWindowWhileShaking(t *testing.T) {
	needDisplay(t)
	for arena, size := range [game.NumArenas][2]int{{683, 384}, {860, 360}, {400, 300}, {225, 400}} {
		var s Stage
		s.Update(&play(match.FreeForAll, game.ArenaID(arena), 1)[0], 0, Options{Shake: 1})
		s.effects.jolt(1)
		for _, draw := range []func(*paint.Canvas){s.Draw, func(c *paint.Canvas) { s.Backdrop(c, 0) }} {
			pixels := picture(size[0], size[1], draw)
			for i := 3; i < len(pixels); i += 4 {
				if pixels[i] != 0xff {
					t.Fatalf("arena %d at %v: pixel %d is not covered", arena, size, i/4)
				}
			}
		}
	}
}

func TestEveryPoseLooksDifferent(t *testing.T) {
	needDisplay(t)
	for class := range game.NumClasses {
		seen := map[string]game.Pose{}
		for pose := game.Stand; pose <= game.Arrive; pose++ {
			scene := duel(1, pose, 640)
			f := &scene.Figures[rival]
			f.Class, f.Age, f.Windup, f.Active, f.Length, f.Reach, f.Arc = class, 22, 21, 3, 26, 50*game.Px, 40
			var s Stage
			s.Update(scene, 0, Options{})
			look := string(picture(192, 108, func(c *paint.Canvas) { s.drawBody(c, rival) }))
			if other, ok := seen[look]; ok {
				t.Errorf("%v looks the same in poses %d and %d", class, other, pose)
			}
			seen[look] = pose
		}
	}
}

func TestShakeAndFlashesCanBeSwitchedOff(t *testing.T) {
	needDisplay(t)
	var s Stage
	s.Update(&play(match.FreeForAll, 0, 1)[0], 0, Options{})
	calm := picture(320, 180, s.Draw)
	s.effects.trauma, s.effects.flash, s.effects.flashColor, s.actors[me].struck = 1, 1, paint.Red, 0
	for _, o := range []Options{{}, {Shake: 1}, {Flashes: true}} {
		s.options = o
		if same, want := bytes.Equal(picture(320, 180, s.Draw), calm), o.Shake == 0 && !o.Flashes; same != want {
			t.Errorf("shake %v, flashes %v: the picture is calm: %v", o.Shake, o.Flashes, same)
		}
	}
}

func TestMarksOutlastTheNameInAScrum(t *testing.T) {
	needDisplay(t)
	var s Stage
	s.Update(duel(1, game.Stand, 640), 0, Options{})
	s.actors[rival].unnamed = 1
	tag := func(o Options) []byte {
		s.options = o
		return picture(320, 180, func(c *paint.Canvas) { s.drawTag(c, rival) })
	}
	plain := tag(Options{Host: sim.NoSeat})
	if bytes.Equal(plain, tag(Options{Host: rival})) {
		t.Error("the host has no mark")
	}
	if bytes.Equal(plain, tag(Options{Host: sim.NoSeat, Poor: [sim.MaxPlayers]bool{rival: true}})) {
		t.Error("a poor connection has no mark")
	}
}

func TestTextSurvivesAFullAtlas(t *testing.T) {
	needDisplay(t)
	line := func(c *paint.Canvas) {
		c.Text("Rooftop Крыша 屋顶 やね 지붕", 20, 200, paint.Style{Size: 80, Color: paint.Paper, Outline: true})
		c.Disc(paint.Pt(300, 500), 90, paint.Pink)
	}
	want := picture(320, 180, line)
	got := picture(320, 180, func(c *paint.Canvas) {
		// Forty glyphs of 400 pixels are more than the atlas holds.
		for r := range rune(40) {
			c.Text(string('一'+r), 0, 0, paint.Style{Size: 1600})
		}
		line(c)
	})
	for i := range want {
		if difference := int(got[i]) - int(want[i]); difference < -2 || difference > 2 {
			t.Fatalf("pixel %d is %d and not %d", i/4, got[i], want[i])
		}
	}
	if slices.Max(want) == 0 {
		t.Error("nothing was drawn")
	}
}

// scramble gives some of the numbers within v any value at all.
func scramble(v reflect.Value, dice *rand.Rand) {
	switch {
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			scramble(field, dice)
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			scramble(v.Index(i), dice)
		}
	case dice.IntN(6) > 0:
	case v.CanInt():
		v.SetInt(int64(dice.Uint64()) >> dice.IntN(64))
	case v.CanUint():
		v.SetUint(dice.Uint64() >> dice.IntN(64))
	}
}

func TestDamagedReplaysDrawAndAskOnlyForListedPhrases(t *testing.T) {
	needDisplay(t)
	words := func(english string) string {
		if !slices.Contains(Phrases, english) {
			t.Errorf("%q is not among the phrases", english)
		}
		return english
	}
	scenes := play(match.Survival, 0, 600)
	dice := rand.New(rand.NewPCG(5, 6))
	var s Stage
	for i := range 80 {
		scene := scenes[520+i]
		scramble(reflect.ValueOf(&scene).Elem(), dice)
		if i%10 > 0 {
			scene.Arena = s.scene.Arena
		}
		scene.Tame()
		s.Update(&scene, sim.Number(i).Time(), Options{Local: sim.Seat(i % 20), Words: words, Shake: 1, Flashes: true})
		picture(128, 72, s.Draw)
	}
}

// BenchmarkFrame times Update and Draw at 1280 by 720, through the first seconds of a fight of eight.
// The driver's rasterising is left out, but takes far longer: run it with -benchtime=200x.
func BenchmarkFrame(b *testing.B) {
	needDisplay(b)
	const countdown, frames = 240, 600
	run := func(name string, mode match.Mode, arena game.ArenaID) {
		b.Run(name, func(b *testing.B) {
			scenes := play(mode, arena, countdown+frames)[countdown:]
			screen := ebiten.NewImage(paint.Width, paint.Height)
			var s Stage
			frame := func(i int) {
				s.Update(&scenes[i%frames], sim.Number(i).Time(), Options{Shake: 1, Flashes: true})
				canvas.Begin(screen)
				s.Draw(&canvas)
				canvas.End()
			}
			frame(0)
			b.ReportAllocs()
			for i := 1; b.Loop(); i++ {
				frame(i)
				b.StopTimer()
				screen.At(0, 0)
				b.StartTimer()
			}
		})
	}
	for arena := range game.NumArenas {
		run(arena.Arena().Name, match.FreeForAll, arena)
	}
	run("Survival", match.Survival, 0)
}
