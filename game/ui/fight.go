package ui

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/sound"
	"github.com/rooftop/rooftop/game/ui/stage"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/peer/sim"
)

// cardLife is how long the controls card stays: the countdown, and the first blows.
const cardLife = 9 * time.Second

// fight is what the player has open over the fight's picture.
type fight struct {
	menu      bool
	touch     touchPad
	cardUntil time.Duration
}

// control sends the player's input. It is neutral while anything else has the keys.
func (r *room) control(c *client) {
	intent := c.input.Intent(&c.settings.Bindings)
	inFront := c.top() == r && r.view.Stage == play.Playing && r.phase != match.Lobby &&
		r.question == nil && !r.fight.menu && !r.chat.open
	if inFront {
		r.fight.touch.read(c, &intent)
	} else {
		intent, r.fight.touch = controls.Intent{}, touchPad{}
	}
	r.graph.shown = r.graph.shown != intent.Pressed[controls.NetGraph]
	r.chat.open = r.chat.open || intent.Pressed[controls.Chat] && !r.view.Offline
	r.seat.Control(inputOf(intent))
	r.seat.Pause(r.view.Offline && r.fight.menu)
}

func inputOf(intent controls.Intent) sim.Input {
	var in sim.Input
	if move := intent.Move; move != (controls.Vec{}) {
		in.Held = game.Toward(game.Angle(int(math.Round(math.Atan2(move.Y, move.X) * 128 / math.Pi))))
	}
	for action, bit := range [...]uint16{controls.Block: game.HoldBlock, controls.Heavy: game.HoldHeavy} {
		if intent.Held[action] {
			in.Held |= bit
		}
	}
	for action, bit := range [...]uint8{
		controls.Attack: game.PressAttack, controls.Heavy: game.PressHeavy, controls.Dash: game.PressDash, controls.Skill: game.PressSkill,
	} {
		if intent.Pressed[action] {
			in.Pressed |= bit
		}
	}
	return in
}

func (r *room) showFight(c *client) {
	v := &r.view
	o := stage.Options{Local: v.Me, Host: v.Host, NoHUD: over(&v.Sealed) || r.fight.menu, Speed: 1}
	if v.Offline {
		o.Host, o.Paused = sim.NoSeat, r.fight.menu
	}
	for _, m := range v.Members {
		if m.Seat.Plays() {
			o.Poor[m.Seat] = m.Poor
		}
	}
	c.show(&v.Picture, o)
	if !c.settings.ControlsSeen && v.Me.Plays() {
		c.settings.ControlsSeen, r.fight.cardUntil = true, c.now+cardLife
	}
}

// show puts a scene on the stage for this frame, with its sounds.
func (c *client) show(scene *match.Scene, o stage.Options) {
	o.Shake, o.Flashes = float64(c.settings.Shake)/100, c.settings.Flashes
	o.Words = func(phrase string) string { return c.t(phrase) }
	c.speaker.Cue(c.stage.Update(scene, c.now, o)...)
	if c.onStage = true; !over(scene) {
		c.music = sound.FightMusic
	}
}

func (r *room) buildFight(c *client) {
	c.Layer("fight", func() {
		if left := r.fight.cardUntil - c.now; left > 0 && c.input.Device != controls.Touch && !r.fight.menu {
			card := c.inSky(760, 80)
			c.faded(left.Seconds()*2, func() {
				c.Panel(card)
				c.controlsTable(paint.R(card.X+20, card.Y+8, card.W-28, card.H-16), 3)
			})
		}
		if r.fight.menu {
			return
		}
		r.buildWatching(c)
		r.fight.touch.build(c)
		r.graph.build(c, &r.view)
		// B is a skill here, not the way back.
		if c.menuButton() || c.Live() && c.input.Pressed(controls.Key(ebiten.KeyEscape)) || c.Take(controls.StepMenu) {
			r.fight.menu = true
			c.Forget("pause")
			c.Cue(widget.Accepted)
		}
	})
	r.buildChatOverlay(c)
	if r.fight.menu {
		r.buildFightMenu(c)
	}
}

// buildWatching tells a player without a fighter why they have none.
func (r *room) buildWatching(c *client) {
	v := &r.view
	if v.Me.Plays() && v.Sealed.Entrants[v.Me].Driver == match.Person {
		return
	}
	if r.member().Benched {
		if c.Button(c.inSky(300, rowHeight), c.t("Join the next round"), widget.Primary) {
			r.send(c, match.Ready(true))
		}
		return
	}
	text := c.t("You are watching")
	if v.Me.Plays() {
		text = c.t("You fight from the next round")
	}
	c.pill(text, paint.Cyan, nil)
}

// menuButton is the way to the menu for a mouse or a finger.
func (c *client) menuButton() bool {
	if c.input.Device.Steps() {
		return false
	}
	r := paint.R(c.bounds().Right()-60, c.bounds().Y+64, 48, 48)
	c.Paint(func(cv *paint.Canvas) {
		cv.Round(r, 12, paint.Ink.Fade(0.6))
		for _, y := range []float64{-8, 0, 8} {
			cv.Line(r.Center().Add(paint.Pt(-10, y)), r.Center().Add(paint.Pt(10, y)), 3, paint.Paper.Fade(0.8))
		}
	})
	return c.Tap(r, c.t("Menu"))
}

func (r *room) buildFightMenu(c *client) {
	v := &r.view
	title, note := c.t("Paused"), ""
	if !v.Offline {
		title, note = c.t("Menu"), c.t("The match goes on, and your fighter stands still.")
	}
	entries := []menuEntry{{label: c.t("Resume"), open: func() { r.fight.menu = false }}}
	if !v.Offline {
		entries = append(entries,
			menuEntry{label: c.t("Chat"), open: func() { r.fight.menu, r.chat.open = false, true }},
			menuEntry{label: c.t("Copy the invite"), open: func() { r.copyInvite(c) }},
			menuEntry{label: c.t("Net graph"), open: func() { r.fight.menu, r.graph.shown = false, !r.graph.shown }})
	}
	entries = append(entries, menuEntry{label: c.t("Settings"), open: func() { c.push(&settingsPage{}) }})
	if r.owns() {
		entries = append(entries, menuEntry{label: c.t("End the match"), open: func() {
			r.question = &confirmation{c.t("End the match?"), c.t("Everybody goes back to the lobby."), c.t("End it"), func() {
				r.fight.menu = false
				r.send(c, match.Stop())
			}}
		}})
	}
	entries = append(entries, menuEntry{label: c.t("Leave"), open: func() { r.askToLeave(c) }})

	c.Layer("pause", func() {
		c.veil()
		c.Text(title, 92, 150, titleText)
		c.Text(note, 92, 192, within(helpText, 560))
		c.menuList(paint.R(72, 226, 380, 50*float64(len(entries))), entries)
		card := paint.R(800, 226, 400, 290)
		c.Panel(card)
		c.heading(c.t("CONTROLS"), paint.R(card.X+padding, card.Y+14, card.W, 30))
		c.controlsTable(paint.R(card.X+padding, card.Y+50, card.W-2*padding, card.H-68), 1)
		c.menuHints(c.t("Resume"))
		if c.Back() || c.Take(controls.StepMenu) {
			r.fight.menu = false
		}
	})
}
