package replay

import (
	"slices"
	"sync"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
)

// layout is the columns of the scene track. Events have a table of their own, in which each
// stands once rather than in every scene that remembers it. Their IDs are made up on reading.
type layout struct {
	scenes table[match.Scene]
	events table[game.Event]
}

// ownLayout is the one that this version writes.
var ownLayout = sync.OnceValue(func() layout {
	return layout{newTable[match.Scene]("Events", "NumEvents"), newTable[game.Event]("ID")}
})

// clip is the scenes of one record, which are of consecutive frames.
type clip struct {
	scenes []match.Scene
	events []game.Event
}

// compute makes the clip from a record's log.
func (c *clip) compute(r *rerun, log []byte, scenes int) error {
	c.scenes, c.events = slices.Grow(c.scenes[:0], scenes)[:scenes], c.events[:0]
	if err := r.run(log, c.scenes); err != nil {
		return err
	}
	for i := range c.scenes {
		s := &c.scenes[i]
		for _, e := range s.Recent() {
			if i == 0 || e.Frame == s.Frame {
				c.events = append(c.events, e)
			}
		}
		s.Events, s.NumEvents = [game.MaxEvents]game.Event{}, 0
	}
	return nil
}

// scene fills s with scene i and its events.
func (c *clip) scene(i int, s *match.Scene) {
	*s = c.scenes[i]
	end := 0
	for end < len(c.events) && c.events[end].Frame <= s.Frame {
		end++
	}
	for _, e := range c.events[max(end-game.MaxEvents, 0):end] {
		if s.Frame-e.Frame < game.EventLife {
			e.ID = uint32(game.Dice(e.Frame).For(uint32(e.Kind)<<24 | uint32(e.Actor)<<16 | uint32(e.Target)<<8 | uint32(uint8(e.Amount))))
			s.Events[s.NumEvents] = e
			s.NumEvents++
		}
	}
	s.Tame()
}

func (l layout) encode(c *clip) []byte {
	return l.events.encode(l.scenes.encode(nil, c.scenes), c.events)
}

func (l layout) decode(data []byte, scenes int, c *clip) error {
	in := cursor{data: data}
	c.scenes = l.scenes.decode(&in, c.scenes, scenes)
	c.events = l.events.decode(&in, c.events, scenes*game.MaxEvents)
	if in.bad || len(c.scenes) != scenes {
		return damaged("the scenes do not parse")
	}
	return nil
}
