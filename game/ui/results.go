package ui

import (
	"cmp"
	"slices"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/peer/sim"
)

// cheerFor is how long the winner has the roof to themselves before the results cover it, in frames.
const cheerFor = 2 * sim.Rate

// over reports whether the results of a match are to be shown.
func over(scene *match.Scene) bool {
	return scene.Phase == match.Results && scene.Final && scene.Age >= cheerFor
}

func (r *room) buildResults(c *client) {
	v := &r.view
	c.Layer("results", func() {
		c.standings(&v.Sealed, v.Me)
		row := paint.R(452, 596, pageRight-452, buttonHeight)
		rest, rematch := widget.Split(row, 240, 12)
		if v.Me.Plays() {
			r.readyButton(c, rematch, c.t("Rematch"), c.t("Waiting for the others"))
		}
		if _, lobby := widget.Split(rest, 200, 0); r.owns() && c.Button(lobby, c.t("To the lobby"), widget.Plain) {
			r.send(c, match.Stop())
		}
		cells := widget.Columns(paint.R(row.X, row.Y, 252, row.H), 2, 12)
		if c.Button(cells[0], c.t("Leave"), widget.Plain) || c.Back() {
			r.askToLeave(c)
		}
		if !v.Offline && c.Button(cells[1], c.t("Chat"), widget.Plain) {
			r.chat.open = true
		}
		r.classChoice(c, paint.R(pageLeft, row.Y, 400, row.H), widget.Choice)
		if waiting := v.Sealed.Waiting; waiting != match.NotReady {
			c.Text(c.t(waiting.String()), pageRight, 668, aligned(helpText, paint.Right))
		}
		c.menuHints(c.t("Leave"))
	})
	r.buildChatOverlay(c, paint.R(pageLeft+12, 390, 376, 140))
}

// ranking is the seats of the entrants, best first.
func ranking(scene *match.Scene) []sim.Seat {
	var seats []sim.Seat
	for seat, e := range scene.Entrants {
		if e.Driver != match.NoDriver {
			seats = append(seats, sim.Seat(seat))
		}
	}
	slices.SortStableFunc(seats, func(a, b sim.Seat) int {
		x, y := &scene.Entrants[a], &scene.Entrants[b]
		return cmp.Or(cmp.Compare(wins(scene, y.Side), wins(scene, x.Side)),
			cmp.Compare(y.Stats.KnockOuts, x.Stats.KnockOuts), cmp.Compare(y.Stats.Dealt, x.Stats.Dealt))
	})
	return seats
}

func wins(scene *match.Scene, side game.Side) uint16 {
	if int(side) >= len(scene.Wins) {
		return 0
	}
	return uint16(scene.Wins[side])
}

// standings is the winner and the table of the finished match that is on the stage.
func (c *client) standings(scene *match.Scene, me sim.Seat) {
	c.veil()
	seats := ranking(scene)
	verdict, _ := c.stage.Verdict()
	c.Text(verdict, pageLeft+4, 76, paint.Style{Size: 54, Color: paint.Amber, Weight: paint.Display, Outline: true, MaxWidth: pageRight - pageLeft})
	c.Text(c.modeName(scene.Settings.Mode)+" · "+c.t("Rounds played: %d", scene.Round), pageLeft+6, 126, helpText)
	c.Paint(func(cv *paint.Canvas) {
		class, color := game.Boss, paint.Red
		if len(seats) > 0 && scene.Winner != game.Enemies {
			class, color = scene.Entrants[seats[0]].Class, entrantColor(scene, seats[0])
		}
		cv.Glow(paint.Pt(236, 350), 250, 230, color.Light(0.35))
		stage.Portrait(cv, paint.R(66, 170, 340, 370), class, color, c.now)
	})

	// In the first columns more is better, and the best is picked out.
	const merits = 4
	columns := []struct {
		title string
		of    func(*match.Entrant) uint16
	}{
		{c.t("ROUNDS"), func(e *match.Entrant) uint16 { return wins(scene, e.Side) }},
		{c.t("KOs"), func(e *match.Entrant) uint16 { return e.Stats.KnockOuts }},
		{c.t("DEALT"), func(e *match.Entrant) uint16 { return e.Stats.Dealt }},
		{c.t("PARRIES"), func(e *match.Entrant) uint16 { return e.Stats.Parries }},
		{c.t("TAKEN"), func(e *match.Entrant) uint16 { return e.Stats.Taken }},
		{c.t("FALLS"), func(e *match.Entrant) uint16 { return e.Stats.Falls }},
	}
	cells := func(row paint.Rect) []paint.Rect {
		return widget.Columns(paint.R(row.X+270, row.Y, row.W-306, row.H), len(columns), 0)
	}
	pitch := min(364/float64(max(len(seats), 1)), 64)
	height := 56 + pitch*float64(len(seats))
	card := paint.R(452, 370-height/2, pageRight-452, height)
	c.Panel(card)
	rows := widget.Stack{Area: paint.R(card.X+14, card.Y+10, card.W-28, pitch-4), Gap: 4}
	for i, cell := range cells(rows.Take(32)) {
		c.Text(columns[i].title, cell.Center().X, cell.Center().Y, aligned(headingText, paint.Center))
	}
	for place, seat := range seats {
		row, e := rows.Next(), &scene.Entrants[seat]
		c.plate(row, seat == me)
		c.Paint(func(cv *paint.Canvas) {
			if e.Driver == match.Person && scene.Members[seat].Ready {
				tick(cv, paint.Pt(row.Right()-22, row.Center().Y), 10)
			}
		})
		c.Text(number(place+1), row.X+18, row.Center().Y, aligned(tinted(nameText, paint.Mist), paint.Center))
		c.badge(row.Move(28, 0), scene, seat, *e, 172)
		for i, cell := range cells(row) {
			style := aligned(bodyText, paint.Center)
			value := columns[i].of(e)
			best := !slices.ContainsFunc(seats, func(s sim.Seat) bool { return columns[i].of(&scene.Entrants[s]) > value })
			if best && value > 0 && i < merits {
				style.Weight, style.Color = paint.Bold, paint.Amber
			}
			c.Text(number(value), cell.Center().X, cell.Center().Y, style)
		}
	}
}
