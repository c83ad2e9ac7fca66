package node

import (
	"time"

	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/rollback"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// AutoDelay as an input delay chooses one frame on a slow link and none on a fast one.
	AutoDelay = -1
	// MaxDelay is the longest input delay, in frames.
	MaxDelay = 8

	// The automatic delay is one frame above slowTrip, and none again below fastTrip.
	// Up to 100 ms each way there is none, so a press shows within three frames.
	slowTrip, fastTrip = 270 * time.Millisecond, 240 * time.Millisecond
	// predictionTime is how far a guest predicts beyond its usual lead. It outlasts the slowest
	// start of provisional play, so the picture does not stop.
	predictionTime = lastResortTime + 100*time.Millisecond
	// lockstepAhead takes its place in lockstep, where input given while the room waits would play late.
	lockstepAhead = 6 * frameTime
	// maxTrip is the longest round trip for which a guest runs ahead.
	maxTrip = time.Second
	// maxPredicted bounds the work of one picture, whatever a host does to the clock.
	maxPredicted = 3 * sim.Rate
	// earlyTime is how long before its frame an input should reach the host.
	earlyTime = 6 * time.Millisecond
	// maxCatchUp is the most frames for which the client is asked for input in one tick.
	maxCatchUp = 8
)

// picture is this peer's own clock, and how far it has predicted.
type picture struct {
	clock rollback.Clock
	// ticked is the clock's frame at the last tick. opened is the last frame that has this
	// player's input, which is the same unless prediction has run out.
	ticked, opened sim.Number
	delay          int
	autoDelay      bool

	// guess and guessedActions are the inputs, and this player's count of actions, after the last guess.
	guess          rollback.Inputs
	guessedActions uint64
	syncTest       rollback.SyncTest
}

// SetInputDelay sets how many frames pass between a press and its effect, up to [MaxDelay].
// Each makes rollbacks one frame shallower.
func (n *Node) SetInputDelay(frames int) {
	n.autoDelay, n.delay = frames < 0, min(max(frames, 0), MaxDelay)
}

// Picture is the predicted state after frame Status().Shown, or nil before entry. It is computed
// when asked for. It is read only, and valid until the node is next called.
func (n *Node) Picture() sim.Game {
	ln := n.active()
	if ln == nil {
		return nil
	}
	n.predict(ln)
	return ln.timeline.Predicted()
}

// Sealed is the state after the newest sealed frame, or nil before entry. It is read only.
func (n *Node) Sealed() sim.Game {
	if ln := n.active(); ln != nil {
		return ln.timeline.Sealed()
	}
	return nil
}

func (n *Node) shown() sim.Number {
	ln := n.active()
	if ln.Log.Roster().Sync == wire.Lockstep {
		return ln.Log.Sealed()
	}
	return min(max(n.opened, ln.Log.Sealed()), ln.Log.Sealed()+maxPredicted)
}

// aim is the offset that this peer's clock should have: just enough ahead of the host for an
// input to be there in time, with one more frame to repeat it where packets get lost.
func (n *Node) aim(ln *line) time.Duration {
	l := ln.host
	switch {
	case ln.Leads():
		return ln.hostClock.Offset()
	case l == nil:
		return ln.arrival
	}
	// A picture behind the sealed frames would move only as unevenly as they arrive.
	least := ln.receipt + frameTime/2
	if n.cfg.Role == wire.Spectator {
		return least
	}
	aim := ln.arrival + earlyTime + l.jitter - sim.Number(n.delay).Time()
	if l.probe.Loss >= 10 {
		aim += frameTime
	}
	return max(aim, least)
}

// openFrames takes this player's input for each frame that has come due, and reports whether any has.
func (n *Node) openFrames() bool {
	frame := n.clock.Frame(n.now)
	if frame <= n.ticked && n.now < n.nextTick() {
		return false
	}
	ln := n.active()
	if ln != nil && frame < ln.Log.Sealed() {
		frame = ln.Log.Sealed()
		n.clock.Set(n.now, frame.Time()-n.now)
	}
	if n.ticked = frame; ln == nil {
		return true
	}
	trip := time.Duration(0)
	if ln.host != nil {
		trip = min(ln.host.roundTrip+3*ln.host.jitter, maxTrip)
	}
	n.chooseDelay(ln, trip)
	ahead := ln.patience() + predictionTime
	if ln.Log.Roster().Sync == wire.Lockstep {
		ahead = lockstepAhead
	}
	last := min(frame, ln.Log.Sealed()+sim.FramesIn(trip+ahead))
	for n.opened = max(n.opened, last-maxCatchUp); n.opened < last; n.opened++ {
		if n.cfg.Role == wire.Player && ln.seat.Plays() {
			n.act(ln, max(n.opened+sim.Number(n.delay), ln.Log.Sealed())+1, n.cfg.Client.Input(n))
		}
		ln.prompt = ln.prompt || !ln.Leads() && ln.seat.Plays() && ln.Log.Roster().Sync == wire.Lockstep
	}
	n.expire()
	n.steerClock(ln)
	return true
}

func (n *Node) chooseDelay(ln *line, trip time.Duration) {
	switch {
	case !n.autoDelay:
	case trip < fastTrip || ln.Log.Roster().Sync == wire.Lockstep:
		n.delay = 0
	case trip > slowTrip:
		n.delay = 1
	}
}

func (n *Node) steerClock(ln *line) {
	n.clock.Steer(n.now, n.aim(ln))
	frame := n.clock.Frame(n.now)
	if frame >= n.ticked-1 {
		return
	}
	// The clock jumped back, as when play resumes from the last sealed frame. What was pressed
	// for frames that are now far ahead was pressed in play that has been given up.
	n.ticked, n.opened = frame, min(n.opened, frame)
	ln.timeline.Doubt()
	if len(n.actions) > 0 && n.actions[len(n.actions)-1].Frame > frame+arbiter.MaxLate {
		n.forgetActions(len(n.actions))
	}
}

// switched is called when another line has become the active one.
func (n *Node) switched() {
	ln := n.active()
	ln.timeline.Doubt()
	n.steerClock(ln)
	n.forgetVerdicts()
	n.unannounced, n.urgent, ln.prompt = true, true, true
}

func (n *Node) nextTick() time.Duration { return n.clock.Due(n.ticked + 1) }

// predict guesses the frames up to the one shown: the others keep holding what they held,
// and this player's actions enter as they would at the host.
func (n *Node) predict(ln *line) {
	roster, sealed := ln.Log.Roster(), ln.Log.Sealed()
	if ln.timeline.Guessed() > n.shown() {
		ln.timeline.Doubt()
	}
	if ln.timeline.Guessed() == sealed {
		for seat := range n.guess {
			n.guess[seat] = sim.Input{Held: roster.Members[seat].Held}
		}
		n.guessedActions = ln.member().Actions
	}
	own := wire.Offer{FirstAction: n.firstAction, Actions: n.actions}
	plays := ln.seat.Plays() && roster.Present(ln.seat)
	for frame, shown := ln.timeline.Guessed()+1, n.shown(); frame <= shown; frame++ {
		if plays {
			n.guess[ln.seat].Pressed = 0
			if move := arbiter.NextMove(&own, n.guessedActions, frame); move.Advance > 0 {
				n.guess[ln.seat] = move.Input
				n.guessedActions += move.Advance
			}
		}
		ln.timeline.Guess(n.guess)
	}
}

func (n *Node) show() {
	if ln := n.active(); ln != nil {
		n.predict(ln)
	}
	n.cfg.Client.Shown(n)
}

func (n *Node) rolledBack(depth int) {
	if depth > 0 {
		n.stats.Rollbacks++
		n.stats.RolledBack += uint64(depth)
		n.stats.Depth, n.stats.MaxDepth = depth, max(n.stats.MaxDepth, depth)
	}
}

func (n *Node) testSync(step *arbiter.Step) {
	if !n.cfg.SyncTest {
		return
	}
	game := n.Sealed()
	n.syncTest.NewGame = n.cfg.NewGame
	if other, differs := n.syncTest.Check(&step.Frame, game); differs {
		n.emit(Desync{Frame: step.Frame.Number, Mine: game.Save(nil), Theirs: other})
	}
}
