//go:build !js

package ui

import (
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/game/ui/lang"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/signaling/server"
)

const reconnecting = "Reconnecting to the others. What happens now may be undone."

func (p *player) join(invite string) {
	p.Helper()
	p.choose("Join a room")
	p.write(invite)
	p.press(ebiten.KeyEnter)
}

func (p *player) waitForFight() {
	p.Helper()
	p.until("the fight", func() bool { return p.Phase == match.Fight })
}

// waitForRound accepts the fight too, since a busy machine can sleep through a countdown.
func (p *player) waitForRound() {
	p.Helper()
	p.until("a round", func() bool { return p.Phase == match.Countdown || p.Phase == match.Fight })
}

// walkOff walks over the edge until the round is lost: to the nearer side, weaving round what is in the way.
func walkOff(players ...*player) {
	players[0].until("the round to end", func() bool {
		for _, p := range players {
			side := ebiten.KeyA
			if p.Figure.Pos.X > paint.Width/2*game.Px {
				side = ebiten.KeyD
			}
			p.hold(side, []ebiten.Key{side, ebiten.KeyW, side, ebiten.KeyS}[p.Frame/40%4])
		}
		return players[0].Phase == match.Results
	})
	for _, p := range players {
		p.hold()
	}
}

func TestHostJoinFightTakeoverResultsAndReplay(t *testing.T) {
	t.Parallel()
	inLanguages(t, func(t *testing.T, l lang.Language) {
		ada, ben, chen := sitDown(t, "Ada", l), sitDown(t, "Бен", l), sitDown(t, "小陈", l)

		ada.click("Host a room")
		ada.look("host")
		ada.click("Open the room")
		ada.waitFor("Works on this network only. For the internet, host again and choose Anywhere.")
		ben.join("  " + strings.ToLower(ada.Invite) + " \n")
		ben.waitFor("Set by %s", "Ada")
		chen.join(ada.Invite)
		ada.waitFor("%s joined", "小陈")

		ben.click("Say something")
		ben.write("こんにちは\x1b\u202e 안녕")
		ben.press(ebiten.KeyEnter)
		ada.waitFor("こんにちは 안녕")
		ada.click("Roof")
		ada.stepTo("Rounds to win", func() { ada.press(ebiten.KeyArrowDown) })
		ada.press(ebiten.KeyArrowLeft, ebiten.KeyArrowLeft)
		chen.waitFor("Laundry")
		chen.waitFor("1")
		ben.click("Next fighter", "Ready")
		chen.choose("Ready")
		ben.look("lobby-guest")
		ada.look("lobby-owner")
		ada.click("Ready")

		ben.waitFor("hold to charge")
		ben.look("countdown")
		ben.waitForFight()
		ben.until("a jab", func() bool { ben.press(ebiten.KeyJ); return ben.Figure.Pose == game.Jab })

		// A machine busy enough to stall a process may have moved the role already, or may make
		// the others play provisionally for a moment.
		ada.tick()
		ada.kill()
		ben.until("word of the takeover", func() bool {
			return ben.sees("You are now hosting") || ben.sees("%s is now hosting", "小陈") || ben.sees(reconnecting) || !ada.Hosting
		})
		ben.until("one new host", func() bool { chen.tick(); return ben.Hosting != chen.Hosting && !ben.sees(reconnecting) })
		ben.press(ebiten.KeyF3)
		ben.waitFor("Rollback")
		ben.look("takeover")
		ben.press(ebiten.KeyF3, ebiten.KeyEscape)
		ben.look("fight-menu")
		ben.press(ebiten.KeyEscape, ebiten.KeyT)
		ben.write("gg")
		ben.look("fight-chat")
		ben.press(ebiten.KeyEnter)
		chen.waitFor("gg")

		walkOff(ben, chen)
		chen.click("Rematch")
		ben.waitFor("FALLS")
		ben.look("results")
		decided := ben.Frame
		ben.choose("Rematch")
		ben.waitForRound()
		ben.press(ebiten.KeyEscape)
		ben.choose("Leave", "Leave")

		ben.choose("Replays")
		ben.until("the replay's players", func() bool {
			return slices.ContainsFunc(ben.words(), func(w string) bool { return strings.Contains(w, "小陈") && strings.Contains(w, "Бен") })
		})
		ben.look("replays")
		ben.press(ebiten.KeyEnter)
		ben.waitForRound()
		ben.press(ebiten.KeySpace)
		paused := ben.Frame
		if ben.pass(100 * time.Millisecond); ben.Frame != paused {
			t.Errorf("paused at frame %d, now at %d", paused, ben.Frame)
		}
		if ben.press(ebiten.KeyArrowRight); ben.Frame < paused+seekStep-1 {
			t.Errorf("seeking from frame %d led to %d", paused, ben.Frame)
		}
		ben.look("replay")
		ben.click("Playback speed", "Playback speed", "Play")
		ben.waitFor("4×")
		ben.until("the replay to reach the results", func() bool { return ben.Frame >= decided })

		ben.click("Back", "Save")
		if saved, _ := filepath.Glob(filepath.Join(ben.dir, "Downloads", "*"+replay.Ext)); len(saved) != 1 {
			t.Errorf("saved %q", saved)
		}
		ben.click("Delete")
		ben.look("confirm")
		ben.click("Delete")
		ben.waitFor("No replays yet")
		ben.look("no-replays")
	})
}

// duel has two players in a fight, the first as host.
func duel(t testing.TB) (host, guest *player) {
	host, guest = sitDown(t, "Ada", lang.English), sitDown(t, "Ben", lang.English)
	host.click("Host a room", "Open the room")
	host.waitFor("INVITE")
	guest.join(host.Invite)
	guest.click("Ready")
	host.click("Roof", "Ready")
	guest.waitForFight()
	return host, guest
}

func TestAHostWhoseWindowStopsHostsOnAndStandsStill(t *testing.T) {
	t.Parallel()
	ada, ben := duel(t)
	blocks := func() bool { ada.hold(ebiten.KeyL); return ben.First.Pose == game.Block }
	stands := func() bool { return ben.First.Pose == game.Stand && !ben.First.Absent }
	ben.until("Ada to block", blocks)

	// Ada's window gets no more updates, as when it is dragged or minimised, with the key still down.
	stopped, at := ben.Frame, ben.First.Pos
	ben.until("five seconds of play", func() bool { return ben.Frame > stopped+5*sim.Rate && stands() })
	if ben.First.Pos != at {
		t.Errorf("her fighter went from %v to %v", at, ben.First.Pos)
	}
	ben.until("Ada to block again", blocks)
	if !ada.Hosting {
		t.Error("Ada no longer hosts")
	}

	ada.press(ebiten.KeyEscape)
	ben.until("her menu to release the key", func() bool { ada.tick(); return stands() })
	ada.kill()
	ben.waitFor(reconnecting)
	ben.look("reconnecting")
	if fullRun {
		ben.waitFor("Cut off: this play may be undone")
		ben.look("cut-off")
	}
}

func TestTheOwnerCanRemoveASpectatorInMidMatch(t *testing.T) {
	if !fullRun {
		t.Skip("slow: set ROOFTOP_FULL=1")
	}
	t.Parallel()
	ada, ben := sitDown(t, "Ada", lang.English), sitDown(t, "Ben", lang.English)
	ada.click("Host a room", "Open the room", "Bots", "Start")
	ada.waitForRound()
	ben.click("Join a room", "Only watch", "Type or paste an invite")
	ben.write(ada.Invite)
	ben.press(ebiten.KeyEnter)
	ben.waitFor("You are watching")
	ben.press(ebiten.KeyEscape)
	ben.waitFor("The match goes on.")

	ada.press(ebiten.KeyEscape)
	ada.click("Who is here", "Remove")
	ada.waitFor("Remove %s?", "Ben")
	ada.click("Remove")
	ben.waitFor("You were removed from the room")
}

// startServer runs a signaling server that has no relay.
func startServer(t *testing.T) string {
	s := server.New(server.Config{})
	web := httptest.NewServer(s)
	t.Cleanup(func() { s.Close(); web.Close() })
	return web.URL
}

func TestEveryRefusalSaysWhatToDo(t *testing.T) {
	t.Parallel()
	inLanguages(t, func(t *testing.T, l lang.Language) {
		url, gone := startServer(t), httptest.NewServer(nil)
		gone.Close()
		ada, ben := sitDown(t, "Ada", l, "server: "+url), sitDown(t, "Ben", l)
		for _, refusal := range []struct{ name, invite, says string }{
			{"bad-invite", "hello, world!", "That is not an invite"},
			{"no-server", gone.URL + "/7KQ2M9XW", "The server does not answer"},
			{"wrong-code", url + "/7KQ2M9XW", "No room has that code"},
		} {
			ben.join(refusal.invite)
			ben.waitFor(refusal.says)
			ben.look(refusal.name)
			ben.click("Back", "Back")
		}

		ada.click("Host a room", "Password")
		ada.write("sesame")
		ada.look("host-online")
		ada.click("Open the room")
		ada.waitFor("Friends need this invite and the password.")
		ben.join(ada.Invite)
		ben.waitFor("This room has a password")
		ben.write("sesam")
		ben.look("password")
		ben.press(ebiten.KeyEnter)
		ben.waitFor("That was not right. Check it, and try again.")
		ben.write("sesame")
		ben.press(ebiten.KeyEnter)
		ben.waitFor("Set by %s", "Ada")

		ben.click("Leave", "Leave")
		ada.waitFor("%s left", "Ben")
		ada.click("Door")
		ada.waitFor("The room is locked: nobody new can join.")

		// The server of that invite is remembered, so its code is now enough.
		ben.join(ada.Invite[strings.LastIndex(ada.Invite, "/")+1:])
		ben.waitFor("This room has a password")
		ben.write("sesame")
		ben.press(ebiten.KeyEnter)
		ben.waitFor("The room is locked")
		ben.look("locked")
		ada.click("Door")
		ada.waitFor("Friends need this invite and the password.")
		ben.click("Try again")
		ben.waitFor("Set by %s", "Ada")
		ada.click("Remove", "Remove")
		ben.waitFor("You were removed from the room")
		ben.look("removed")
	})
}

func TestAPublicRoomAsksBeforeItShowsAnAddress(t *testing.T) {
	t.Parallel()
	inLanguages(t, func(t *testing.T, l lang.Language) {
		url := startServer(t)
		ada, ben := sitDown(t, "Ada", l, "server: "+url), sitDown(t, "Ben", l, "server: "+url)
		ada.click("Quick match")
		ada.look("quick")
		ada.click("Find a match")
		ada.waitFor("Show your IP address?")
		ada.look("consent")
		ada.click("Show it and play")
		ada.waitFor("This room is in the server's public list.")

		ben.click("Join a room")
		ben.waitFor("1 / 8")
		ben.look("rooms")
		ben.click("Ada")
		ben.waitFor("Show your IP address?")
		// Enter, pressed out of habit, must reveal nothing.
		ben.widget("Stay hidden")
		ben.press(ebiten.KeyEnter)
		ben.waitFor("OPEN ROOMS")
		if ada.tick(); ada.sees("Ben") {
			t.Error("Ben is in the room without having agreed")
		}
		ben.click("Ada", "Show it and play")
		ada.waitFor("Ben")
	})
}

func TestAFullRoomOfOverlongNamesBreaksNoScreen(t *testing.T) {
	if !fullRun {
		t.Skip("slow: set ROOFTOP_FULL=1")
	}
	t.Parallel()
	inLanguages(t, func(t *testing.T, l lang.Language) {
		ada, ben := sitDown(t, "Ada", l), sitDown(t, "Ben", l)
		ada.click("Host a room", "Open the room", "Mode")
		for range sim.MaxPlayers - 1 {
			o := onLoopback(nil)
			o.Mode, o.Invite, o.Headless, o.Name = play.Join, ada.Invite, true, strings.Repeat(overlong, sim.MaxName/len(overlong))
			seat := play.Open(o)
			t.Cleanup(func() { seat.Leave(); <-seat.Done() })
			ada.until("a seat to be taken", func() bool { return seat.Send(match.Say(strings.Repeat("W", match.MaxChat))) == nil })
		}
		ben.click("Join a room")
		ben.look("join")
		ben.write(ada.Invite)
		ben.press(ebiten.KeyEnter)
		ben.waitFor("The room is full")
		ben.look("full")
		ben.click("Only watch")
		ben.waitFor("You are watching")
		ben.look("lobby-spectator")
		ada.waitFor("Watching: %s", "Ben")
		ada.look("lobby-full")
		ada.click("Who is here")
		ada.look("members")
		ada.click("Back")
		ada.click("Ready")
		ben.waitForRound()
		ben.look("spectator")
	})
}

func TestQuickMatchOffersBotsToSomebodyAlone(t *testing.T) {
	if !fullRun {
		t.Skip("slow: set ROOFTOP_FULL=1")
	}
	t.Parallel()
	inLanguages(t, func(t *testing.T, l lang.Language) {
		p := sitDown(t, "Ada", l, "address: shown")
		p.choose("Quick match")
		p.write(startServer(t))
		p.press(ebiten.KeyEnter)
		p.waitFor("Waiting for more players.")
		p.look("quick-lobby")
		p.waitFor("Not many are around")
		p.look("offer")
		p.click("Play with bots")
		p.waitForRound()
	})
}
