package ui

import (
	"time"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/clipboard"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// The lobby's cards.
var (
	inviteCard  = paint.R(452, 18, 788, 76)
	rosterCard  = paint.R(pageLeft, 106, 400, 380)
	chatCard    = paint.R(pageLeft, 498, 400, 174)
	fighterCard = paint.R(452, 106, 376, 500)
	rulesCard   = paint.R(840, 106, 400, 500)
	actionRow   = paint.R(452, 618, 788, buttonHeight)
)

// lobby holds the choices that this player has made and the room has yet to show.
type lobby struct {
	class            draft[game.Class]
	team             draft[uint8]
	ready            draft[bool]
	settings         draft[match.Settings]
	locked, lockstep draft[bool]
}

// draft is a choice on its way to the host and back. Showing it meanwhile makes a widget answer at
// once on any link, and lets a second step build on the first.
type draft[T comparable] struct {
	value T
	until time.Duration
}

// get is the choice, or the room's value once that has had time to follow.
func (d *draft[T]) get(c *client, room T) T {
	if c.now < d.until {
		return d.value
	}
	return room
}

func (d *draft[T]) set(c *client, value T) { d.value, d.until = value, c.now+time.Second }

func (r *room) buildLobby(c *client) {
	c.Layer("lobby", func() {
		c.veil()
		title := c.t("Lobby")
		switch {
		case r.view.Offline:
			title = c.t("Play solo")
		case r.options.Mode == play.Quick:
			title = c.t("Quick match")
		}
		c.Text(title, pageLeft+4, 58, titleText)
		r.buildFighter(c)
		r.buildRules(c)
		r.buildActions(c)
		if !r.view.Offline {
			r.buildInvite(c)
		}
		r.buildRoster(c)
		if r.view.Offline {
			c.Panel(chatCard)
			c.controlsTable(chatCard.Inset(16), 2)
		} else {
			r.buildChatCard(c)
		}
		c.Text(c.Help(), c.menuHints(c.t("Leave")), hintLine, helpText)
	})
}

func (r *room) buildInvite(c *client) {
	v := &r.view
	c.Panel(inviteCard)
	words, button := widget.Split(inviteCard.Inset(16), 130, 16)
	width := c.Text(c.t("INVITE"), words.X+2, words.Y+9, headingText)
	style := paint.Style{Size: 22, Color: paint.Paper, Weight: paint.Bold, MaxWidth: words.W - width - 16}
	// The code is at the end, so a long invite shrinks rather than lose it.
	style.Size = max(min(style.Size, style.Size*(style.MaxWidth-1)/style.Measure(v.Invite)), 11)
	c.Text(v.Invite, words.X+width+16, words.Y+9, style)
	note, color := c.t("Anybody with this invite can join."), paint.Mist
	switch {
	case v.ServerDown:
		note, color = c.t("The server is out of reach. Play goes on, but nobody can join just now."), paint.Amber
	case v.Locked:
		note, color = c.t("The room is locked: nobody new can join."), paint.Amber
	case v.LANOnly:
		note = c.t("Works on this network only. For the internet, host again and choose Anywhere.")
	case v.Address == play.AddressHidden:
		note = c.t("Your IP address is hidden behind the server's relay.")
	case v.Public:
		note = c.t("This room is in the server's public list.")
	case r.options.Password != "":
		note = c.t("Friends need this invite and the password.")
	}
	c.Text(note, words.X+2, words.Y+37, within(tinted(smallText, color), words.W))
	if c.Button(button, c.t("Copy"), widget.Plain) {
		r.copyInvite(c)
	}
}

func (r *room) copyInvite(c *client) {
	when(c, clipboard.Write(r.view.Invite), func(copied clipboard.Result) {
		if copied.Err != nil {
			c.warn(c.t("Could not copy: %v", copied.Err))
		} else {
			c.tell(c.t("Invite copied"))
		}
	})
}

func (r *room) buildActions(c *client) {
	scene := &r.view.Sealed
	rest, main := widget.Split(actionRow, 240, 12)
	players := 0
	for _, e := range scene.Entrants {
		if e.Driver == match.Person {
			players++
		}
	}
	alone := r.owns() && players <= 1 && scene.Settings.Players <= 1
	c.Prefer(main)
	switch {
	case alone:
		if c.Button(main, c.t("Start"), widget.Primary) {
			r.send(c, match.Start())
		}
	case r.view.Me.Plays():
		r.readyButton(c, main, c.t("Ready"), c.t("Ready!"))
	}
	if r.owns() && !alone {
		var start paint.Rect
		if rest, start = widget.Split(rest, 148, 12); c.Button(start, c.t("Start now"), widget.Plain) {
			r.send(c, match.Start())
		}
		c.Explain(c.t("Whoever is not ready sits out until they are."))
	}
	leave := paint.R(rest.X, rest.Y, 120, rest.H)
	if c.Button(leave, c.t("Leave"), widget.Plain) || c.Back() {
		r.askToLeave(c)
	}
	if scene.Waiting != match.NotReady || !alone {
		text, style := c.t(scene.Waiting.String()), aligned(helpText, paint.Right)
		style.Outline, style.Color = true, paint.Paper
		place := paint.R(leave.Right()+12, rest.Y, rest.Right()-leave.Right()-16, rest.H)
		c.Paragraph(text, place.Move(0, max(rest.H-widget.Height(text, place.W, style), 0)/2), style)
	}
}

// readyButton sets and clears this player's mark.
func (r *room) readyButton(c *client, at paint.Rect, label, doneLabel string) {
	ready, look := r.lobby.ready.get(c, r.member().Ready), widget.Primary
	if ready {
		label, look = doneLabel, widget.Done
	}
	if c.Button(at, label, look) {
		r.lobby.ready.set(c, !ready)
		r.send(c, match.Ready(!ready))
	}
}
