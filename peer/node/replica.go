package node

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/rollback"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	checkpointFrames = sim.Rate
	// keptCheckpoints covers the time between two probes, and that of a repair.
	keptCheckpoints = 8
)

// replica is a log's game states and checkpoints. A snapshot replaces it as a whole.
type replica struct {
	log         *arbiter.Log
	timeline    *rollback.Timeline
	checkpoints []wire.Checkpoint // oldest first
	// busy is the newest sealed frame in which something happened.
	busy sim.Number

	// node and line are nil while a snapshot is being tried out, which nobody is told about.
	node *Node
	line *line
}

func (n *Node) newReplica(c *wire.Checkpoint, term wire.Term, base sim.Number) (*replica, error) {
	timeline, err := rollback.NewTimeline(n.cfg.NewGame, c.Digest.Frame, c.Game)
	if err != nil {
		return nil, err
	}
	r := &replica{timeline: timeline, busy: c.Digest.Frame}
	r.log = arbiter.NewLog(c.Digest.Frame, &c.Roster, term, base, r)
	r.checkpoint(c.Digest)
	return r, nil
}

// restore makes a replica from a snapshot.
func (n *Node) restore(s *wire.Snapshot) (*replica, error) {
	r, err := n.newReplica(&s.Checkpoint, s.Segment.Term, s.Segment.Base)
	if err != nil {
		return nil, err
	}
	if r.latest().Digest != s.Checkpoint.Digest {
		return nil, errors.New("the snapshot's state does not have its hash")
	}
	return r, r.log.Accept(&s.Segment)
}

func (r *replica) latest() *wire.Checkpoint { return &r.checkpoints[len(r.checkpoints)-1] }

func (r *replica) checkpointAt(frame sim.Number) *wire.Checkpoint {
	for i := range r.checkpoints {
		if r.checkpoints[i].Digest.Frame == frame {
			return &r.checkpoints[i]
		}
	}
	return nil
}

// checkpoint saves the confirmed state, and completes digest with its hash.
func (r *replica) checkpoint(digest wire.Digest) {
	var spare []byte
	if len(r.checkpoints) == keptCheckpoints {
		spare = r.checkpoints[0].Game[:0]
		r.checkpoints = slices.Delete(r.checkpoints, 0, 1)
	}
	game, roster := r.timeline.Confirmed(), r.log.ConfirmedRoster()
	whole := binary.BigEndian.AppendUint64(roster.Append(make([]byte, 0, 1024)), game.Hash())
	sum := sha256.Sum256(binary.BigEndian.AppendUint64(whole, uint64(digest.Frame)))
	digest.State = [8]byte(sum[:])
	r.checkpoints = append(r.checkpoints, wire.Checkpoint{Digest: digest, Roster: roster.Roster, Game: game.Save(spare)})
}

// Sealed implements [arbiter.Listener].
func (r *replica) Sealed(step *arbiter.Step) {
	depth := r.timeline.Seal(&step.Frame)
	if len(step.Content.Moves)+len(step.Content.Commands) > 0 {
		r.busy = step.Frame.Number
	}
	n, ln := r.node, r.line
	if n == nil {
		return
	}
	if len(step.Content.Commands) > 0 {
		ln.rosterChanged()
	}
	if ln == n.active() {
		n.rolledBack(depth)
		n.testSync(step)
	}
	if ln == n.main && !ln.Leads() {
		n.audit(step)
	}
}

// Confirmed implements [arbiter.Listener].
func (r *replica) Confirmed(step *arbiter.Step) {
	r.timeline.Confirm(&step.Frame)
	frame := step.Frame.Number
	if frame%checkpointFrames == 0 {
		r.checkpoint(wire.Digest{Frame: frame, Log: r.log.Hash(r.latest().Digest)})
	}
	n, ln := r.node, r.line
	if n == nil {
		return
	}
	for _, refusal := range step.Refused {
		if refusal.Seat == r.log.ConfirmedRoster().SeatOf(n.id) {
			n.refused(refusal.Number, refusal.Err.Error())
		}
	}
	if frame%checkpointFrames == 0 && ln == n.active() {
		for _, l := range n.links {
			n.compare(l)
		}
	}
	if ln == n.aside {
		n.setAside(&step.Frame)
		return
	}
	n.settle(step)
	n.deliver(ln.id, frame, &step.Frame, r.timeline.Confirmed())
	if frame%checkpointFrames == 0 {
		n.emit(Checkpoint{Frame: frame, Hash: binary.BigEndian.Uint64(r.latest().Digest.State[:])})
	}
}

// Rewound implements [arbiter.Listener].
func (r *replica) Rewound() {
	r.timeline.Rewind()
	r.busy = r.log.Sealed()
	if r.node != nil {
		r.line.rosterChanged()
	}
}
