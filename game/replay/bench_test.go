package replay

import (
	"bytes"
	"testing"

	"github.com/rooftop/rooftop/game/internal/matchtest"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

const tenMinutes = 10 * 60 * sim.Rate

// recordPlay records eight people playing match after match.
func recordPlay(tb testing.TB, mode match.Mode, frames int) []byte {
	room := matchtest.NewRoom(tb, 7, sim.MaxPlayers, func(s *match.Settings) { s.Mode, s.Rounds = mode, 5 })
	return recordRoom(tb, room, func() { room.Play(frames) })
}

// recordRoom records the room while play runs.
func recordRoom(tb testing.TB, room *matchtest.Room, play func()) []byte {
	var file bytes.Buffer
	w := NewWriter(&file, nil)
	w.Record(nil, room.Match)
	after := room.Stepped
	room.Stepped = func(f *sim.Frame, m *match.Match) {
		if w.Record(f, m); after != nil {
			after(f, m)
		}
	}
	play()
	if err := w.Close(); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func BenchmarkTenMinutes(b *testing.B) {
	for mode := range match.NumModes {
		b.Run("record/"+mode.String(), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(len(recordPlay(b, mode, tenMinutes)))/1000, "kB")
			}
		})
		b.Run("verify/"+mode.String(), func(b *testing.B) {
			file := recordPlay(b, mode, tenMinutes)
			for b.Loop() {
				if _, err := Verify(bytes.NewReader(file), int64(len(file))); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkSeek(b *testing.B) {
	file := recordPlay(b, match.FreeForAll, tenMinutes)
	r, err := Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		b.Fatal(err)
	}
	var s match.Scene
	for i := 0; b.Loop(); i += 7919 {
		if err := r.Scene(i%r.Len(), &s); err != nil {
			b.Fatal(err)
		}
	}
}
