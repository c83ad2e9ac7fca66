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
		r.question == nil && !r.offersWayBack() && !r.fight.menu && !r.chat.open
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
	if move := intent.Move; move != (paint.Point{}) {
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
	o := stage.Options{Local: v.Me, Host: v.Host, NoHUD: over(&v.Sealed) || r.fight.menu, Sealed: &v.Sealed}
	if v.Offline {
		o.Host, o.Paused = sim.NoSeat, r.fight.menu
	}
	for _, m := range v.Members {
		if m.Seat.Plays() {
			o.Poor[m.Seat] = m.Poor
		}
	}
	c.show(&v.Picture, o)
	if !c.settings.ControlsSeen && r.fights() {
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
		if r.fight.menu {
			return
		}
		if left := r.fight.cardUntil - c.now; left > 0 && c.input.Device != controls.Touch && !r.graph.shown {
			// It covers the clock rather than a fighter, or the mark that says which is you.
			card := paint.R(260, 8, 760, 80)
			c.taken.sky = card.Bottom() + 6 - skyTop
			c.faded(left.Seconds()*2, func() {
				c.Panel(card)
				c.controlsTable(paint.R(card.X+20, card.Y+8, card.W-28, card.H-16), 3)
			})
		}
		r.buildWatching(c)
		r.fight.touch.build(c)
		r.graph.build(c, &r.view)
		// B is a skill here, not the way back.
		escape := c.input.Pressed(controls.Key(ebiten.KeyEscape))
		away := r.view.Offline && (c.input.LostFocus() || c.input.PadsPlugged() < 0)
		if c.menuButton() || c.Live() && (escape || away) || c.Take(controls.StepMenu) {
			r.fight.menu = true
			c.Forget("pause")
			c.Cue(widget.Accepted)
		}
	})
	r.buildChatOverlay(c, paint.R(20, 470, 400, 140))
	if r.fight.menu {
		r.buildFightMenu(c)
	}
}

// buildWatching tells a player without a fighter why they have none.
func (r *room) buildWatching(c *client) {
	if r.fights() {
		return
	}
	if r.member().Benched {
		if c.Button(c.inSky(300, rowHeight), c.t("Join the next round"), widget.Primary) {
			r.send(c, match.Ready(true))
		}
		return
	}
	text := c.t("You are watching")
	if r.view.Me.Plays() {
		text = c.t("You fight from the next round")
	}
	c.pill(c.inCorner, text, paint.Cyan, nil)
}
