// Command rooftop-signal introduces players to each other, and relays for those who have no direct path.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
)

// version may be set with -ldflags "-X main.version=v1.2.3".
var version string

// gcPercent is below Go's default: connections are nearly all of the heap, and traffic makes little garbage.
const gcPercent = 25

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the program at once.
	os.Exit(run(ctx, os.Args[1:], os.Environ(), os.Stdout, os.Stderr))
}

// run gives the exit status: 1 if the server could not start or go on, and 2 if the call is wrong.
func run(ctx context.Context, args, environ []string, stdout, stderr io.Writer) int {
	o, err := parseOptions(args, environ)
	switch {
	case errors.Is(err, flag.ErrHelp):
		printHelp(stdout)
		return 0
	case err != nil:
		fmt.Fprintf(stderr, "rooftop-signal: %v\nSee rooftop-signal --help.\n", err)
		return 2
	case o.version:
		fmt.Fprintln(stdout, "rooftop-signal", buildVersion())
		return 0
	}
	log := o.logger(stderr)
	for _, name := range o.unknownVariables {
		log.Warn("this variable sets nothing; --help lists the settings", "name", name)
	}
	if err := serve(ctx, o, log); err != nil {
		log.Error(err.Error())
		return 1
	}
	return 0
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}
