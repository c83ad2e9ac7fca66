package ui

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// buildRules is the lobby's card of room settings, which the owner changes and the others read.
func (r *room) buildRules(c *client) {
	v := &r.view
	c.Panel(rulesCard)
	rows := widget.Stack{Area: paint.R(rulesCard.X+16, rulesCard.Y+10, rulesCard.W-32, 34), Gap: 4}
	title := rows.Take(30)
	c.heading(c.t("MATCH"), title)
	if owner, ok := r.link(v.Owner); ok && !r.owns() {
		c.Text(c.t("Set by %s", owner.Name), title.Right(), title.Center().Y, within(aligned(smallText, paint.Right), title.W-90))
	}

	was := r.lobby.settings.get(c, v.Sealed.Settings)
	s := was
	height := 138.0
	if v.Offline {
		height += 2 * (rows.Area.H + rows.Gap)
	}
	picture := rows.Take(height)
	c.Paint(func(cv *paint.Canvas) {
		shown := s.Arena
		if shown == match.EveryArena {
			shown = game.ArenaID(int(c.now.Seconds()/2) % int(game.NumArenas))
		}
		c.stage.Thumbnail(cv, picture, shown.Arena())
	})
	rule(c, r, rows.Next(), c.t("Roof"), &s.Arena, widget.Range(0, match.EveryArena), func(a game.ArenaID) string {
		if a == match.EveryArena {
			return c.t("Each in turn")
		}
		return c.t(a.Arena().Name)
	})
	rule(c, r, rows.Next(), c.t("Mode"), &s.Mode, widget.Range(0, match.NumModes-1), c.modeName)
	c.Explain(c.t("Everybody for themselves, red against blue, or all together against waves."))
	rule(c, r, rows.Next(), c.t("Rounds to win"), &s.Rounds, widget.Range[uint8](1, match.MaxRounds), number)
	rule(c, r, rows.Next(), c.t("Bots"), &s.Bots, widget.Range[uint8](0, match.MaxBots-1), number)
	rule(c, r, rows.Next(), c.t("Bot strength"), &s.BotLevel, widget.Range(0, bot.NumLevels-1), c.levelName)
	c.Explain(c.t("In survival this is also the strength of the waves."))
	rule(c, r, rows.Next(), c.t("Items"), &s.Items, []bool{false, true}, either(c.t("Off"), c.t("On")))
	if s != was {
		r.lobby.settings.set(c, s)
		r.send(c, match.Configure(s))
	}
	if v.Offline {
		return
	}
	if locked := r.lobby.locked.get(c, v.Locked); rule(c, r, rows.Next(), c.t("Door"), &locked, []bool{false, true}, either(c.t("Open"), c.t("Locked"))) {
		r.lobby.locked.set(c, locked)
		c.refused(r.seat.Lock(locked))
	}
	if lockstep := r.lobby.lockstep.get(c, v.Lockstep); rule(c, r, rows.Next(), c.t("Netcode"), &lockstep, []bool{false, true}, either(c.t("Rollback"), c.t("Lockstep"))) {
		r.lobby.lockstep.set(c, lockstep)
		c.refused(r.seat.SetLockstep(lockstep))
	}
	c.Explain(c.t("Rollback answers at once. Lockstep never guesses, but waits for the slowest."))
}

// rule is a choice for the owner, and a reading for everybody else.
func rule[T comparable](c *client, r *room, row paint.Rect, label string, v *T, options []T, name func(T) string) bool {
	if r.owns() {
		return widget.Choice(&c.Kit, row, label, v, options, name)
	}
	c.Reading(row, label, name(*v))
	return false
}

func either(no, yes string) func(bool) string {
	return func(b bool) string {
		if b {
			return yes
		}
		return no
	}
}

func (c *client) modeName(m match.Mode) string {
	switch m {
	case match.Teams:
		return c.t("Teams")
	case match.Survival:
		return c.t("Survival")
	}
	return c.t("Free-for-all")
}

func (c *client) levelName(l bot.Level) string {
	switch l {
	case bot.Easy:
		return c.t("Easy")
	case bot.Hard:
		return c.t("Hard")
	}
	return c.t("Normal")
}
