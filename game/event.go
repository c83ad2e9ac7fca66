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
	Arrived     // Target, who is new, revived or back from a fall, landed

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

	Tumbled // Target fell off the roof but will be back; Amount is the damage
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

// Log remembers the recent events.
type Log struct {
	// Frame is the frame being computed, or else the last one.
	Frame sim.Number

	ring         [MaxEvents]Event
	oldest, size uint8
}

// Open begins a frame, and forgets the events that have grown old.
func (l *Log) Open(frame sim.Number) {
	l.Frame = frame
	for l.size > 0 && uint64(frame-l.ring[l.oldest].Frame) >= EventLife {
		l.forget()
	}
}

func (l *Log) forget() {
	l.ring[l.oldest] = Event{}
	l.oldest, l.size = (l.oldest+1)%MaxEvents, l.size-1
}

func (l *Log) at(i uint8) *Event { return &l.ring[(l.oldest+i)%MaxEvents] }

// Recent copies the events, oldest first, clears the rest of out and returns their number.
func (l *Log) Recent(out *[MaxEvents]Event) uint8 {
	n := copy(out[:], l.ring[l.oldest:])
	copy(out[n:], l.ring[:l.oldest])
	return l.size
}

// Announce logs an event. Its cause tells it from others of the same kind, actor and target,
// and should not depend on the exact frame if a rollback can move that.
func (w *World) Announce(e Event, cause uint32) {
	l := &w.Log
	if l.size == MaxEvents {
		l.forget()
	}
	who := forEvents<<24 | uint32(e.Kind)<<16 | uint32(e.Actor)<<8 | uint32(e.Target)
	e.ID, e.Frame = uint32(w.Dice.For(who).For(cause)), l.Frame
	*l.at(l.size) = e
	l.size++
}

// did announces something that body i did, once for each of its actions.
func (w *World) did(i uint8, kind EventKind, amount int16) {
	b := &w.Bodies[i]
	w.Announce(Event{Kind: kind, Actor: i, Target: Nobody, Heading: b.Facing, Amount: amount, Pos: b.Pos}, uint32(b.Actions))
}

// befell announces something that happened to body i.
func (w *World) befell(i uint8, kind EventKind, actor uint8) {
	b := &w.Bodies[i]
	w.Announce(Event{Kind: kind, Actor: actor, Target: i, Heading: b.Vel.Angle(), Pos: b.Pos}, uint32(b.Actions)<<8|uint32(b.Knocks))
}

// occurred announces something that the clock brought about.
func (w *World) occurred(kind EventKind, amount int16, at Vec) {
	w.Announce(Event{Kind: kind, Actor: Nobody, Target: Nobody, Amount: amount, Pos: at}, uint32(w.Clock))
}
