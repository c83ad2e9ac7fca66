package ui

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// soloBots is the number of opponents that a solo game starts with.
const soloBots = 3

// menu is the main menu, at the bottom of the stack.
type menu struct{}

type menuEntry struct {
	label, help string
	open        func()
}

func (*menu) entries(c *client) []menuEntry {
	var entries []menuEntry
	if last := c.lastRoom; last != nil {
		entries = append(entries, menuEntry{c.t("Rejoin"), c.t("Go back to the room that you were in."), func() {
			c.push(&room{options: last.Rejoin(c.seatOptions(play.Join))})
		}})
	}
	entries = append(entries,
		menuEntry{c.t("Play solo"), c.t("Fight bots. No network needed."), func() {
			o := c.seatOptions(play.Solo)
			o.Bots = soloBots
			c.push(&room{options: o})
		}},
		menuEntry{c.t("Host a room"), c.t("Open a room and invite up to seven friends."), func() { c.push(newHostPage(c)) }},
		menuEntry{c.t("Join a room"), c.t("Paste an invite, or pick a room from the list."), func() { c.push(&joinPage{}) }},
		menuEntry{c.t("Quick match"), c.t("Meet other players on a server."), func() { c.push(newQuickPage(c)) }},
		menuEntry{c.t("Replays"), c.t("Watch your matches again."), func() { c.push(&replaysPage{}) }},
		menuEntry{c.t("Settings"), c.t("Name, controls, sound, picture and network."), func() { c.push(&settingsPage{}) }},
	)
	if !inBrowser {
		entries = append(entries, menuEntry{c.t("Quit"), "", func() { c.quitted = true }})
	}
	return entries
}

func (m *menu) build(c *client) {
	c.Layer("menu", func() {
		c.Paint(func(cv *paint.Canvas) {
			b, shade := cv.Bounds(), paint.Ink.Fade(0.7)
			cv.Shade(paint.R(b.X, b.Y, 620-b.X, b.H), shade, paint.Color{}, shade, paint.Color{})
			stage.Logo(cv, paint.Pt(300, 128), 440, c.now)
			for class := range game.NumFighters {
				stage.Portrait(cv, paint.R(430+float64(class)*168, 430, 200, 238), class, paint.SeatColor(int(class)), c.now)
			}
		})
		c.menuList(paint.R(72, 232, 340, 357), m.entries(c))
		c.nameField(paint.R(pageRight-340, 24, 340, rowHeight))
		c.Text(c.Help(), c.menuHints(""), hintLine, helpText)
	})
}

// menuList fills area with a column of large entries.
func (c *client) menuList(area paint.Rect, entries []menuEntry) {
	rows := widget.Stack{Area: paint.R(area.X, area.Y, area.W, area.H/float64(len(entries))-4), Gap: 4}
	for _, e := range entries {
		if c.menuRow(rows.Next(), e.label) {
			e.open()
		}
		c.Explain(e.help)
	}
}

func (c *client) menuRow(r paint.Rect, label string) bool {
	s := c.Spot(r, label)
	style := paint.Style{Size: 28, Color: paint.Paper, Weight: paint.Display, Outline: true, MaxWidth: r.W - 60}
	x := r.X + 20
	if s.Lit {
		style.Color, style.Outline, x = paint.Ink, false, x+8
		c.Paint(func(cv *paint.Canvas) {
			lean := r.H * 0.2
			cv.Halo(r.Inset(10), 28, paint.Amber.Light(0.25))
			cv.Polygon(paint.Amber, paint.Pt(r.X+lean, r.Y), paint.Pt(r.Right(), r.Y),
				paint.Pt(r.Right()-lean, r.Bottom()), paint.Pt(r.X, r.Bottom()))
			widget.Chevron(cv, paint.Pt(r.Right()-30, r.Center().Y), 7, paint.Ink)
		})
	}
	c.Text(label, x, r.Center().Y, style)
	if s.Activated {
		c.Cue(widget.Accepted)
	}
	return s.Activated
}
