package game

// Timings that all classes share, in frames.
const (
	// queueFrames is how long a press waits for the body to be free.
	queueFrames = 12
	// A heavy blow is fully charged after chargeFrames, and lets go by itself after chargeLimit.
	chargeFrames, chargeLimit = 30, 100
	// A block parries for parryFrames, unless the last one ended less than parryWait ago.
	parryFrames, parryWait = 6, 24
	// A dash is untouchable for dashSafety, and the next can begin dashWait after it began.
	dashSafety, dashWait = 9, 55
)

// MaxGuard is a whole guard. Blocking wears it by one a frame, and by guardPerDamage.
const (
	MaxGuard       = 400
	guardPerDamage = 12
	guardRecovery  = 2
)

// moves holds the move of each pose that has one.
var moves = func() (all [NumClasses][numPoses]*Move) {
	for class := range all {
		s := &specs[class]
		jab := Move{Windup: s.Windup, Active: 3, Recovery: s.Recovery, Reach: s.Reach, Arc: 40, Lunge: 4 * Px, Event: Swung}
		// Hit-stun outlasts the wait for the combo's next blow.
		jab.Blow = Blow{Push: Px * 5 / 4, Stun: min(jab.link()+5, 26)}
		cross, finisher := jab, jab
		finisher.Windup += 2
		finisher.Recovery += 8
		finisher.Arc = 52
		finisher.Blow = Blow{Attack: 2, Push: 5 * Px, Stun: 24, Hard: true}
		all[class] = [numPoses]*Move{
			Jab: &jab, Cross: &cross, Finisher: &finisher,
			Heavy: {
				Windup: 8, Active: 4, Recovery: s.Recovery + 10, Reach: s.Reach + 8*Px, Arc: 48, Lunge: 8 * Px,
				Armoured: true, Event: SwungHeavy,
				// At full charge. See World.blow.
				Blow: Blow{Attack: 8, Push: 8 * Px, Stun: 30, Hard: true, Breaks: true},
			},
			Dash:  {Active: 10, Recovery: 4, Lunge: 11 * Px, Event: Dashed},
			Throw: {Windup: 8, Active: 1, Recovery: 12, Shot: LitBomb, Event: Threw},
			Skill: &s.Skill,
		}
	}
	return all
}()

func (m *Move) length() uint8 { return m.Windup + m.Active + m.Recovery }

// link is the age at which a light blow can give way to the next.
func (m *Move) link() uint8 { return m.Windup + m.Active + m.Recovery/2 }

func (m *Move) activeAt(age uint8) bool { return age-m.Windup < m.Active }

// leaps reports whether the move's lunge is long enough to be meant for crossing gaps.
func (m *Move) leaps() bool { return m.Active >= 10 }

// Travel is how far the move carries a body.
func (m *Move) Travel() Fixed { return m.Lunge * Fixed(m.Active) }

// Range is how far from the body the move can hit, lunge or flight included.
func (m *Move) Range() Fixed { return m.Reach + m.Travel() + shotSpecs[m.Shot].reach }

// Move is the class's move in a pose, or nil if that pose is none.
func (c Class) Move(pose Pose) *Move { return moves[c][pose] }
