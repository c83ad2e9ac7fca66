package stage

import (
	"fmt"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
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
	if local := int(s.options.Local); s.isLocal(local) && s.scene.Phase == match.Fight && s.isOut(local) {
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
	out := s.isOut(seat)
	if out {
		color, nameColor = color.Mix(paint.Dusk, 0.65), paint.Mist.Fade(0.7)
	}
	c.RoundGradient(r, 11, paint.Night.Mix(color, 0.2), paint.Night)
	c.Border(r, 11, 1.5, rim)

	face := paint.Pt(r.X+26, r.Center().Y)
	c.Disc(face, 21, paint.Ink)
	if !out {
		drawCooldown(c, a, face, 19, 1)
	}
	head := portraitPuppet(entrant.Class, color, s.time+float64(seat))
	if head.Dazed = out; out {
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
		if i < s.sealed.Wins[side] {
			c.Disc(pip, 3.8, paint.Amber)
		} else {
			c.Disc(pip, 2.6, paint.Slate)
		}
	}
}
