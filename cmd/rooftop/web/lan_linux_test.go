package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/signaling/rig"
)

const (
	// patience allows for a loaded machine that compiles the client and draws without a GPU.
	patience = time.Minute
	// server is plain HTTP on a LAN, so no page is a secure context, and it has a path prefix.
	server = "http://10.0.0.1:8080/games/rooftop"
)

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// A lan is two machines on one cable: one for the server and the desktop clients, and one for the browser.
type lan struct {
	programs        string
	desktop, laptop rig.Host
}

func newLAN(t *testing.T, web string) *lan {
	findChromium(t)
	l := &lan{programs: t.TempDir(), desktop: rig.NewHost(t), laptop: rig.NewHost(t)}
	l.desktop.Cable("eth0", l.laptop, "eth0")
	l.desktop.IP("address add 10.0.0.1/24 dev eth0")
	l.laptop.IP("address add 10.0.0.2/24 dev eth0", "route add default via 10.0.0.1")
	if out, err := exec.Command("go", "build", "-o", l.programs, client, client+"-signal").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	rig.Start(t, l.desktop.Command(filepath.Join(l.programs, "rooftop-signal"), "--listen", "10.0.0.1:8080", "--web", web)...)
	eventually(t, "the server", func() bool { return strings.Contains(l.desktop.Run("ss", "-ltn"), ":8080") })
	return l
}

// A desktop is a player in a native process.
type desktop struct {
	player
	program *rig.Program
}

func (l *lan) start(t *testing.T, name string, args ...string) *desktop {
	words := append([]string{filepath.Join(l.programs, "rooftop"), "--name", name, "--headless", "--events", "--data-dir", t.TempDir()}, args...)
	program := rig.Start(t, l.desktop.Command(words...)...)
	return &desktop{player{t: t, name: name, output: &program.Stdout}, program}
}

func (d *desktop) kill() { d.program.Stop(os.Kill) }

type event struct {
	Event, Name, Status, Phase, Invite, Hash string
	Seat, Frame, Sealed                      int
	Provisional                              bool
}

// A player is what a client has printed.
type player struct {
	t         *testing.T
	name      string
	output    *rig.Output
	forgotten int // bytes of output
}

func (p *player) forget() { p.forgotten = len(p.output.String()) }

func (p *player) seen(kind string) (events []event) {
	for line := range strings.Lines(p.output.String()[p.forgotten:]) {
		var e event
		if strings.HasPrefix(line, `{"event":"`+kind+`"`) && json.Unmarshal([]byte(line), &e) == nil {
			events = append(events, e)
		}
	}
	return events
}

// await returns the newest event of a kind that fits.
func (p *player) await(kind string, fits func(event) bool) (found event) {
	p.t.Helper()
	eventually(p.t, p.name+"'s "+kind+" event", func() bool {
		for _, found = range slices.Backward(p.seen(kind)) {
			if fits == nil || fits(found) {
				return true
			}
		}
		return false
	})
	return found
}

func (p *player) awaitHost(name string) {
	p.t.Helper()
	p.await("host", func(e event) bool { return e.Name == name })
}

func (p *player) awaitMember(name, status string) event {
	p.t.Helper()
	return p.await("member", func(e event) bool { return e.Name == name && e.Status == status })
}

// seat is the one that the player got on entry.
func (p *player) seat() int {
	p.t.Helper()
	return p.awaitMember(p.name, "joined").Seat
}

// agree waits until the players have confirmed some more seconds, and compares all their hashes.
func agree(t *testing.T, seconds int, players ...*player) {
	t.Helper()
	goal := 0
	for _, p := range players {
		goal = max(goal, p.await("confirmed", nil).Frame+60*seconds)
	}
	hashes := map[int][]string{}
	eventually(t, "a frame that everybody has confirmed", func() (common bool) {
		clear(hashes)
		for _, p := range players {
			for _, e := range p.seen("confirmed") {
				hashes[e.Frame] = append(hashes[e.Frame], e.Hash)
				common = common || e.Frame >= goal && len(hashes[e.Frame]) == len(players)
			}
		}
		return common
	})
	for frame, all := range hashes {
		if len(slices.Compact(all)) > 1 {
			t.Errorf("frame %d has the hashes %q", frame, all)
		}
	}
	for _, p := range players {
		if repairs := p.seen("desync"); len(repairs) > 0 {
			t.Errorf("%s fell out of step: %+v", p.name, repairs)
		}
	}
}
