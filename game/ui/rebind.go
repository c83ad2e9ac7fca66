package ui

import (
	"time"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// listenFor is how long a slot waits for a press. A player may have no device that the slot takes.
const listenFor = 6 * time.Second

// binding is a slot that waits for a press.
type binding struct {
	action controls.Action
	slot   controls.Slot
	since  time.Duration
}

func (c *client) actionName(a controls.Action) string {
	return [controls.NumActions]string{
		controls.Up: c.t("Up"), controls.Down: c.t("Down"), controls.Left: c.t("Left"), controls.Right: c.t("Right"),
		controls.Attack: c.t("Attack"), controls.Heavy: c.t("Heavy blow"), controls.Block: c.t("Block"),
		controls.Dash: c.t("Dash"), controls.Skill: c.t("Skill"), controls.Chat: c.t("Chat"), controls.NetGraph: c.t("Net graph"),
	}[a]
}

// controls is the table of bindings.
func (p *settingsPage) controls(c *client, rows *widget.Stack) {
	rows.Area.H, rows.Gap = 32, 3
	cells := func(r paint.Rect) []paint.Rect {
		_, slots := widget.Split(r, 500, 0)
		return widget.Columns(slots, int(controls.NumSlots), 6)
	}
	for i, cell := range cells(rows.Take(22)) {
		title := []string{c.t("KEY"), c.t("OTHER KEY"), c.t("GAMEPAD")}[i]
		c.Text(title, cell.Center().X, cell.Center().Y, aligned(headingText, paint.Center))
	}
	for a := range controls.NumActions {
		row := rows.Next()
		c.Text(c.actionName(a), row.X+14, row.Center().Y, bodyText)
		for slot, cell := range cells(row) {
			control := c.settings.Bindings[a][slot]
			if c.Row(cell, a.String()+" "+number(slot+1)) {
				p.binding = &binding{a, controls.Slot(slot), c.now}
			}
			if control == controls.None {
				c.Text("–", cell.Center().X, cell.Center().Y, aligned(tinted(bodyText, paint.Slate), paint.Center))
			}
			c.Cap(control, cell.Center().Sub(paint.Pt(c.CapWidth(control, 22)/2, 1)), 22)
		}
	}
}

// listen waits for the press that fills a slot.
func (p *settingsPage) listen(c *client) {
	b := p.binding
	if b == nil {
		return
	}
	c.Layer("listen", func() {
		c.Dim()
		card := paint.R(390, 250, 500, 220)
		c.Panel(card)
		prompt := c.t("Press a key or a mouse button")
		if b.slot == controls.PadButton {
			prompt = c.t("Press a gamepad button")
		}
		c.Text(c.actionName(b.action), card.Center().X, card.Y+46, paint.Style{Size: 27, Color: paint.Amber, Weight: paint.Display, Align: paint.Center})
		c.Text(prompt, card.Center().X, card.Y+86, aligned(bodyText, paint.Center))
		left := listenFor - (c.now - b.since)
		c.Paint(func(cv *paint.Canvas) {
			cv.Fill(paint.R(card.X+32, card.Y+116, (card.W-64)*float64(left)/float64(listenFor), 3), paint.Amber)
		})

		// Enter and A are controls like any other here, so a press is looked at before the buttons are.
		buttons := paint.R(card.X+32, card.Y+144, card.W-64, rowHeight)
		pressed := c.input.AnyPressed()
		onButtons := pressed == controls.MouseLeft && buttons.Contains(c.input.Pointer.At)
		if c.Live() && pressed != controls.None && b.slot.Takes(pressed) && !onButtons {
			c.settings.Bindings.Bind(b.action, b.slot, pressed)
			c.Swallow()
			c.Cue(widget.Accepted)
			p.binding = nil
		}
		cells := widget.Columns(buttons, 2, 12)
		if c.Button(cells[0], c.t("Cancel"), widget.Plain) || c.Back() || c.Take(controls.StepMenu) || left <= 0 {
			p.binding = nil
		}
		if c.Button(cells[1], c.t("Leave empty"), widget.Plain) {
			c.settings.Bindings.Bind(b.action, b.slot, controls.None)
			p.binding = nil
		}
	})
}
