package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/netsim/engine"
	"github.com/rooftop/rooftop/netsim/report"
	"github.com/rooftop/rooftop/netsim/scenario"
)

type runFlags struct {
	seed               uint64
	runs               int
	real, json, log    bool
	junit, report, out string
}

func (c console) run(ctx context.Context, args []string) (report.Verdict, error) {
	var f runFlags
	flags := flag.NewFlagSet("run FILE|NAME... [flags]", flag.ContinueOnError)
	flags.Uint64Var(&f.seed, "seed", 1, "start at seed `N` (default 1)")
	flags.IntVar(&f.runs, "runs", 1, "play each scenario with `N` seeds in a row (default 1)")
	flags.BoolVar(&f.real, "real", false, "use WebRTC and the signaling server, in real time")
	flags.BoolVar(&f.json, "json", false, "print JSON in place of tables")
	flags.BoolVar(&f.log, "log", false, "print each fault, and what each peer saw, on standard error")
	flags.StringVar(&f.junit, "junit", "", "write JUnit XML to `FILE`")
	flags.StringVar(&f.report, "report", "", "write a page with timelines to `FILE`")
	flags.StringVar(&f.out, "out", "", "write each peer's replay into `DIR`")
	names, err := c.parse(flags, args)
	if err != nil {
		return "", err
	}
	scenarios, err := load(names)
	if err = errors.Join(err, checkRuns(f.runs), checkReports(f.junit, f.report)); err != nil {
		return "", err
	}
	summaries, err := c.play(ctx, scenarios, f)
	if err != nil {
		return report.Overall(summaries), err
	}
	if f.json {
		err = report.WriteJSON(c.out, summaries)
	} else if len(summaries) > 1 {
		passed := slices.DeleteFunc(slices.Clone(summaries), func(s *report.Summary) bool { return s.Verdict() != report.Passed })
		fmt.Fprintf(c.out, "%d of %d scenarios passed.\n", len(passed), len(summaries))
	}
	return report.Overall(summaries), errors.Join(err, save(f.junit, report.WriteJUnit, summaries), save(f.report, report.WriteHTML, summaries))
}

// load reads every scenario before any is played. A file comes before a built-in of its name.
func load(names []string) (all []*scenario.Scenario, err error) {
	if len(names) == 0 {
		return nil, errors.New(`run needs a scenario file, or a name from "netsim list"`)
	}
	for _, name := range names {
		read, found := scenario.Load, []string{name}
		if info, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
			if read = scenario.Builtin; name == "all" {
				found = scenario.BuiltinNames()
			}
		}
		for _, name := range found {
			s, err := read(name)
			if errors.Is(err, scenario.ErrNoBuiltin) {
				err = fmt.Errorf(`%s is neither a file nor a name from "netsim list"`, name)
			}
			if err != nil {
				return nil, err
			}
			all = append(all, s)
		}
	}
	return all, nil
}

// checkReports refuses before the runs what would fail after them, or destroy a file that is no
// earlier report, as "netsim run --junit *.yaml" would.
func checkReports(junit, page string) error {
	if junit != "" && filepath.Clean(junit) == filepath.Clean(page) {
		return errors.New("--junit and --report need a file each")
	}
	return errors.Join(checkReport(junit), checkReport(page))
}

func checkReport(name string) error {
	if name == "" {
		return nil
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			return err
		}
		return os.Remove(name)
	case info.IsDir():
		return fmt.Errorf("%s is a folder, and a report needs a file's name", name)
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil
	}
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := fmt.Fscanf(file, "<"); err != nil {
		return fmt.Errorf("%s is neither XML nor HTML, and a report would overwrite it", name)
	}
	return nil
}

func save(name string, write func(io.Writer, []*report.Summary) error, summaries []*report.Summary) error {
	if name == "" {
		return nil
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(write(file, summaries), file.Close())
}

func (c console) play(ctx context.Context, scenarios []*scenario.Scenario, f runFlags) ([]*report.Summary, error) {
	var summaries []*report.Summary
	var total time.Duration
	for _, s := range scenarios {
		summaries = append(summaries, &report.Summary{
			Scenario: s, Real: f.real, Repeat: func(seed uint64) string { return repeat(s.File, seed, f.real) },
		})
		total += min(s.Duration*time.Duration(f.runs), 1<<62/time.Duration(len(scenarios)))
	}
	bar := c.progress(total)
	defer bar.Aside(func() {})
	atOnce := runtime.GOMAXPROCS(0)
	if f.real {
		atOnce = 1 // Runs would steal each other's time, and be blamed for each other's goroutines.
	}
	folders := replayFolders(f.out, scenarios)
	taken, since := 0, time.Now()
	err := engine.InOrder(ctx, len(scenarios)*f.runs, atOnce, func(ctx context.Context, i int) (*engine.Result, error) {
		o := engine.Options{Seed: f.seed + uint64(i%f.runs), Real: f.real, Detail: f.log || f.report != "", Played: bar.Add}
		if f.out != "" {
			o.Replay = replayOpener(filepath.Join(folders[i/f.runs], fmt.Sprint("seed-", o.Seed)))
		}
		return engine.Run(ctx, scenarios[i/f.runs], o)
	}, func(r *engine.Result) error {
		s := summaries[taken/f.runs]
		s.Add(r)
		if f.log {
			bar.Aside(func() { fmt.Fprintf(c.err, "%s, seed %d:\n%s\n", s.Scenario.Name, r.Seed, report.Log(r)) })
		}
		if taken++; taken%f.runs == 0 {
			s.Elapsed, since = time.Since(since), time.Now()
			if !f.json {
				bar.Aside(func() { fmt.Fprintln(c.out, s.Text()) })
			}
		}
		return nil
	})
	return summaries, err
}

var unsafeInName = regexp.MustCompile(`[^\pL\pM\pN_-]+`)

// fileName makes a part of a file's name from any text.
func fileName(text string) string {
	return fmt.Sprintf("%.40s", unsafeInName.ReplaceAllString(text, "-"))
}

func replayFolders(dir string, scenarios []*scenario.Scenario) (folders []string) {
	for i, s := range scenarios {
		folder := filepath.Join(dir, fileName(s.Name))
		if slices.Contains(folders, folder) {
			folder += fmt.Sprint(".", i+1)
		}
		folders = append(folders, folder)
	}
	return folders
}

// replayOpener numbers the files, since two names may make the same file name, and a peer may visit twice.
func replayOpener(dir string) func(visit int, peer string) (io.WriteCloser, error) {
	return func(visit int, peer string) (io.WriteCloser, error) {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, err
		}
		return os.Create(filepath.Join(dir, fmt.Sprintf("%02d-%s%s", visit, fileName(peer), replay.Ext)))
	}
}
