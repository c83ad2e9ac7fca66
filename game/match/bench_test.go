package match_test

import (
	"testing"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/game/internal/matchtest"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

// brawl is the first twenty seconds of a fight of eight people, in which hardly any is out yet.
func brawl(tb testing.TB) (start match.Match, frames []sim.Frame) {
	r := fighting(tb, 8, nil)
	start = *r.Match
	r.Stepped = func(f *sim.Frame, _ *match.Match) { frames = append(frames, *f) }
	r.Wait(20 * sim.Rate)
	return start, frames
}

// busiest is the most crowded moment in a long match of survival by eight hard bots.
func busiest(tb testing.TB) (m match.Match, bodies int) {
	r := matchtest.NewRoom(tb, 1, 0, nil)
	s := match.Settings{Mode: match.Survival, Rounds: 5, Bots: 8, BotLevel: bot.Hard, Items: true}
	r.Next(join(sim.DedicatedSeat), sim.Command{Kind: sim.Owner, Seat: sim.DedicatedSeat},
		from(sim.DedicatedSeat, match.Configure(s)), from(sim.DedicatedSeat, match.Start()))
	for range 200 {
		r.Wait(sim.Rate)
		n := 0
		for _, f := range r.Look().Figures {
			if f.Health > 0 && f.Pose != game.Arrive {
				n++
			}
		}
		if n > bodies {
			m, bodies = *r.Match, n
		}
	}
	return m, bodies
}

func rollBack(m, from *match.Match) {
	m.CopyFrom(from)
	for range 30 {
		m.Step(&sim.Frame{Number: m.Frame() + 1})
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := fighting(t, 4, func(s *match.Settings) { s.Mode, s.Bots, s.Rounds = match.Survival, 4, 9 })
	var s match.Scene
	var copied match.Match
	// One run of many frames, because the count is rounded down for each run.
	if n := testing.AllocsPerRun(1, func() {
		for range 100 * sim.Rate {
			r.Next()
			r.Scene(&s)
			copied.CopyFrom(r.Match)
		}
		r.Hash()
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkStepOfEight(b *testing.B) {
	start, frames := brawl(b)
	var m match.Match
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(frames) {
		if i == 0 {
			m = start
		}
		m.Step(&frames[i])
	}
}

func BenchmarkRollbackOf30InTheBusiestWave(b *testing.B) {
	start, bodies := busiest(b)
	var m match.Match
	b.ReportAllocs()
	for b.Loop() {
		rollBack(&m, &start)
	}
	b.ReportMetric(float64(bodies), "bodies")
}

func BenchmarkState(b *testing.B) {
	r := fighting(b, 8, nil)
	r.Wait(10 * sim.Rate)
	var s match.Scene
	var other match.Match
	saved := r.Save(nil)
	for _, op := range []struct {
		name string
		run  func()
	}{
		{"copy", func() { other.CopyFrom(r.Match) }},
		{"scene", func() { r.Scene(&s) }},
		{"hash", func() { r.Hash() }},
		{"save", func() { r.Save(saved[:0]) }},
		{"load", func() { _ = other.Load(saved) }},
	} {
		b.Run(op.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				op.run()
			}
		})
	}
}
