package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim/engine"
	"github.com/rooftop/rooftop/netsim/report"
	"github.com/rooftop/rooftop/netsim/scenario"
)

// shrinkTries bounds the runs spent on making one failure smaller.
const shrinkTries = 300

func (c console) chaos(ctx context.Context, args []string) (report.Verdict, error) {
	flags := flag.NewFlagSet("chaos [flags]", flag.ContinueOnError)
	seed := flags.Uint64("seed", rand.Uint64N(1e9), "start at seed `N` (default: at random)")
	runs := flags.Int("runs", 100, "play `N` random scenarios (default 100)")
	shrink := flags.Int("shrink", 3, "shrink and save the first `N` failures (default 3)")
	out := flags.String("out", ".", "save them in `DIR` (default: here)")
	rest, err := c.parse(flags, args)
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("chaos makes its own scenarios, and takes no %q", rest[0])
	}
	if err != nil {
		return "", err
	}
	if err := checkRuns(*runs); err != nil {
		return "", err
	}
	fmt.Fprintf(c.out, "chaos: %d runs from seed %d\n", *runs, *seed)
	bar := c.progress(time.Duration(*runs) * time.Second)
	say := func(format string, args ...any) { bar.Aside(func() { fmt.Fprintf(c.out, format+"\n", args...) }) }
	played, failed := 0, 0
	err = engine.InOrder(ctx, *runs, runtime.GOMAXPROCS(0), func(ctx context.Context, i int) (*engine.Result, error) {
		defer bar.Add(time.Second)
		return playRandom(ctx, *seed+uint64(i))
	}, func(r *engine.Result) error {
		played++
		broken, ok := r.BrokenPromise()
		if !ok {
			return nil
		}
		say("FAIL  seed %d: %s", r.Seed, broken)
		if failed++; failed > *shrink {
			say("      repeat with: netsim chaos --seed %d --runs 1", r.Seed)
			return nil
		}
		file, err := shrinkAndSave(ctx, r.Seed, broken, *out)
		if err == nil {
			say("      repeat with: %s", repeat(file, r.Seed, false))
		}
		return err
	})
	say("%d of %d runs broke a promise.", failed, played)
	if failed > 0 {
		return report.Failed, err
	}
	return report.Passed, err
}

func playRandom(ctx context.Context, seed uint64) (*engine.Result, error) {
	return engine.Run(ctx, scenario.Random(seed), engine.Options{Seed: seed})
}

func shrinkAndSave(ctx context.Context, seed uint64, broken engine.Failure, dir string) (file string, err error) {
	small := scenario.Shrink(scenario.Random(seed), shrinkTries, func(s *scenario.Scenario) bool {
		r, err := engine.Run(ctx, s, engine.Options{Seed: seed})
		if err != nil || !r.Broke(broken.Check) {
			return false
		}
		broken = r.Failures[slices.IndexFunc(r.Failures, func(f engine.Failure) bool { return f.Check == broken.Check })]
		return true
	})
	small.Purpose = fmt.Sprintf("Found by netsim chaos. With --seed %d: %.600s", seed, broken)
	file = filepath.Join(dir, small.Name+".yaml")
	return file, errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(file, small.YAML(), 0o666))
}
