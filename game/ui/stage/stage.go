// Package stage draws a [match.Scene], and sees nothing else: the roof, the fighters, their effects
// and the HUD. It also draws the menus' backdrop, logo, portraits and thumbnails.
package stage

import (
	"cmp"
	"time"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/sound"
	"github.com/rooftop/rooftop/game/ui/stage/internal/puppet"
	"github.com/rooftop/rooftop/game/ui/stage/internal/scenery"
	"github.com/rooftop/rooftop/peer/sim"
)

// Options are what the picture needs to know beyond the scene.
type Options struct {
	// Local is the viewer's seat, and Host that to mark as hosting. Either may be [sim.NoSeat].
	Local, Host sim.Seat
	// Poor marks the players whose connection is poor.
	Poor [sim.MaxPlayers]bool
	// Sealed is the newest scene that is not predicted. Knock-outs and results are announced from it
	// alone, so that none is taken back. Nil says that the scene itself is sealed.
	Sealed *match.Scene
	// Shake is how much the screen may shake, from 0 to 1.
	Shake float64
	// Flashes allows bodies and the screen to flash.
	Flashes bool
	// Paused stops time. Speed is a replay's rate; 0 means 1.
	Paused bool
	Speed  float64
	// NoHUD leaves out the cards, the clock and the announcements.
	NoHUD bool
	// Words translates one of [Phrases]. Nil leaves them in English.
	Words func(english string) string
}

// Stage is the picture of a match. The zero value is ready.
type Stage struct {
	scene, sealed match.Scene
	options       Options
	// now is the caller's clock at the last update. Time is the seconds of play, which pauses and
	// speeds up with a replay.
	now  time.Duration
	time float64

	timeline timeline
	actors   [game.MaxBodies]actor
	shots    [game.MaxShots]track
	effects  effects
	shout    shout
	cues     []sound.Cue

	roof       scenery.Roof
	backdrop   scenery.Backdrop
	thumbnails map[*game.Arena]*thumbnail
	painter    puppet.Painter
	order      []standing
}

// Update takes the newest scene, once for each picture drawn, with the time on any steady clock.
// It returns the events that are heard for the first time, in a slice that the next call reuses.
func (s *Stage) Update(scene *match.Scene, now time.Duration, options Options) []sound.Cue {
	dt := min(max(now-s.now, 0), time.Second).Seconds()
	if options.Speed > 0 {
		dt *= options.Speed
	}
	if options.Paused {
		dt = 0
	}
	s.now, s.options = now, options
	s.time += dt
	s.timeline.advance(scene.Frame, dt)
	if options.Paused {
		s.timeline.lead = 0
	}

	// A new round starts with a clean roof, but its events are still played only once.
	t := s.timeline
	t.cut = t.cut || scene.Round != s.scene.Round || scene.Phase == match.Countdown && s.scene.Phase > match.Fight
	if t.cut {
		s.effects, s.shout = effects{}, shout{}
	}
	s.effects.advance(dt)
	s.followShots(scene, &t, dt)
	if !t.cut && scene.Crumbled != s.scene.Crumbled {
		s.effects.crumble(scene.Crumbled.Without(&s.scene.Crumbled), scenery.FloorColor(&scene.Arena))
	}
	s.scene, s.sealed = *scene, *cmp.Or(options.Sealed, scene)
	for i := range s.actors {
		s.actors[i].update(&scene.Figures[i], &t, dt, s.time, s.isLocal(i))
	}
	s.fadeNames(dt)

	s.cues = s.cues[:0]
	for i := range scene.Recent() {
		if e := &scene.Events[i]; !decisive(e) {
			s.play(e)
		}
	}
	for i := range s.sealed.Recent() {
		if e := &s.sealed.Events[i]; decisive(e) && e.Frame <= scene.Frame {
			s.play(e)
		}
	}
	return s.cues
}

// play shows an event and cues its sound, unless that has been done.
func (s *Stage) play(e *game.Event) {
	if s.timeline.fresh(e) && !s.options.Paused {
		s.show(e)
		s.cues = append(s.cues, sound.Cue{Event: *e, Mine: s.concerns(e)})
	}
}

func (s *Stage) followShots(scene *match.Scene, t *timeline, dt float64) {
	for i, shot := range scene.Shots {
		pos := scenery.Project(shot.Pos)
		if t.cut || shot.Kind != s.scene.Shots[i].Kind {
			s.shots[i] = track{pos: pos}
			continue
		}
		s.shots[i].settle(dt)
		s.shots[i].follow(pos, t.steps, flightLimit, true)
	}
}

// decisive reports whether an event is one that must not be announced from a prediction.
func decisive(e *game.Event) bool {
	return e.Kind == game.KnockedOut || e.Kind == game.Fell || e.Kind == game.RoundEnded || e.Kind == game.MatchEnded
}

// isOut reports whether a body has left the fight, and no rollback can bring it back.
func (s *Stage) isOut(body int) bool {
	return s.actors[body].out() && isOut(&s.sealed.Figures[body])
}

// decided reports whether the round is over, and no rollback can change its winner.
func (s *Stage) decided() bool {
	return s.scene.Phase == match.Results && s.sealed.Phase == match.Results
}

// isLocal reports whether a body is the viewer's own fighter.
func (s *Stage) isLocal(body int) bool {
	local := s.options.Local
	return local.Plays() && body == int(local) && s.scene.Entrants[local].Driver == match.Person
}

// concerns is the value of [sound.Cue.Mine] for an event.
func (s *Stage) concerns(e *game.Event) bool {
	if e.Kind == game.RoundEnded || e.Kind == game.MatchEnded {
		local := int(s.options.Local)
		return !s.isLocal(local) || s.scene.Entrants[local].Side == game.Side(e.Amount)
	}
	return s.isLocal(int(e.Actor)) || s.isLocal(int(e.Target))
}

// color is that of a body's seat, or of its team when there are teams.
func (s *Stage) color(body int) paint.Color {
	switch {
	case body >= sim.MaxPlayers:
		return paint.Hex(0xff6a5c)
	case s.scene.Settings.Mode == match.Teams:
		return paint.TeamColor(int(s.scene.Entrants[body].Side))
	}
	return paint.SeatColor(body)
}

// Draw covers the screen with the scene of the last update.
func (s *Stage) Draw(c *paint.Canvas) {
	s.roof.Set(&s.scene.Arena, &s.scene.Crumbled)
	s.roof.Bake(c, c.Bounds())
	c.Placed(s.effects.shake(s.time).Mul(min(max(s.options.Shake, 0), 1)), 1, func() { s.drawWorld(c) })
	if s.options.Flashes {
		s.effects.drawFlash(c)
	}
	if !s.options.NoHUD {
		s.drawHUD(c)
	}
}
