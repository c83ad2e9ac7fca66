// Package puppet animates and draws the fighters and enemies. Each is a small skeleton in three
// dimensions, so one set of stances serves every class, facing and refresh rate.
package puppet

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// vec is a place on a body, from the ground between its feet: forward, to its right, and up.
type vec struct{ f, s, u float64 }

func (v vec) add(w vec) vec            { return vec{v.f + w.f, v.s + w.s, v.u + w.u} }
func (v vec) mul(k float64) vec        { return vec{v.f * k, v.s * k, v.u * k} }
func (v vec) mix(w vec, t float64) vec { return v.mul(1 - t).add(w.mul(t)) }
func (v vec) length() float64          { return math.Sqrt(v.f*v.f + v.s*v.s + v.u*v.u) }

// The joints of a stance.
const (
	hip = iota
	chest
	head
	leftHand
	rightHand
	leftFoot
	rightFoot
	// tool is the direction of whatever the right hand holds.
	tool
	numJoints
)

// Stance is where a body's joints are.
type Stance [numJoints]vec

// Mix is s at t = 0 and other at t = 1.
func (s Stance) Mix(other Stance, t float64) Stance {
	for i := range s {
		s[i] = s[i].mix(other[i], t)
	}
	return s
}

func (s *Stance) shift(by vec, joints ...int) {
	for _, j := range joints {
		s[j] = s[j].add(by)
	}
}

// The key stances, in the order of the joints.
var (
	guard      = Stance{{0, 0, 14}, {1, 0, 24}, {2, 0, 37}, {9, -8, 22}, {7, 12, 20}, {4, -5, 2}, {-4, 5, 2}, {0.1, 0.5, 1}}
	running    = Stance{{0, 0, 14}, {3, 0, 24}, {6, 0, 36}, {3, -10, 19}, {3, 10, 19}, {0, -4, 2}, {0, 4, 2}, {0.6, 0.2, 0.8}}
	jabWind    = Stance{{-2, 0, 13}, {-4, -1, 23}, {-4, -1, 35}, {-20, -10, 28}, {8, 7, 23}, {6, -5, 2}, {-6, 5, 2}, {-0.7, 0.4, 0.6}}
	jab        = Stance{{4, 0, 13}, {9, 0, 23}, {10, 1, 35}, {33, -2, 24}, {5, 10, 21}, {13, -4, 2}, {-7, 5, 2}, {1, 0, 0.1}}
	crossWind  = Stance{{-1, 0, 13}, {-3, 2, 23}, {-2, 2, 35}, {11, -6, 24}, {-14, 14, 26}, {7, -5, 2}, {-6, 5, 2}, {-0.6, 0.8, 0.3}}
	cross      = Stance{{5, 0, 13}, {10, -1, 23}, {12, -2, 34}, {1, -11, 21}, {33, 0, 23}, {12, -5, 2}, {-8, 4, 4}, {1, -0.35, 0}}
	kickWind   = Stance{{-3, 0, 10}, {-5, 0, 19}, {-4, 0, 31}, {8, -11, 22}, {-10, 13, 22}, {4, -5, 2}, {-13, 7, 5}, {-0.8, 0.5, 0.3}}
	kick       = Stance{{8, 0, 21}, {1, 0, 29}, {-4, 0, 41}, {8, -13, 32}, {-12, 12, 27}, {1, -4, 10}, {35, 1, 24}, {-0.8, 0.3, 0.5}}
	heavyWind  = Stance{{-4, 0, 11}, {-8, 2, 21}, {-8, 1, 33}, {9, -8, 21}, {-21, 13, 36}, {9, -6, 2}, {-11, 7, 2}, {-0.8, 0.1, 0.6}}
	heavy      = Stance{{8, 0, 11}, {15, -1, 19}, {19, -2, 30}, {-3, -13, 22}, {38, 0, 19}, {17, -5, 2}, {-11, 5, 3}, {1, 0, -0.3}}
	block      = Stance{{-2, 0, 11}, {-1, 0, 20}, {0, 0, 31}, {12, -4, 28}, {12, 4, 25}, {5, -7, 2}, {-7, 7, 2}, {0, -1, 0.35}}
	dash       = Stance{{-2, 0, 12}, {7, 0, 18}, {15, 0, 27}, {-11, -11, 21}, {-11, 11, 21}, {6, -4, 4}, {-17, 4, 9}, {-1, 0.1, 0.2}}
	throwWind  = Stance{{-2, 0, 14}, {-5, 2, 24}, {-5, 1, 37}, {13, -6, 28}, {-17, 12, 42}, {9, -5, 6}, {-5, 5, 2}, {-0.5, 0, 0.9}}
	throw      = Stance{{4, 0, 12}, {9, -1, 22}, {12, -1, 33}, {-7, -12, 20}, {28, -2, 22}, {11, -5, 2}, {-11, 5, 7}, {1, 0, 0}}
	lobWind    = Stance{{-2, 0, 12}, {-1, 0, 22}, {2, 0, 34}, {-19, -11, 14}, {12, 9, 27}, {-8, -5, 2}, {8, 5, 2}, {0.3, 0.4, 1}}
	lob        = Stance{{3, 0, 15}, {4, 0, 25}, {3, 0, 38}, {22, -5, 38}, {-9, 12, 19}, {-9, -5, 5}, {8, 5, 2}, {-0.4, 0.4, 1}}
	slamWind   = Stance{{-1, 0, 28}, {-2, 0, 39}, {-2, 0, 51}, {-5, -12, 62}, {-5, 12, 62}, {3, -7, 19}, {-5, 7, 17}, {-0.6, 0, 0.8}}
	slam       = Stance{{0, 0, 9}, {6, 0, 16}, {10, 0, 26}, {18, -7, 4}, {18, 7, 4}, {-2, -10, 2}, {-2, 10, 2}, {1, 0, -0.1}}
	rushWind   = Stance{{-8, 0, 12}, {0, 0, 15}, {7, 0, 24}, {9, -8, 4}, {-17, 11, 25}, {0, -5, 2}, {-18, 5, 2}, {-1, 0, 0.3}}
	rush       = Stance{{-5, 0, 17}, {5, 0, 20}, {12, 0, 29}, {-7, -11, 19}, {29, 3, 22}, {-17, -4, 14}, {-22, 4, 19}, {1, 0, 0}}
	wardWind   = Stance{{0, 0, 19}, {0, 0, 29}, {-1, 0, 42}, {3, -15, 38}, {4, 13, 42}, {0, -3, 7}, {-2, 3, 6}, {0, 0, 1}}
	ward       = Stance{{0, 0, 11}, {2, 0, 21}, {3, 0, 33}, {2, -21, 24}, {13, 9, 18}, {2, -8, 2}, {-2, 8, 2}, {0, 0, 1}}
	hurt       = Stance{{-2, 0, 15}, {-8, 0, 24}, {-15, 0, 34}, {5, -14, 31}, {3, 15, 28}, {9, -5, 7}, {2, 6, 3}, {0.2, 0.8, 0.6}}
	dazed      = Stance{{-1, 0, 12}, {2, 0, 21}, {5, 0, 32}, {4, -10, 9}, {4, 10, 9}, {1, -7, 2}, {-1, 7, 2}, {0.8, 0.6, -0.2}}
	flailing   = Stance{{0, 0, 15}, {-4, 0, 25}, {-7, 0, 37}, {-2, -17, 34}, {-2, 17, 34}, {10, -6, 10}, {0, 5, 2}, {0, 0.6, 0.8}}
	lying      = Stance{{3, 0, 5}, {-7, 0, 6}, {-21, 0, 9}, {-13, -17, 3}, {-5, 18, 3}, {17, -8, 4}, {16, 8, 4}, {0.8, 0.6, 0}}
	cheering   = Stance{{0, 0, 15}, {0, 0, 26}, {0, 0, 39}, {3, -14, 22}, {3, 15, 52}, {0, -6, 2}, {0, 6, 2}, {0, 0.2, 1}}
	atEase     = Stance{{0, 0, 15}, {0, 0, 25}, {0, 0, 38}, {1, -11, 14}, {1, 11, 14}, {0, -5, 2}, {0, 5, 2}, {0.2, 0.2, 1}}
	upperBody  = []int{chest, head, leftHand, rightHand}
	wholeBody  = []int{hip, chest, head, leftHand, rightHand, leftFoot, rightFoot}
	skillMoves = [game.NumClasses][2]*Stance{
		game.Kite: {&throwWind, &throw}, game.Brick: {&slamWind, &slam}, game.Comet: {&rushWind, &rush}, game.Moth: {&wardWind, &ward},
		game.Thug: {&heavyWind, &heavy}, game.Prowler: {&heavyWind, &heavy}, game.Slinger: {&throwWind, &throw}, game.Boss: {&slamWind, &slam},
	}
)

// Moment is where a figure is in time, more finely than the rules know it.
type Moment struct {
	// Age is the frames spent in the pose, and Time the seconds on a clock that never stops.
	Age, Time float64
	// Stride is the phase of the walk in radians.
	Stride float64
}

// Pose is the stance of a figure at a moment.
func Pose(f *game.Figure, m Moment) Stance {
	if f.Absent {
		return atEase
	}
	switch f.Pose {
	case game.Walk:
		return walk(m.Stride)
	case game.Jab:
		if Armed(f) {
			return swing(f, m.Age, &throwWind, &cross)
		}
		return swing(f, m.Age, &jabWind, &jab)
	case game.Cross:
		return swing(f, m.Age, &crossWind, &cross)
	case game.Finisher:
		return swing(f, m.Age, &kickWind, &kick)
	case game.Charge:
		s := guard.Mix(heavyWind, curve.Out(m.Age/7))
		s.shift(vec{s: math.Sin(m.Time*60) * float64(f.Charge) / 110}, upperBody...)
		return s
	case game.Heavy:
		if m.Age < float64(f.Windup) {
			return heavyWind
		}
		return swing(f, m.Age, &heavyWind, &heavy)
	case game.Skill:
		return swing(f, m.Age, skillMoves[f.Class][0], skillMoves[f.Class][1])
	case game.Throw:
		return swing(f, m.Age, &lobWind, &lob)
	case game.Block:
		return block
	case game.Dash:
		return dash
	case game.Hurt:
		return hurt.Mix(guard, curve.Span(m.Age, float64(f.Length)*0.6, float64(f.Length)+4))
	case game.Stunned:
		s := dazed
		sin, cos := math.Sincos(m.Time * 7)
		s.shift(vec{2 * cos, 2 * sin, 0}, chest, head, head)
		return s
	case game.Teeter, game.Fall, game.Arrive:
		return flail(m.Time)
	case game.Down:
		s := hurt.Mix(lying, curve.Smooth(m.Age/16))
		s.shift(vec{u: 20*curve.Hump(m.Age/18) + 4*curve.Hump((m.Age-18)/9)}, wholeBody...)
		return s
	case game.Cheer:
		s := cheering
		s.shift(vec{u: 9 * math.Abs(math.Sin(m.Time*5))}, wholeBody...)
		return s
	default:
		s := guard
		s.shift(vec{u: 0.9 * math.Sin(m.Time*5)}, upperBody...)
		return s
	}
}

// swing reaches the wind-up early and holds it, so that it can be read; then strikes at once.
func swing(f *game.Figure, age float64, wind, strike *Stance) Stance {
	windup := float64(f.Windup)
	if age < windup-1 {
		return guard.Mix(*wind, curve.Out((age+1)/windup))
	}
	end := float64(f.Length)
	return strike.Mix(guard, curve.Smooth(curve.Span(age, (2*(windup+float64(f.Active))+end)/3, end+1)))
}

func walk(stride float64) Stance {
	sin, cos := math.Sincos(stride)
	s := running
	s.shift(vec{f: 11 * sin, u: 6 * max(cos, 0)}, leftFoot)
	s.shift(vec{f: -11 * sin, u: 6 * max(-cos, 0)}, rightFoot)
	s.shift(vec{f: -8 * sin, u: -2 * sin}, leftHand)
	s.shift(vec{f: 8 * sin, u: 2 * sin}, rightHand)
	s.shift(vec{u: 2.2 * sin * sin}, hip, chest, head)
	return s
}

func flail(time float64) Stance {
	sin, cos := math.Sincos(time * 24)
	s := flailing
	s.shift(vec{7 * cos, 0, 8 * sin}, leftHand)
	s.shift(vec{-7 * cos, 0, -8 * sin}, rightHand)
	s.shift(vec{f: 4 * sin}, leftFoot)
	return s
}
