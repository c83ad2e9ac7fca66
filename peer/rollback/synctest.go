package rollback

import "github.com/rooftop/rooftop/peer/sim"

// syncDepth is how far a sync test rolls back.
const syncDepth = 8

// SyncTest finds state that a game forgets to save, without a second peer: after every frame
// it loads an earlier state into a fresh game, takes the frames since again, and compares.
type SyncTest struct {
	NewGame func() sim.Game
	past    []pastFrame
}

type pastFrame struct {
	frame sim.Frame
	state []byte // after it
}

// Check takes the next frame and the state after it. If the rollback arrives at another state,
// it returns that one, saved.
func (s *SyncTest) Check(f *sim.Frame, g sim.Game) (other []byte, differs bool) {
	if n := len(s.past); n > 0 && s.past[n-1].frame.Number+1 != f.Number {
		s.past = nil
	}
	s.past = append(s.past[max(0, len(s.past)-syncDepth):], pastFrame{f.Clone(), g.Save(nil)})
	again := s.NewGame()
	err := again.Load(s.past[0].state)
	for i := range s.past[1:] {
		again.Step(&s.past[1+i].frame)
	}
	if err == nil && again.Hash() == g.Hash() {
		return nil, false
	}
	s.past = nil
	return again.Save(nil), true
}
