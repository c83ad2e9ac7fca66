// Package game holds the rules of a round: one input per body in, the next state out.
//
// The rules use integers only and frames as their only clock, so every machine computes the
// same state. Replay files store the numbers of the enumerations that a [View] uses: add new
// values at the end, and never reuse one.
package game
