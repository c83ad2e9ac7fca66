package game

// Class is a kind of fighter or enemy.
type Class uint8

// The four fighters, then the enemies of survival.
const (
	Kite  Class = iota // quick and light; throws a star
	Brick              // slow and heavy; slams the ground
	Comet              // hits hard; rushes in flames
	Moth               // long reach; casts a ward
	Thug
	Prowler // small and quick
	Slinger // throws bottles
	Boss
	NumClasses

	// NumFighters is the number of classes that a player can pick: those below it.
	NumFighters = Thug
)

// Spec holds the figures of a class.
type Spec struct {
	// Name, Style, SkillName and SkillText are for people.
	Name, Style, SkillName, SkillText string

	Health          int16
	Attack, Defence int16
	// Critical is the chance of a critical hit, and Weight divides knockback: both in percent.
	Critical, Weight int32
	// Speed is a frame's walk. Reach is from the body's middle to the end of a light blow.
	Speed, Radius, Reach Fixed
	// Windup and Recovery are those of a jab, in frames.
	Windup, Recovery uint8

	// Unflinching bodies are moved and interrupted only by blows that daze.
	Unflinching bool

	Skill Move
	// Cooldown is the wait between skills, in frames.
	Cooldown uint16
}

// Move is the timing and effect of a blow or skill.
type Move struct {
	Windup, Active, Recovery uint8
	// Blow lands on foes within Reach of the body's middle, and within Arc to each side of its facing.
	Blow  Blow
	Reach Fixed
	Arc   Angle
	// Lunge carries the body forward in each active frame.
	Lunge Fixed
	// Armoured moves are not interrupted by light blows.
	Armoured bool
	// Shot is thrown in the first active frame.
	Shot ShotKind
	// Grants holds the frames of each status for the body and its allies within Reach.
	Grants [NumStatuses]uint16
	// Event is announced in the first active frame.
	Event EventKind
}

// Blow is what a hit does.
type Blow struct {
	// Attack is added to that of the class.
	Attack int16
	// Push is the speed of knockback at full health.
	Push Fixed
	// Stun is the length of hit-stun in frames. Dazes shows it as the Stunned pose.
	Stun  uint8
	Dazes bool
	// Hard blows stop time for longer and interrupt armoured moves.
	Hard bool
	// Breaks is true if the blow breaks a guard, parrying or not.
	Breaks bool
	// Status is given for Lasts frames.
	Status Status
	Lasts  uint16
}

// Spec is the figures of the class. It is shared: do not change it.
func (c Class) Spec() *Spec { return &specs[c] }

func (c Class) String() string {
	if c >= NumClasses {
		return "Stranger"
	}
	return specs[c].Name
}

// perSecond turns pixels a second into a speed.
func perSecond(px Fixed) Fixed { return px * Px / 60 }

const allRound Angle = 128

var specs = [NumClasses]Spec{
	Kite: {
		Name: "Kite", Style: "Quick and light. Strikes first, flies far.",
		SkillName: "Star", SkillText: "A thrown star that slows.",
		Health: 160, Attack: 6, Defence: 1, Critical: 25, Weight: 90,
		Speed: perSecond(220), Radius: 15 * Px, Reach: 46 * Px, Windup: 9, Recovery: 13,
		Skill:    Move{Windup: 11, Active: 1, Recovery: 10, Shot: Star, Event: Threw},
		Cooldown: 210,
	},
	Brick: {
		Name: "Brick", Style: "Slow and heavy. Hard to move, harder to hurt.",
		SkillName: "Slam", SkillText: "Stuns everyone nearby, through any guard.",
		Health: 170, Attack: 6, Defence: 2, Critical: 5, Weight: 125,
		Speed: perSecond(185), Radius: 18 * Px, Reach: 52 * Px, Windup: 10, Recovery: 15,
		Skill: Move{Windup: 20, Active: 3, Recovery: 16, Reach: 100 * Px, Arc: allRound, Armoured: true, Event: Slammed,
			Blow: Blow{Attack: 2, Push: 3 * Px, Stun: 36, Dazes: true, Hard: true, Breaks: true}},
		Cooldown: 480,
	},
	Comet: {
		Name: "Comet", Style: "All attack. Closes any distance.",
		SkillName: "Rush", SkillText: "A flaming charge that burns and crosses gaps.",
		Health: 170, Attack: 7, Defence: 1, Critical: 15, Weight: 100,
		Speed: perSecond(200), Radius: 16 * Px, Reach: 48 * Px, Windup: 9, Recovery: 16,
		Skill: Move{Windup: 15, Active: 15, Recovery: 10, Reach: 30 * Px, Arc: 64, Lunge: 11 * Px, Armoured: true, Event: Rushed,
			Blow: Blow{Attack: 1, Push: 7 * Px, Stun: 26, Hard: true, Status: Burning, Lasts: 160}},
		Cooldown: 360,
	},
	Moth: {
		Name: "Moth", Style: "Long reach. Keeps friends standing.",
		SkillName: "Ward", SkillText: "Shields and mends allies, and shoves foes away.",
		Health: 150, Attack: 7, Defence: 1, Critical: 5, Weight: 95,
		Speed: perSecond(195), Radius: 16 * Px, Reach: 57 * Px, Windup: 10, Recovery: 15,
		Skill: Move{Windup: 14, Active: 2, Recovery: 12, Reach: 90 * Px, Arc: allRound, Event: Warded,
			Blow:   Blow{Push: 6 * Px, Stun: 16},
			Grants: [NumStatuses]uint16{Shielded: 150, Mending: 160}},
		Cooldown: 600,
	},
	Thug: {
		Name: "Thug", Health: 24, Attack: 8, Weight: 85,
		Speed: perSecond(125), Radius: 15 * Px, Reach: 44 * Px, Windup: 20, Recovery: 28,
	},
	Prowler: {
		Name: "Prowler", Health: 14, Attack: 6, Weight: 65,
		Speed: perSecond(190), Radius: 12 * Px, Reach: 38 * Px, Windup: 15, Recovery: 24,
	},
	Slinger: {
		Name: "Slinger", Health: 16, Attack: 6, Weight: 75,
		Speed: perSecond(115), Radius: 14 * Px, Reach: 40 * Px, Windup: 22, Recovery: 28,
		Skill:    Move{Windup: 28, Active: 1, Recovery: 24, Shot: Bottle, Event: Threw},
		Cooldown: 200,
	},
	Boss: {
		Name: "Landlord", Health: 80, Attack: 14, Defence: 1, Critical: 5, Weight: 400, Unflinching: true,
		Speed: perSecond(135), Radius: 19 * Px, Reach: 68 * Px, Windup: 22, Recovery: 26,
		Skill: Move{Windup: 44, Active: 3, Recovery: 40, Reach: 140 * Px, Arc: allRound, Armoured: true, Event: Slammed,
			Blow: Blow{Attack: 6, Push: 7 * Px, Stun: 30, Hard: true, Breaks: true}},
		Cooldown: 330,
	},
}
