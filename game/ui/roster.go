package ui

import (
	"fmt"
	"strings"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/peer/sim"
)

// buildRoster is the lobby's list of seats.
func (r *room) buildRoster(c *client) {
	c.Panel(rosterCard)
	rows := widget.Stack{Area: paint.R(rosterCard.X+12, rosterCard.Y+10, rosterCard.W-24, 38), Gap: 3}
	title := rows.Take(30)
	c.heading(c.t("PLAYERS"), title.Move(4, 0))
	var watchers []string
	for _, m := range r.view.Sealed.Members[sim.MaxPlayers:sim.DedicatedSeat] {
		if m.Presence != match.Vacant {
			watchers = append(watchers, m.Name)
		}
	}
	if len(watchers) > 0 {
		c.Text(c.t("Watching: %s", strings.Join(watchers, ", ")), title.Right()-6, title.Center().Y,
			within(aligned(smallText, paint.Right), title.W-110))
	}
	for seat := range sim.Seat(sim.MaxPlayers) {
		r.seatRow(c, rows.Next(), seat)
	}
}

func (r *room) seatRow(c *client, row paint.Rect, seat sim.Seat) {
	v, y := &r.view, row.Center().Y
	scene := &v.Sealed
	member, entrant := scene.Members[seat], scene.Entrants[seat]
	if member.Presence == match.Vacant && entrant.Driver == match.NoDriver {
		c.Paint(func(cv *paint.Canvas) {
			cv.Round(row, 8, paint.Ink.Fade(0.25))
			cv.Ring(paint.Pt(row.X+22, y), 12, 1.5, paint.Slate.Fade(0.6))
		})
		c.Text(c.t("Empty seat"), row.X+46, y, tinted(smallText, paint.Slate.Mix(paint.Mist, 0.3)))
		return
	}
	if member.Presence != match.Vacant {
		entrant.Name, entrant.Class = member.Name, member.Class
	}
	c.Paint(func(cv *paint.Canvas) {
		if cv.Round(row, 8, paint.Dusk.Fade(0.6)); seat == v.Me {
			cv.Round(row, 8, paint.Slate.Fade(0.55))
		}
	})
	end := c.badge(row, scene, seat, entrant, 140)
	link, linked := r.link(seat)
	if !linked {
		c.Text(c.t("Bot, %s", c.levelName(scene.Settings.BotLevel)), row.Right()-12, y, aligned(smallText, paint.Right))
		return
	}
	rest := row
	if r.owns() && len(v.Members) > 1 {
		var kick paint.Rect
		if rest, kick = widget.Split(row, 34, 0); seat != v.Me && c.cross(paint.R(kick.X, y-15, 30, 30), c.t("Remove")) {
			r.question = &confirmation{
				c.t("Remove %s?", member.Name), c.t("They lose their seat, and cannot come back to this room."),
				c.t("Remove"), func() { c.refused(r.seat.Kick(seat)) },
			}
		}
	}
	status, color := "", paint.Mist
	switch {
	case member.Presence != match.Present:
		status, color = c.t("Away"), paint.Amber
	case seat == v.Me:
		status = c.t("You")
	case link.Route != play.RouteNone:
		status = milliseconds(link.Ping.Seconds() * 1000)
	}
	if v.Offline {
		rest.W += 28 // no ready mark
	}
	c.Text(status, rest.Right()-40, y, aligned(tinted(smallText, color), paint.Right))
	c.Paint(func(cv *paint.Canvas) {
		if seat == v.Host && !v.Offline {
			cv.HostMark(paint.Pt(end+16, y), 8)
			end += 22
		}
		if link.Poor {
			cv.PoorMark(paint.Pt(end+16, y), 8)
		}
		if mark := paint.Pt(rest.Right()-20, y); member.Ready {
			tick(cv, mark, 10)
		} else if !v.Offline {
			cv.Ring(mark, 9, 2, paint.Slate.Mix(paint.Mist, 0.3))
		}
	})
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

// badge shows who an entrant is at the left of a row: face, the seat's shape and name.
// It gives the x at which the name ends.
func (c *client) badge(row paint.Rect, scene *match.Scene, seat sim.Seat, e match.Entrant, nameWidth float64) float64 {
	y, color := row.Center().Y, entrantColor(scene, seat)
	c.Paint(func(cv *paint.Canvas) {
		stage.Face(cv, paint.Pt(row.X+22, y), 15, e.Class, color)
		cv.SeatMark(int(seat), paint.Pt(row.X+53, y), 7, color)
	})
	x := row.X + 68
	if scene.Settings.Mode == match.Teams {
		// The letter tells teams apart without colour.
		c.Paint(func(cv *paint.Canvas) { cv.Round(paint.R(x-1, y-9, 18, 18), 4, color) })
		c.Text(string([]rune(c.teamName(uint8(e.Side)))[0]), x+8, y, paint.Style{Size: 13, Color: paint.Ink, Weight: paint.Bold, Align: paint.Center})
		x, nameWidth = x+24, nameWidth-24
	}
	return x + c.Text(e.Name, x, y, within(nameText, nameWidth))
}

func entrantColor(scene *match.Scene, seat sim.Seat) paint.Color {
	if scene.Settings.Mode == match.Teams && seat.Plays() {
		return paint.TeamColor(int(scene.Entrants[seat].Side))
	}
	return paint.SeatColor(int(seat))
}

func (c *client) teamName(team uint8) string {
	return either(c.t("Red team"), c.t("Blue team"))(team == 1)
}

func milliseconds(ms float64) string { return fmt.Sprintf("%.0f ms", ms) }
