//go:build !js

package clipboard

import "github.com/atotto/clipboard"

// PastesItself says that a paste shortcut arrives as typed text, so it needs no [Read].
const PastesItself = false

func read() (string, error) { return clipboard.ReadAll() }

func write(text string) error { return clipboard.WriteAll(text) }
