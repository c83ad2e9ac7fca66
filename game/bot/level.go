// Package bot decides what computer players press, as a function of the state.
package bot

// Level is a bot's strength.
type Level uint8

// The strengths.
const (
	Easy Level = iota
	Normal
	Hard
	NumLevels
)

func (l Level) String() string {
	return [...]string{"easy", "normal", "hard", "unknown"}[min(l, NumLevels)]
}

// Style is how a bot plays. It has the same moves and the same eight directions as a person.
type Style struct {
	// Pause is the least number of frames between two decisions.
	Pause uint8
	// The rest are chances in percent: to answer a blow that it sees coming, to press an attack
	// or use a skill when it could, to follow one up, to meet a guard with a heavy blow,
	// to hang back for a while, and to mind hazards and items.
	answer, attack, followUp, cunning, caution, care int32
}

// Style is how bots of this strength play.
func (l Level) Style() Style {
	return [NumLevels]Style{
		Easy:   {Pause: 13, answer: 8, attack: 40, followUp: 40, cunning: 15, caution: 45, care: 35},
		Normal: {Pause: 8, answer: 40, attack: 60, followUp: 80, cunning: 50, caution: 45, care: 80},
		Hard:   {Pause: 4, answer: 70, attack: 70, followUp: 100, cunning: 90, caution: 35, care: 100},
	}[l]
}

// EnemyStyle is how the enemies of survival play: they press on, and never defend.
func EnemyStyle() Style { return Style{Pause: 12, attack: 60, followUp: 25, caution: 20, care: 30} }
