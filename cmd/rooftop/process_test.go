//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// asClient makes the test binary run as rooftop itself.
const asClient = "ROOFTOP_TEST_AS_CLIENT"

func TestMain(m *testing.M) {
	if os.Getenv(asClient) != "" {
		main()
	}
	os.Exit(m.Run())
}

type event struct {
	Event, Name, Status, Phase, Invite, Hash, Message string
	Seat, Frame                                       int
	Provisional                                       bool
	Sent, Received, Shown                             int
	at                                                time.Time
}

// A client is a real process, and the events that it has printed.
type client struct {
	t      testing.TB
	cmd    *exec.Cmd
	exited chan struct{}

	mu     sync.Mutex
	events []event
}

// start runs a client on loopback.
func start(t testing.TB, dataDir string, args ...string) *client {
	return launch(t, dataDir, slices.Concat([]string{os.Args[0]}, args, []string{"--bind", "127.0.0.1"}))
}

func launch(t testing.TB, dataDir string, words []string) *client {
	c := &client{t: t, exited: make(chan struct{})}
	c.cmd = exec.CommandContext(t.Context(), words[0], append(words[1:], "--headless", "--events", "--data-dir", dataDir)...)
	c.cmd.Env = append(os.Environ(), asClient+"=1")
	if test, ok := t.(*testing.T); ok {
		c.cmd.Stderr = test.Output()
	}
	stdout, err := c.cmd.StdoutPipe()
	if err == nil {
		err = c.cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(c.exited)
		for lines := bufio.NewScanner(stdout); lines.Scan(); {
			e := event{at: time.Now()}
			if err := json.Unmarshal(lines.Bytes(), &e); err != nil {
				t.Errorf("not an event: %q", lines.Text())
			}
			c.mu.Lock()
			c.events = append(c.events, e)
			c.mu.Unlock()
		}
		_ = c.cmd.Wait() // exit reads the code
	}()
	t.Cleanup(func() { <-c.exited })
	return c
}

func (c *client) seen() []event {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.events)
}

// await returns the newest event of a kind that fits.
func (c *client) await(kind string, fits func(event) bool) event {
	c.t.Helper()
	for start := time.Now(); time.Since(start) < 45*time.Second; time.Sleep(10 * time.Millisecond) {
		for _, e := range slices.Backward(c.seen()) {
			if e.Event == kind && (fits == nil || fits(e)) {
				return e
			} else if e.Event == "error" {
				c.t.Fatalf("while waiting for a %s event: %s", kind, e.Message)
			}
		}
	}
	c.t.Fatalf("no such %s event in %+v", kind, c.seen())
	return event{}
}

func (c *client) stop(how os.Signal) int {
	if err := c.cmd.Process.Signal(how); err != nil {
		c.t.Fatal(err)
	}
	return c.exit()
}

func (c *client) exit() int {
	<-c.exited
	return c.cmd.ProcessState.ExitCode()
}

func inFight(e event) bool { return e.Phase == "fight" }

func member(name, status string) func(event) bool {
	return func(e event) bool { return e.Name == name && e.Status == status }
}

func TestAMatchSurvivesItsHostAndTheHostComesBack(t *testing.T) {
	t.Parallel()
	dir := t.TempDir() // shared, as on one person's machine
	recording := filepath.Join(dir, "ben.rooftop")
	ada := start(t, dir, "host", "--name", "Ada", "--players", "3")
	first := ada.await("room", nil).Invite
	ben := start(t, dir, "join", first, "--name", "Ben", "--record", recording, "--netsim", "delay 10ms loss 2%")
	cy := start(t, dir, "join", "--name", "Cy", strings.ToLower(first))
	for _, c := range []*client{ada, ben, cy} {
		c.await("phase", inFight)
	}

	ada.stop(syscall.SIGKILL)
	for _, c := range []*client{ben, cy} {
		c.await("host", func(e event) bool { return e.Name != "Ada" && !e.Provisional })
		c.await("member", member("Ada", "dropped"))
	}
	second := ben.await("room", func(e event) bool { return e.Invite != first }).Invite
	cy.await("room", func(e event) bool { return e.Invite == second })
	again := start(t, dir, "join", second, "--name", "Ada")
	if back := again.await("member", member("Ada", "joined")); back.Seat != 0 {
		t.Errorf("Ada came back to seat %d", back.Seat)
	}

	frame := again.await("confirmed", nil).Frame
	hashes := map[int]string{}
	for _, c := range []*client{ben, cy, again} {
		c.await("confirmed", func(e event) bool { return e.Frame >= frame })
	}
	for _, e := range slices.Concat(ada.seen(), ben.seen(), cy.seen(), again.seen()) {
		if e.Event != "confirmed" {
			continue
		}
		if hash, known := hashes[e.Frame]; known && hash != e.Hash {
			t.Errorf("frame %d has two hashes", e.Frame)
		}
		hashes[e.Frame] = e.Hash
	}

	if code := ben.stop(syscall.SIGTERM); code != exitOK {
		t.Errorf("exit %d on SIGTERM", code)
	}
	cy.await("member", member("Ben", "left"))
	if code := cy.stop(syscall.SIGINT); code != exitOK {
		t.Errorf("exit %d on SIGINT", code)
	}
	var report bytes.Buffer
	if code := run(t.Context(), []string{"verify", recording}, &report, &report); code != exitOK || report.Len() == 0 {
		t.Errorf("verify: exit %d, %s", code, &report)
	}
}

func TestDurationEndsAVisitAndAFailureIsAnEvent(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if code := start(t, dir, "solo", "--duration", "300ms").exit(); code != exitOK {
		t.Errorf("exit %d after --duration", code)
	}
	invite := start(t, dir, "host", "--public").await("room", nil).Invite
	shy := start(t, dir, "join", invite)
	if code, e := shy.exit(), shy.await("error", nil); code != exitFailed || !strings.Contains(e.Message, "--address shown") {
		t.Errorf("exit %d, %q", code, e.Message)
	}
}
