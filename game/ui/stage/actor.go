package stage

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
	"github.com/rooftop/rooftop/game/ui/stage/internal/puppet"
	"github.com/rooftop/rooftop/game/ui/stage/internal/scenery"
)

// The most that a body can move in a frame, on the page: on its feet, and when dashing or struck.
const (
	walkLimit   = 7
	flightLimit = 30
)

// actor is a figure as it is shown, with what the picture remembers of it.
type actor struct {
	game.Figure
	track
	puppet puppet.Puppet
	// feet is where it stands on the page, and tail trails behind that.
	feet, tail paint.Point
	// age is the frames spent in the pose, and stride the phase of the walk.
	age, stride float64
	// wound is the share of health that the bar shows as just lost.
	wound float64
	// struck is the seconds since it was last hit.
	struck float64
	// unnamed is how far its name has faded out.
	unnamed float64
}

// update follows the figure into the newest scene. The local fighter is never smoothed.
func (a *actor) update(f *game.Figure, t *timeline, dt, time float64, local bool) {
	if f.Pose == game.Gone {
		a.Figure = *f
		return
	}
	pos, facing := scenery.Project(f.Pos), scenery.Radians(f.Facing)
	isNew := t.cut || a.Pose == game.Gone || a.Class != f.Class
	switch {
	case isNew:
		*a = actor{track: track{pos: pos}, feet: pos, tail: pos, struck: math.Inf(1), puppet: puppet.Puppet{Facing: facing}}
	case f.Pose == game.Arrive:
		a.track, a.tail = track{pos: pos}, pos
	default:
		a.settle(dt)
		a.follow(pos, t.steps, a.speedLimit(f, t.steps), !local)
	}
	a.Figure = *f

	a.age = float64(f.Age)
	if !f.Frozen {
		a.age = max(a.age+t.lead, 0)
	}
	feet := a.at(t.lead)
	a.stride += min(feet.Sub(a.feet).Len()*0.085, 20*dt)
	a.feet = feet
	a.tail = a.tail.Mix(feet, curve.Approach(dt, 0.09))
	a.struck += dt
	if a.struck > 0.35 {
		a.wound -= dt * 0.7
	}
	a.wound = max(a.wound, a.health())

	// A paused picture must show the pose at once, because no time will pass to ease into it.
	ease := 1.0
	if !isNew && dt > 0 {
		ease = curve.Approach(dt, 0.018)
	}
	p := &a.puppet
	p.Class, p.Holds, p.Time = f.Class, f.Holds, time
	p.Dazed = f.Pose == game.Hurt || f.Pose == game.Stunned || f.Pose == game.Down
	p.Stance = p.Stance.Mix(puppet.Pose(f, puppet.Moment{Age: a.age, Time: time, Stride: a.stride}), ease)
	if f.Pose == game.Cheer {
		facing = math.Pi * 0.42
	}
	p.Facing += math.Remainder(facing-p.Facing, 2*math.Pi) * ease
	p.Speed += (curve.Clamp(a.velocity.Len()/3) - p.Speed) * curve.Approach(dt, 0.1)
}

// speedLimit is the most that the body can have moved in each of the frames that led to next.
func (a *actor) speedLimit(next *game.Figure, steps int) float64 {
	onFoot := func(p game.Pose) bool {
		return p == game.Stand || p == game.Walk || p == game.Block || p == game.Charge
	}
	// A pose that is older than the frames that have passed was found by a rollback.
	if onFoot(a.Pose) && onFoot(next.Pose) || next.Pose != a.Pose && int(next.Age) > steps {
		return walkLimit
	}
	return flightLimit
}

// health is the share that is left.
func (a *actor) health() float64 {
	return curve.Clamp(float64(a.Health) / float64(max(a.MaxHealth, 1)))
}

// out reports whether the body has left the fight for good.
func (a *actor) out() bool { return isOut(&a.Figure) }

func isOut(f *game.Figure) bool { return f.Pose == game.Gone || f.Health <= 0 }

// afoot reports whether the body is fighting on the roof, and neither falling off it nor on to it.
func (a *actor) afoot() bool { return !a.out() && a.Pose != game.Fall && a.Pose != game.Arrive }

// progress is how much of a pose with a set end has passed.
func (a *actor) progress() float64 { return curve.Span(a.age, 0, float64(a.Length)) }

// chest is the middle of the body on the page.
func (a *actor) chest() paint.Point { return a.feet.Sub(paint.Pt(0, puppet.Height(a.Class)*0.42)) }

func pixels(length game.Fixed) float64 { return float64(length) / float64(game.Px) }
