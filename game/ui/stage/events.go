package stage

import (
	"math"
	"strconv"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/scenery"
	"github.com/rooftop/rooftop/peer/sim"
)

var dust = paint.Hex(0xb9aed0).Fade(0.55)

// show starts the effects of an event.
func (s *Stage) show(e *game.Event) {
	fx := &s.effects
	floor, heading := scenery.Project(e.Pos), scenery.Radians(e.Heading)
	air := floor.Sub(paint.Pt(0, 24))
	radius := float64(min(e.Amount, 400))
	switch e.Kind {
	case game.Hit, game.HitHard, game.HitCritical:
		s.showHit(e, air)
	case game.Dashed, game.Rushed:
		fx.spray(4, particle{kind: puff, at: floor, size: 7, life: 0.4, color: dust}, heading+math.Pi, 0.8, 26)
	case game.ChargeFull:
		fx.add(particle{kind: ripple, at: floor, size: 42, life: 0.25, color: paint.Red})
	case game.SkillReady:
		if s.isLocal(int(e.Actor)) {
			fx.add(particle{kind: ripple, at: floor, size: 40, life: 0.4, color: paint.Amber})
		}
	case game.Slammed:
		fx.add(particle{kind: ripple, at: floor, size: radius, life: 0.4, color: paint.Paper})
		fx.add(particle{kind: scorch, at: floor, size: 50, life: 1.5, color: paint.Ink.Fade(0.6)})
		fx.burst(14, particle{kind: puff, at: floor, size: 11, life: 0.55, color: dust}, radius)
		fx.burst(10, particle{kind: shard, at: floor, size: 7, life: 0.55, color: paint.Mist}, radius)
		fx.jolt(0.8)
	case game.Warded:
		fx.add(particle{kind: ripple, at: floor, size: radius, life: 0.5, color: paint.Amber})
		fx.add(particle{kind: flare, at: air, size: radius, life: 0.4, color: paint.Amber.Fade(0.6)})
		fx.burst(14, particle{kind: spark, at: air, size: 2.2, life: 0.5, color: paint.Green}, radius)
	case game.Blocked:
		fx.spray(6, particle{kind: spark, at: air, size: 2, life: 0.25, color: paint.Cyan}, heading+math.Pi, 1.3, 38)
	case game.Parried:
		fx.add(particle{kind: impact, at: air, size: 28, life: 0.16, color: paint.Cyan})
		fx.burst(12, particle{kind: spark, at: air, size: 2.6, life: 0.4, color: paint.Cyan}, 70)
		s.say(floor, phraseParry, 18, paint.Cyan)
		fx.jolt(0.45)
	case game.GuardBroke:
		fx.burst(12, particle{kind: shard, at: air, size: 8, life: 0.6, color: paint.Cyan}, 62)
		s.say(floor, phraseBreak, 18, paint.Red)
		fx.jolt(0.6)
	case game.Dodged:
		s.say(floor, phraseDodge, 16, paint.Mist)
	case game.Bounced, game.Arrived:
		fx.burst(7, particle{kind: puff, at: floor, size: 8, life: 0.4, color: dust}, 32)
	case game.Tumbled:
		s.number(air, strconv.Itoa(int(e.Amount)), 28, paint.Red)
		fx.burst(6, particle{kind: puff, at: floor, size: 8, life: 0.4, color: dust}, 30)
		if s.concerns(e) {
			fx.jolt(0.6)
		}
	case game.Fell, game.KnockedOut:
		s.showExit(e, floor)
	case game.ItemAppeared, game.PickedUp:
		color := itemColor(game.ItemKind(e.Amount))
		fx.add(particle{kind: ripple, at: floor, size: 38, life: 0.4, color: color})
		fx.burst(8, particle{kind: spark, at: air, size: 2, life: 0.4, color: color}, 36)
	case game.Healed:
		s.number(air, "+"+strconv.Itoa(int(e.Amount)), 18, paint.Green)
	case game.PipeBroke, game.ShotBroke:
		fx.burst(6, particle{kind: shard, at: air, size: 5, life: 0.45, color: paint.Hex(0xcfeee0)}, 32)
	case game.Exploded:
		fx.add(particle{kind: scorch, at: floor, size: radius * 0.8, life: 2.5, color: paint.Ink.Fade(0.7)})
		fx.add(particle{kind: ripple, at: floor, size: radius, life: 0.35, color: paint.Amber})
		fx.burst(12, particle{kind: puff, at: air, size: 25, life: 0.7, color: fire}, radius*0.8)
		fx.burst(7, particle{kind: puff, at: air, size: 21, life: 0.5, color: paint.Hex(0xffe27a)}, radius*0.42)
		fx.burst(14, particle{kind: spark, at: air, size: 3, life: 0.5, color: paint.Amber}, radius*1.5)
		fx.add(particle{kind: impact, at: air, size: radius * 0.7, life: 0.14, color: paint.Amber})
		fx.add(particle{kind: flare, at: air, size: radius * 1.6, life: 0.4, color: fire.Fade(0.7)})
		fx.jolt(1)
	case game.RoundEnded, game.MatchEnded:
		if s.sealed.Winner < game.Enemies {
			_, color := s.Verdict()
			fx.fireworks(color)
		}
	case game.RoofCrumbled:
		fx.jolt(0.55)
	case game.SuddenDeath:
		s.announce(s.words(phraseSuddenDeath), paint.Red)
	case game.WaveBegan:
		s.announce(s.words(phraseWave, e.Amount, s.scene.Waves), paint.Cyan)
	case game.BossCame:
		s.announce(s.words(phraseBoss), paint.Red)
		fx.jolt(0.8)
	}
}

func (s *Stage) showHit(e *game.Event, at paint.Point) {
	fx := &s.effects
	force, color, digits := 1.0, s.color(int(e.Actor)), paint.Paper
	text := strconv.Itoa(int(e.Amount))
	switch e.Kind {
	case game.HitHard:
		force = 1.5
	case game.HitCritical:
		force, color, digits, text = 1.8, paint.Amber, paint.Amber, text+"!"
	}
	if int(e.Target) < len(s.actors) {
		s.actors[e.Target].struck = 0
	}
	if s.isLocal(int(e.Target)) {
		digits = paint.Hex(0xff7070)
		fx.flash, fx.flashColor = 0.45*force, paint.Red
	}
	if s.concerns(e) {
		fx.jolt(0.38 * force)
	}
	fx.add(particle{kind: flare, at: at, size: 40 * force, life: 0.2, color: color.Fade(0.6)})
	fx.add(particle{kind: impact, at: at, size: 17 * force, life: 0.13, color: color})
	fx.spray(int(6*force), particle{kind: spark, at: at, size: 2.4, life: 0.32, color: color}, scenery.Radians(e.Heading), 0.9, 52*force)
	s.number(at, text, 10+8*force, digits)
}

// showExit marks a body's going out: quietly for a common enemy, of which there are many.
func (s *Stage) showExit(e *game.Event, floor paint.Point) {
	fx, color := &s.effects, s.color(int(e.Target))
	air := floor.Sub(paint.Pt(0, 20))
	fx.burst(8, particle{kind: puff, at: air, size: 9, life: 0.5, color: dust}, 34)
	if int(e.Target) >= len(s.actors) || e.Target >= sim.MaxPlayers && s.actors[e.Target].Class != game.Boss {
		return
	}
	fx.add(particle{kind: ripple, at: floor, size: 100, life: 0.5, color: color})
	fx.burst(18, particle{kind: spark, at: air, size: 3.4, life: 0.6, color: color}, 125)
	phrase := phraseKnockOut
	if e.Kind == game.Fell {
		phrase = phraseFell
	}
	s.say(floor, phrase, 26, color)
	fx.jolt(0.7)
	if s.concerns(e) {
		fx.jolt(0.9)
		fx.flash, fx.flashColor = 1, color
	}
}

// number flings a figure out to one side of a body, clear of its name.
func (s *Stage) number(at paint.Point, text string, size float64, color paint.Color) {
	side := float64(s.effects.made%2*2 - 1)
	reach := paint.Pt(side*(22+12*s.effects.roll()), -10-22*s.effects.roll())
	s.effects.write(particle{at: at.Add(paint.Pt(side*12, -6)), reach: reach, size: size, life: 0.75, color: color, text: text})
}

// say floats a phrase over a body.
func (s *Stage) say(floor paint.Point, phrase string, size float64, color paint.Color) {
	floor.X = min(max(floor.X, 110), paint.Width-110)
	s.effects.write(particle{at: floor.Sub(paint.Pt(0, 88)), reach: paint.Pt(0, -26), size: size, life: 0.45 + size/45, color: color, text: s.words(phrase)})
}
