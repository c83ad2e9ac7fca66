// Package match puts a lobby, rounds and bots around the rules. A [Match] is the whole state
// of a room: what peers step, roll back, compare and record.
package match
