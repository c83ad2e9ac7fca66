package game

// Stats is what a fighter has done in a match.
type Stats struct {
	// KnockOuts includes foes sent off the roof. Outs counts the times that the fighter went out,
	// and Falls the times that it fell off the roof, for good or not.
	KnockOuts, Outs, Falls uint16
	// Dealt and Taken are damage.
	Dealt, Taken   uint16
	Parries, Items uint16
}
