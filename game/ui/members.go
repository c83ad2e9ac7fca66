package ui

import (
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/peer/sim"
)

// membersPage lists players and spectators, so that the owner can remove anybody at any time.
type membersPage struct {
	room *room
	// fromLobby says that the page must make way when the match starts.
	fromLobby bool
}

func (r *room) openMembers(c *client) { c.push(&membersPage{r, r.phase == match.Lobby}) }

func (p *membersPage) build(c *client) {
	r := p.room
	if r.view.Stage != play.Playing || p.fromLobby && r.phase != match.Lobby {
		c.pop(p)
		return
	}
	c.page(p, c.t("Who is here"), 840, 480, func(rows *widget.Stack) {
		var columns [2]widget.Stack
		for i, area := range widget.Columns(rows.Take(372), len(columns), padding) {
			columns[i] = widget.Stack{Area: paint.R(area.X, area.Y, area.W, 38), Gap: 4}
			c.heading([...]string{c.t("PLAYERS"), c.t("SPECTATORS")}[i], columns[i].Take(26))
		}
		for _, m := range r.view.Members {
			if m.Seat == sim.DedicatedSeat {
				continue
			}
			row := columns[m.Seat/sim.MaxPlayers].Next()
			c.plate(row, m.Me)
			end := row.X + 14 + c.Text(m.Name, row.X+14, row.Center().Y, within(nameText, 190))
			r.showMember(c, r.removeButton(c, row, m), end, m)
		}
		c.footer(p, rows, "", widget.Off)
	})
	c.confirm(&r.question)
}

// plate is the ground of somebody's row, which is brighter for this player's own.
func (c *client) plate(row paint.Rect, mine bool) {
	c.Paint(func(cv *paint.Canvas) {
		if cv.Round(row, 8, paint.Dusk.Fade(0.6)); mine {
			cv.Round(row, 8, paint.Slate.Fade(0.55))
		}
	})
}

// showMember puts a member's marks after the name that ends at x, and their ping at the right of row.
func (r *room) showMember(c *client, row paint.Rect, x float64, m play.Member) {
	y := row.Center().Y
	status, color := "", paint.Mist
	switch {
	case m.Me:
		status = c.t("You")
	case r.view.Sealed.Members[m.Seat].Presence != match.Present:
		status, color = c.t("Away"), paint.Amber
	case m.Route != play.RouteNone:
		status = milliseconds(m.Ping.Seconds() * 1000)
	}
	c.Text(status, row.Right()-12, y, aligned(tinted(smallText, color), paint.Right))
	c.Paint(func(cv *paint.Canvas) {
		mark := paint.Pt(x+16, y)
		if m.Host && !r.view.Offline {
			cv.HostMark(mark, 8)
			mark.X += 22
		}
		if m.Poor {
			cv.PoorMark(mark, 8)
		}
	})
}

// removeButton gives the owner a cross at the right of a member's row, and returns the rest of the row.
func (r *room) removeButton(c *client, row paint.Rect, m play.Member) paint.Rect {
	if !r.owns() || len(r.view.Members) <= 1 {
		return row
	}
	rest, end := widget.Split(row, 34, 0)
	if !m.Me && c.cross(paint.R(end.X, end.Center().Y-15, 30, 30), c.t("Remove")) {
		r.question = &confirmation{
			c.t("Remove %s?", m.Name), c.t("They lose their seat, and cannot come back to this room."), c.t("Remove"),
			func() {
				// The seat may have changed hands while the question stood.
				if now, ok := r.link(m.Seat); ok && now.Name == m.Name {
					c.refused(r.seat.Kick(m.Seat))
				}
			},
		}
	}
	return rest
}

// cross is a small button that takes something away.
func (c *client) cross(r paint.Rect, label string) bool {
	chosen := c.Row(r, label)
	c.Paint(func(cv *paint.Canvas) {
		for _, arm := range []paint.Point{{X: 5, Y: 5}, {X: 5, Y: -5}} {
			cv.Line(r.Center().Sub(arm), r.Center().Add(arm), 2, paint.Mist)
		}
	})
	return chosen
}
