//go:build !js

package ui

import (
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/peer/sim"
)

func reportSpread(b *testing.B, samples []float64, unit string) {
	slices.Sort(samples)
	b.ReportMetric(samples[len(samples)/2], "median-"+unit)
	b.ReportMetric(samples[len(samples)*99/100], "p99-"+unit)
}

// BenchmarkFrame is Update and Draw in a fight of eight at 1920x1080, with the net graph open.
// Rasterising happens outside the timer. Give it a count, as in -benchtime 600x.
func BenchmarkFrame(b *testing.B) {
	if noDisplay != nil {
		b.Skip("needs a display:", noDisplay)
	}
	folder, err := play.OpenFolder(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	defer folder.Close()
	o := onLoopback(folder)
	o.Mode, o.Bots = play.Solo, sim.MaxPlayers-1
	c, err := newClient(b.Context(), Config{Options: o, Open: true})
	if err != nil {
		b.Fatal(err)
	}
	defer c.close()
	c.settings.Volume = 0
	screen := ebiten.NewImage(c.Layout(1920, 1080))
	frame := func() {
		if err := c.Update(); err != nil {
			b.Fatal(err)
		}
		c.Draw(screen)
	}
	r := c.top().(*room)
	for started := false; r.phase != match.Fight; screen.At(0, 0) {
		if frame(); r.entered && !started {
			r.send(c, match.Start())
			started, r.graph.shown = true, true
		}
	}
	var times []float64
	for b.Loop() {
		start := time.Now()
		frame()
		times = append(times, time.Since(start).Seconds()*1000)
		b.StopTimer()
		screen.At(0, 0)
		b.StartTimer()
	}
	reportSpread(b, times, "ms")
}
