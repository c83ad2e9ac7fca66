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
	// readByte is the time that it takes to read a byte of English or Chinese, with half an eye.
	readByte   = 80 * time.Millisecond
	noticeFade = 200 * time.Millisecond
)

// taken is the height that pills have used up in each of their places, in this pass.
type taken struct{ sky, corner, foot float64 }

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
	n.from, n.until = c.now, c.now+max(life, time.Duration(len(n.text))*readByte)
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
		c.faded(float64(min(c.now-n.from, n.until-c.now))/float64(noticeFade), func() { c.pill(c.inSky, n.text, n.color, n.icon) })
	}
}

// inSky hands out places from the top down, between the fight's clock and its roof.
func (c *client) inSky(width, height float64) paint.Rect {
	r := paint.R((paint.Width-width)/2, max(skyTop+c.taken.sky, c.stage.Headroom()), width, height)
	c.taken.sky = r.Bottom() + 6 - skyTop
	return r
}

// atFoot hands out places from the bottom of a menu up.
func (c *client) atFoot(width, height float64) paint.Rect {
	c.taken.foot += height + 6
	return paint.R(pageRight-width, paint.Height+1-c.taken.foot, width, height)
}

// inCorner hands out places for what stays long: at the side, below the net graph.
func (c *client) inCorner(width, height float64) paint.Rect {
	r := paint.R(8, skyTop+c.taken.corner, width, height)
	c.taken.corner += height + 6
	return r
}

// pill is a line of news, put where it covers least: at its place over a fight, or at the foot of a menu.
// Without an icon it has a dot.
func (c *client) pill(place func(width, height float64) paint.Rect, text string, color paint.Color, icon func(*paint.Canvas, paint.Point)) {
	const maxWidth, maxLines = 640, 4
	style := paint.Style{Size: 16, Color: paint.Paper}
	width := min(style.Measure(text)+1, maxWidth)
	height := min(widget.Height(text, width, style), maxLines*style.LineHeight())
	if !c.onStage || c.veiled {
		place = c.atFoot
	}
	r := place(width+54, height+10)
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
