package game

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/rooftop/rooftop/peer/sim"
)

func TestLengthsAndAnglesMatchFloatingPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		span := int32(2) << random.IntN(19)
		v := Vec{Fixed(random.Int32N(span) - span/2), Fixed(random.Int32N(span) - span/2)}
		if got, want := v.Len(), Fixed(math.Sqrt(float64(v.Square()))); got != want {
			t.Fatalf("the length of %v is %d, want %d", v, got, want)
		}
		want := Angle(int(math.Round(math.Atan2(float64(v.Y), float64(v.X)) * 128 / math.Pi)))
		if got := v.Angle(); got.Apart(want) > 1 {
			t.Fatalf("the angle of %v is %d, want %d", v, got, want)
		}
	}
}

func TestDirectionsAreSymmetricAndEquallyFast(t *testing.T) {
	for n := range 256 {
		a := Angle(n)
		v := a.Vec(100 * Px)
		if abs(v.Len()-100*Px) > Px/2 || v.Angle().Apart(a) > 1 {
			t.Errorf("angle %d gives %v", a, v)
		}
		if back, mirror := (a + West).Vec(100*Px), (-a).Vec(100*Px); back.Add(v) != (Vec{}) || mirror != (Vec{v.X, -v.Y}) {
			t.Errorf("angle %d gives %v, its opposite %v and its mirror %v", a, v, back, mirror)
		}
		if got, steers := Heading(sim.Input{Held: Toward(a)}); !steers || got.Apart(a) > 16 {
			t.Errorf("the keys toward %d steer to %d", a, got)
		}
	}
	if _, steers := Heading(sim.Input{Held: HoldMove}); steers {
		t.Error("opposite directions do not cancel")
	}
}
