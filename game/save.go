package game

import (
	"github.com/rooftop/rooftop/game/internal/codec"
	"github.com/rooftop/rooftop/peer/sim"
)

// Code shows every field to c, with the bounds that keep [World.Step] and [World.View] safe.
func (w *World) Code(c *codec.Codec) {
	codec.Int(c, &w.Dice)
	codec.Below(c, &w.Arena, NumArenas)
	c.Bool(&w.WithItems)
	codec.Int(c, &w.Threat)
	for i := range w.Entries {
		e := &w.Entries[i]
		c.Bool(&e.Fights)
		codec.Below(c, &e.Class, NumFighters)
		codec.Below(c, &e.Side, Enemies)
		w.Stats[i].code(c)
	}
	codec.Within(c, &w.Clock, 0, RoundLimit)
	codec.Within(c, &w.Fighters, 0, sim.MaxPlayers)
	c.Bool(&w.Hurried)
	codec.Within(c, &w.Wave, 0, Waves)
	for i := range w.Bodies {
		w.Bodies[i].code(c)
	}
	var flying uint8
	for i := range w.Shots {
		if w.Shots[i].code(c) {
			flying++
		}
	}
	codec.Int(c, &w.flying)
	c.Require(w.flying == flying, "the shots are miscounted")
	for i := range w.Items {
		w.Items[i].code(c)
	}
	w.Log.code(c)
}

func (b *Body) code(c *codec.Codec) {
	if codec.Below(c, &b.Pose, numPoses); b.Pose == Gone {
		return
	}
	codec.Below(c, &b.Class, NumClasses)
	codec.Within(c, &b.Side, 0, Enemies)
	b.Pos.code(c)
	codec.Within(c, &b.Vel.X, -maxKnockback, maxKnockback)
	codec.Within(c, &b.Vel.Y, -maxKnockback, maxKnockback)
	codec.Int(c, &b.Struck)
	codec.Within(c, &b.MaxHealth, 0, maxHealth)
	codec.Within(c, &b.Health, 0, b.MaxHealth)
	codec.Within(c, &b.Guard, 0, MaxGuard)
	codec.Within(c, &b.Cooldown, 0, specs[b.Class].Cooldown)
	for s := range b.Statuses {
		codec.Int(c, &b.Statuses[s])
	}
	codec.Int(c, &b.Actions)
	codec.Int(c, &b.Facing)
	codec.Within(c, &b.Charge, 0, 100)
	for _, counter := range [...]*uint8{
		&b.Knocks, &b.Age, &b.Stun, &b.Freeze, &b.Mercy, &b.DashWait, &b.ParryWait, &b.HazardWait,
		&b.Hang, &b.Pummelled, &b.Queued, &b.QueuedFor, &b.LastFoe, &b.Uses,
	} {
		codec.Int(c, counter)
	}
	codec.Below(c, &b.Holds, numItemKinds)
	c.Bool(&b.Absent)
}

// code is for a point in the arena.
func (v *Vec) code(c *codec.Codec) {
	codec.Within(c, &v.X, 0, Width-1)
	codec.Within(c, &v.Y, 0, Height-1)
}

func (s *Shot) code(c *codec.Codec) (present bool) {
	if codec.Below(c, &s.Kind, numShotKinds); s.Kind == NoShot {
		return false
	}
	s.Pos.code(c)
	codec.Int(c, &s.Cause)
	codec.Below(c, &s.Owner, MaxBodies)
	codec.Int(c, &s.Side)
	codec.Int(c, &s.Heading)
	codec.Int(c, &s.Left)
	c.Bool(&s.Returned)
	return true
}

func (it *Item) code(c *codec.Codec) {
	if codec.Below(c, &it.Kind, numItemKinds); it.Kind == NoItem {
		return
	}
	it.Pos.code(c)
	codec.Int(c, &it.Born)
	codec.Int(c, &it.Expires)
}

func (s *Stats) code(c *codec.Codec) {
	for _, counter := range [...]*uint16{&s.KnockOuts, &s.Outs, &s.Falls, &s.Dealt, &s.Taken, &s.Parries, &s.Items} {
		codec.Int(c, counter)
	}
}

func (l *Log) code(c *codec.Codec) {
	codec.Int(c, &l.Frame)
	codec.Below(c, &l.oldest, MaxEvents)
	codec.Within(c, &l.size, 0, MaxEvents)
	for i := range l.size {
		e := l.at(i)
		codec.Int(c, &e.ID)
		codec.Int(c, &e.Frame)
		codec.Below(c, &e.Kind, numEventKinds)
		codec.Int(c, &e.Actor)
		codec.Int(c, &e.Target)
		c.Require((e.Actor < MaxBodies || e.Actor == Nobody) && (e.Target < MaxBodies || e.Target == Nobody), "an event names a stranger")
		codec.Int(c, &e.Heading)
		codec.Int(c, &e.Amount)
		e.Pos.code(c)
	}
}
