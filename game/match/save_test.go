package match_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/internal/matchtest"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

// anyCommand is one that a room might send, or one that none should.
func anyCommand(random *rand.Rand) sim.Command {
	s := match.DefaultSettings()
	s.Mode, s.Arena, s.Bots, s.Rounds = match.Mode(random.IntN(3)), game.ArenaID(random.IntN(5)), uint8(random.IntN(9)), 1
	choices := [][]byte{
		match.Ready(true), match.Ready(false), match.Pick(game.Class(random.IntN(5))), match.JoinTeam(uint8(random.IntN(3))),
		match.Say("héllo\xff"), match.Configure(s), match.Start(), {byte(random.IntN(7)), 1, 2},
	}
	c := from(sim.Seat(random.IntN(10)), choices[random.IntN(len(choices))])
	if random.IntN(3) == 0 {
		c.Kind, c.Seat = sim.Kind(random.IntN(9)), sim.Seat(random.IntN(sim.MaxSeats+2))
	}
	return c
}

func TestSaveThenLoadIsTheIdentity(t *testing.T) {
	for seed := range uint64(9) {
		random := rand.New(rand.NewPCG(seed, 3))
		r := matchtest.NewRoom(t, seed, 6, func(s *match.Settings) { s.Mode, s.Bots, s.Rounds = match.Mode(seed%3), 2, 1 })
		loaded := match.New()
		for range 1500 {
			r.Play(random.IntN(12))
			if random.IntN(4) == 0 {
				r.Next(anyCommand(random))
			}
			if err := loaded.Load(r.Save(nil)); err != nil || *loaded != *r.Match || loaded.Hash() != r.Hash() {
				t.Fatalf("seed %d, frame %d: error %v, or another state", seed, r.Frame(), err)
			}
			s := r.Look()
			tamed := *s
			if tamed.Tame(); tamed != *s {
				t.Fatalf("seed %d, frame %d: taming changes a true scene", seed, r.Frame())
			}
		}
	}
}

// eachField visits every number, flag and string of a value, exported or not.
func eachField(v reflect.Value, path string, visit func(reflect.Value, string)) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			eachField(value, path+"."+field.Name, visit)
		}
	case reflect.Array:
		for i := range v.Len() {
			eachField(v.Index(i), path, visit)
		}
	default:
		visit(reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem(), path)
	}
}

// crowded is a state that has at least one of everything.
func crowded(tb testing.TB) *matchtest.Room {
	r := fighting(tb, 7, func(s *match.Settings) { s.Mode, s.Bots = match.Survival, 1 })
	r.Next(from(0, match.Say("hello")))
	for s := r.Look(); s.Shots[0].Kind == game.NoShot || s.Items[0].Kind == game.NoItem; s = r.Look() {
		r.Play(5)
	}
	return r
}

func TestHashAndSaveCoverEveryField(t *testing.T) {
	m := crowded(t).Match
	hash, saved := m.Hash(), m.Save(nil)
	covered := map[string]bool{}
	eachField(reflect.ValueOf(m).Elem(), "", func(v reflect.Value, path string) {
		was := reflect.ValueOf(v.Interface())
		switch {
		case v.CanInt():
			v.SetInt(v.Int() ^ 1)
		case v.CanUint():
			v.SetUint(v.Uint() ^ 1)
		case v.Kind() == reflect.Bool:
			v.SetBool(!v.Bool())
		default:
			v.SetString(v.String() + "x")
		}
		covered[path] = covered[path] || m.Hash() != hash && !bytes.Equal(m.Save(nil), saved)
		v.Set(was)
	})
	for path, ok := range covered {
		if !ok {
			t.Errorf("Match%s is not hashed or not saved", path)
		}
	}
}

func TestASnapshotOfABrawlOfEightFitsIn2kB(t *testing.T) {
	r := fighting(t, 8, nil)
	for seat := range sim.Seat(match.ChatLines) {
		r.Next(from(seat, match.Say(strings.Repeat("chat ", 8))))
	}
	largest := 0
	var buf []byte
	r.Stepped = func(_ *sim.Frame, m *match.Match) { buf = m.Save(buf[:0]); largest = max(largest, len(buf)) }
	r.Play(3 * 60 * sim.Rate)
	if t.Logf("the largest snapshot is %d bytes", largest); largest > 2000 {
		t.Error("that is too large")
	}
}

// survive steps a loaded state, which must neither panic nor become one that does not load.
func survive(t *testing.T, data []byte) {
	r := &matchtest.Room{Match: match.New()}
	if r.Load(data) != nil {
		if *r.Match != *match.New() {
			t.Fatal("a failed load changed the state")
		}
		return
	}
	random := rand.New(rand.NewPCG(r.Hash(), 4))
	r.Pilots[0] = match.NewPilot(1, 0)
	for range 6 {
		r.Look()
		r.Inputs[random.IntN(8)] = sim.Input{Held: uint16(random.Uint32()), Pressed: uint8(random.Uint32())}
		r.Wait(8)
		r.Next(anyCommand(random))
	}
	if err := r.Load(r.Save(nil)); err != nil {
		t.Fatal(err)
	}
}

func TestNoExtremeValueInASnapshotCausesAPanic(t *testing.T) {
	m := crowded(t).Match
	tried := map[string]int{}
	eachField(reflect.ValueOf(m).Elem(), "", func(v reflect.Value, path string) {
		if tried[path]++; tried[path] > 10 || !v.CanInt() && !v.CanUint() {
			return
		}
		was, top := reflect.ValueOf(v.Interface()), uint64(1)<<(v.Type().Bits()-1)
		for _, extreme := range []uint64{0, 1, 8, top - 1, top, 1<<64 - 1} {
			v.Set(reflect.ValueOf(extreme).Convert(v.Type()))
			survive(t, saveUnchecked(m))
		}
		v.Set(was)
	})
}

// saveUnchecked is nil for a state so broken that it cannot be saved.
func saveUnchecked(m *match.Match) (data []byte) {
	defer func() { _ = recover() }()
	return m.Save(nil)
}

func TestASnapshotCutAnywhereIsRefused(t *testing.T) {
	data := crowded(t).Save(nil)
	for size := range data {
		if match.New().Load(data[:size]) == nil {
			t.Fatalf("%d of %d bytes loaded", size, len(data))
		}
	}
	if match.New().Load(append(data, 0)) == nil {
		t.Error("a trailing byte was accepted")
	}
}

func FuzzLoadThenStep(f *testing.F) {
	r := crowded(f)
	for _, phase := range []match.Phase{match.Fight, match.Results, match.Countdown} {
		r.Reach(phase)
		f.Add(r.Save(nil))
	}
	f.Add(match.New().Save(nil))
	f.Fuzz(survive)
}

func FuzzCommand(f *testing.F) {
	states := []*match.Match{matchtest.NewRoom(f, 1, 3, nil).Match, crowded(f).Match}
	random := rand.New(rand.NewPCG(5, 5))
	for range 20 {
		c := anyCommand(random)
		f.Add(uint8(c.Kind), uint8(c.Seat), c.Data)
	}
	f.Fuzz(func(t *testing.T, kind, seat uint8, data []byte) {
		for _, state := range states {
			r := &matchtest.Room{Match: match.New()}
			r.CopyFrom(state)
			r.Next(sim.Command{Kind: sim.Kind(kind), Seat: sim.Seat(seat), Data: data})
			r.Play(3)
			if loaded := match.New(); loaded.Load(r.Save(nil)) != nil || *loaded != *r.Match {
				t.Fatal("the state no longer saves and loads")
			}
		}
	})
}
