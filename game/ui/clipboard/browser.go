//go:build js

package clipboard

import (
	"errors"
	"syscall/js"
	"time"
)

var (
	errRefused   = errors.New("the browser refused the clipboard")
	errPlainHTTP = errors.New("without HTTPS, only the keyboard can paste")
)

// pasteLasts is how long a paste shortcut may take to come round to [Read].
const pasteLasts = 2 * time.Second

// pasted is what the last paste shortcut brought. A page gets that without asking, even over plain HTTP.
var pasted struct {
	text string
	at   time.Time
}

func init() {
	document := js.Global().Get("document")
	if !document.Truthy() { // as under Node.js
		return
	}
	document.Call("addEventListener", "paste", js.FuncOf(func(_ js.Value, args []js.Value) any {
		pasted.text, pasted.at = "", time.Now()
		// In the input method's text area, it arrives by itself as typed text.
		if document.Get("activeElement").Get("tagName").String() != "TEXTAREA" {
			pasted.text = args[0].Get("clipboardData").Call("getData", "text/plain").String()
		}
		return nil
	}))
}

func read() (string, error) {
	if time.Since(pasted.at) < pasteLasts {
		pasted.at = time.Time{}
		return pasted.text, nil
	}
	// Browsers keep this API from pages that are not served over HTTPS.
	api := js.Global().Get("navigator").Get("clipboard")
	if !api.Truthy() {
		return "", errPlainHTTP
	}
	done := make(chan Result, 1)
	got := js.FuncOf(func(_ js.Value, args []js.Value) any { done <- Result{Text: args[0].String()}; return nil })
	refused := js.FuncOf(func(js.Value, []js.Value) any { done <- Result{Err: errRefused}; return nil })
	defer got.Release()
	defer refused.Release()
	api.Call("readText").Call("then", got, refused)
	r := <-done
	return r.Text, r.Err
}

// write uses the copy command, which also works on a plain HTTP page such as a LAN's server gives.
func write(text string) error {
	document := js.Global().Get("document")
	fill := js.FuncOf(func(_ js.Value, args []js.Value) any {
		args[0].Get("clipboardData").Call("setData", "text/plain", text)
		args[0].Call("preventDefault")
		return nil
	})
	defer fill.Release()
	document.Call("addEventListener", "copy", fill)
	defer document.Call("removeEventListener", "copy", fill)
	if !document.Call("execCommand", "copy").Bool() {
		return errRefused
	}
	return nil
}
