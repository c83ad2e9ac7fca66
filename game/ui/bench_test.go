//go:build linux || darwin

package ui

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/sys/unix"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/lang"
	"github.com/rooftop/rooftop/peer/sim"
)

func reportSpread(b *testing.B, samples []float64, unit string) {
	slices.Sort(samples)
	b.ReportMetric(samples[len(samples)/2], "median-"+unit)
	b.ReportMetric(samples[len(samples)*99/100], "p99-"+unit)
}

func threadTime(b *testing.B) time.Duration {
	var used unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &used); err != nil {
		b.Fatal(err)
	}
	return time.Duration(used.Nano())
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
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var times []float64
	for b.Loop() {
		start := threadTime(b)
		frame()
		times = append(times, (threadTime(b)-start).Seconds()*1000)
		b.StopTimer()
		screen.At(0, 0)
		b.StartTimer()
	}
	reportSpread(b, times, "cpu-ms")
}

// BenchmarkPress counts a guest's pictures at 60 Hz, from a key going down to the first that shows
// the blow; that one is counted too. Give it a count, as in -benchtime 30x.
func BenchmarkPress(b *testing.B) {
	for _, delay := range []string{"0ms", "40ms", "100ms"} {
		b.Run(delay, func(b *testing.B) {
			b.Setenv(linkVariable, "delay "+delay)
			_, p := duel(b)
			var counts []float64
			for b.Loop() {
				p.until("a fighter at rest", func() bool { return p.Phase == match.Fight && p.Figure.Pose == game.Stand })
				// A new ticker for each press falls anywhere between the room's frames.
				refresh, pictures := time.NewTicker(time.Second/60), 0.0
				p.session.PressKey(ebiten.KeyJ)
				for ; p.Figure.Pose == game.Stand && pictures < 60; pictures++ {
					<-refresh.C
					p.tick()
				}
				refresh.Stop()
				p.session.ReleaseKey(ebiten.KeyJ)
				// Jabs carry a fighter forward, into steam, over the edge or to a win, and then no blow is due.
				if pose := p.Figure.Pose; pose == game.Jab || pose == game.Stand && p.Phase == match.Fight {
					counts = append(counts, pictures)
				} else {
					b.Log("a press fell on pose", pose, "in phase", p.Phase)
				}
			}
			reportSpread(b, counts, "frames")
		})
	}
}

// BenchmarkStart is the time from starting the process to the first picture of the main menu.
// A guest opens no window, so the system's share of that is left out.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		p := sitDown(b, "Ada", lang.English)
		p.picture()
		p.kill()
	}
}
