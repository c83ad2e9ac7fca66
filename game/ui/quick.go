package ui

import (
	"strings"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// quickPage asks a server for a room of strangers.
type quickPage struct {
	server string
	mode   match.Mode
}

func newQuickPage(c *client) *quickPage { return &quickPage{server: c.server()} }

func (p *quickPage) build(c *client) {
	c.page(p, c.t("Quick match"), 680, 474, func(rows *widget.Stack) {
		c.nameField(rows.Next())
		server := rows.Next()
		c.Prefer(server)
		entered := c.serverField(server, &p.server)
		widget.Choice(&c.Kit, rows.Next(), c.t("Mode"), &p.mode, widget.Range(0, match.NumModes-1), c.modeName)
		c.regionField(rows.Next())
		c.addressChoice(rows.Next())
		c.dataSaverToggle(rows.Next())
		c.help(rows)
		named := strings.TrimSpace(p.server) != ""
		if c.footer(p, rows, c.t("Find a match"), primaryIf(named)) || entered && named {
			c.setServer(p.server)
			o := c.seatOptions(play.Quick)
			o.GameMode = p.mode
			c.push(&room{options: o})
		}
	})
}
