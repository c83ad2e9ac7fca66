package stage

import "fmt"

const (
	phraseRound       = "Round %d"
	phraseWave        = "Wave %d of %d"
	phraseFight       = "FIGHT!"
	phraseSuddenDeath = "Sudden death"
	phraseBoss        = "The Landlord is here"
	phraseLandlord    = "Landlord"
	phraseYou         = "YOU"
	phraseParry       = "PARRY"
	phraseBreak       = "GUARD BREAK"
	phraseDodge       = "DODGE"
	phraseKnockOut    = "K.O."
	phraseFell        = "OFF THE ROOF"
	phraseWatching    = "You are out. Watching the rest."
	phraseWinsRound   = "%s wins the round"
	phraseWinsMatch   = "%s wins the match"
	phraseDraw        = "Draw"
	phraseRedTeam     = "Red team"
	phraseBlueTeam    = "Blue team"
	phraseSurvived    = "The roof is yours"
	phraseOverrun     = "Overrun"
)

// Phrases is every English text that is passed to [Options.Words]. A translation keeps the verbs.
var Phrases = []string{
	phraseRound, phraseWave, phraseFight, phraseSuddenDeath, phraseBoss, phraseLandlord, phraseYou,
	phraseParry, phraseBreak, phraseDodge, phraseKnockOut, phraseFell, phraseWatching,
	phraseWinsRound, phraseWinsMatch, phraseDraw, phraseRedTeam, phraseBlueTeam, phraseSurvived, phraseOverrun,
}

func (s *Stage) words(phrase string, args ...any) string {
	if s.options.Words != nil {
		phrase = s.options.Words(phrase)
	}
	if len(args) == 0 {
		return phrase
	}
	return fmt.Sprintf(phrase, args...)
}
