package main

import (
	"context"

	"github.com/rooftop/rooftop/game/ui"
)

func (c call) window(ctx context.Context) error {
	if c.command == "replay" {
		return ui.Run(ctx, ui.Config{Options: c.options, Replay: c.argument})
	}
	return ui.Run(ctx, ui.Config{Options: c.options, Open: c.command != ""})
}
