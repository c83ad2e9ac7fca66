// Package ui is the window: every screen of the client, from the main menu to the results.
package ui

import (
	"context"
	"fmt"
	"image"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage"
)

// inBrowser is true where there is no window to close and no server to embed.
const inBrowser = runtime.GOOS == "js"

// Config says how the client starts. With only Options, it starts at the main menu.
type Config struct {
	// Options are the base of every seat, and their Folder holds the settings.
	// What they leave empty, the settings decide.
	Options play.Options
	// Open takes a seat with Options at once.
	Open bool
	// Replay is the path of a replay to watch at once.
	Replay string
}

// Run shows the client until its window is closed or ctx ends, and then leaves any room politely.
// Call it once, on the main goroutine.
func Run(ctx context.Context, config Config) error {
	c, err := newClient(ctx, config)
	if err != nil {
		return err
	}
	return c.run(c, "")
}

// run opens the window for game, which is c or wraps it. An endpoint stands in for the window.
func (c *client) run(game ebiten.Game, endpoint string) error {
	ebiten.SetWindowTitle("Rooftop")
	ebiten.SetWindowIcon([]image.Image{stage.Icon(32), stage.Icon(128)})
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSizeLimits(paint.Width/2, paint.Height/2, -1, -1)
	if monitor := ebiten.Monitor(); monitor != nil {
		ebiten.SetWindowSize(windowSize(monitor.Size()))
	}
	ebiten.SetFullscreen(c.settings.Fullscreen)
	// The room has its own clock, so there is one Update for each picture, at any refresh rate.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)

	err := ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{
		X11ClassName: "Rooftop", X11InstanceName: "rooftop", VMGuestEndpoint: endpoint,
	})
	c.close()
	if err != nil && !c.started {
		return fmt.Errorf("cannot open a window (%w); without a display, play with --headless", err)
	}
	return err
}

// windowSize is the page, shrunk until it leaves room on the monitor for a title bar and a task bar.
func windowSize(monitorWidth, monitorHeight int) (width, height int) {
	const bars = 88
	if monitorWidth <= 0 || monitorHeight <= bars {
		return paint.Width, paint.Height
	}
	height = min(paint.Height, monitorHeight-bars, monitorWidth*paint.Height/paint.Width)
	return height * paint.Width / paint.Height, height
}
