package ui

import (
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// menuButton is the way to the menu for a mouse or a finger.
func (c *client) menuButton() bool {
	if c.input.Device.Steps() {
		return false
	}
	r := paint.R(c.bounds().Right()-60, c.bounds().Y+64, 48, 48)
	c.Paint(func(cv *paint.Canvas) {
		cv.Round(r, 12, paint.Ink.Fade(0.6))
		for _, y := range []float64{-8, 0, 8} {
			cv.Line(r.Center().Add(paint.Pt(-10, y)), r.Center().Add(paint.Pt(10, y)), 3, paint.Paper.Fade(0.8))
		}
	})
	return c.Tap(r, c.t("Menu"))
}

func (r *room) buildFightMenu(c *client) {
	v := &r.view
	title, note := c.t("Menu"), c.t("The match goes on.")
	switch {
	case v.Offline:
		title, note = c.t("Paused"), ""
	case r.fights():
		note = c.t("The match goes on, and your fighter stands still.")
	}
	entries := []menuEntry{{label: c.t("Resume"), open: func() { r.fight.menu = false }}}
	if !v.Offline {
		entries = append(entries,
			menuEntry{label: c.t("Chat"), open: func() { r.fight.menu, r.chat.open = false, true }},
			menuEntry{label: c.t("Who is here"), open: func() { r.openMembers(c) }},
			menuEntry{label: c.t("Copy the invite"), open: func() { r.copyInvite(c) }},
			menuEntry{label: c.t("Net graph"), open: func() { r.fight.menu, r.graph.shown = false, !r.graph.shown }})
	}
	entries = append(entries, menuEntry{label: c.t("Settings"), open: func() { c.push(&settingsPage{}) }})
	if r.owns() {
		entries = append(entries, menuEntry{label: c.t("End the match"), open: func() {
			r.question = &confirmation{c.t("End the match?"), c.t("Everybody goes back to the lobby."), c.t("End it"), func() {
				r.fight.menu = false
				r.send(c, match.Stop())
			}}
		}})
	}
	entries = append(entries, menuEntry{label: c.t("Leave"), open: func() { r.askToLeave(c) }})

	c.Layer("pause", func() {
		c.veil()
		c.Text(title, 92, 150, titleText)
		c.Text(note, 92, 192, within(helpText, 560))
		c.menuList(paint.R(72, 226, 380, 50*float64(len(entries))), entries)
		if v.Me.Plays() {
			r.buildFighterHelp(c)
		}
		c.menuHints(c.t("Resume"))
		if c.Back() || c.Take(controls.StepMenu) {
			r.fight.menu = false
		}
	})
}

// buildFighterHelp is the side of the menu that a spectator has no use for.
func (r *room) buildFighterHelp(c *client) {
	card := paint.R(800, 126, 400, 390)
	c.Panel(card)
	rows := widget.Stack{Area: card.Inset(padding).Move(0, -10), Gap: 6}
	c.heading(c.t("CONTROLS"), rows.Take(30))
	c.controlsTable(rows.Take(222), 1)
	c.Paragraph(c.t("An attack beats a charge, a full charge beats a block, and a block beats an attack. A dash saves you at the edge."),
		rows.Take(4*helpText.LineHeight()).Move(0, 14), tinted(helpText, paint.Amber))
	r.classChoice(c, paint.R(card.X, card.Bottom()+12, card.W, rowHeight), widget.Choice)
}
