package ui

import (
	"fmt"
	"strings"

	"github.com/rooftop/rooftop/game/match"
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
		text := c.t("Watching: %s", strings.Join(watchers, ", "))
		_, button := widget.Split(title.Move(0, -2), min(smallText.Measure(text)+24, title.W-100), 0)
		if c.Row(button, c.t("Who is here")) {
			r.openMembers(c)
		}
		c.Text(text, button.X+11, button.Center().Y, within(smallText, button.W-22))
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
	c.plate(row, seat == v.Me)
	end := c.badge(row, scene, seat, entrant, 140)
	link, linked := r.link(seat)
	if !linked {
		c.Text(c.t("Bot, %s", c.levelName(scene.Settings.BotLevel)), row.Right()-12, y, aligned(smallText, paint.Right))
		return
	}
	rest := r.removeButton(c, row, link)
	if !v.Offline {
		mark := paint.Pt(rest.Right()-20, y)
		c.Paint(func(cv *paint.Canvas) {
			if member.Ready {
				tick(cv, mark, 10)
			} else {
				cv.Ring(mark, 9, 2, paint.Slate.Mix(paint.Mist, 0.3))
			}
		})
		rest.W -= 28
	}
	r.showMember(c, rest, end, link)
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
