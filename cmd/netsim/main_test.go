package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/netsim/engine"
	"github.com/rooftop/rooftop/netsim/scenario"
)

func call(ctx context.Context, args ...string) (code int, out, errs string) {
	var o, e strings.Builder
	code = console{&o, &e}.main(ctx, args)
	return code, o.String(), e.String()
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestExitCodesAndMessages(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "my test.yaml", "peers: 2\nduration: 1s\nexpect: {players: 3}\n")
	write(t, "trace.csv", "0,40\n")
	write(t, "wrong.yaml", "peers: 2\nduration: 1s\nlink: {loss: 0.05}\n")
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"run", "kick", "--runs", "2"}, 0, "PASS  kick  (virtual, seeds 1 to 2)"},
		{[]string{"run", "--log", "kick"}, 0, "1.000s  ** kick: p4"},
		{[]string{"run", "my test.yaml"}, 1, "my test.yaml:3: players was 2, not 3\n  repeat with: netsim run 'my test.yaml' --seed 1"},
		{[]string{"run", "kick", "wrong.yaml"}, 2, "wrong.yaml:3: loss: 0.05 has no unit"},
		{[]string{"run", "missing.yaml"}, 2, "neither a file nor a name"},
		{[]string{"run"}, 2, "needs a scenario"},
		{[]string{"run", "kick", "--runs", "0"}, 2, "--runs takes"},
		{[]string{"run", "kick", "--fast"}, 2, "not defined"},
		{[]string{"run", "--junit", "wrong.yaml", "kick"}, 2, "would overwrite"},
		{[]string{"run", "kick", "--report", "trace.csv"}, 2, "would overwrite"},
		{[]string{"run", "kick", "--report", "r", "--junit", "./r"}, 2, "a file each"},
		{[]string{"run", "lossy-hour", "--runs", "1000", "--report", strings.Repeat("r", 300)}, 2, "open rrr"},
		{[]string{"show", "--help"}, 0, "Usage: netsim show NAME"},
		{[]string{"run", "--help"}, 0, "--report FILE"},
		{[]string{"chaos", "--seed", "5", "--runs", "2"}, 0, "2 runs from seed 5\n0 of 2 runs broke"},
		{[]string{"list"}, 0, "delay 120ms jitter 5ms loss 0.5%"},
		{[]string{"show", "kick"}, 0, "# A kicked key"},
		{[]string{"--version"}, 0, "netsim "},
		{[]string{"fly"}, 2, "unknown command"},
		{nil, 2, "netsim run"},
	} {
		if code, out, errs := call(t.Context(), c.args...); code != c.code || !strings.Contains(out+errs, c.want) {
			t.Errorf("%q: exit %d, want %d and %q in\n%s%s", c.args, code, c.code, c.want, out, errs)
		}
	}
}

func TestAnInterruptedRunHasNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if code, out, _ := call(ctx, "run", "lossy-hour"); code != exitNoVerdict || out != "" {
		t.Errorf("exit %d after %q", code, out)
	}
}

func TestOutputsRepeatAndStayInTheirFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "s.yaml", "name: ../up\npeers: [../a, ..\\a, 李雷]\nduration: 2s\nlink: wifi\nevents: [{at: 1s, kill: host}]\n")
	args := []string{"run", "s.yaml", "--runs", "2", "--json", "--out", "out", "--junit", "out/j.xml", "--report", "out/r.html"}
	code, first, errs := call(t.Context(), args...)
	if _, second, _ := call(t.Context(), args...); code != 0 || first != second || !json.Valid([]byte(first)) {
		t.Fatalf("exit %d: %s\n%s\n%s", code, errs, first, second)
	}
	for _, name := range []string{"j.xml", "r.html", "-up/seed-1/01--a.rooftop", "-up/seed-1/02--a.rooftop", "-up/seed-2/03-李雷.rooftop"} {
		if info, err := os.Stat(filepath.Join("out", name)); err != nil || info.Size() == 0 {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAShrunkFileRepeatsItsFailure(t *testing.T) {
	// No promise is broken to order, so an event that cannot fire stands in for one.
	for seed := uint64(1); seed < 1000; seed++ {
		if s := scenario.Random(seed); len(s.Peers) > 2 || s.Duration > 20*time.Second {
			continue // It would only take longer.
		}
		r, err := playRandom(t.Context(), seed)
		if err != nil {
			t.Fatal(err)
		}
		if !r.Broke(engine.Unfired) {
			continue
		}
		file, err := shrinkAndSave(t.Context(), seed, r.Failures[0], t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		text, err := os.ReadFile(file)
		code, out, _ := call(t.Context(), "run", file, "--seed", fmt.Sprint(seed))
		if err != nil || code != exitFailed || strings.Count(string(text), "\n") > 12 {
			t.Errorf("exit %d, %v:\n%s\n%s", code, err, out, text)
		}
		return
	}
	t.Error("every event fired")
}
