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
