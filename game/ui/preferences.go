package ui

import (
	"cmp"
	"errors"
	"image"
	"log/slog"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/lang"
	"github.com/rooftop/rooftop/game/ui/settings"
)

// saveAfter is how long the settings must rest before they are written: a dragged slider is one save.
const saveAfter = 500 * time.Millisecond

// preferences keeps the settings, the window and the settings file in step.
type preferences struct {
	// settings are what screens edit. applied are those of the last frame, and saved those that
	// need no writing: a flag changes all three, so it lasts for this run only.
	settings, applied, saved settings.Settings

	system    lang.Language
	changedAt time.Duration
	saving    <-chan error
	// fullscreen is how the window was when it had the size checkedAt.
	fullscreen bool
	checkedAt  image.Point
}

var addresses = map[settings.Address]play.Address{
	settings.AddressAuto: play.AddressAuto, settings.AddressHidden: play.AddressHidden, settings.AddressShown: play.AddressShown,
}

func (c *client) loadSettings() {
	s, err := settings.Load(c.options.Folder)
	o := c.options
	s.Name, s.Region, s.DataSaver = cmp.Or(o.Name, s.Name), cmp.Or(o.Region, s.Region), o.DataSaver || s.DataSaver
	if o.Server != "" {
		s.Server, s.LastServer = o.Server, ""
	}
	if o.InputDelay != play.AutoDelay {
		s.InputDelay = o.InputDelay
	}
	for name, address := range addresses {
		if address == o.Address && address != play.AddressAuto {
			s.Address = name
		}
	}
	// A page may go fullscreen only in answer to a press.
	s.Fullscreen = s.Fullscreen && !inBrowser
	c.settings, c.applied, c.saved = s, s, s
	c.system, c.fullscreen = lang.System.Resolve(), s.Fullscreen
	c.chooseLanguage()
	c.reportSettings(err)
	c.name()
}

func (c *client) chooseLanguage() {
	if c.Language = c.settings.Language; c.Language == lang.System {
		c.Language = c.system
	}
}

// name is the player's. Somebody without one is given one, since their login is not ours to show around.
func (c *client) name() string {
	if strings.TrimSpace(c.settings.Name) == "" {
		kinds := strings.Fields("Neon Rusty Velvet Lucky Silent Copper Midnight Paper")
		animals := strings.Fields("Cat Pigeon Owl Fox Gecko Magpie Swift Bat")
		c.settings.Name = kinds[rand.N(len(kinds))] + " " + animals[rand.N(len(animals))]
	}
	return strings.TrimSpace(c.settings.Name)
}

// server is where to list rooms and find a match.
func (c *client) server() string {
	return cmp.Or(strings.TrimSpace(c.settings.Server), c.settings.LastServer)
}

// codeServer is where a code without a server belongs.
func (c *client) codeServer() string { return cmp.Or(c.settings.LastServer, c.server()) }

// withSettings completes the options of a seat.
func (c *client) withSettings(o play.Options) play.Options {
	s := c.settings
	o.Name, o.Region, o.DataSaver, o.Address = c.name(), strings.TrimSpace(s.Region), s.DataSaver, addresses[s.Address]
	o.InputDelay = s.InputDelay
	switch o.Mode {
	case play.Join:
		o.Server = c.codeServer()
	case play.Quick:
		o.Server = c.server()
	}
	return o
}

// seatOptions are those of a seat taken from a menu. The flags that described the first seat, such as
// its password and its replay file, do not carry over.
func (c *client) seatOptions(mode play.Mode) play.Options {
	o := c.options
	o.Mode, o.GameMode, o.Invite, o.Password, o.Record = mode, match.FreeForAll, "", "", ""
	o.Public, o.Spectate, o.Lockstep, o.Players, o.Bots = false, false, false, 0, 0
	return c.withSettings(o)
}

func (c *client) applySettings() {
	s := &c.settings
	key := func(k ebiten.Key) bool { return c.input.Pressed(controls.Key(k)) }
	if key(ebiten.KeyF11) || c.input.Alt() && key(ebiten.KeyEnter) {
		s.Fullscreen = !s.Fullscreen
	}
	if s.Fullscreen != c.applied.Fullscreen {
		ebiten.SetFullscreen(s.Fullscreen)
	} else if c.size != c.checkedAt {
		// The system has ways of its own in and out of fullscreen, and each changes the size.
		if is := ebiten.IsFullscreen(); is != c.fullscreen {
			c.fullscreen, s.Fullscreen = is, is
		}
		c.checkedAt = c.size
	}
	c.speaker.SetVolumes(float64(s.Volume*s.Effects)/1e4, float64(s.Volume*s.Music)/1e4)
	if *s != c.applied {
		c.applied, c.changedAt = *s, c.now
		c.chooseLanguage()
	}

	select {
	case err := <-c.saving:
		c.saving = nil
		c.reportSettings(err)
	default:
	}
	if c.saving == nil && *s != c.saved && c.now-c.changedAt > saveAfter {
		c.startSaving()
	}
}

func (c *client) startSaving() {
	folder, was, is := c.options.Folder, c.saved, c.settings
	c.saved, c.saving = is, background(func() error { return settings.Save(folder, was, is) })
}

// flushSettings writes what is left when the window has gone.
func (c *client) flushSettings() {
	var err error
	if c.saving != nil {
		err = <-c.saving
	}
	if c.settings != c.saved {
		c.startSaving()
		err = errors.Join(err, <-c.saving)
	}
	if err != nil {
		slog.Warn("saving the settings", "error", err)
	}
}

func (c *client) reportSettings(err error) {
	damaged, setAside := errors.AsType[*settings.DamagedError](err)
	switch {
	case setAside:
		c.warn(c.t("The settings file had a fault (%v). It is kept as %s.", damaged.Cause, damaged.Kept))
	case errors.Is(err, settings.ErrNewer):
		c.warn(c.t("The settings file is from a later version of Rooftop, so changes are not saved."))
	case err != nil:
		c.warn(c.t("Changes to the settings are not saved: %v", err))
	}
}
