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

func (g *netGraph) build(c *client, v *play.View) {
	if !g.shown {
		return
	}
	card := paint.R(pageRight-276, 120, 300, 262)
	c.Paint(func(cv *paint.Canvas) { cv.Round(card, 10, paint.Ink.Fade(0.88)) })
	rows := widget.Stack{Area: paint.R(card.X+14, card.Y+8, card.W-28, 36), Gap: 4}
	title := rows.Take(26)
	c.heading(c.t("NETWORK"), title.Move(-2, 0))
	c.Text(c.routeName(v), title.Right(), title.Center().Y, aligned(tinted(smallText, paint.Paper), paint.Right))
	kilobytes := func(n float64) string { return fmt.Sprintf("%.1f kB/s", n/1000) }
	for _, line := range []struct {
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
		words, plot := widget.Split(rows.Next(), 180, 0)
		c.Text(line.name, words.X, words.Y+9, paint.Style{Size: 13, Color: paint.Mist})
		c.Text(line.text(line.of(g.samples[graphSamples-2])), words.X, words.Y+26, paint.Style{Size: 15, Color: paint.Paper, Weight: paint.Bold})
		c.Paint(func(cv *paint.Canvas) {
			full, width := line.full, plot.W/graphSamples
			for _, n := range g.samples {
				full = max(full, line.of(n))
			}
			cv.Fill(plot, paint.Dusk.Fade(0.4))
			for i, n := range g.samples {
				height := max(plot.H*line.of(n)/full, 1)
				cv.Fill(paint.R(plot.X+float64(i)*width, plot.Bottom()-height, width-1, height), line.color.Fade(0.85))
			}
		})
	}
	foot := rows.Take(18)
	c.Text(c.t("Input delay")+": "+c.frames(v.Net.InputDelay), foot.X, foot.Center().Y, paint.Style{Size: 13, Color: paint.Mist})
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
		return c.t("Through another player")
	}
	return c.t("Reconnecting…")
}
