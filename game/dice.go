package game

// Dice is the room's seeded generator. A roll depends on the seed and on what it is for, not on
// the rolls before it, so a rollback that changes one blow leaves every other roll as it was.
type Dice uint64

// For derives the dice for one purpose.
func (d Dice) For(purpose uint32) Dice {
	// SplitMix64.
	x := uint64(d) + (uint64(purpose)+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Dice(x ^ x>>31)
}

// Roll is a number from 0 to n-1. The same dice always give the same one.
func (d Dice) Roll(n int32) int32 { return int32(uint64(d) >> 32 * uint64(n) >> 32) }

// Chance is true for the given percentage of dice.
func (d Dice) Chance(percent int32) bool { return d.Roll(100) < percent }

// What a round rolls for.
const (
	forOrder uint32 = iota
	forStarts
	forCriticals
	forItems
	forLandings
	forGusts
	forEvents
	// ForBots is for the dice of those who play.
	ForBots
)
