package main

import (
	"net/url"
	"syscall/js"

	"github.com/rooftop/rooftop/game/play"
)

func arguments() []string {
	page, err := url.Parse(js.Global().Get("location").Get("href").String())
	if err != nil { // a browser lets a stray percent sign through, which no invite has
		return nil
	}
	return pageArguments(page)
}

// resume makes a reloaded tab go back to its room, however it first got there.
func (c *call) resume() {
	if last, ok := c.options.Folder.LastRoom(); ok && play.Reloaded() {
		c.command, c.options = "join", last.Rejoin(c.options)
	}
}
