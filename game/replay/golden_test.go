package replay

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/game/internal/matchtest"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

var update = flag.Bool("update", false, "record the golden replays anew")

// recordGolden plays a match of one round with everything that can happen to a room's members.
func recordGolden(t *testing.T, mode match.Mode, arena game.ArenaID) []byte {
	room := matchtest.NewRoom(t, uint64(arena), 5, func(s *match.Settings) {
		s.Mode, s.Arena, s.Rounds, s.Bots, s.BotLevel = mode, arena, 1, 3, bot.Level(mode)
	})
	return recordRoom(t, room, func() {
		room.Next(matchtest.Join(sim.MaxPlayers), matchtest.From(sim.MaxPlayers, match.Say("加油!")), matchtest.From(1, match.Start()))
		room.Play(10 * sim.Rate)
		for _, kind := range []sim.Kind{sim.Absent, sim.Drop, sim.Return, sim.Leave, sim.Join} {
			room.Next(sim.Command{Kind: kind, Seat: 2, Data: []byte("Latecomer")})
			room.Wait(2 * sim.Rate)
		}
		room.Finish()
		room.Play(10 * sim.Rate)
	})
}

func TestGolden(t *testing.T) {
	for arena := range game.NumArenas {
		mode := match.Mode(arena) % match.NumModes
		path := filepath.Join("testdata", fmt.Sprintf("arena%d-%v", arena, mode))
		if *update {
			write(t, path+Ext, recordGolden(t, mode, arena))
		}
		file := read(t, path+Ext)
		everyHash := sha256.New()
		report, err := verify(bytes.NewReader(file), int64(len(file)), &rerun{each: func(m *match.Match) {
			everyHash.Write(binary.LittleEndian.AppendUint64(nil, m.Hash()))
		}})
		got := fmt.Appendf(nil, "%vSHA-256 of every frame's hash: %x\n", report, everyHash.Sum(nil))
		if *update {
			write(t, path+".txt", got)
		}
		if want := read(t, path+".txt"); err != nil || !bytes.Equal(got, bytes.ReplaceAll(want, []byte("\r"), nil)) {
			t.Errorf("%s: error %v, got:\n%swant:\n%sIf the rules were meant to change, change match.Rules and run this test with -update.", path, err, got, want)
		}
	}
}

func TestGoldenOnOtherMachines(t *testing.T) {
	if !matchtest.Full() {
		t.Skip("runs with ROOFTOP_FULL=1")
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("needs Linux on amd64")
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, machine := range []struct {
		name        string
		env, runner []string
	}{
		{"386", []string{"GOARCH=386"}, nil},
		{"amd64-v3", []string{"GOAMD64=v3"}, nil},
		{"arm64", []string{"GOARCH=arm64"}, []string{"qemu-aarch64-static"}},
		{"wasm", []string{"GOOS=js", "GOARCH=wasm"}, []string{"node", filepath.Join(string(bytes.TrimSpace(goroot)), "lib/wasm/wasm_exec_node.js")}},
	} {
		t.Run(machine.name, func(t *testing.T) {
			if machine.runner != nil {
				if _, err := exec.LookPath(machine.runner[0]); err != nil {
					t.Skip("needs " + machine.runner[0])
				}
			}
			program := filepath.Join(t.TempDir(), "replay.test")
			build := exec.Command("go", "test", "-c", "-vet=off", "-o", program)
			build.Env = append(append(os.Environ(), "CGO_ENABLED=0"), machine.env...)
			if out, err := build.CombinedOutput(); err != nil {
				t.Fatalf("build: %v\n%s", err, out)
			}
			args := append(machine.runner, program, "-test.v", "-test.run=^TestGolden$")
			run := exec.Command(args[0], args[1:]...)
			// Go's wasm has little room for the environment.
			run.Env = []string{}
			if out, err := run.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("--- PASS: TestGolden ")) {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}
