package game

// Body is a fighter or an enemy.
type Body struct {
	Pos Vec
	// Vel is knockback. Walking is not in it.
	Vel Vec
	// Struck has a bit for each body that the current move has met, and the bit rebuffed.
	Struck uint32

	Health, MaxHealth int16
	Guard             int16
	// Cooldown and Statuses count down, in frames.
	Cooldown uint16
	Statuses [NumStatuses]uint16
	// Actions counts the moves begun, and Knocks the blows taken. They give events their identity.
	Actions uint16
	Knocks  uint8

	Pose   Pose
	Class  Class
	Side   Side
	Facing Angle
	// Age counts the frames in the pose. Stun is the length of Hurt or Stunned.
	Age, Stun uint8
	// Charge is that of the Heavy being struck, in percent.
	Charge uint8
	// Freeze (hit-stop), Mercy (untouchable), DashWait, ParryWait and HazardWait count down.
	Freeze, Mercy, DashWait, ParryWait, HazardWait uint8
	// Hang counts the frames with nothing underfoot, and Pummelled the hits in one hit-stun.
	Hang, Pummelled uint8
	// Queued is a press that waits, for QueuedFor more frames, until the body can act on it.
	Queued, QueuedFor uint8
	// LastFoe landed the last blow, or is Nobody.
	LastFoe uint8
	Holds   ItemKind
	Uses    uint8
	// Absent bodies stand still, and nothing happens to them.
	Absent bool
}

// rebuffed marks a move that was blocked, and so cannot be cut short by the next.
const rebuffed = 1 << 31

// The lengths of poses, in frames.
const (
	arriveFrames = 40
	fallFrames   = 45
	downFrames   = 50
)

func newBody(class Class, side Side, at Vec) Body {
	health := class.Spec().Health
	return Body{
		Pose: Arrive, Class: class, Side: side, Pos: at, Facing: Centre().Sub(at).Angle(),
		Health: health, MaxHealth: health, Guard: MaxGuard, LastFoe: Nobody,
	}
}

// Alive reports whether the body is still in the round.
func (b *Body) Alive() bool { return b.Health > 0 }

// Active reports whether the body can act and be hurt.
func (b *Body) Active() bool { return b.Alive() && !b.inAir() && !b.Absent }

func (b *Body) inAir() bool { return b.Pose == Arrive || b.Pose == Fall }

// Move is the blow, skill or dash that the body is making, or nil.
func (b *Body) Move() *Move { return moves[b.Class][b.Pose] }

// Reach is how far from its middle the body's move in the given pose lands.
func (b *Body) Reach(pose Pose) Fixed {
	if b.swingsPipe(pose) {
		return moves[b.Class][pose].Reach + pipeReach
	}
	return moves[b.Class][pose].Reach
}

func (b *Body) swingsPipe(pose Pose) bool { return b.Holds == Pipe && pose >= Jab && pose <= Heavy }

// Pace is the length of a frame's walk.
func (b *Body) Pace() Fixed {
	pace := specs[b.Class].Speed
	if b.Statuses[Hasted] > 0 {
		pace = pace * 4 / 3
	}
	if b.Statuses[Slowed] > 0 {
		pace = pace * 3 / 5
	}
	return pace
}

// strike begins a pose.
func (b *Body) strike(pose Pose) {
	if b.Pose == Block {
		b.ParryWait = parryWait
	}
	b.Pose, b.Age, b.Struck = pose, 0, 0
}

// hold begins a pose unless the body is already in it.
func (b *Body) hold(pose Pose) {
	if b.Pose != pose {
		b.strike(pose)
	}
}

func (b *Body) grow() {
	if b.Age < 255 {
		b.Age++
	}
}

func (b *Body) dodging() bool { return b.Pose == Dash && b.Age < dashSafety }

func (b *Body) parrying() bool { return b.Pose == Block && b.Age < parryFrames && b.ParryWait == 0 }

// Charged is the charge of the heavy blow being wound or struck, in percent.
func (b *Body) Charged() uint8 {
	switch b.Pose {
	case Charge:
		return uint8(min(100, int32(b.Age)*100/chargeFrames))
	case Heavy:
		return b.Charge
	}
	return 0
}

// linger runs the pose of a body that is not fighting.
func (w *World) linger(i uint8) {
	b := &w.Bodies[i]
	if b.Absent && b.Alive() && !b.inAir() && b.Pose != Cheer {
		b.hold(Stand)
		b.Vel, b.Freeze = Vec{}, 0
	}
	if countDown(&b.Freeze) {
		return
	}
	b.grow()
	if b.Vel != (Vec{}) {
		stage := w.stage()
		b.shift(b.Vel, stage.Ground)
		b.slow()
	}
	switch {
	case b.Pose == Arrive && b.Age >= arriveFrames:
		b.strike(Stand)
		if w.Clock > 0 {
			b.Mercy = mercyFrames
			w.befell(i, Arrived, Nobody)
		}
	case b.Pose == Fall && b.Age >= fallFrames && b.Alive():
		b.strike(Arrive)
		b.Pos, b.Vel, b.Hang = w.landing(i), Vec{}, 0
	case b.Pose == Fall && b.Age >= fallFrames, b.Pose == Down && b.Side == Enemies && b.Age >= downFrames:
		*b = Body{}
	case b.Pose == Down:
		if stage := w.stage(); !stage.bears(b.Pos) {
			b.strike(Fall)
		}
	}
}

// countDown takes a frame off a timer, and reports whether it was running.
func countDown[T uint8 | uint16](timer *T) bool {
	if *timer == 0 {
		return false
	}
	*timer--
	return true
}

func (b *Body) figure() Figure {
	if b.Pose == Gone {
		return Figure{}
	}
	spec := b.Class.Spec()
	f := Figure{
		Pose: b.Pose, Class: b.Class, Side: b.Side, Pos: b.Pos, Facing: b.Facing, Radius: spec.Radius,
		Age: b.Age, Frozen: b.Freeze > 0, Untouchable: b.dodging() || b.Mercy > 0, Absent: b.Absent,
		Health: b.Health, MaxHealth: b.MaxHealth, Guard: uint8(int32(b.Guard) * 100 / MaxGuard), Charge: b.Charged(),
		Winded: b.DashWait > 0, Statuses: b.Statuses, Holds: b.Holds, Uses: b.Uses,
	}
	if spec.Cooldown > 0 {
		f.Cooldown = uint8((uint32(b.Cooldown)*100 + uint32(spec.Cooldown) - 1) / uint32(spec.Cooldown))
	}
	switch m := b.Move(); {
	case m != nil:
		f.Windup, f.Active, f.Length = m.Windup, m.Active, m.length()
		f.Reach, f.Arc = b.Reach(b.Pose), m.Arc
	case b.Pose == Block && b.ParryWait == 0:
		f.Active = parryFrames
	case b.Pose == Hurt, b.Pose == Stunned:
		f.Length = b.Stun
	case b.Pose == Teeter:
		f.Age, f.Length = b.Hang, hangFrames
	case b.Pose == Fall:
		f.Length = fallFrames
	case b.Pose == Down:
		f.Length = downFrames
	case b.Pose == Arrive:
		f.Length = arriveFrames
	}
	return f
}
