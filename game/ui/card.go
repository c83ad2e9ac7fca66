package ui

import (
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// controlsTable shows the controls of a fight for the device in use, in some columns.
func (c *client) controlsTable(area paint.Rect, columns int) {
	const capHeight = 24
	lines := []struct {
		name, how string
		actions   []controls.Action
	}{
		{c.t("Move"), "", []controls.Action{controls.Up, controls.Left, controls.Down, controls.Right}},
		{c.t("Dash"), c.t("slips through blows"), []controls.Action{controls.Dash}},
		{c.t("Attack"), c.t("tap for a combo"), []controls.Action{controls.Attack}},
		{c.t("Heavy blow"), c.t("hold to charge"), []controls.Action{controls.Heavy}},
		{c.t("Block"), c.t("just in time parries"), []controls.Action{controls.Block}},
		{c.t("Skill"), c.t("then it recharges"), []controls.Action{controls.Skill}},
	}
	perColumn := len(lines) / columns
	cells := widget.Columns(area, columns, 8)
	for i, line := range lines {
		cell := cells[i/perColumn]
		at := paint.Pt(cell.X, cell.Y+cell.H*(float64(i%perColumn)+0.5)/float64(perColumn))
		for _, a := range line.actions {
			at.X += c.Cap(c.settings.Bindings.For(a, c.input.Device), at, capHeight) + 3
		}
		at.X += 6
		at.X += c.Text(line.name, at.X, at.Y, paint.Style{Size: 15, Color: paint.Paper, Weight: paint.Bold, MaxWidth: max(cell.Right()-at.X, 1)}) + 8
		if at.X+smallText.Measure(line.how) <= cell.Right() && columns != 2 {
			c.Text(line.how, at.X, at.Y, smallText)
		}
	}
}
