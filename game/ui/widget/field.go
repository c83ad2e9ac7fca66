package widget

import (
	"cmp"
	"image"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
)

// Field describes a line of text that the player types.
type Field struct {
	Label, Placeholder string
	// MaxChars limits the text, and so does MaxBytes unless it is 0.
	MaxChars, MaxBytes int
	// Secret shows dots in place of the text.
	Secret bool
}

func (f Field) shown(text string) string {
	if f.Secret {
		return strings.Repeat("•", utf8.RuneCountInString(text))
	}
	return text
}

// Field edits *text, and reports whether the player pressed Enter in it.
// A gamepad types on a keyboard on the screen.
func (k *Kit) Field(r paint.Rect, f Field, text *string) (submitted bool) {
	s := k.spot(r, cmp.Or(f.Label, f.Placeholder), false)
	box := r
	if f.Label != "" {
		k.plate(r, s)
		box = k.labelled(r, f.Label, paint.Paper).Inset(5)
	}
	e := &k.editor
	mine := e.field == r && e.layer == k.current
	if k.canvas == nil {
		if s.Focused && !mine {
			e.open(k, r, *text)
			mine = true
		}
		if mine && e.layer.focus == r && (s.Focused || e.onScreen || e.submitted) {
			submitted = k.edit(s, f, box, text)
		} else if mine {
			*text = e.text
		}
	}
	k.Paint(func(c *paint.Canvas) {
		c.Round(box, corner-2, paint.Ink.Fade(0.85))
		if s.Lit && f.Label == "" {
			c.Border(box, corner-2, 2, paint.Amber)
		} else {
			c.Border(box, corner-2, 1, paint.Slate.Fade(0.7))
		}
	})
	k.fieldText(box, f, *text, mine && e.live)
	return submitted
}

func (k *Kit) edit(s State, f Field, box paint.Rect, text *string) (submitted bool) {
	e, device := &k.editor, k.Input.Device
	if e.seen = true; *text != e.given && e.maxChars > 0 {
		// The screen changed the text itself, as chat does once it has sent a line.
		e.composer.Cancel()
		e.line = line{text: *text, caret: len(*text)}
	}
	e.form, e.maxChars, e.maxBytes = f, f.MaxChars, cmp.Or(f.MaxBytes, f.MaxChars*utf8.UTFMax)
	style := fieldStyle(box)
	start := k.textStart(box, f.shown(e.text[:e.caret]))
	switch {
	case s.Clicked:
		e.tapped = true
		e.moveTo(len(e.text))
		for at := range e.text {
			if start+style.Measure(f.shown(e.text[:at]))+style.Size/4 > k.Input.Pointer.At.X {
				e.moveTo(at)
				break
			}
		}
	case s.Activated && device == controls.Gamepad:
		e.onScreen = true
		e.moveTo(len(e.text))
		k.Forget(keyboardLayer)
		k.Cue(Accepted)
	default:
		submitted, e.submitted = s.Activated || e.submitted, false
	}
	live := !e.onScreen && device != controls.Gamepad && (device != controls.Touch || e.tapped)
	if e.live && !live {
		e.composer.Confirm()
	}
	caret := start + style.Measure(f.shown(e.text[:e.caret]))
	top, bottom := k.pixel(paint.Pt(caret, box.Y)), k.pixel(paint.Pt(caret, box.Bottom()))
	e.live, e.caretBox = live, image.Rect(int(top.X), int(top.Y), int(top.X)+1, int(bottom.Y))
	if e.text != *text {
		k.Focus(e.field)
	}
	*text, e.given = e.text, e.text
	return submitted
}

const fieldPadding = 10

func fieldStyle(box paint.Rect) paint.Style {
	return paint.Style{Size: min(box.H*0.5, 19), Color: paint.Paper}
}

// textStart is the x at which text begins, so that the caret after head is in sight.
func (k *Kit) textStart(box paint.Rect, head string) float64 {
	return box.X + fieldPadding - max(fieldStyle(box).Measure(head)-(box.W-2*fieldPadding), 0)
}

func (k *Kit) fieldText(box paint.Rect, f Field, text string, editing bool) {
	e, style, y := &k.editor, fieldStyle(box), box.Center().Y
	if text == "" && (!editing || e.preedit == "") {
		k.Text(f.Placeholder, box.X+fieldPadding+4, y,
			paint.Style{Size: style.Size, Color: paint.Mist.Fade(0.6), MaxWidth: box.W - 2*fieldPadding})
	}
	if !editing || k.canvas == nil {
		k.Text(style.Clip(f.shown(text), box.W-2*fieldPadding), box.X+fieldPadding, y, style)
		return
	}
	c, head, preedit := k.canvas, f.shown(e.text[:e.caret]), f.shown(e.preedit)
	start := k.textStart(box, head+preedit)
	caret := start + style.Measure(head+preedit)
	c.Clipped(box.Inset(3), func() {
		if e.all {
			c.Fill(paint.R(start, y-style.Size*0.65, style.Measure(f.shown(e.text)), style.Size*1.3), paint.Cyan.Fade(0.35))
		}
		c.Text(head+preedit+f.shown(e.text[e.caret:]), start, y, style)
		c.Fill(paint.R(caret-style.Measure(preedit), y+style.Size*0.6, style.Measure(preedit), 1.5), paint.Cyan)
		if (k.now-e.touched)%time.Second < 600*time.Millisecond {
			c.Fill(paint.R(caret, y-style.Size*0.6, 2, style.Size*1.2), paint.Amber)
		}
	})
}
