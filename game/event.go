package game

import "github.com/rooftop/rooftop/peer/sim"

// EventKind says what happened.
type EventKind uint8

// The kinds of event. Actor and Target are bodies, or Nobody.
const (
	NoEvent EventKind = iota

	Swung       // Actor's light blow left its wind-up; Amount is 0, 1 or 2 along the combo
	ChargeBegan // Actor
	ChargeFull  // Actor's heavy blow will now break guard
	SwungHeavy  // Actor; Amount is the charge in percent
	Dashed      // Actor
	Threw       // Actor, a star, a bottle or a bomb; Amount is the ShotKind
	Slammed     // Actor; Amount is the radius in pixels
	Rushed      // Actor
	Warded      // Actor; Amount is the radius in pixels
	SkillReady  // Actor

	Hit         // Actor hurt Target; Amount is the damage
	HitHard     // the same, with a finisher, heavy blow, skill, bomb or hazard
	HitCritical // the same, and critical
	Blocked     // Target blocked Actor
	Parried     // Target parried Actor, or sent its shot back
	GuardBroke  // Actor broke Target's guard
	Dodged      // Target dashed through Actor's blow
	Bounced     // Target was knocked into an obstacle
	Teetered    // Target went over the edge, and may yet get back
	Fell        // Target is out, off the roof; Actor gets the credit
	KnockedOut  // Target is out of health; Actor gets the credit
	Arrived     // Target, an enemy or a revived fighter, landed

	ItemAppeared // Amount is the ItemKind
	PickedUp     // Actor; Amount is the ItemKind
	Healed       // Target; Amount is the health gained
	PipeBroke    // Actor
	ShotBroke    // on an obstacle or a guard; Amount is the ShotKind
	Exploded     // Actor's bomb; Amount is the radius in pixels

	HazardWarned // Amount is the HazardKind
	HazardBegan  // Amount is the HazardKind
	SuddenDeath
	RoofCrumbled
	WaveBegan // Amount is the wave
	BossCame  // Target

	// In the events of the match around the round, Actor is a seat.

	Counted    // Amount is the seconds left: 3, 2, 1
	FightBegan // Amount is the round
	RoundEnded // Amount is the winning Side
	MatchEnded // Amount is the winning Side
	Joined     // Actor
	Left       // Actor
	Readied    // Actor; Amount is 1 for ready and 0 for not
	Picked     // Actor chose a fighter or a team
	Configured // Actor changed the settings
	Said       // Actor
	Refused    // Actor's command was not applied; Amount is the match.Reason
	numEventKinds
)

// Event is something that deserves a sound or an effect.
type Event struct {
	// ID stays the same when a rollback computes the event again, even if it then falls on a
	// nearby frame. Remember the IDs of the last few seconds, and play each once.
	ID            uint32
	Frame         sim.Number
	Kind          EventKind
	Actor, Target uint8
	// Heading is the direction of the blow, dash or throw.
	Heading Angle
	Amount  int16
	Pos     Vec
}

// Limits on the events that are remembered.
const (
	MaxEvents = 32
	// EventLife is the number of frames for which an event is remembered.
	EventLife = 30
)
