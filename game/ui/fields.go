package ui

import (
	"strings"

	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/settings"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/peer/sim"
)

// These rows stand on several screens.

// maxPassword is the length of the longest password, in characters.
const maxPassword = 64

func (c *client) nameField(r paint.Rect) {
	c.Field(r, widget.Field{Label: c.t("Your name"), MaxChars: settings.MaxName, MaxBytes: sim.MaxName}, &c.settings.Name)
	c.Explain(c.t("What other players call you, from the next room on."))
}

func (c *client) serverField(r paint.Rect, server *string) bool {
	entered := c.Field(r, widget.Field{Label: c.t("Server"), Placeholder: "https://rooftop.example.org", MaxChars: settings.MaxServer}, server)
	c.Explain(c.t("The address of a rooftop-signal server: a friend's, or one that you run yourself."))
	return entered
}

// setServer takes a server that the player chose, which then stands before that of the last invite.
func (c *client) setServer(server string) {
	if server = strings.TrimSpace(server); server != c.server() {
		c.settings.Server, c.settings.LastServer = server, ""
	}
}

func (c *client) regionField(r paint.Rect) {
	c.Field(r, widget.Field{Label: c.t("Region"), Placeholder: c.t("any"), MaxChars: settings.MaxRegion}, &c.settings.Region)
	c.Explain(c.t("A word that nearby players agree on, such as eu. Quick match keeps regions apart."))
}

func (c *client) passwordField(r paint.Rect, label, placeholder string, password *string) bool {
	return c.Field(r, widget.Field{Label: label, Placeholder: placeholder, MaxChars: maxPassword, Secret: true}, password)
}

func (c *client) dataSaverToggle(r paint.Rect) {
	c.Toggle(r, c.t("Data saver"), &c.settings.DataSaver)
	c.Explain(c.t("Sends fewer packets, for a metered connection. A takeover takes a little longer."))
}

func (c *client) addressChoice(r paint.Rect) {
	options := []settings.Address{settings.AddressAuto, settings.AddressHidden, settings.AddressShown}
	widget.Choice(&c.Kit, r, c.t("Your IP address"), &c.settings.Address, options, func(a settings.Address) string {
		switch a {
		case settings.AddressHidden:
			return c.t("Always hidden")
		case settings.AddressShown:
			return c.t("Shown to other players")
		}
		return c.t("Hidden in public rooms")
	})
	c.Explain(c.t("A hidden address sends your traffic through the server's relay, which adds some delay."))
}
