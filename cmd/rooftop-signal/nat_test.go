package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rooftop/rooftop/signaling/rig"
)

// These addresses exist only inside the test's namespaces. They are public ones, so that the relay runs
// with its default policy.
const (
	serverIP  = "44.0.0.1"
	serverURL = "http://" + serverIP + ":8080"
)

// A home router lets in only answers to what went out. A symmetric one also picks a new port for every
// destination, so the port that STUN saw is of no use to a peer.
const (
	coneNAT      = "masquerade"
	symmetricNAT = "masquerade fully-random"
	routerRules  = `table ip home {
		chain out { type nat hook postrouting priority srcnat; oifname "wan" %s; }
		chain in { type filter hook input priority filter; iifname "wan" drop; }
		chain through { type filter hook forward priority filter; iifname "wan" ct state new drop; }
	}`
)

// town is a server on the internet, and homes behind NAT in which real clients play.
type town struct {
	t           *testing.T
	client, nat string
	internet    rig.Host
	server      *rig.Program
	homes       int
}

func (w *town) startServer() {
	w.server = rig.Start(w.t, w.internet.Command(command("--listen", serverIP+":8080", "--metrics", "9090")...)...)
	logged(w.t, w.server, "the relay is on")
}

func (w *town) play(name string, words ...string) *rig.Program {
	w.homes++
	router, home := rig.NewHost(w.t), rig.NewHost(w.t)
	street, wan := fmt.Sprint("street", w.homes), fmt.Sprintf("44.1.%d.", w.homes)
	w.internet.Cable(street, router, "wan")
	router.Cable("lan", home, "eth0")
	w.internet.IP("address add " + wan + "1/24 dev " + street)
	router.IP("address add "+wan+"2/24 dev wan", "address add 192.168.1.1/24 dev lan", "route add default via "+wan+"1")
	home.IP(fmt.Sprintf("address add 192.168.1.%d/24 dev eth0", 10+w.homes), "route add default via 192.168.1.1")
	router.Run("sysctl", "net.ipv4.ip_forward=1")
	router.Run("nft", fmt.Sprintf(routerRules, w.nat))
	flags := []string{"--name", name, "--data-dir", w.t.TempDir(), "--headless", "--events", "--netsim", "delay 40ms"}
	return rig.Start(w.t, home.Command(append(append([]string{w.client}, words...), flags...)...)...)
}

func (w *town) relayedBytes() float64 {
	page := w.internet.Run("curl", "--silent", "--noproxy", "*", "http://127.0.0.1:9090/metrics")
	bytes, err := strconv.ParseFloat(regexp.MustCompile(`\nrooftop_relay_bytes_total (\S+)`).FindStringSubmatch(page)[1], 64)
	rig.Check(w.t, err)
	return bytes
}

type event struct {
	Event, Invite, Name, Phase string
	Hash                       any
	Frame                      int
	Provisional                bool
}

func events(p *rig.Program, kind string) (found []event) {
	for line := range strings.Lines(p.Stdout.String()) {
		var e event
		if json.Unmarshal([]byte(line), &e) == nil && e.Event == kind {
			found = append(found, e)
		}
	}
	return found
}

func latest(p *rig.Program, kind string) event {
	all := append([]event{{}}, events(p, kind)...)
	return all[len(all)-1]
}

// agree waits until all have confirmed a frame some seconds on, and checks their hashes of it.
func (w *town) agree(seconds int, players ...*rig.Program) {
	w.t.Helper()
	frame, hashes := latest(players[0], "confirmed").Frame+60*seconds, map[any]bool{}
	for _, p := range players {
		rig.Eventually(w.t, "play to go on", func() bool { return latest(p, "confirmed").Frame >= frame })
		for _, e := range events(p, "confirmed") {
			if e.Frame == frame {
				hashes[e.Hash] = true
			}
		}
	}
	if len(hashes) != 1 {
		w.t.Fatalf("frame %d has the hashes %v", frame, hashes)
	}
}

func TestRealClientsBehindNAT(t *testing.T) {
	if os.Getenv("ROOFTOP_FULL") == "" {
		t.Skip("runs with ROOFTOP_FULL=1")
	}
	rig.Need(t, "nft", "sysctl", "curl")
	client := filepath.Join(t.TempDir(), "rooftop")
	build := exec.Command("go", "build", "-o", client, "../rooftop")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, c := range []struct {
		name, nat, address string
		relayed            bool
	}{
		{"cone", coneNAT, "shown", false},
		{"symmetric", symmetricNAT, "shown", true},
		{"hidden", coneNAT, "hidden", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			w := &town{t: t, client: client, nat: c.nat, internet: rig.NewHost(t)}
			w.internet.IP("address add " + serverIP + "/32 dev lo")
			w.internet.Run("sysctl", "net.ipv4.ip_forward=1")
			w.startServer()
			w.playThroughFaults(c.address, c.relayed)
		})
	}
}

func (w *town) playThroughFaults(address string, relayed bool) {
	t := w.t
	// await also logs how long it took, to the 20 ms at which it looks.
	await := func(what string, players []*rig.Program, done func(*rig.Program) bool) {
		t.Helper()
		start := time.Now()
		for _, p := range players {
			rig.Eventually(t, what, func() bool { return done(p) })
		}
		t.Logf("%s: %v", what, time.Since(start).Round(time.Millisecond))
	}
	all := []*rig.Program{w.play("Ann", "host", "--server", serverURL, "--players", "3", "--address", address)}
	rig.Eventually(t, "the invite", func() bool { return latest(all[0], "room").Invite != "" })
	for _, name := range []string{"Ben", "Cat"} {
		all = append(all, w.play(name, "join", latest(all[0], "room").Invite, "--address", address))
		await(name+" to be seated", all[len(all)-1:], func(p *rig.Program) bool { return len(events(p, "member")) > 0 })
	}
	await("the fight", all, func(p *rig.Program) bool { return latest(p, "phase").Phase == "fight" })

	before := w.relayedBytes()
	w.agree(2, all...)
	// Play is thousands of bytes a second.
	if bytes := w.relayedBytes() - before; bytes > 1000 != relayed {
		t.Fatalf("%v bytes went through the relay", bytes)
	}

	told := len(events(all[1], "member")) + len(events(all[1], "host"))
	w.server.Stop(syscall.SIGTERM)
	w.startServer()
	stuck := latest(all[1], "confirmed").Frame
	await("a frame to be confirmed after an upgrade", all, func(p *rig.Program) bool { return latest(p, "confirmed").Frame > stuck })
	w.agree(3, all...)
	if !relayed && len(events(all[1], "member"))+len(events(all[1], "host")) != told {
		t.Error("the upgrade disturbed a direct link")
	}

	host := latest(all[0], "host").Name
	at := slices.Index([]string{"Ann", "Ben", "Cat"}, host)
	all[at].Stop(os.Kill)
	all = slices.Delete(all, at, at+1)
	await("the takeover", all, func(p *rig.Program) bool { e := latest(p, "host"); return e.Name != host && !e.Provisional })
	w.agree(2, all...)
}
