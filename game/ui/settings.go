package ui

import (
	"strconv"

	"github.com/rooftop/rooftop/game/ui/lang"
	"github.com/rooftop/rooftop/game/ui/settings"
	"github.com/rooftop/rooftop/game/ui/widget"
)

const (
	gameTab = iota
	controlsTab
	networkTab
)

// settingsPage edits the settings, which take effect and are saved as they change.
type settingsPage struct {
	tab     int
	binding *binding // the slot that waits for a press
}

func (p *settingsPage) build(c *client) {
	c.page(p, c.t("Settings"), 760, 568, func(rows *widget.Stack) {
		c.Tabs(rows.Take(40), &p.tab, c.t("Game"), c.t("Controls"), c.t("Network"))
		body := rows.Take(412)
		inside := &widget.Stack{Area: body, Gap: 6}
		inside.Area.H = 40
		switch p.tab {
		case gameTab:
			p.game(c, inside)
		case controlsTab:
			p.controls(c, inside)
		case networkTab:
			p.network(c, inside)
		}
		inside.Area.Y = body.Bottom() - 2*helpText.LineHeight()
		if p.tab != controlsTab {
			c.help(inside)
		}
		_, reset := widget.Split(rows.Area, 220, 0)
		reset.H = buttonHeight
		c.footer(p, rows, "", widget.Off)
		if p.tab == controlsTab && c.Button(reset, c.t("Reset controls"), widget.Plain) {
			c.settings.Bindings = settings.Default().Bindings
		}
	})
	p.listen(c)
}

func (*settingsPage) game(c *client, rows *widget.Stack) {
	s := &c.settings
	c.nameField(rows.Next())
	widget.Choice(&c.Kit, rows.Next(), c.t("Language"), &s.Language, []lang.Language{lang.System, lang.English, lang.Chinese},
		func(l lang.Language) string {
			// Each language names itself, for somebody who cannot read the other.
			return map[lang.Language]string{lang.System: c.t("Follow the system"), lang.English: "English", lang.Chinese: "简体中文"}[l]
		})
	c.Slider(rows.Next(), c.t("Volume"), &s.Volume)
	c.Slider(rows.Next(), c.t("Music"), &s.Music)
	c.Slider(rows.Next(), c.t("Effects"), &s.Effects)
	c.Slider(rows.Next(), c.t("Screen shake"), &s.Shake)
	c.Toggle(rows.Next(), c.t("Flashes"), &s.Flashes)
	c.Explain(c.t("Bright flashes on hits and explosions."))
	c.Toggle(rows.Next(), c.t("Fullscreen"), &s.Fullscreen)
	c.Explain(c.t("F11 switches at any time."))
}

func (*settingsPage) network(c *client, rows *widget.Stack) {
	s := &c.settings
	was := s.Server
	if c.serverField(rows.Next(), &s.Server); s.Server != was {
		s.LastServer = ""
	}
	c.regionField(rows.Next())
	c.addressChoice(rows.Next())
	c.dataSaverToggle(rows.Next())
	widget.Choice(&c.Kit, rows.Next(), c.t("Input delay"), &s.InputDelay, widget.Range(settings.AutoDelay, settings.MaxInputDelay),
		func(frames int) string {
			if frames == settings.AutoDelay {
				return c.t("Automatic")
			}
			return c.frames(frames)
		})
	c.Explain(c.t("More delay makes other players jump less on a slow link, and your own fighter answer later."))
}

func (c *client) frames(n int) string {
	if n == 1 {
		return c.t("1 frame")
	}
	return c.t("%d frames", n)
}

func number[T ~uint8 | ~uint16 | ~int](n T) string { return strconv.Itoa(int(n)) }
