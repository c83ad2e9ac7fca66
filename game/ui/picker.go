package ui

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// traits are the bars by which fighters are compared.
func (c *client) traits() []trait {
	return []trait{
		{c.t("Speed"), func(s *game.Spec) float64 { return float64(s.Speed) }},
		{c.t("Power"), func(s *game.Spec) float64 { return float64(s.Attack) }},
		{c.t("Weight"), func(s *game.Spec) float64 { return float64(s.Weight) }},
		{c.t("Reach"), func(s *game.Spec) float64 { return float64(s.Reach) }},
	}
}

type trait struct {
	name string
	of   func(*game.Spec) float64
}

// rating places a fighter between the least (2) and the greatest (5) of all fighters.
func (t trait) rating(class game.Class) int {
	mine := t.of(class.Spec())
	least, most := mine, mine
	for other := range game.NumFighters {
		least, most = min(least, t.of(other.Spec())), max(most, t.of(other.Spec()))
	}
	return 2 + int(3*(mine-least)/max(most-least, 1)+0.5)
}

// buildFighter is the lobby's card for picking a fighter and a team.
func (r *room) buildFighter(c *client) {
	c.Panel(fighterCard)
	rows := widget.Stack{Area: paint.R(fighterCard.X+16, fighterCard.Y+10, fighterCard.W-32, 40), Gap: 6}
	title := rows.Take(30)
	if !r.view.Me.Plays() {
		class := game.Class(int(c.now.Seconds()/2) % int(game.NumFighters))
		c.podium(paint.R(title.X, title.Y+6, title.W, 330), class, paint.SeatColor(int(class)))
		c.emptyList(paint.R(title.X, title.Y+350, title.W, 110), c.t("You are watching"), c.t("The match starts when the players are ready."))
		return
	}
	c.heading(c.t("YOUR FIGHTER"), title)
	scene, me := &r.view.Sealed, r.member()
	teams := scene.Settings.Mode == match.Teams
	class, team := r.lobby.class.get(c, me.Class), r.lobby.team.get(c, me.Team)
	height := 228.0
	if teams {
		height -= rows.Area.H + rows.Gap
	}
	c.podium(rows.Take(height), class, entrantColor(scene, r.view.Me))
	r.classChoice(c, rows.Next(), widget.BareChoice)
	if teams && widget.Choice(&c.Kit, rows.Next(), c.t("Team"), &team, widget.Range[uint8](0, match.NumTeams-1), c.teamName) {
		r.lobby.team.set(c, team)
		r.send(c, match.JoinTeam(team))
	}

	spec, line := class.Spec(), rows.Take(28)
	c.Text(c.t(spec.Style), line.Center().X, line.Center().Y, within(aligned(helpText, paint.Center), line.W))
	bars := rows.Take(52)
	for i, t := range c.traits() {
		at := paint.Pt(bars.X+6+float64(i%2)*(bars.W/2+4), bars.Y+12+float64(i/2)*26)
		c.Text(t.name, at.X, at.Y, smallText)
		c.Paint(func(cv *paint.Canvas) {
			for pip := range 5 {
				color := paint.Ink
				if pip < t.rating(class) {
					color = paint.Cyan
				}
				cv.Round(paint.R(at.X+58+float64(pip)*20, at.Y-4, 17, 8), 2, color)
			}
		})
	}
	skill := rows.Take(64).Move(6, 0)
	c.Text(c.t("Skill")+" · "+c.t(spec.SkillName), skill.X, skill.Y+11, tinted(nameText, paint.Amber))
	c.Paragraph(c.t(spec.SkillText), paint.R(skill.X, skill.Y+24, skill.W-12, 2*smallText.LineHeight()), smallText)
}

func (c *client) podium(r paint.Rect, class game.Class, color paint.Color) {
	c.Paint(func(cv *paint.Canvas) {
		cv.RoundGradient(r, 8, paint.Ink.Fade(0.5), paint.Dusk.Fade(0.6))
		cv.Glow(r.Center(), 150, r.H/2, color.Light(0.25))
		stage.Portrait(cv, r.Inset(10), class, color, c.now)
	})
}

// classChoice picks this player's fighter, with a [widget.Choice] or a [widget.BareChoice].
func (r *room) classChoice(c *client, row paint.Rect, choice func(*widget.Kit, paint.Rect, string, *game.Class, []game.Class, func(game.Class) string) bool) {
	class, name := r.lobby.class.get(c, r.member().Class), func(k game.Class) string { return c.t(k.String()) }
	if r.view.Me.Plays() && choice(&c.Kit, row, c.t("Next fighter"), &class, widget.Range(0, game.NumFighters-1), name) {
		r.lobby.class.set(c, class)
		r.send(c, match.Pick(class))
	}
}
