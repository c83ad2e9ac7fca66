package widget

import (
	"cmp"

	"github.com/rooftop/rooftop/game/ui/clipboard"
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
)

const keyboardLayer = "keyboard"

// keyRows hold every printable ASCII character, so that any invite or password can be typed.
var keyRows = map[bool][]string{
	false: {"1234567890-=", "qwertyuiop[]", "asdfghjkl:'\\", "zxcvbnm,./?`"},
	true:  {"!@#$%^&*()_+", "QWERTYUIOP{}", "ASDFGHJKL;\"|", "ZXCVBNM<>/?~"},
}

// screenKeyboard lets a gamepad type into the open field.
func (k *Kit) screenKeyboard() {
	e, t := &k.editor, k.Language.T
	if !e.onScreen {
		return
	}
	k.Layer(keyboardLayer, func() {
		k.Dim()
		panel := paint.R(270, 148, 740, 424)
		k.Panel(panel)
		rows := Stack{paint.R(panel.X+24, panel.Y+16, panel.W-48, 46), 8}
		title := rows.Take(24)
		k.Text(cmp.Or(e.form.Label, e.form.Placeholder), title.X, title.Center().Y, paint.Style{Size: 16, Color: paint.Mist})
		box := rows.Next()
		k.Paint(func(c *paint.Canvas) { c.Round(box, corner, paint.Ink) })
		k.fieldText(box, e.form, e.text, true)
		for _, row := range keyRows[e.shifted] {
			for i, cell := range Columns(rows.Next(), len(row), 8) {
				if k.Button(cell, row[i:i+1], Plain) {
					e.write(k, row[i:i+1])
				}
			}
		}
		pad := func(c controls.Control) bool { return k.Live() && k.Input.Repeated(c) }
		cells := Columns(rows.Next(), 5, 8)
		if k.Button(cells[0], "ABC", map[bool]Look{true: Done}[e.shifted]) || pad(controls.PadBack) {
			e.shifted = !e.shifted
		}
		if k.Button(cells[1], t("Paste"), Plain) {
			e.pasting = clipboard.Read()
		}
		if k.Button(cells[2], t("Space"), Plain) || pad(controls.PadY) {
			e.write(k, " ")
		}
		if k.Button(cells[3], t("Erase"), Plain) || pad(controls.PadX) {
			e.erase(e.back(false))
		}
		e.submitted = k.Button(cells[4], t("Done"), Primary) || k.Take(controls.StepMenu)
		e.onScreen = !e.submitted && !k.Back()
		k.Hints(paint.Pt(rows.Area.X, rows.Area.Y+22),
			Hint{Pad: controls.PadX, Text: t("Erase")}, Hint{Pad: controls.PadY, Text: t("Space")},
			Hint{Pad: controls.PadBack, Text: "ABC"}, Hint{Pad: controls.PadStart, Text: t("Done")},
			Hint{Pad: controls.PadB, Text: t("Close")})
	})
}
