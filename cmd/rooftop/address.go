package main

import (
	"net/url"
	"strings"

	"github.com/rooftop/rooftop/signaling"
)

// Anybody can send a link, so a page's query takes no flag that says where the player's address,
// key or data go. It ignores what it does not know, since chat programs add words of their own.
var (
	queryCommands = []string{"host", "quick", "solo"}
	queryFlags    = []string{
		"name", "password", "players", "bots", "mode", "sync", "spectate", "headless", "data-saver", "input-delay",
		"duration", "events", "trace-frames", "sync-test", "verbose",
	}
)

// pageArguments is the command line that a page's address stands for.
func pageArguments(page *url.URL) []string {
	path := page.EscapedPath()
	slash := strings.LastIndexByte(path, '/')
	args := []string{"--server", page.Scheme + "://" + page.Host + path[:max(slash, 0)]}
	if code, err := signaling.ParseCode(page.Path[strings.LastIndexByte(page.Path, '/')+1:]); err == nil {
		args = append(args, "join", string(code))
	}
	query := page.Query()
	for _, command := range queryCommands {
		if query.Has(command) {
			args = append(args, command)
		}
	}
	for _, flag := range queryFlags {
		switch value := query.Get(flag); {
		case value != "":
			args = append(args, "--"+flag+"="+value)
		case query.Has(flag) && new(call).flags().Lookup(flag).NoOptDefVal != "":
			args = append(args, "--"+flag)
		}
	}
	return args
}
