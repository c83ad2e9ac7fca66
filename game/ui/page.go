package ui

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// The grid that every screen keeps to.
const (
	pageLeft     = 40
	pageRight    = paint.Width - pageLeft
	padding      = 24
	rowHeight    = 46
	rowGap       = 8
	buttonHeight = 52
	hintLine     = 699
)

// The styles of text.
var (
	titleText   = paint.Style{Size: 40, Color: paint.Paper, Weight: paint.Display, Outline: true}
	headingText = paint.Style{Size: 14, Color: paint.Cyan, Weight: paint.Bold}
	bodyText    = paint.Style{Size: 17, Color: paint.Paper}
	nameText    = paint.Style{Size: 17, Color: paint.Paper, Weight: paint.Bold}
	smallText   = paint.Style{Size: 14, Color: paint.Mist}
	helpText    = paint.Style{Size: 15, Color: paint.Mist}
)

func within(s paint.Style, width float64) paint.Style { s.MaxWidth = width; return s }

func aligned(s paint.Style, a paint.Align) paint.Style { s.Align = a; return s }

func tinted(s paint.Style, color paint.Color) paint.Style { s.Color = color; return s }

// faded runs build at an opacity.
func (c *client) faded(opacity float64, build func()) {
	drawn := false
	c.Paint(func(cv *paint.Canvas) { drawn = true; cv.Faded(opacity, build) })
	if !drawn {
		build()
	}
}

// page is a screen that is one titled card in the middle of the window. It hands build the card's rows.
func (c *client) page(s screen, title string, width, height float64, build func(rows *widget.Stack)) {
	c.Layer(s, func() {
		card := paint.R((paint.Width-width)/2, (paint.Height-height)/2+22, width, height)
		if c.onStage {
			c.veil()
		}
		c.Text(title, card.X+4, card.Y-36, within(titleText, width))
		c.Panel(card)
		inside := card.Inset(padding)
		build(&widget.Stack{Area: paint.R(inside.X, inside.Y, inside.W, rowHeight), Gap: rowGap})
		c.menuHints(c.t("Back"))
	})
}

// veil quietens the picture behind a screen of cards.
func (c *client) veil() {
	if c.veiled = true; c.onStage {
		c.Dim()
	} else {
		c.Paint(func(cv *paint.Canvas) { cv.Fill(cv.Bounds(), paint.Ink.Fade(0.5)) })
	}
}

// help explains the widget that has the focus, in two lines at most.
func (c *client) help(rows *widget.Stack) {
	r := rows.Take(2 * helpText.LineHeight())
	c.Paragraph(c.Help(), paint.R(r.X+4, r.Y, r.W-8, r.H), helpText)
}

// footer is a page's last row. It takes the way back, and reports whether action was chosen.
func (c *client) footer(s screen, rows *widget.Stack, action string, look widget.Look) bool {
	row := rows.Take(buttonHeight)
	_, primary := widget.Split(row, 260, 0)
	chosen := action != "" && c.Button(primary, action, look)
	if action != "" && look != widget.Off {
		c.Prefer(primary)
	}
	if c.Button(paint.R(row.X, row.Y, 150, row.H), c.t("Back"), widget.Plain) || c.Back() {
		c.pop(s)
	}
	return chosen
}

// menuHints names the keys at the foot of the page, and gives the x at which they end.
func (c *client) menuHints(back string) float64 {
	hints := []widget.Hint{{Key: controls.Key(ebiten.KeyEnter), Pad: controls.PadA, Text: c.t("Select")}}
	if back != "" {
		hints = append(hints, widget.Hint{Key: controls.Key(ebiten.KeyEscape), Pad: controls.PadB, Text: back})
	}
	return c.Hints(paint.Pt(pageLeft, hintLine), hints...)
}

// heading names a part of a card.
func (c *client) heading(text string, r paint.Rect) {
	c.Text(text, r.X+2, r.Center().Y, within(headingText, r.W))
}

// spinner shows that something is being waited for.
func (c *client) spinner(cv *paint.Canvas, at paint.Point, radius float64, color paint.Color) {
	turn := 2 * math.Pi * float64(c.now%time.Second) / float64(time.Second)
	cv.Ring(at, radius, radius/3, color.Fade(0.2))
	cv.Arc(at, radius, radius, turn, turn+2, radius/3, color)
}

func tick(cv *paint.Canvas, at paint.Point, radius float64) {
	cv.Disc(at, radius, paint.Green)
	cv.Path(radius/4, paint.Ink, at.Add(paint.Pt(-0.45, 0).Mul(radius)), at.Add(paint.Pt(-0.12, 0.35).Mul(radius)),
		at.Add(paint.Pt(0.45, -0.32).Mul(radius)))
}

func padlock(cv *paint.Canvas, at paint.Point) {
	cv.Ring(at.Add(paint.Pt(0, -4)), 4, 2, paint.Amber)
	cv.Round(paint.R(at.X-7, at.Y-3, 14, 11), 2, paint.Amber)
}
