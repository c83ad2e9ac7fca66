// Rooftop is a rooftop brawler for 2 to 8 players that needs no game server.
// Run "rooftop --help", or see docs/command-line.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/game/replay"
)

// Exit codes.
const (
	exitOK      = 0
	exitFailed  = 1
	exitBadCall = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	os.Exit(run(ctx, arguments(), os.Stdout, os.Stderr))
}

// run returns the exit code. Ending ctx leaves the room politely.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	out, logs := newSpool(stdout, lostEvents), newSpool(stderr, lostLogs)
	defer logs.flush()
	defer out.flush()

	c, err := parse(args)
	if c.events {
		c.options.Emit = func(e visit.Event) { out.put(eventLine(e)) }
	}
	code := exitBadCall
	switch {
	case err != nil:
		err = fmt.Errorf("%w (see rooftop --help)", err)
	case c.help:
		fmt.Fprint(out, usage())
	case c.version:
		fmt.Fprintln(out, versionLine())
	case c.command == "verify":
		if err = verify(ctx, c.argument, out); errors.Is(err, replay.ErrFalse) {
			code = exitFailed
		}
	default:
		c.options.Log = slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: c.logLevel()}))
		code, err = exitFailed, c.withFlagAdvice(c.play(ctx))
	}
	if err == nil {
		return exitOK
	}
	if c.events {
		c.options.Emit(visit.Error{Message: err.Error()})
	}
	fmt.Fprintln(logs, "rooftop:", printable(err.Error()))
	return code
}

// play runs a seat or the window.
func (c call) play(ctx context.Context) (err error) {
	if c.options.Folder, err = play.OpenFolder(c.dataDir); err != nil {
		return fmt.Errorf("%w (--data-dir chooses the folder)", err)
	}
	defer c.options.Folder.Close()
	c.resume()
	if c.duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.duration)
		defer cancel()
	}
	if !c.options.Headless {
		return c.window(ctx)
	}
	if c.options.Name == "" {
		c.options.Name = fmt.Sprint("Bot ", c.options.Folder.Number())
	}
	seat := play.Open(c.options)
	defer context.AfterFunc(ctx, seat.Leave)()
	<-seat.Done()
	return seat.Err()
}

// withFlagAdvice names the flag that cures a failure, where there is one.
func (c call) withFlagAdvice(err error) error {
	failure, ok := errors.AsType[*play.Failure](err)
	if !ok {
		return err
	}
	advised := *failure
	switch failure.Kind {
	case play.NoRelay:
		advised.Advice = "Pass --address shown to let the other players learn it, or use a server that has a relay."
	case play.NeedPassword:
		advised.Advice = "Pass the right one with --password."
	case play.NeedAccessKey:
		advised.Advice = "Pass it with --access-key, or in " + accessKeyVariable + "."
	case play.RoomFull:
		advised.Advice = "Wait for a seat, or watch with --spectate."
		if c.options.Spectate || c.options.Dedicated {
			advised.Advice = "Wait for a seat."
		}
	case play.CannotListen:
		advised.Advice = "Choose another address with --listen."
	}
	return &advised
}

func verify(ctx context.Context, path string, out io.Writer) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { file.Close() })() // a signal ends it without a verdict
	info, err := file.Stat()
	if err != nil {
		return err
	}
	report, err := replay.Verify(file, info.Size())
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	_, err = fmt.Fprint(out, report)
	return err
}
