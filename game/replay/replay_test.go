package replay

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/internal/matchtest"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

func open(tb testing.TB, file []byte) *Reader {
	tb.Helper()
	r, err := Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func verifyBytes(file []byte) (Report, error) { return Verify(bytes.NewReader(file), int64(len(file))) }

func TestAReplayShowsWhatWasSeen(t *testing.T) {
	for mode := range match.NumModes {
		room := matchtest.NewRoom(t, 2, 6, func(s *match.Settings) { s.Mode, s.Bots, s.Rounds = mode, 2, 1 })
		seen := []match.Scene{*room.Look()}
		room.Stepped = func(*sim.Frame, *match.Match) { seen = append(seen, *room.Look()) }
		file := recordRoom(t, room, func() {
			room.Next(matchtest.From(1, match.Say("一起玩")))
			room.Ready()
			room.Finish()
		})

		r := open(t, file)
		if r.Len() != len(seen) || time.Since(r.Started()) > time.Hour {
			t.Fatalf("%d scenes since %v, want %d", r.Len(), r.Started(), len(seen))
		}
		every, ids := newTable[match.Scene](), map[game.Event]uint32{}
		for i := len(seen) - 1; i >= 0; i -= 7 {
			var got match.Scene
			if err := r.Scene(i, &got); err != nil {
				t.Fatal(err)
			}
			for n, e := range got.Recent() {
				id := e.ID
				if e.ID, e.Pos = 0, (game.Vec{}); ids[e] != 0 && ids[e] != id {
					t.Fatalf("%v: %+v changes its ID", mode, e)
				}
				ids[e], got.Events[n].ID = id, seen[i].Events[n].ID
			}
			for _, c := range every.columns {
				if !c.agrees(unsafe.Pointer(&got), unsafe.Pointer(&seen[i])) {
					t.Fatalf("%v: scene %d has another %s", mode, i, c.name)
				}
			}
		}

		last := seen[len(seen)-1]
		report, err := verifyBytes(file)
		if err != nil || report.Cut || report.Hash != room.Hash() || len(report.Rounds) != 1 {
			t.Fatalf("%v: report %+v, error %v", mode, report, err)
		}
		if round := report.Rounds[0]; round.Winner != last.Winner || !round.Final || round.End != len(seen)-1 ||
			seen[round.Start].Phase != match.Countdown || !strings.Contains(report.String(), "won the match") {
			t.Errorf("%v: the round is %+v, and the report says:\n%v", mode, round, report)
		}
	}
}

func TestJumpsAreRecordedAndDeclared(t *testing.T) {
	room := matchtest.NewRoom(t, 1, 2, nil)
	var file bytes.Buffer
	w := NewWriter(&file, nil)
	watch := func(frames int) {
		room.Stepped = w.Record
		room.Play(frames)
		room.Stepped = nil
	}
	room.Play(499)
	watch(100) // an entry with no announcement
	room.Play(50)
	w.Record(nil, room.Match)
	watch(100)
	room.Play(50)
	watch(100) // a gap with none
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	report, err := verifyBytes(file.Bytes())
	if err != nil || report.Frames != 301 || !slices.Equal(report.Jumps, []sim.Number{501, 650, 801}) || report.Hash != room.Hash() {
		t.Errorf("report %+v, error %v", report, err)
	}
	if text := report.String(); strings.Count(text, "on trust") != 3 || strings.Count(text, "unfinished") != 1 {
		t.Errorf("the report says:\n%s", text)
	}
}

func TestTenMinutesOfTheBusiestPlayFitInAMegabyte(t *testing.T) {
	if size := len(recordPlay(t, match.Survival, tenMinutes)); size > 1e6 {
		t.Errorf("%d bytes", size)
	}
}

func TestACutFileOpensUpToTheCut(t *testing.T) {
	file := recordPlay(t, match.FreeForAll, 3*chunkScenes)
	whole := open(t, file)
	for size := 0; size < len(file); size += 211 {
		want := 0
		for _, c := range whole.chunks {
			if c.partAt(numParts) <= int64(size) {
				want += int(c.Scenes)
			}
		}
		report, err := verifyBytes(file[:size])
		if report.Frames != want || (err == nil) != (want > 0) || errors.Is(err, ErrFalse) || report.Cut != (want > 0) {
			t.Fatalf("cut at %d: report %+v, error %v; want %d frames", size, report, err, want)
		}
	}
	zeroed := slices.Clone(file)
	clear(zeroed[whole.chunks[2].offset:])
	if report, err := verifyBytes(zeroed); err != nil || !report.Cut || report.Frames != 2*chunkScenes {
		t.Errorf("with a tail of zeros: report %+v, error %v", report, err)
	}
}

func TestNoChangedByteVerifies(t *testing.T) {
	file := recordPlay(t, match.FreeForAll, 2*chunkScenes)
	random := rand.New(rand.NewPCG(1, 1))
	for at := 0; at < len(file); at += 1 + random.IntN(150) {
		changed := slices.Clone(file)
		changed[at] ^= 1 << random.IntN(8)
		if _, err := verifyBytes(changed); err == nil || errors.Is(err, ErrFalse) {
			t.Fatalf("byte %d of %d: error %v, want one that says unreadable", at, len(file), err)
		}
	}
	if _, err := verifyBytes(append(file, 'x')); !errors.Is(err, ErrDamaged) {
		t.Errorf("with a trailing byte: %v", err)
	}
}

// forgery alters a file and gives it good checksums.
type forgery struct {
	header func(*header)
	chunk  func(c *clip, log []byte, notes []Round)
}

func (f forgery) of(tb testing.TB, file []byte) []byte {
	r := open(tb, file)
	var out bytes.Buffer
	o, h := newOutput(&out), r.header
	if f.header != nil {
		f.header(&h)
	}
	errs := []error{o.begin(h)}
	for i := range r.chunks {
		c := &r.chunks[i]
		log, err := r.part(&c.record, logPart)
		errs = append(errs, err, o.clip.compute(&o.rerun, log, int(c.Scenes)))
		notes := o.notes(o.clip.scenes)
		if f.chunk != nil {
			f.chunk(&o.clip, log, notes)
		}
		errs = append(errs, o.add(log, notes))
	}
	if err := errors.Join(append(errs, o.put(0, [numParts][]byte{}))...); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

func TestForgeriesAreFalse(t *testing.T) {
	file := recordPlay(t, match.FreeForAll, 3*chunkScenes)
	for name, c := range map[string]struct {
		change func(c *clip, log []byte, notes []Round)
		want   error
	}{
		"nothing":  {nil, nil},
		"health":   {func(c *clip, _ []byte, _ []Round) { c.scenes[0].Figures[2].Health++ }, ErrFalse},
		"position": {func(c *clip, _ []byte, _ []Round) { c.scenes[0].Figures[2].Pos.X += 5 * game.Px }, ErrFalse},
		"name":     {func(c *clip, _ []byte, _ []Round) { c.scenes[0].Entrants[0].Name = "Other" }, ErrFalse},
		"event":    {func(c *clip, _ []byte, _ []Round) { c.events[0].Amount++ }, ErrFalse},
		"log": {func(_ *clip, log []byte, _ []Round) {
			if at := bytes.Index(log, []byte("Player 3")); at >= 0 {
				log[at] = 'S'
			}
		}, ErrFalse},
		"winner": {func(_ *clip, _ []byte, notes []Round) {
			for i := range notes {
				notes[i].Winner = 1
			}
		}, ErrFalse},
	} {
		if _, err := verifyBytes(forgery{chunk: c.change}.of(t, file)); !errors.Is(err, c.want) {
			t.Errorf("with another %s: error %v, want %v", name, err, c.want)
		}
	}
}

func TestAStateThatItsFramesDoNotGiveIsFalse(t *testing.T) {
	room := matchtest.NewRoom(t, 1, 2, nil)
	file := recordRoom(t, room, func() {
		room.Play(200)
		room.Step(&sim.Frame{Number: room.Frame(), Inputs: [8]sim.Input{{Pressed: game.PressDash}}})
		room.Play(200)
	})
	if _, err := verifyBytes(file); !errors.Is(err, ErrFalse) || !strings.Contains(err.Error(), "frame 240") {
		t.Errorf("error %v, want one that names the next hash's frame", err)
	}
}

func TestColumnsAreFoundByName(t *testing.T) {
	file := forgery{header: func(h *header) {
		h.Scene = slices.Clone(h.Scene)
		h.Scene[slices.Index(h.Scene, "Figures[0].Guard")] = "Figures[0].Hat"
	}}.of(t, recordPlay(t, match.FreeForAll, chunkScenes))
	var s match.Scene
	if err := open(t, file).Scene(100, &s); err != nil || s.Figures[0].Guard != 0 || s.Figures[0].Health == 0 || s.Figures[1].Guard != 100 {
		t.Errorf("error %v, figures %+v", err, s.Figures[:2])
	}
}

// The file is never rewritten: it stands for those that players have kept.
func TestAFileOfTheFirstFormatIsWatchableUnderAnyRules(t *testing.T) {
	file := read(t, "testdata/format1"+Ext)
	if _, err := verifyBytes(file); !errors.Is(err, ErrOtherRules) {
		t.Errorf("verify: %v", err)
	}
	r := open(t, file)
	if i := slices.Index(r.layout.scenes.columns, nil); i >= 0 {
		t.Errorf("the scene has lost %s", r.header.Scene[i])
	}
	if i := slices.Index(r.layout.events.columns, nil); i >= 0 {
		t.Errorf("the event has lost %s", r.header.Event[i])
	}
	var s match.Scene
	if err := r.Scene(r.Len()-1, &s); err != nil {
		t.Fatal(err)
	}
	got := []any{s.Phase, s.Arena.Name, s.Entrants[1].Name, s.Entrants[1].Class, s.Figures[1].Health, s.Figures[1].Pos, s.Events[0].Kind}
	if want := []any{match.Fight, "Helipad", "Player 1", game.Brick, int16(121), game.Vec{X: 282112, Y: 85504}, game.Swung}; !reflect.DeepEqual(got, want) {
		t.Errorf("the last scene has %#v, want %#v", got, want)
	}
}

// Files store these numbers. An insertion before any of them would change what old files show.
func TestStoredEnumerationsKeepTheirNumbers(t *testing.T) {
	got := []int{
		int(game.Arrive), int(game.Boss), int(game.Mending), int(game.Bomb), int(game.LitBomb), int(game.Danger), int(game.Stairs),
		int(game.Skylights), int(game.Raging), int(game.Enemies), int(game.Tumbled),
		int(match.Results), int(match.Survival), int(match.Dropped), int(match.StandIn), int(match.ChatTooFast),
	}
	if want := []int{18, 7, 4, 4, 3, 3, 8, 3, 2, 8, 46, 3, 2, 3, 3, 10}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAFullDiskIsReportedOnceAndLeavesAGoodFile(t *testing.T) {
	var file bytes.Buffer
	var notices atomic.Int32
	w := NewWriter(writerFunc(func(p []byte) (int, error) {
		if n, _ := file.Write(p[:min(len(p), 12000-file.Len())]); n < len(p) {
			return n, syscall.ENOSPC
		}
		return len(p), nil
	}), func(error) { notices.Add(1) })
	room := matchtest.NewRoom(t, 1, 8, nil)
	room.Stepped = w.Record
	room.Play(20 * chunkScenes)
	if err := w.Close(); !errors.Is(err, syscall.ENOSPC) || notices.Load() != 1 {
		t.Errorf("error %v and %d notices", err, notices.Load())
	}
	if report, err := verifyBytes(file.Bytes()); err != nil || !report.Cut {
		t.Errorf("report %+v, error %v", report, err)
	}
}

func TestAStuckDiskNeverHoldsUpTheMatch(t *testing.T) {
	stuck, notices := make(chan struct{}), 0
	w := NewWriter(writerFunc(func([]byte) (int, error) { <-stuck; return 0, syscall.EIO }), func(error) { notices++ })
	room := matchtest.NewRoom(t, 1, 1, nil)
	room.Stepped = w.Record
	if room.Wait((backlog + 5) * chunkScenes); notices != 1 {
		t.Errorf("%d notices", notices)
	}
	close(stuck)
	if err := w.Close(); err == nil || notices != 1 {
		t.Errorf("error %v and %d notices", err, notices)
	}
}

func TestPlayReachesTheDiskWithoutAClose(t *testing.T) {
	writes := make(chan []byte, 8)
	w := NewWriter(writerFunc(func(p []byte) (int, error) { writes <- slices.Clone(p); return len(p), nil }), nil)
	defer w.Close()
	room := matchtest.NewRoom(t, 1, 2, nil)
	room.Stepped = w.Record
	room.Play(4 * sim.Rate)
	if r := open(t, slices.Concat(<-writes, <-writes, <-writes)); r.Len() != 4*sim.Rate {
		t.Errorf("%d scenes", r.Len())
	}
}

// useFully does all that a user can do with a file.
func useFully(t *testing.T, file []byte) {
	report, _ := verifyBytes(file)
	if strings.ContainsRune(report.String(), '\x1b') {
		t.Errorf("the report has an escape: %q", report)
	}
	r, err := Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return
	}
	var s match.Scene
	for _, i := range []int{0, r.Len() / 2, r.Len() - 1} {
		if r.Scene(i, &s) == nil {
			for _, f := range s.Figures {
				if f.Class >= game.NumClasses || f.Health > f.MaxHealth {
					t.Errorf("scene %d has the figure %+v", i, f)
				}
			}
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(recordPlay(f, match.Survival, 20))
	f.Fuzz(useFully)
}

// FuzzParts gets past the checksums and the compression, at which FuzzFile mostly stops.
func FuzzParts(f *testing.F) {
	room := matchtest.NewRoom(f, 1, 3, nil)
	room.Play(400)
	file := recordRoom(f, room, func() { room.Play(30) })
	r := open(f, file)
	c := &r.chunks[0]
	var parts [numParts][]byte
	for i := range parts {
		var err error
		if parts[i], err = r.part(&c.record, i); err != nil {
			f.Fatal(err)
		}
	}
	f.Add(uint8(c.Scenes), parts[notesPart], parts[logPart], parts[scenesPart])
	var p packer
	f.Fuzz(func(t *testing.T, scenes uint8, notes, log, track []byte) {
		if record, err := p.pack(int(scenes), [numParts][]byte{notes, log, track}); err == nil {
			useFully(t, slices.Concat(file[:c.offset], record))
		}
	})
}
