package ui

import (
	"context"
	"image"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/sound"
	"github.com/rooftop/rooftop/game/ui/stage"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// screen is a page of the client. Screens form a stack, of which only the top is built.
type screen interface {
	// build lays out the widgets. It runs twice a frame, as [widget.Kit] explains.
	build(c *client)
}

// activity is a screen that goes on while others cover it, such as a room.
type activity interface {
	screen
	// tick runs once a frame.
	tick(c *client)
	// stop runs when the screen leaves the stack.
	stop(c *client)
}

// client is the [ebiten.Game].
type client struct {
	widget.Kit
	preferences

	ctx     context.Context
	options play.Options
	screens []screen
	notices []notice
	// lastRoom is offered on the main menu, until it turns out to have closed or any room is entered.
	lastRoom *play.LastRoom
	// finishing holds, for each job in the background, a func that says whether it is over.
	finishing []func() bool
	// leaving holds the Done channels of seats that are still saying goodbye.
	leaving []<-chan struct{}

	input   controls.Input
	canvas  paint.Canvas
	stage   stage.Stage
	speaker *sound.Speaker
	// onStage is true in a frame that shows a fight, and not the skyline.
	onStage bool
	music   sound.Music
	// veiled is true once cards cover the picture.
	veiled bool
	taken  taken

	size             image.Point // of the screen, in pixels
	began            time.Time
	now              time.Duration
	started, quitted bool
	toldOfSilence    bool
	cursor           ebiten.CursorModeType
}

func newClient(ctx context.Context, config Config) (*client, error) {
	c := &client{ctx: ctx, options: config.Options, began: time.Now(), size: image.Pt(paint.Width, paint.Height)}
	c.Kit = widget.Kit{Input: &c.input, Cue: c.cue, Notify: c.warn}
	c.loadSettings()
	if last, ok := c.options.Folder.LastRoom(); ok {
		c.lastRoom = &last
	}
	c.push(&menu{})
	switch {
	case config.Replay != "":
		w, err := watchFile(config.Replay)
		if err != nil {
			return nil, err
		}
		c.push(w)
	case config.Open:
		c.push(&room{options: c.withSettings(config.Options)})
	}
	c.speaker = sound.Open()
	return c, nil
}

// Update reads the controls and moves every screen on.
func (c *client) Update() error {
	if c.quitted || c.ctx.Err() != nil {
		return ebiten.Termination
	}
	c.step(controls.Poll(c.locate), time.Since(c.began))
	return nil
}

func (c *client) step(devices controls.Snapshot, now time.Duration) {
	c.started, c.now = true, now
	c.input.Step(devices, now)
	c.tick()
	c.finishing = slices.DeleteFunc(c.finishing, func(over func() bool) bool { return over() })
	c.noticeDevices()
	top := c.top()
	if c.Kit.Update(now, c.pixel, c.build); c.top() != top {
		// A screen has come or gone, and this frame's picture must already be the right one.
		c.tick()
	}
	c.showCursor(!c.onStage || !c.input.Device.Steps())
	c.applySettings()
	c.speaker.SetMusic(c.music)
}

func (c *client) tick() {
	c.onStage, c.music = false, sound.MenuMusic
	for _, s := range c.screens {
		if a, ok := s.(activity); ok {
			a.tick(c)
		}
	}
}

func (c *client) showCursor(shown bool) {
	mode := ebiten.CursorModeHidden
	if shown {
		mode = ebiten.CursorModeVisible
	}
	if mode != c.cursor {
		c.cursor = mode
		ebiten.SetCursorMode(mode)
	}
}

// Draw paints the skyline or the fight, and the top screen over it.
func (c *client) Draw(screen *ebiten.Image) {
	c.canvas.Begin(screen)
	if c.onStage {
		c.stage.Draw(&c.canvas)
	} else {
		c.stage.Backdrop(&c.canvas, c.now)
	}
	c.Kit.Draw(&c.canvas, c.build)
	c.canvas.End()
}

func (c *client) build() {
	c.taken, c.veiled = taken{}, false
	c.top().build(c)
	c.showNotices()
}

// Layout asks for one pixel of picture for each of the monitor's, so that all is sharp at any scaling.
func (c *client) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	c.size = image.Pt(max(int(math.Ceil(float64(width)*scale)), 1), max(int(math.Ceil(float64(height)*scale)), 1))
	return c.size.X, c.size.Y
}

func (c *client) locate(x, y float64) paint.Point {
	return paint.Logical(int(x), int(y), c.size.X, c.size.Y)
}

// bounds is the page with whatever margins the window's shape adds.
func (c *client) bounds() paint.Rect {
	from, to := c.locate(0, 0), c.locate(float64(c.size.X), float64(c.size.Y))
	return paint.R(from.X, from.Y, to.X-from.X, to.Y-from.Y)
}

func (c *client) pixel(p paint.Point) paint.Point {
	b := c.bounds()
	return p.Sub(paint.Pt(b.X, b.Y)).Mul(float64(c.size.X) / b.W)
}

func (c *client) t(phrase string, args ...any) string { return c.Language.T(phrase, args...) }

func (c *client) top() screen { return c.screens[len(c.screens)-1] }

func (c *client) push(s screen) { c.screens = append(c.screens, s) }

// pop closes s and any screens over it.
func (c *client) pop(s screen) {
	for at := slices.Index(c.screens, s); at >= 0 && at < len(c.screens); {
		if a, ok := c.top().(activity); ok {
			a.stop(c)
		}
		c.Forget(c.top())
		c.screens = c.screens[:len(c.screens)-1]
	}
}

func (c *client) cue(cue widget.Cue) {
	switch cue {
	case widget.Moved:
		c.speaker.Play(sound.Move)
	case widget.Accepted:
		c.speaker.Play(sound.Accept)
	case widget.WentBack:
		c.speaker.Play(sound.Back)
	case widget.Refused:
		c.speaker.Play(sound.Refuse)
	case widget.Typed:
		c.speaker.Play(sound.Key)
	}
}

func (c *client) close() {
	c.pop(c.screens[0])
	c.speaker.Close()
	c.flushSettings()
	for _, done := range c.leaving {
		<-done
	}
}
