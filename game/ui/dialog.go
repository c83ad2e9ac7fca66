package ui

import (
	"time"

	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// startle is how long a sudden dialog ignores keys and buttons.
const startle = time.Second

// dialog is a question or a piece of news that needs an answer.
type dialog struct {
	title, text string
	// detail is the raw cause, in small print.
	detail  string
	color   paint.Color
	waiting bool
	// sudden says that the dialog may come in the middle of a fight, when Space, A and B are being hammered.
	sudden bool
	// field, if not nil, fills a row above the answers, and reports whether Enter was pressed in it.
	field func(r paint.Rect) bool
	// answers stand from left to right. The first is also what going back gives, and the last is
	// what Enter in the field gives. The focus starts on a Primary one, or else on the first.
	answers []answer
}

type answer struct {
	label string
	look  widget.Look
	then  func()
}

func (c *client) ask(d dialog) {
	const width, inside = 600, 600 - 2*32
	text := tinted(bodyText, paint.Paper.Mix(paint.Mist, 0.4))
	textHeight := min(widget.Height(d.text, inside, text), 8*text.LineHeight())
	detailHeight := min(widget.Height(d.detail, inside, smallText), 3*smallText.LineHeight())
	height := 28 + 40 + 12 + textHeight + 24 + buttonHeight + 32
	if d.detail != "" {
		height += detailHeight + 12
	}
	if d.field != nil {
		height += rowHeight + 12
	}
	c.Layer("dialog: "+d.title, func() {
		if d.sudden && c.Age() < startle {
			c.Swallow()
		}
		c.Dim()
		card := paint.R((paint.Width-width)/2, (paint.Height-height)/2, width, height)
		c.Panel(card)
		rows := widget.Stack{Area: paint.R(card.X+32, card.Y+28, inside, rowHeight), Gap: 12}
		title := rows.Take(40)
		c.Paint(func(cv *paint.Canvas) {
			cv.Round(paint.R(card.X+32, card.Y-2, 72, 5), 2.5, d.color)
			if d.waiting {
				c.spinner(cv, paint.Pt(title.Right()-14, title.Center().Y), 12, d.color)
			}
		})
		c.Text(d.title, title.X, title.Center().Y, paint.Style{Size: 27, Color: paint.Paper, Weight: paint.Display, MaxWidth: inside - 36})
		c.Paragraph(d.text, rows.Take(textHeight), text)
		if d.detail != "" {
			c.Paragraph(d.detail, rows.Take(detailHeight), tinted(smallText, paint.Mist.Fade(0.8)))
		}
		chosen := -1
		if d.field != nil && d.field(rows.Next()) {
			chosen = len(d.answers) - 1
		}
		cells := widget.Columns(rows.Take(buttonHeight).Move(0, 12), max(len(d.answers), 2), 12)
		for i, a := range d.answers {
			cell := cells[len(cells)-len(d.answers)+i]
			if c.Button(cell, a.label, a.look) {
				chosen = i
			}
			if a.look == widget.Primary && d.field == nil {
				c.Prefer(cell)
			}
		}
		if c.Back() {
			chosen = 0
		}
		if chosen >= 0 {
			c.Forget("dialog: " + d.title)
			d.answers[chosen].then()
		}
	})
}

// confirmation asks before something that cannot be undone.
type confirmation struct {
	title, text, action string
	then                func()
}

// confirm shows the question that *q holds, if any, and clears it once it is answered.
func (c *client) confirm(q **confirmation) {
	if asked := *q; asked != nil {
		c.ask(dialog{title: asked.title, text: asked.text, color: paint.Red, answers: []answer{
			{c.t("Cancel"), widget.Plain, func() { *q = nil }},
			{asked.action, widget.Danger, func() { *q = nil; asked.then() }},
		}})
	}
}
