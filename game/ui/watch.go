package ui

import (
	"fmt"
	"os"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/peer/sim"
)

const (
	// seekStep is how far one step left or right seeks, in frames.
	seekStep = 5 * sim.Rate
	// barLife is how long the controls stay over a replay that plays untouched.
	barLife = 3 * time.Second
)

var speeds = []float64{0.25, 0.5, 1, 2, 4}

// watch plays a replay.
type watch struct {
	reader *replay.Reader
	file   *os.File // if the reader has one open
	scene  match.Scene

	// at is the scene to show. It has a fraction, so that any speed suits any refresh rate.
	at, speed       float64
	paused, seeking bool
	ticked, touched time.Duration
}

func newWatch(reader *replay.Reader) *watch { return &watch{reader: reader, speed: 1} }

func watchFile(path string) (*watch, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	var reader *replay.Reader
	if err == nil {
		reader, err = replay.Open(f, info.Size())
	}
	if err != nil {
		f.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	w := newWatch(reader)
	w.file = f
	return w, nil
}

func (w *watch) last() float64 { return float64(max(w.reader.Len()-1, 1)) }

func (w *watch) tick(c *client) {
	if w.ticked == 0 {
		w.ticked, w.touched = c.now, c.now
	}
	if !w.paused && !w.seeking {
		w.skipLobby()
		w.at = min(w.at+(c.now-w.ticked).Seconds()*sim.Rate*w.speed, w.last())
		w.paused = w.at == w.last()
	}
	w.ticked = c.now
	if w.paused || c.input.Pointer.Moved || c.input.Pointer.Down || c.input.MenuStep() != controls.NoStep {
		w.touched = c.now
	}
	if err := w.reader.Scene(int(w.at), &w.scene); err != nil && !w.paused {
		w.paused = true
		c.warn(c.t("This replay cannot be read: %v", err))
	}
	c.show(&w.scene, stage.Options{Local: sim.NoSeat, Host: sim.NoSeat, Paused: w.paused || w.seeking, Speed: w.speed, NoHUD: over(&w.scene)})
}

// skipLobby jumps over an empty roof to the next round.
func (w *watch) skipLobby() {
	if w.scene.Phase != match.Lobby {
		return
	}
	for _, round := range w.reader.Rounds() {
		if start := float64(round.Start); start >= w.at {
			w.at = start
			return
		}
	}
}

func (w *watch) stop(*client) {
	if w.file != nil {
		w.file.Close()
	}
}

func (w *watch) build(c *client) {
	c.Layer(w, func() {
		if over(&w.scene) {
			c.standings(&w.scene, sim.NoSeat)
		}
		c.faded((w.touched+barLife-c.now).Seconds()*4, func() { w.buildBar(c) })
	})
}

func (w *watch) buildBar(c *client) {
	bar := paint.R(8, 648, paint.Width-16, 66)
	c.Paint(func(cv *paint.Canvas) { cv.Round(bar, 12, paint.Night) })
	c.Panel(bar)
	row := bar.Inset(12)
	row, back := widget.Split(row, 100, 10)
	row, speed := widget.Split(row, 130, 20)
	toggle, track := paint.R(row.X, row.Y, 100, row.H), paint.R(row.X+236, row.Y, row.W-236, row.H)

	c.Prefer(track)
	share, s := c.Scrubber(track, c.t("Seek"), w.at/w.last(), seekStep/w.last())
	if c.Live() {
		w.at, w.seeking = share*w.last(), s.Held
	}
	c.Paint(func(cv *paint.Canvas) {
		for _, round := range w.reader.Rounds() {
			cv.Fill(paint.R(track.X+track.W*float64(round.Start)/w.last()-1, track.Y, 2, 8), paint.Cyan)
		}
	})
	elapsed := clock(sim.Number(w.at).Time()) + " / " + clock(sim.Number(w.last()).Time())
	c.Text(elapsed, (toggle.Right()+track.X)/2-4, row.Center().Y, aligned(helpText, paint.Center))
	widget.BareChoice(&c.Kit, speed, c.t("Playback speed"), &w.speed, speeds, func(v float64) string { return fmt.Sprintf("%g×", v) })
	if c.Button(back, c.t("Back"), widget.Plain) || c.Back() {
		c.pop(w)
	}
	if c.Button(toggle, either(c.t("Pause"), c.t("Play"))(w.paused), widget.Primary) || s.Activated && !s.Clicked || c.Take(controls.StepMenu) {
		if w.paused = !w.paused; w.at >= w.last() {
			w.at, w.paused = 0, false
		}
	}
}

// clock is a length of time as a stopwatch shows it.
func clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}
