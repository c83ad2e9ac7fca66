package ui

import (
	"fmt"
	"time"

	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// The graph covers twelve seconds.
const (
	graphSamples = 60
	sampleEvery  = 200 * time.Millisecond
)

// netGraph is the recent past of this player's link. It is kept while hidden, so that it can be
// opened after a hiccup.
type netGraph struct {
	shown   bool
	samples [graphSamples]play.Net // oldest first
	next    time.Duration
}

func (g *netGraph) sample(now time.Duration, net play.Net) {
	if now >= g.next {
		copy(g.samples[:], g.samples[1:])
		g.next = now + sampleEvery
	} else {
		// A deep rollback lasts one frame, and must not fall between two samples.
		net.Rollback = max(net.Rollback, g.samples[graphSamples-1].Rollback)
	}
	g.samples[graphSamples-1] = net
}

// build spreads the graph along the top of the fight, either side of the clock, where it hides nobody.
func (g *netGraph) build(c *client, v *play.View) {
	if !g.shown {
		return
	}
	const width, height = 492, 50
	cells := append(widget.Columns(paint.R(8, 6, width, height), 3, 4), widget.Columns(paint.R(paint.Width-8-width, 6, width, height), 3, 4)...)
	label, value := paint.Style{Size: 13, Color: paint.Mist}, paint.Style{Size: 14, Color: paint.Paper, Weight: paint.Bold}
	c.Paint(func(cv *paint.Canvas) {
		for _, cell := range cells {
			cv.Round(cell, 8, paint.Ink.Fade(0.85))
		}
	})
	kilobytes := func(n float64) string { return fmt.Sprintf("%.1f kB/s", n/1000) }
	for i, line := range []struct {
		name string
		of   func(play.Net) float64
		// full is the least value that fills the height, so that a quiet link looks quiet.
		full  float64
		text  func(float64) string
		color paint.Color
	}{
		{c.t("Ping"), func(n play.Net) float64 { return n.Ping.Seconds() * 1000 }, 150, milliseconds, paint.Cyan},
		{c.t("Loss"), func(n play.Net) float64 { return 100 * float64(n.Loss) }, 10, func(v float64) string { return fmt.Sprintf("%.1f%%", v) }, paint.Red},
		{c.t("Rollback"), func(n play.Net) float64 { return float64(n.Rollback) }, 12, func(v float64) string { return c.frames(int(v)) }, paint.Amber},
		{c.t("Sent"), func(n play.Net) float64 { return float64(n.Up) }, 20_000, kilobytes, paint.Green},
		{c.t("Received"), func(n play.Net) float64 { return float64(n.Down) }, 20_000, kilobytes, paint.Violet},
	} {
		cell := cells[i].Inset(8)
		plot := paint.R(cell.X, cell.Y+16, cell.W, cell.H-14)
		c.Text(line.name, cell.X, cell.Y+5, label)
		c.Text(line.text(line.of(g.samples[graphSamples-2])), cell.Right(), cell.Y+5, aligned(value, paint.Right))
		c.Paint(func(cv *paint.Canvas) {
			full, width := line.full, plot.W/graphSamples
			for _, n := range g.samples {
				full = max(full, line.of(n))
			}
			for at, n := range g.samples {
				bar := max(plot.H*line.of(n)/full, 1)
				cv.Fill(paint.R(plot.X+float64(at)*width, plot.Bottom()-bar, width, bar), line.color.Fade(0.85))
			}
		})
	}
	last := cells[len(cells)-1].Inset(8)
	c.Text(c.routeName(v), last.X, last.Y+7, within(value, last.W))
	c.Text(c.t("Input delay")+" "+c.frames(v.Net.InputDelay), last.X, last.Y+27, within(label, last.W))
}

func (c *client) routeName(v *play.View) string {
	switch {
	case v.Offline:
		return c.t("Offline")
	case v.Host == v.Me:
		return c.t("You are the host")
	case v.Net.Route == play.Direct:
		return c.t("Direct")
	case v.Net.Route == play.Relayed:
		return c.t("Through the relay")
	case v.Net.Route == play.Forwarded:
		return c.t("Through a player")
	}
	return c.t("Reconnecting…")
}
