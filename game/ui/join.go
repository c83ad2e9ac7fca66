package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/clipboard"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/settings"
	"github.com/rooftop/rooftop/game/ui/widget"
)

const (
	maxInvite    = settings.MaxServer + 40
	roomsPerPage = 5
)

// joinPage takes an invite, and lists the rooms on the LAN and on the server.
type joinPage struct {
	invite   string
	spectate bool
	page     int

	browser *play.Browser // nil while another screen covers this one
	rooms   []play.Listing
	failure *play.Failure
}

func (p *joinPage) tick(c *client) {
	if c.top() != p {
		p.stop(c)
		return
	}
	if p.browser == nil {
		o := c.seatOptions(play.Join)
		o.Server = c.server()
		p.browser = play.Browse(o)
	}
	p.rooms, p.failure = p.browser.Rooms()
}

func (p *joinPage) stop(*client) {
	if p.browser != nil {
		go p.browser.Close()
		p.browser = nil
	}
}

func (p *joinPage) build(c *client) {
	c.page(p, c.t("Join a room"), 840, 548, func(rows *widget.Stack) {
		p.inviteRow(c, rows.Next())
		note := rows.Take(20)
		if server := c.codeServer(); server != "" {
			c.Text(c.t("A code alone is looked up on %s", server), note.X+4, note.Center().Y, within(smallText, note.W))
		} else {
			c.Text(c.t("An invite looks like http://192.168.1.20:40123/7KQ2M9XW"), note.X+4, note.Center().Y, smallText)
		}

		title, pager := widget.Split(rows.Take(32), 190, 16)
		c.heading(c.t("OPEN ROOMS"), title)
		if p.failure != nil {
			c.Text(c.t("The server does not answer, so these are the rooms nearby."), title.Right(), title.Center().Y,
				within(aligned(tinted(smallText, paint.Amber), paint.Right), title.W-120))
		}
		c.Pager(pager, &p.page, len(p.rooms), roomsPerPage)
		first, end := widget.Page(&p.page, len(p.rooms), roomsPerPage)
		list := rows.Take(roomsPerPage*(56+rowGap) + 6)
		cells := widget.Stack{Area: paint.R(list.X, list.Y, list.W, 56), Gap: rowGap}
		for _, listing := range p.rooms[first:end] {
			if p.roomRow(c, cells.Next(), listing) {
				p.join(c, listing.Invite)
			}
		}
		if len(p.rooms) == 0 {
			c.Paint(func(cv *paint.Canvas) { c.spinner(cv, list.Center().Sub(paint.Pt(0, 52)), 14, paint.Cyan) })
			hint := c.t("A room appears here as soon as a friend on your network hosts one.")
			if inBrowser {
				hint = c.t("A room appears here as soon as somebody lists one in public.")
			}
			c.emptyList(list, c.t("Looking for rooms"), hint)
		}

		_, spectate := widget.Split(rows.Area, 260, 0)
		c.footer(p, rows, "", widget.Off)
		c.Toggle(spectate.Move(0, 3), c.t("Only watch"), &p.spectate)
	})
}

func (p *joinPage) inviteRow(c *client, r paint.Rect) {
	r, join := widget.Split(r, 140, 10)
	field, paste := widget.Split(r, 110, 10)
	entered := c.Field(field, widget.Field{Placeholder: c.t("Type or paste an invite"), MaxChars: maxInvite}, &p.invite)
	if c.Button(paste, c.t("Paste"), widget.Plain) {
		when(c, clipboard.Read(), func(pasted clipboard.Result) {
			if pasted.Err != nil {
				c.warn(c.t("Could not paste: %v", pasted.Err))
				return
			}
			words := []rune(strings.Join(strings.Fields(pasted.Text), " "))
			p.invite = string(words[:min(len(words), maxInvite)])
		})
	}
	typed := strings.TrimSpace(p.invite) != ""
	if c.Button(join, c.t("Join"), primaryIf(typed)) || entered && typed {
		// The code of a room in the list needs no server.
		code := strings.Join(strings.Fields(p.invite), "")
		if i := slices.IndexFunc(p.rooms, func(l play.Listing) bool { return strings.EqualFold(l.Code, code) }); i >= 0 {
			p.join(c, p.rooms[i].Invite)
		} else {
			p.join(c, p.invite)
		}
	}
}

func (p *joinPage) join(c *client, invite string) {
	o := c.seatOptions(play.Join)
	o.Invite, o.Spectate = invite, p.spectate
	c.push(&room{options: o})
}

func (*joinPage) roomRow(c *client, r paint.Rect, l play.Listing) bool {
	name, y := cmp.Or(l.Name, l.Code), r.Center().Y
	chosen := c.Row(r, name)
	width := c.Text(name, r.X+18, y-9, within(nameText, 380))
	place, state, color := cmp.Or(l.Region, c.t("Public")), c.t("Open"), paint.Green
	if l.LAN {
		place = c.t("On this network")
	}
	switch {
	case l.Players >= l.Capacity:
		state, color = c.t("Full"), paint.Red
	case l.Closed:
		state, color = c.t("Locked"), paint.Amber
	}
	for mode := range match.NumModes {
		if mode.String() == l.Mode {
			place = c.modeName(mode) + " · " + place
		}
	}
	c.Text(place+" · "+l.Code, r.X+18, y+12, within(smallText, 400))
	c.Text(state, r.Right()-220, y, aligned(tinted(helpText, color), paint.Right))
	c.Text(fmt.Sprintf("%d / %d", l.Players, l.Capacity), r.Right()-18, y, aligned(nameText, paint.Right))
	c.Paint(func(cv *paint.Canvas) {
		if l.Password {
			padlock(cv, paint.Pt(r.X+width+36, y-10))
		}
		for seat := range min(l.Capacity, 8) {
			color := paint.Ink
			if seat < l.Players {
				color = paint.Cyan
			}
			cv.Disc(paint.Pt(r.Right()-190+float64(seat)*15, y), 5, color)
		}
	})
	return chosen
}

// emptyList says why a list has nothing in it.
func (c *client) emptyList(r paint.Rect, title, advice string) {
	middle := r.Center()
	c.Text(title, middle.X, middle.Y-8, aligned(nameText, paint.Center))
	c.Text(advice, middle.X, middle.Y+20, within(aligned(helpText, paint.Center), r.W))
}
