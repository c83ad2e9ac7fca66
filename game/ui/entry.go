package ui

import (
	"time"

	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// quietWait is how long entering may take before a dialog says so, which would otherwise only flash.
const quietWait = 250 * time.Millisecond

// buildEntry shows the way into a room, or why it has ended.
func (r *room) buildEntry(c *client) {
	cancel := answer{c.t("Cancel"), widget.Plain, func() { c.pop(r) }}
	waiting := dialog{color: paint.Cyan, waiting: true, answers: []answer{cancel}}
	switch {
	case r.view.Stage == play.Ended:
		r.buildFailure(c)
	case r.view.Stage == play.Asking:
		c.ask(dialog{
			title: c.t("Show your IP address?"), color: paint.Amber,
			text: c.t("This server has no relay to hide it behind. If you go on, everybody in the room can see your IP address, which tells roughly where you live. Nothing has been shown so far."),
			answers: []answer{
				{c.t("Stay hidden"), widget.Primary, func() { r.seat.Consent(false) }},
				{c.t("Show it and play"), widget.Plain, func() { r.seat.Consent(true) }},
			},
		})
	case c.now-r.since < quietWait:
	case r.view.Stage == play.Entering:
		waiting.title, waiting.text = c.t("Joining the room"), c.t("Connecting to the other players.")
		c.ask(waiting)
	default:
		waiting.title, waiting.text = c.t("Connecting"), c.t("Waiting for the server.")
		c.ask(waiting)
	}
}

func (r *room) buildFailure(c *client) {
	f := r.view.Failure
	if f == nil || f.Kind == play.Declined {
		// The player chose this, so there is nothing to tell.
		c.pop(r)
		return
	}
	if f.Kind == play.NoSuchRoom && c.lastRoom != nil && c.lastRoom.Invite == r.options.Invite {
		c.lastRoom = nil
	}
	back := answer{c.t("Back"), widget.Plain, func() { c.pop(r) }}
	retry := answer{c.t("Try again"), widget.Primary, func() { r.again(c) }}
	d := dialog{color: paint.Red, detail: f.Detail, sudden: r.entered, answers: []answer{back}}
	d.title, d.text = c.explain(f.Kind)
	switch f.Kind {
	case play.NeedPassword, play.NeedAccessKey:
		given, placeholder := &r.options.Password, c.t("Password")
		if f.Kind == play.NeedAccessKey {
			given, placeholder = &r.options.AccessKey, c.t("Access key")
		}
		if d.color, d.detail = paint.Amber, ""; *given != "" {
			d.color, d.text = paint.Red, c.t("That was not right. Check it, and try again.")
		}
		d.field = func(row paint.Rect) bool { return c.passwordField(row, "", placeholder, &r.secret) }
		d.answers = append(d.answers, answer{c.t("Enter"), widget.Primary, func() { *given = r.secret; r.again(c) }})
	case play.RoomFull:
		if !r.options.Spectate && r.options.Mode == play.Join {
			d.answers = append(d.answers, answer{c.t("Only watch"), widget.Plain, func() { r.options.Spectate = true; r.again(c) }})
		}
		d.answers = append(d.answers, retry)
	case play.NoServer, play.RoomLocked, play.NoRoute, play.Busy, play.CannotListen, play.Broken:
		d.answers = append(d.answers, retry)
	}
	c.ask(d)
}

// explain says what happened and what to do about it.
func (c *client) explain(kind play.FailureKind) (what, advice string) {
	switch kind {
	case play.BadInvite:
		return c.t("That is not an invite"), c.t("Ask for the whole invite. It starts with http and ends in the room's code.")
	case play.NoServer:
		return c.t("The server does not answer"), c.t("Check the address and your connection. An invite for a local network works only on that network.")
	case play.NoSuchRoom:
		return c.t("No room has that code"), c.t("Check the code for a slip. If it is right, the room has closed: ask for a new invite.")
	case play.NeedPassword:
		return c.t("This room has a password"), c.t("Ask whoever invited you for it.")
	case play.NeedAccessKey:
		return c.t("This server needs an access key"), c.t("Only those with its key may open rooms there. Ask whoever runs the server.")
	case play.RoomFull:
		return c.t("The room is full"), c.t("Every seat is taken. Try again when somebody has left.")
	case play.RoomLocked:
		return c.t("The room is locked"), c.t("Ask its owner to unlock it, then try again.")
	case play.OtherVersion:
		return c.t("Your versions differ"), c.t("Everybody needs the same version of Rooftop. Whoever has the older one should update.")
	case play.NoRoute:
		return c.t("No route to the other players"), c.t("The room is there, but a firewall or router is in the way. Try another network, or a server that has a relay.")
	case play.NoRelay:
		return c.t("Your address cannot be hidden"), c.t("This server has no relay. Use another server, or let your IP address be shown under Settings, Network.")
	case play.Kicked:
		return c.t("You were removed from the room"), c.t("The room's owner took your seat away. You can join another room, or host your own.")
	case play.Replaced:
		return c.t("You joined from somewhere else"), c.t("Another window or tab has taken over your seat. Play on there.")
	case play.Busy:
		return c.t("The server is busy"), c.t("It has reached one of its limits. Wait a minute, then try again.")
	case play.BadServer:
		return c.t("That is not a server's address"), c.t("An address looks like https://rooftop.example.org.")
	case play.Deserted:
		return c.t("Everybody has left"), c.t("The room has closed. You can join another, or host your own.")
	case play.CannotRecord:
		return c.t("The replay cannot be written"), c.t("Give --record a file in a folder that you may write to.")
	case play.CannotListen:
		return c.t("The room could not be opened"), c.t("This computer refused the network port. Check the firewall, or host on a server.")
	}
	return c.t("Something went wrong"), c.t("Try again. If it keeps happening, please report the words below.")
}
