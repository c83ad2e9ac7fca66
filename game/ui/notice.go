package ui

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

const (
	// maxNotices is the number shown at once. A newer one pushes out the oldest.
	maxNotices = 3
	// skyTop is just below the fight's clock.
	skyTop      = 60
	noticeLife  = 2500 * time.Millisecond
	warningLife = 7 * time.Second
	noticeFade  = 200 * time.Millisecond
)

// notice is a line that shows for a moment over any screen.
type notice struct {
	text        string
	color       paint.Color
	icon        func(*paint.Canvas, paint.Point)
	from, until time.Duration
}

// tell gives news that needs nothing done.
func (c *client) tell(text string) { c.post(notice{text: text, color: paint.Cyan}, noticeLife) }

// warn says what went wrong, and stays long enough to be read.
func (c *client) warn(text string) { c.post(notice{text: text, color: paint.Amber}, warningLife) }

func (c *client) post(n notice, life time.Duration) {
	n.from, n.until = c.now, c.now+life
	c.notices = slices.DeleteFunc(c.notices, func(old notice) bool { return old.text == n.text || old.until < c.now })
	c.notices = append(c.notices[max(len(c.notices)-maxNotices+1, 0):], n)
}

func (c *client) noticeDevices() {
	if !c.toldOfSilence && c.speaker.Err() != nil {
		c.toldOfSilence = true
		c.tell(c.t("No sound device: playing in silence"))
	}
	switch plugged := c.input.PadsPlugged(); {
	case plugged > 0:
		c.tell(c.t("Gamepad connected"))
	case plugged < 0:
		c.tell(c.t("Gamepad disconnected"))
	}
}

func (c *client) showNotices() {
	for _, n := range c.notices {
		if c.now > n.until {
			continue
		}
		c.faded(float64(min(c.now-n.from, n.until-c.now))/float64(noticeFade), func() { c.pill(n.text, n.color, n.icon) })
	}
}

// inSky hands out places from the top down, between the fight's clock and its roof.
func (c *client) inSky(width, height float64) paint.Rect {
	r := paint.R((paint.Width-width)/2, skyTop+c.stacked, width, height)
	c.stacked += height + 6
	return r
}

// pill is a line of news, put where it covers least: in the sky of a fight, or at the foot of a menu.
// Without an icon it has a dot.
func (c *client) pill(text string, color paint.Color, icon func(*paint.Canvas, paint.Point)) {
	const maxWidth, maxLines = 640, 4
	style := paint.Style{Size: 16, Color: paint.Paper}
	width := min(style.Measure(text)+1, maxWidth)
	height := min(widget.Height(text, width, style), maxLines*style.LineHeight())
	r := c.inSky(width+54, height+10)
	if !c.onStage || c.veiled {
		r.X, r.Y = pageRight-r.W, paint.Height+1-c.stacked
	}
	c.Paint(func(cv *paint.Canvas) {
		cv.Round(r, 16, paint.Ink.Fade(0.92))
		cv.Border(r, 16, 1, color.Fade(0.6))
		if at := paint.Pt(r.X+20, r.Y+16.5); icon != nil {
			icon(cv, at)
		} else {
			cv.Disc(at, 4, color)
		}
	})
	c.Paragraph(text, paint.R(r.X+36, r.Y+5, width, height), style)
}
