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

func (s *Stage) drawHUD(c *paint.Canvas) {
	if s.scene.Phase == match.Lobby {
		return
	}
	s.drawClock(c)
	s.drawCards(c)
	for i := range s.actors {
		if a := &s.actors[i]; a.Class == game.Boss && !a.out() {
			healthBar(c, paint.R(820, 30, 260, 10), a, paint.Red)
			c.Text(s.words(phraseLandlord), 820, 17, paint.Style{Size: 14, Color: paint.Paper, Weight: paint.Display, Outline: true})
			break
		}
	}
	if local := int(s.options.Local); s.isLocal(local) && s.scene.Phase == match.Fight && s.actors[local].out() {
		c.Text(s.words(phraseWatching), paint.Width/2, 640, paint.Style{Size: 16, Color: paint.Paper, Weight: paint.Bold, Align: paint.Center, Outline: true})
	}
	s.drawAnnouncement(c)
}

// drawClock draws the round or wave, and the time until the roof starts to crumble.
func (s *Stage) drawClock(c *paint.Canvas) {
	scene := &s.scene
	title := s.words(phraseRound, scene.Round)
	if scene.Waves > 0 {
		title = s.words(phraseWave, max(scene.Wave, 1), scene.Waves)
	}
	titleStyle := paint.Style{Size: 15, Color: paint.Mist, Weight: paint.Bold}
	clockStyle := paint.Style{Size: 24, Color: paint.Paper, Weight: paint.Display}
	seconds := (int(scene.SuddenDeath) - int(scene.Clock) + sim.Rate - 1) / sim.Rate
	clock := fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	switch {
	case seconds <= 0:
		clock, clockStyle.Size, clockStyle.Color = s.words(phraseSuddenDeath), 18, paint.Red
	case seconds <= 10:
		clockStyle.Color = paint.Amber
	}

	const padding = 16
	left := titleStyle.Measure(title) + 2*padding
	width := left + clockStyle.Measure(clock) + 2*padding
	panel := paint.R((paint.Width-width)/2, 10, width, 38)
	c.Panel(panel)
	c.Text(title, panel.X+padding, panel.Center().Y, titleStyle)
	c.Fill(paint.R(panel.X+left, panel.Y+9, 1, panel.H-18), paint.Slate)
	c.Text(clock, panel.X+left+padding, panel.Center().Y, clockStyle)
}

// drawCards draws a card for each fighter along the bottom, allies together.
func (s *Stage) drawCards(c *paint.Canvas) {
	const gap, height = 7, 50
	seats := make([]int, 0, sim.MaxPlayers)
	for side := range game.Enemies {
		for seat := range s.scene.Entrants {
			if e := &s.scene.Entrants[seat]; e.Driver != match.NoDriver && e.Side == side {
				seats = append(seats, seat)
			}
		}
	}
	pitch := min(200, (paint.Width-16)/float64(max(len(seats), 1)))
	left := (paint.Width - pitch*float64(len(seats)) + gap) / 2
	for i, seat := range seats {
		s.drawCard(c, seat, paint.R(left+pitch*float64(i), paint.Height-height-10, pitch-gap, height))
	}
}

func (s *Stage) drawCard(c *paint.Canvas, seat int, r paint.Rect) {
	a, entrant, color := &s.actors[seat], &s.scene.Entrants[seat], s.color(seat)
	rim, nameColor := paint.Slate, paint.Paper
	if s.isLocal(seat) {
		rim = paint.White
	}
	if a.out() {
		color, nameColor = color.Mix(paint.Dusk, 0.65), paint.Mist.Fade(0.7)
	}
	c.RoundGradient(r, 11, paint.Night.Mix(color, 0.2), paint.Night)
	c.Border(r, 11, 1.5, rim)

	face := paint.Pt(r.X+26, r.Center().Y)
	c.Disc(face, 21, paint.Ink)
	if !a.out() {
		drawCooldown(c, a, face, 19, 1)
	}
	head := portraitPuppet(entrant.Class, color, s.time+float64(seat))
	if head.Dazed = a.out(); head.Dazed {
		head.Wash, head.Washed = paint.Dusk, 0.5
	}
	s.painter.DrawHead(c, &head, face.Add(paint.Pt(0, 3.5)), 10.5)

	x := r.X + 53
	width := r.Right() - 9 - x
	marks := s.drawMarks(c, seat, paint.Pt(x+6, r.Y+13))
	c.Text(entrant.Name, x+marks, r.Y+13, paint.Style{Size: 13, Color: nameColor, Weight: paint.Bold, MaxWidth: width - marks})
	healthBar(c, paint.R(x, r.Y+24, width, 7), a, color)
	c.SeatMark(seat, paint.Pt(r.Right()-14, r.Y+40), 5.5, color)
	if s.scene.Settings.Mode != match.Survival {
		s.drawWins(c, entrant.Side, paint.Pt(x+3, r.Y+40), width-18)
	}
}

// drawWins draws a pip for each round that takes the match, lit for those that a side has won.
func (s *Stage) drawWins(c *paint.Canvas, side game.Side, at paint.Point, width float64) {
	rounds := min(s.scene.Settings.Rounds, match.MaxRounds)
	for i := range rounds {
		pip := at.Add(paint.Pt(float64(i)*min(11, width/float64(rounds)), 0))
		if i < s.scene.Wins[side] {
			c.Disc(pip, 3.8, paint.Amber)
		} else {
			c.Disc(pip, 2.6, paint.Slate)
		}
	}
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
	case scene.Phase == match.Results:
		// The wait outlasts any rollback, so that a winner is never named and then taken back.
		text, color := s.verdict()
		ribbon(c, text, color, 108, 38, age-0.6, math.Inf(1))
	case s.shout.text != "":
		ribbon(c, s.shout.text, s.shout.color, 136, 30, s.time-s.shout.since, 2)
	}
}

func (s *Stage) verdict() (string, paint.Color) {
	winner, phrase := s.scene.Winner, phraseWinsRound
	if s.scene.Final {
		phrase = phraseWinsMatch
	}
	switch mode := s.scene.Settings.Mode; {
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
	name := paint.Style{Size: 1, Weight: paint.Display}.Clip(s.scene.Entrants[winner].Name, 12)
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
