package ui

import (
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/sound"
)

// alarmFor is how long the loss of the room is spelt out, before the banner steps aside.
const alarmFor = 6 * time.Second

// news is what the player has yet to be told, or is still being told, about the room.
type news struct {
	// invite says that the invite has changed, which can wait until the lobby shows it.
	invite bool
	// together is when play was last not provisional.
	together time.Duration
}

func (r *room) followNews(c *client) {
	for _, n := range r.seat.Notices() {
		r.announce(c, n)
	}
	if !r.view.Provisional {
		r.news.together = c.now
	}
	if r.news.invite && r.view.Picture.Phase == match.Lobby {
		r.news.invite = false
		c.tell(c.t("The room has a new invite"))
	}
}

func (r *room) announce(c *client, n play.Notice) {
	switch n.Kind {
	case play.NowHosting:
		if r.view.Provisional {
			return // the banner says enough
		}
		text := c.t("%s is now hosting", n.Name)
		if r.view.Host == r.view.Me {
			text = c.t("You are now hosting")
		}
		crown := func(cv *paint.Canvas, at paint.Point) { cv.HostMark(at, 8) }
		c.post(notice{text: text, color: paint.Amber, icon: crown}, noticeLife)
	case play.MemberJoined:
		c.speaker.Play(sound.Join)
		c.tell(c.t("%s joined", n.Name))
	case play.MemberDropped:
		c.tell(c.t("%s lost the connection", n.Name))
	case play.MemberReturned:
		c.tell(c.t("%s is back", n.Name))
	case play.MemberLeft:
		c.speaker.Play(sound.Leave)
		c.tell(c.t("%s left", n.Name))
	case play.NewInvite:
		r.news.invite = true
	case play.Repaired:
		c.tell(c.t("Your game fell out of step, and has been repaired"))
	case play.Founded:
		c.tell(c.t("The others did not come back, so this is now a room of its own"))
	case play.NotRecording:
		c.warn(c.t("The replay is not being saved: %s", n.Text))
	case play.CommandRefused:
		c.warn(c.t("That did not work: %v", n.Text))
	}
}

// showLink is the banner that stands for as long as the room is out of reach. Provisional play can
// last a minute, so its banner soon stops turning and leaves the middle of the screen.
func (r *room) showLink(c *client) {
	spinner := func(cv *paint.Canvas, at paint.Point) { c.spinner(cv, at, 6, paint.Amber) }
	switch {
	case r.view.Provisional && c.now-r.news.together > alarmFor:
		c.pill(c.inCorner, c.t("Cut off: this play may be undone"), paint.Amber, nil)
	case r.view.Provisional:
		c.pill(c.inSky, c.t("Reconnecting to the others. What happens now may be undone."), paint.Amber, spinner)
	case r.view.Reconnecting:
		c.pill(c.inSky, c.t("Reconnecting…"), paint.Amber, spinner)
	}
}
