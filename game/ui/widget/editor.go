package widget

import (
	"image"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/rooftop/rooftop/game/ui/clipboard"
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
)

// editor types into the one field that has the focus.
type editor struct {
	line
	field paint.Rect
	layer *layer
	// live is true while the keyboard types into the field, and onScreen while a gamepad does.
	live, onScreen bool
	// tapped says that a finger asked for the phone's keyboard.
	tapped bool
	// seen says that the field was built in this Update.
	seen      bool
	form      Field
	given     string // the text as the field last handed it to the screen
	submitted bool
	shifted   bool
	touched   time.Duration // the caret blinks from the last edit
	preedit   string
	caretBox  image.Rectangle
	composer  textinput.Composer
	pasting   <-chan clipboard.Result
}

// open starts on a field. The focus decides which, so only one is ever open.
func (e *editor) open(k *Kit, r paint.Rect, text string) {
	e.composer.Cancel()
	*e = editor{line: line{text: text, caret: len(text)}, field: r, layer: k.current, touched: k.now}
	e.composer = textinput.Composer{
		OnNewSession: func() *textinput.SessionOptions {
			o := &textinput.SessionOptions{CaretBounds: e.caretBox}
			if !e.all && !e.form.Secret {
				o.TextBeforeCaret, o.TextAfterCaret = e.text[:e.caret], e.text[e.caret:]
			}
			return o
		},
		OnComposition: func(c *textinput.Composition) { e.preedit = c.Text() },
		OnCommit: func(c *textinput.Commit) {
			if before, after := c.IsSurroundingTextReplaced(); (before || after) && !e.form.Secret {
				head, tail := c.SurroundingText()
				e.text, e.caret, e.all = head+tail, len(head), false
			}
			e.write(k, c.Text())
		},
		OnEndByUser: func() { e.tapped = false },
	}
}

func (e *editor) write(k *Kit, text string) {
	if e.touched = k.now; e.insert(text) {
		k.Cue(Typed)
	} else {
		k.Cue(Refused)
	}
}

// begin takes this frame's typing before any widget is built, so that none of them acts on a key
// that the input method used, and the field has its last character before a click leaves it.
func (e *editor) begin(k *Kit) {
	select {
	case pasted := <-e.pasting:
		e.composer.Confirm()
		if pasted.Err != nil {
			k.Notify(k.Language.T("Could not paste: %v", pasted.Err))
		} else {
			e.write(k, strings.TrimSpace(pasted.Text))
		}
	default:
	}
	if !e.live {
		return
	}
	handled, err := e.composer.Update()
	if err != nil {
		k.Notify(k.Language.T("Could not type: %v", err))
	}
	// Text committed by the space bar is also "handled", but a quick Enter after a letter must count.
	if e.preedit != "" || k.Input.Pressed(controls.Key(ebiten.KeySpace)) {
		k.step = controls.NoStep
	} else if !handled || len(ebiten.AppendInputChars(nil)) > 0 {
		e.editKeys(k)
	} else {
		k.step = controls.NoStep
	}
	if k.step != controls.NoStep || k.Input.Pointer.Pressed {
		e.composer.Confirm()
	}
}

func (e *editor) editKeys(k *Kit) {
	in := k.Input
	key := func(key ebiten.Key) bool { return in.Repeated(controls.Key(key)) }
	word := in.Command()
	was := e.line
	switch {
	case key(ebiten.KeyBackspace):
		e.erase(e.back(word))
	case key(ebiten.KeyDelete):
		e.erase(e.forward(word))
	case key(ebiten.KeyHome):
		e.moveTo(0)
	case key(ebiten.KeyEnd):
		e.moveTo(len(e.text))
	case key(ebiten.KeyArrowLeft):
		e.moveTo(e.back(word))
	case key(ebiten.KeyArrowRight):
		e.moveTo(e.forward(word))
	case in.Shortcut(ebiten.KeyA):
		e.all = e.text != ""
	case in.Shortcut(ebiten.KeyC) && !e.form.Secret:
		clipboard.Write(e.text)
	case in.Shortcut(ebiten.KeyX) && !e.form.Secret && e.all:
		clipboard.Write(e.text)
		e.deleteSelection()
	case in.Shortcut(ebiten.KeyV), in.Shift() && key(ebiten.KeyInsert):
		e.pasting = clipboard.Read()
	}
	if e.line != was {
		// The input method's picture of the text is out of date. An arrow that met the end of
		// the text changed nothing, and goes on to move the focus.
		e.composer.Cancel()
		e.touched, k.step = k.now, controls.NoStep
	}
}

// end closes the editor if its field has lost the focus or left the screen.
func (e *editor) end() {
	if !e.seen && e.layer != nil {
		e.composer.Cancel()
		*e = editor{}
	}
}
