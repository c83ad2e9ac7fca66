//go:build js

package download

import "syscall/js"

func save(name string, data []byte) (string, error) {
	global := js.Global()
	bytes := global.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	url := global.Get("URL").Call("createObjectURL", global.Get("Blob").New([]any{bytes}))
	link := global.Get("document").Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	// The browser may ask where to save before it reads the data.
	const keepMilliseconds = 60_000
	global.Call("setTimeout", global.Get("URL").Get("revokeObjectURL"), keepMilliseconds, url)
	return name, nil
}
