package game

import "github.com/rooftop/rooftop/peer/sim"

// How much a round can hold.
const (
	MaxEnemies = 16
	// MaxBodies counts the fighters, which are numbered as their seats, and then the enemies.
	MaxBodies = sim.MaxPlayers + MaxEnemies
	MaxShots  = 16
	MaxItems  = 6
)

// Nobody stands where a body's number could.
const Nobody = 255

// View is what there is to see of a round. A thing keeps its index for as long as it lasts.
type View struct {
	Arena   Arena
	Figures [MaxBodies]Figure
	Shots   [MaxShots]ShotView
	Items   [MaxItems]Item
	Hazard  HazardView
	// Cracked tiles are about to crumble. Crumbled ones have, with whatever stood on them.
	Cracked, Crumbled Mask
	// Clock counts the frames of the fight. The roof starts to crumble when it reaches SuddenDeath.
	Clock, SuddenDeath int32
	// Wave counts from 1 to Waves in survival. Both are 0 in other modes.
	Wave, Waves uint8
}

// Figure is what there is to see of a fighter or an enemy.
type Figure struct {
	// Pose is Gone if nobody is there.
	Pose  Pose
	Class Class
	// Side is equal for allies.
	Side   Side
	Pos    Vec
	Facing Angle
	Radius Fixed

	// Age counts the frames spent in the pose. It stops at 255, and stands still during hit-stop.
	// A blow or skill winds up for Windup frames, then takes effect for Active frames, and is over
	// at Length. A block parries for Active frames. Length is 0 if the pose has no set end.
	Age, Windup, Active, Length uint8
	// Reach is how far from Pos the blow or skill lands, and Arc how far to each side of Facing.
	Reach Fixed
	Arc   Angle
	// Frozen is true during hit-stop, and Untouchable while blows pass through.
	Frozen, Untouchable bool
	// Absent is true while the player is missing from provisional play.
	Absent bool

	Health, MaxHealth int16
	// Guard is what is left of the block, Charge is the heavy blow's, and Cooldown is what is left
	// of the wait for the skill: all in percent. A Charge of 100 breaks guard.
	Guard, Charge, Cooldown uint8
	// Winded is true until the next dash is ready.
	Winded bool
	// Statuses holds the frames that are left of each.
	Statuses [NumStatuses]uint16
	// Holds is NoItem, Pipe or Bomb. Uses is the number of hits left in a pipe.
	Holds ItemKind
	Uses  uint8
}

// Side tells friend from foe. It is the seat in a free-for-all, and otherwise the team.
type Side uint8

// Sides that are not a seat or a team.
const (
	// Enemies is the computer's side in survival, where the players are side 0.
	Enemies Side = sim.MaxPlayers
	// NoSide wins a draw.
	NoSide Side = 255
)

// Pose is what a body is doing.
type Pose uint8

// The poses.
const (
	Gone Pose = iota
	Stand
	Walk
	Jab      // the light combo's first blow
	Cross    // its second
	Finisher // its third
	Charge   // winding a heavy blow
	Heavy
	Block
	Dash
	Skill
	Throw   // a bomb
	Hurt    // hit-stun
	Stunned // parried, shocked, slammed or with a broken guard
	Teeter  // over the edge, with a moment to get back
	Fall    // off the roof; Arrive follows if there is Health left, and otherwise Gone
	Down    // knocked out; fighters stay lying, and enemies are Gone after Length
	Cheer
	Arrive // dropping in from above
	numPoses
)

// Status is an effect that wears off.
type Status uint8

// The statuses.
const (
	Slowed Status = iota
	Burning
	Hasted
	Shielded // takes less damage and knockback
	Mending
	NumStatuses
)

// ItemKind says what an item is.
type ItemKind uint8

// The items. Walking over one picks it up.
const (
	NoItem  ItemKind = iota
	Noodles          // heal
	Pipe             // a weapon
	Coffee           // a speed boost
	Bomb
	numItemKinds
)

// Item is something that lies on the roof.
type Item struct {
	Kind ItemKind
	Pos  Vec
	// Born is the Clock at which it appeared, and Expires that at which it will vanish.
	Born, Expires int32
}

// ShotKind says what a projectile is.
type ShotKind uint8

// The projectiles.
const (
	NoShot ShotKind = iota
	Star            // Kite's skill
	Bottle          // a slinger's
	LitBomb
	numShotKinds
)

// ShotView is what there is to see of a projectile.
type ShotView struct {
	Kind    ShotKind
	Owner   uint8
	Pos     Vec
	Heading Angle
	// Left counts the frames until it drops or explodes.
	Left uint8
	// Blast is the radius of a bomb's explosion.
	Blast Fixed
}

// HazardPhase is where a hazard is in its cycle.
type HazardPhase uint8

// The phases of a hazard.
const (
	Calm HazardPhase = iota
	Warning
	Raging
)

// HazardView is the state of the arena's hazard.
type HazardView struct {
	Phase HazardPhase
	// Age runs from 0 to Length in each phase.
	Age, Length int16
	// Tiles are those of the Danger tiles whose turn it is. A gust has none: it covers the roof.
	Tiles Mask
	// Heading is where a gust blows to.
	Heading Angle
}
