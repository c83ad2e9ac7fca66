//go:build !js

package main

import "os"

func arguments() []string { return os.Args[1:] }

// resume has nothing to do: the menu offers the last room.
func (*call) resume() {}
