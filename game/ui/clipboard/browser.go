//go:build js

package clipboard

import (
	"errors"
	"syscall/js"
)

// PastesItself says that a paste shortcut arrives as typed text, so it needs no [Read].
const PastesItself = true

var errRefused = errors.New("the browser refused the clipboard")

func read() (string, error) {
	// Browsers keep this API from pages that are not served over HTTPS.
	api := js.Global().Get("navigator").Get("clipboard")
	if !api.Truthy() {
		return "", errRefused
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
