package main

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"testing"

	"github.com/rooftop/rooftop/signaling/rig"
)

const maxDownload = 8_000_000

// bot is the query with which a tab plays by itself.
func bot(name string) string { return "?headless&events&name=" + name }

func TestInChromium(t *testing.T) {
	if os.Getenv("ROOFTOP_FULL") != "1" {
		t.Skip("runs with ROOFTOP_FULL=1")
	}
	web := t.TempDir()
	files, err := build("test")
	rig.Check(t, err)
	rig.Check(t, files.write(web, []encoding{gzipped}))
	if size, err := files.download(web, gzipped); err != nil || size > maxDownload {
		t.Errorf("the download is %d bytes: %v", size, err)
	}
	for _, owner := range []string{"Go", "github.com/pion/webrtc/v4", "github.com/rooftop/rooftop/game/ui/paint"} {
		if !bytes.Contains(files[notices], []byte("==== "+owner+"\n")) {
			t.Errorf("the licence of %s is missing", owner)
		}
	}

	l := newLAN(t, web)
	for _, test := range []struct {
		name string
		run  func(*testing.T, *lan, *chromium)
	}{
		{"a browser outlives two desktop hosts", outlivesDesktopHosts},
		{"a hidden tab hands over and stays in step", hiddenTab},
		{"each tab is a player whom a reload brings back", reloadedTabs},
		{"a player pastes a code into the menu, plays and reloads", picture},
		{"a browser that lacks something is told what", missingFeatures},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, l, startChromium(t, l.laptop)) })
	}
}

func fight(e event) bool { return e.Phase == "fight" }

func outlivesDesktopHosts(t *testing.T, l *lan, browser *chromium) {
	ada := l.start(t, "Ada", "host", "--server", server, "--players", "3")
	invite := ada.await("room", nil).Invite
	ben := l.start(t, "Ben", "join", invite)
	cy := browser.newTab("Cy").visit(invite + bot("Cy") + "&trace-frames")
	cy.await("phase", fight)
	agree(t, 5, &ada.player, &ben.player, &cy.player)

	ada.kill()
	cy.awaitHost("Ben")
	cy.awaitMember("Ada", "dropped")
	agree(t, 2, &ben.player, &cy.player)

	cy.forget()
	ben.kill()
	first := cy.await("host", func(e event) bool { return e.Name == "Cy" }).Frame
	cy.await("frame", func(e event) bool { return e.Sealed > first+120 })
}

func hiddenTab(t *testing.T, l *lan, browser *chromium) {
	cy := browser.newTab("Cy").visit(server + "/" + bot("Cy") + "&host&players=2")
	ada := l.start(t, "Ada", "join", cy.await("room", nil).Invite)
	ada.awaitHost("Cy")
	ada.await("phase", fight)
	agree(t, 1, &ada.player, &cy.player)

	browser.newTab("another")
	cy.awaitTrue("document.hidden")
	for _, p := range []*player{&ada.player, &cy.player} {
		p.await("host", func(e event) bool { return e.Name == "Ada" && !e.Provisional })
	}
	agree(t, 2, &ada.player, &cy.player)
	cy.show()
	cy.awaitTrue("!document.hidden")
	agree(t, 1, &ada.player, &cy.player)
}

func reloadedTabs(t *testing.T, l *lan, browser *chromium) {
	cy := browser.newTab("Cy").visit(server + "/" + bot("Cy") + "&host&password=secret&players=8")
	invite := cy.await("room", nil).Invite
	cy.awaitTrue(`localStorage["rooftop/keys/1-room.json"] !== undefined`)
	cy.reload()
	if again := cy.await("room", nil).Invite; again != invite {
		t.Fatalf("the lone host of %s came back to %s", invite, again)
	}

	// Between two tabs, both ends of the link hide behind mDNS names.
	di := browser.newTab("Di").visit(invite + bot("Di") + "&password=secret")
	seat := di.seat()
	if seat == cy.seat() {
		t.Fatalf("two tabs share seat %d", seat)
	}
	ada := l.start(t, "Ada", "join", invite, "--password", "secret")
	l.start(t, "Ben", "join", invite, "--password", "secret").seat()
	agree(t, 1, &ada.player, &cy.player, &di.player)

	cy.close() // which frees the lowest key
	ada.awaitMember("Cy", "dropped")
	agree(t, 1, &ada.player, &di.player)
	di.reload()
	if again := di.seat(); again != seat {
		t.Errorf("a reload led from seat %d to %d", seat, again)
	}
	agree(t, 1, &ada.player, &di.player)
}

func picture(t *testing.T, l *lan, browser *chromium) {
	ada := l.start(t, "Ada", "host", "--server", server, "--players", "2")
	guest := browser.newTab("guest").visit(server + "/?events")
	guest.awaitTrue(`localStorage["rooftop/settings.yaml"] !== undefined`)
	guest.awaitTrue(`document.getElementById("curtain").hidden && !isSecureContext`)

	guest.press("ArrowDown", "ArrowDown", "Enter") // Join a room
	guest.paste(path.Base(ada.await("room", nil).Invite))
	guest.press("Enter")
	name := ada.await("member", func(e event) bool { return e.Name != "Ada" }).Name
	guest.await("confirmed", nil)
	guest.press("ShiftLeft", "Enter") // once the lobby is drawn, with the focus on Ready
	guest.await("phase", fight)
	agree(t, 1, &ada.player, &guest.player)

	// The name was drawn at random, and is the same again.
	guest.reload()
	guest.awaitMember(name, "joined")
	ada.awaitMember(name, "returned")
}

func missingFeatures(_ *testing.T, _ *lan, browser *chromium) {
	for feature, remove := range map[string]string{
		"WebAssembly": "delete window.WebAssembly",
		"WebRTC":      "delete window.RTCPeerConnection",
		"storage":     `Object.defineProperty(window, "localStorage", { get() { throw new Error("denied") } })`,
		"WebGL":       "HTMLCanvasElement.prototype.getContext = () => null",
	} {
		tab := browser.newTab(feature)
		tab.do("Page.addScriptToEvaluateOnNewDocument", object{"source": remove})
		tab.visit(server + "/").awaitTrue(fmt.Sprintf(`document.body.innerText.includes("has no %s")`, feature))
	}
}
