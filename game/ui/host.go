package ui

import (
	"math"
	"strings"

	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// hostPage opens a room, on this machine's own server or on one that the internet can reach.
type hostPage struct {
	online, public   bool
	server, password string
}

func newHostPage(c *client) *hostPage {
	return &hostPage{online: inBrowser || c.settings.Server != "", server: c.server()}
}

func (p *hostPage) build(c *client) {
	c.page(p, c.t("Host a room"), 680, 528, func(rows *widget.Stack) {
		c.nameField(rows.Next())
		places := []bool{false, true}
		if inBrowser {
			places = places[1:]
		}
		widget.Choice(&c.Kit, rows.Next(), c.t("Friends are"), &p.online, places, either(c.t("On this network"), c.t("Anywhere")))
		if p.online {
			c.Explain(c.t("A small server introduces the players. The match itself runs between you."))
			c.serverField(rows.Next(), &p.server)
			c.Toggle(rows.Next(), c.t("List the room in public"), &p.public)
			c.Explain(c.t("Anybody on the server can find a listed room, and quick match may send players to it."))
			c.regionField(rows.Next())
		} else {
			c.Explain(c.t("To play over the internet, choose Anywhere and name a server."))
			p.explainLAN(c, rows.Take(3*rowHeight+2*rowGap))
		}
		c.passwordField(rows.Next(), c.t("Password"), c.t("none"), &p.password)
		c.Explain(c.t("With a password, an invite alone does not let anybody in."))
		c.dataSaverToggle(rows.Next())
		c.help(rows)
		if c.footer(p, rows, c.t("Open the room"), primaryIf(!p.online || strings.TrimSpace(p.server) != "")) {
			o := c.seatOptions(play.Host)
			o.Server, o.Password = "", p.password
			if p.online {
				c.setServer(p.server)
				o.Server, o.Public = c.server(), p.public
			}
			c.push(&room{options: o})
		}
	})
}

// explainLAN stands where the rows of a server would.
func (*hostPage) explainLAN(c *client, r paint.Rect) {
	c.Paint(func(cv *paint.Canvas) {
		cv.Round(r, 8, paint.Ink.Fade(0.35))
		at := paint.Pt(r.X+84, r.Center().Y+26)
		cv.Disc(at, 7, paint.Cyan)
		for wave := range 3 {
			radius := 22 + 17*float64(wave)
			cv.Arc(at, radius, radius, -0.75*math.Pi, -0.25*math.Pi, 6, paint.Cyan.Fade(1-0.28*float64(wave)))
		}
	})
	text := paint.R(r.X+168, r.Y+42, r.W-192, 24)
	c.Text(c.t("No server, no internet"), text.X, text.Center().Y, within(nameText, text.W))
	c.Paragraph(c.t("Friends on the same Wi-Fi or cable choose Join a room, and find yours in the list."),
		paint.R(text.X, text.Y+28, text.W, 3*helpText.LineHeight()), helpText)
}

func primaryIf(usable bool) widget.Look {
	if usable {
		return widget.Primary
	}
	return widget.Off
}
