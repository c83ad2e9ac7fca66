package stage

import (
	"fmt"
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
	"github.com/rooftop/rooftop/peer/sim"
)

// The middle and the size of the line that names the winner.
const verdictY, verdictSize = 108, 38

// Headroom is the y above which anything put over the middle of the picture would hide the winner's name.
func (s *Stage) Headroom() float64 {
	if s.decided() {
		return verdictY + verdictSize
	}
	return 0
}

// shout is an announcement that an event made.
type shout struct {
	text  string
	color paint.Color
	since float64
}

func (s *Stage) announce(text string, color paint.Color) { s.shout = shout{text, color, s.time} }

func (s *Stage) drawAnnouncement(c *paint.Canvas) {
	scene := &s.scene
	age := max(float64(scene.Age)+s.timeline.lead, 0) / sim.Rate
	switch {
	case scene.Phase == match.Countdown:
		left := max(float64(scene.Length)/sim.Rate-age, 0.001)
		bigText(c, fmt.Sprint(math.Ceil(left)), 130, paint.Paper, math.Ceil(left)-left, 1)
	case scene.Phase == match.Fight && age < 0.7:
		bigText(c, s.words(phraseFight), 110, paint.Amber, age, 0.7)
	case s.decided():
		// The last blow has a moment to itself.
		text, color := s.Verdict()
		ribbon(c, text, color, verdictY, verdictSize, age-0.6, math.Inf(1))
	case s.shout.text != "":
		ribbon(c, s.shout.text, s.shout.color, 136, 30, s.time-s.shout.since, 2)
	}
}

// Verdict says who won the round or the match that the last update's sealed scene ends, and in what colour.
func (s *Stage) Verdict() (string, paint.Color) {
	winner, phrase := s.sealed.Winner, phraseWinsRound
	if s.sealed.Final {
		phrase = phraseWinsMatch
	}
	switch mode := s.sealed.Settings.Mode; {
	case mode == match.Survival && winner == 0:
		return s.words(phraseSurvived), paint.Green
	case mode == match.Survival:
		return s.words(phraseOverrun), paint.Red
	case winner >= game.Enemies:
		return s.words(phraseDraw), paint.Mist
	case mode == match.Teams:
		team := [match.NumTeams]string{phraseRedTeam, phraseBlueTeam}[winner%match.NumTeams]
		return s.words(phrase, s.words(team)), paint.TeamColor(int(winner))
	}
	name := paint.Style{Size: 1, Weight: paint.Display}.Clip(s.sealed.Entrants[winner].Name, 12)
	return s.words(phrase, name), paint.SeatColor(int(winner))
}

// bigText slams a word on the middle of the screen, and fades it out by the end of its life.
func bigText(c *paint.Canvas, text string, size float64, color paint.Color, age, life float64) {
	style := paint.Style{Size: size, Weight: paint.Display, Align: paint.Center}
	c.Faded((life-age)/0.12, func() {
		c.Placed(paint.Pt(paint.Width/2, 385), 0.72+0.28*curve.Out(age/0.14), func() {
			for _, style.Outline = range [...]bool{true, false} {
				style.Color = paint.Pink
				c.Text(text, 4, 6, style)
				style.Color = color
				c.Text(text, 0, 0, style)
			}
		})
	})
}

// ribbon slides a line of text in on a dark band.
func ribbon(c *paint.Canvas, text string, color paint.Color, y, size, age, life float64) {
	style := paint.Style{Size: size, Color: paint.Paper, Weight: paint.Display, Align: paint.Center}
	in := curve.Out(age / 0.25)
	half, h := (style.Measure(text)/2+size*1.4)*(0.6+0.4*in), size*0.85
	band := func(color paint.Color, left, right float64) {
		lean := h * 0.2
		c.Polygon(color, paint.Pt(left+lean, -h), paint.Pt(right+lean, -h), paint.Pt(right-lean, h), paint.Pt(left-lean, h))
	}
	c.Faded(min(in, (life-age)/0.25), func() {
		c.Placed(paint.Pt(paint.Width/2, y), 1, func() {
			band(paint.Ink.Fade(0.88), -half, half)
			for _, side := range [...]float64{-1, 1} {
				band(color, side*half, side*(half+size*0.35))
				band(color.Fade(0.55), side*(half+size*0.5), side*(half+size*0.65))
			}
			c.Text(text, 60*(1-in), 0, style)
		})
	})
}
