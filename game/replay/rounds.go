package replay

import (
	"fmt"
	"strings"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
)

// Round is one round of a replay.
type Round struct {
	// Start is the index of its first scene. End is that of the first scene of its results,
	// or 0 if the replay does not hold them.
	Start int `json:"start"`
	End   int `json:"end,omitempty"`
	// Number counts from 1 in each match.
	Number uint8      `json:"number"`
	Mode   match.Mode `json:"mode"`
	Arena  string     `json:"arena"`
	// Winner is the side that won, and Winners the names of its fighters.
	Winner  game.Side `json:"winner"`
	Winners []string  `json:"winners,omitempty"`
	// Final is true if the round decided its match.
	Final bool `json:"final,omitempty"`
}

// Result says in a few words how the round ended.
func (r *Round) Result() string {
	prize := "the round"
	if r.Final {
		prize = "the match"
	}
	switch {
	case r.End == 0:
		return "unfinished"
	case r.Winner == game.NoSide:
		return "a draw"
	case r.Winner == game.Enemies:
		return "the enemies won " + prize
	}
	return fmt.Sprintf("%s won %s", strings.Join(r.Winners, ", "), prize)
}

// scorer follows the scenes of a replay and notes its rounds, each when it begins and again
// when it ends. The notes let a reader list the rounds without unpacking any scene.
type scorer struct {
	seen  int
	phase match.Phase
	round Round
}

func (sc *scorer) notes(scenes []match.Scene) (notes []Round) {
	for i := range scenes {
		s := &scenes[i]
		// The results of a round that the replay did not see are not its own to report.
		playing := s.Phase == match.Countdown || s.Phase == match.Fight
		wasPlaying := sc.phase == match.Countdown || sc.phase == match.Fight
		switch same := wasPlaying && s.Round == sc.round.Number && s.Phase >= sc.phase; {
		case playing && !same:
			sc.round = Round{Start: sc.seen, Number: s.Round, Mode: s.Settings.Mode, Arena: s.Arena.Name, Winner: game.NoSide}
			notes = append(notes, sc.round)
		case s.Phase == match.Results && same:
			sc.round.End, sc.round.Winner, sc.round.Final = sc.seen, s.Winner, s.Final
			for _, e := range s.Entrants {
				if e.Driver != match.NoDriver && e.Side == s.Winner {
					sc.round.Winners = append(sc.round.Winners, e.Name)
				}
			}
			notes = append(notes, sc.round)
		}
		sc.phase = s.Phase
		sc.seen++
	}
	return notes
}

// withNotes brings a list of rounds up to date.
func withNotes(rounds, notes []Round) []Round {
	for _, note := range notes {
		if n := len(rounds); n > 0 && rounds[n-1].Start == note.Start {
			rounds = rounds[:n-1]
		}
		rounds = append(rounds, note)
	}
	return rounds
}
