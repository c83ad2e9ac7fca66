package bot

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/internal/codec"
	"github.com/rooftop/rooftop/peer/sim"
)

// Brain is all that a bot remembers. The zero value is ready to play.
type Brain struct {
	held uint16
	// wait counts down to the next decision.
	wait uint8
}

// Code shows every field to c.
func (b *Brain) Code(c *codec.Codec) {
	codec.Int(c, &b.held)
	codec.Int(c, &b.wait)
}

// Coast is the input for a frame between decisions. When one is due, ok is false: call Decide.
func (b *Brain) Coast() (in sim.Input, ok bool) {
	if b.wait == 0 {
		return sim.Input{}, false
	}
	b.wait--
	return sim.Input{Held: b.held}, true
}

// Decide looks at the world and chooses the input of body i, to be held for the style's Pause or
// a little longer. Bots with different salt choose differently.
func (b *Brain) Decide(w *game.World, i uint8, style Style, salt uint32) sim.Input {
	t := turn{Style: style, w: w, self: i, me: &w.Bodies[i]}
	t.own = w.Dice.For(game.ForBots).For(salt<<8 | uint32(i))
	t.now = t.own.For(uint32(w.Clock))
	var in sim.Input
	if t.me.Active() {
		in = t.decide()
	}
	// An uneven pause keeps bots from falling into step with each other.
	b.held, b.wait = in.Held, style.Pause-1+uint8(t.now.Roll(3))
	return in
}

// turn is one decision.
type turn struct {
	Style
	w    *game.World
	self uint8
	me   *game.Body
	// own are the bot's dice for the round, and now those for this decision.
	own, now game.Dice
	// foe is the body that the bot is after.
	foe uint8
	// footing is where the bot is willing to walk.
	footing game.Mask
}

// chance rolls afresh at each decision.
func (t *turn) chance(percent int32) bool {
	t.now = t.now.For(0)
	return t.now.Chance(percent)
}

// Moods last a while, so that a bot does not dither.
const (
	moodCaution uint32 = iota + 1
	moodCare
	moodCunning
	moodCircle
	moodAnswer
	moodGuard
	moodNimble
	moodEnvy
)

// mood is true for the given percentage of spells, each about a second and a half long.
func (t *turn) mood(kind uint32, percent int32) bool { return t.spell(kind, 90).Chance(percent) }

// spell is dice that stay the same for so many frames.
func (t *turn) spell(kind uint32, frames int32) game.Dice {
	return t.own.For(kind<<24 | uint32((t.w.Clock+t.own.Roll(frames))/frames))
}

// decide goes through a bot's concerns, the most urgent first.
func (t *turn) decide() sim.Input {
	t.footing = t.w.Footing(t.mood(moodCare, t.care))
	if !t.footing.At(t.me.Pos) {
		if in, ok := t.escape(); ok {
			return in
		}
	}
	if in, ok := t.defend(); ok {
		return in
	}
	foe := t.target()
	if foe == nil {
		return t.shop(game.Width)
	}
	to := foe.Pos.Sub(t.me.Pos)
	if in, ok := t.engage(foe, to); ok {
		return in
	}
	if t.mood(moodCare, t.care) {
		if in := t.shop(max(to.Len()*3/2, 3*game.TileSize)); in.Held != 0 {
			return in
		}
	}
	return t.manoeuvre(foe, to)
}

// target is the nearest foe. The one who last hit the bot seems nearer, and so does a fighter
// in much better health than the bot, so that keeping out of a brawl is no way to win it.
func (t *turn) target() *game.Body {
	var best *game.Body
	least := int64(1) << 62
	for i := range t.w.NumBodies() {
		foe := &t.w.Bodies[i]
		if foe.Side == t.me.Side || !foe.Active() {
			continue
		}
		cost := foe.Pos.Sub(t.me.Pos).Square()
		if i == t.me.LastFoe {
			cost /= 2
		}
		if lead := int64(t.me.MaxHealth-t.me.Health) - int64(foe.MaxHealth-foe.Health); lead > 30 && t.w.Threat == 0 && t.mood(moodEnvy, t.care) {
			cost /= 1 + lead*lead/16
		}
		// The dice settle a tie, so that no seat is picked on.
		if cost = cost<<8 | int64(t.own>>i&0xff); cost < least {
			best, least, t.foe = foe, cost, i
		}
	}
	return best
}

// shop heads for the nearest useful item within reach.
func (t *turn) shop(reach game.Fixed) sim.Input {
	var best *game.Item
	for n := range t.w.Items {
		item := &t.w.Items[n]
		if to := item.Pos.Sub(t.me.Pos); t.me.Wants(item.Kind) && to.Within(reach) && t.footing.At(item.Pos) {
			best, reach = item, to.Len()
		}
	}
	if best == nil {
		return sim.Input{}
	}
	return sim.Input{Held: t.walkTo(best.Pos)}
}

// manoeuvre closes in, or in a cautious mood circles just out of reach.
func (t *turn) manoeuvre(foe *game.Body, to game.Vec) sim.Input {
	ring := 3 * game.TileSize
	caution := t.caution
	if skill := t.me.Class.Move(game.Skill); t.me.Side == game.Enemies && skill.Shot != game.NoShot {
		ring, caution = skill.Range()*2/3, 85
	}
	if foe.Pose == game.Charge && t.notices(t.foe, foe.Actions) {
		caution = 100
	}
	if !to.Within(ring+game.TileSize) || helpless(foe) > 0 || !t.mood(moodCaution, caution) {
		if to.Within(t.me.Reach(game.Jab)) && t.w.Ground().Open(t.me.Pos, foe.Pos) {
			return sim.Input{}
		}
		return sim.Input{Held: t.walkTo(foe.Pos)}
	}
	turn := game.South
	if to.Within(ring) {
		turn += 40
	}
	if t.mood(moodCircle, 50) {
		turn = -turn
	}
	return sim.Input{Held: t.steer(to.Angle() + turn)}
}
