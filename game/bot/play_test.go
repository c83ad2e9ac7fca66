package bot

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/peer/sim"
)

// player gives a body's input in each frame.
type player func(w *game.World, i uint8) sim.Input

func bot(style Style) player {
	var brains [game.MaxBodies]Brain
	return func(w *game.World, i uint8) sim.Input {
		if in, ok := brains[i].Coast(); ok {
			return in
		}
		return brains[i].Decide(w, i, style, 0)
	}
}

// setup is a free-for-all between the classes, on the arena that the seed gives.
func setup(seed int, classes ...game.Class) game.Setup {
	s := game.Setup{Dice: game.Dice(seed).For(0), Arena: game.ArenaID(seed) % game.NumArenas, WithItems: true}
	for seat, class := range classes {
		s.Entries[seat] = game.Entry{Fights: true, Class: class, Side: game.Side(seat)}
	}
	return s
}

// play runs a round. The last of the players plays all remaining seats.
func play(s game.Setup, players ...player) (*game.World, game.Side) {
	var w game.World
	w.Begin(s)
	enemy := bot(EnemyStyle())
	for {
		var inputs game.Inputs
		for i := range w.NumBodies() {
			switch {
			case !w.Bodies[i].Alive():
			case i >= sim.MaxPlayers:
				inputs[i] = enemy(&w, i)
			default:
				inputs[i] = players[min(int(i), len(players)-1)](&w, i)
			}
		}
		w.Step(&inputs)
		if winner, over := w.Outcome(); over {
			return &w, winner
		}
	}
}

// pairing goes through every ordered pair of fighters, on every arena.
func pairing(seed int) (a, b game.Class) {
	n := seed / int(game.NumArenas)
	return game.Class(n) % game.NumFighters, game.Class(n/int(game.NumFighters)) % game.NumFighters
}
