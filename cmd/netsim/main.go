// Command netsim plays scenarios of delay, loss and faults against Rooftop's protocol.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/rooftop/rooftop/netsim/report"
)

// The exit codes.
const (
	exitHeld = iota
	exitFailed
	exitWrong
	exitNoVerdict
)

// version may be set with -ldflags "-X main.version=v1.2.3".
var version string

const maxRuns = 1_000_000

const usage = `netsim plays scenarios of delay, loss and faults against Rooftop's protocol.

  netsim run FILE|NAME...   play scenario files, or built-in scenarios ("all" is every one)
  netsim chaos              play random scenarios; a failure is shrunk and saved as a file
  netsim list               name the built-in scenarios and the link presets
  netsim show NAME          print a built-in scenario, as a start for your own

Try "netsim run host-crash". "netsim run --help" and "netsim chaos --help" list the flags.
Exit 0: all held. 1: something failed. 2: the call or a file is wrong. 3: no verdict.
`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	code := console{os.Stdout, os.Stderr}.main(ctx, os.Args[1:])
	stop()
	os.Exit(code)
}

func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// console is where results go, and where everything else goes.
type console struct{ out, err io.Writer }

func (c console) main(ctx context.Context, args []string) int {
	if len(args) == 0 {
		fmt.Fprint(c.err, usage)
		return exitWrong
	}
	verdict, err := report.Passed, error(nil)
	switch args[0] {
	case "run":
		verdict, err = c.run(ctx, args[1:])
	case "chaos":
		verdict, err = c.chaos(ctx, args[1:])
	case "list":
		err = c.list(args[1:])
	case "show":
		err = c.show(args[1:])
	case "version", "-version", "--version":
		fmt.Fprintln(c.out, "netsim", release())
	case "help", "-h", "-help", "--help":
		fmt.Fprint(c.out, usage)
	default:
		err = fmt.Errorf("unknown command %q; the commands are run, chaos, list and show", args[0])
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		return exitHeld
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(c.err, "netsim: interrupted")
		if verdict != report.Failed {
			verdict = report.Inconclusive
		}
	case err != nil:
		fmt.Fprintln(c.err, "netsim:", err)
		return exitWrong
	}
	return map[report.Verdict]int{report.Passed: exitHeld, report.Failed: exitFailed, report.Inconclusive: exitNoVerdict}[verdict]
}

// parse reads flags wherever they stand among the other arguments, and returns those.
func (c console) parse(flags *flag.FlagSet, args []string) (rest []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			fmt.Fprintf(c.out, "Usage: netsim %s\n\n", flags.Name())
			flags.VisitAll(func(f *flag.Flag) {
				operand, text := flag.UnquoteUsage(f)
				fmt.Fprintf(c.out, "  %-16s %s\n", "--"+f.Name+" "+operand, text)
			})
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%w; --help lists the flags", err)
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

func checkRuns(runs int) error {
	if runs < 1 || runs > maxRuns {
		return fmt.Errorf("--runs takes a number from 1 to %d", maxRuns)
	}
	return nil
}

// progress is nil unless a person is watching.
func (c console) progress(total time.Duration) *report.Progress {
	if f, ok := c.err.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			return report.NewProgress(f, total)
		}
	}
	return nil
}

var shellSafe = regexp.MustCompile(`^[\pL\d_./:+-]+$`)

// repeat is the command that plays one seed again. The file's name is quoted for a shell.
func repeat(file string, seed uint64, inRealTime bool) string {
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	if !shellSafe.MatchString(file) {
		file = "'" + strings.ReplaceAll(file, "'", `'\''`) + "'"
	}
	command := fmt.Sprintf("netsim run %s --seed %d --log", file, seed)
	if inRealTime {
		command += " --real"
	}
	return command
}
