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
	// reaction is the age, in frames, at which it can notice a foe's move.
	reaction uint8

	// The rest are chances in percent.
	answer   int32 // to answer a move that it notices
	guard    int32 // to raise its guard on a hunch, when a foe is near
	attack   int32 // to strike or use a skill when it could
	followUp int32 // to go on with a combo, or to punish a miss
	cunning  int32 // to meet a guard with a heavy blow
	caution  int32 // to hang back for a while
	care     int32 // to mind hazards and items
}

// Style is how bots of this strength play.
func (l Level) Style() Style {
	return [NumLevels]Style{
		Easy:   {Pause: 13, reaction: 20, answer: 20, guard: 12, attack: 45, followUp: 40, cunning: 15, caution: 45, care: 35},
		Normal: {Pause: 8, reaction: 10, answer: 55, guard: 28, attack: 60, followUp: 80, cunning: 50, caution: 45, care: 80},
		Hard:   {Pause: 4, reaction: 5, answer: 80, guard: 36, attack: 90, followUp: 100, cunning: 90, caution: 35, care: 100},
	}[l]
}

// EnemyStyle is how the enemies of survival play: they press on, and never defend.
func EnemyStyle() Style { return Style{Pause: 12, attack: 60, followUp: 25, caution: 20, care: 30} }
