package match

// Reason says why a command was refused, or why a match has not started.
type Reason uint8

// The reasons.
const (
	NoReason Reason = iota
	Malformed
	NotOwner
	NotPlayer
	InMatch
	NoOpponent
	NotReady
	TooFewPlayers
	ChatEmpty
	ChatTooLong
	ChatTooFast
	numReasons
)

// String is the reason in words for a player.
func (r Reason) String() string {
	return [...]string{
		NoReason:      "",
		Malformed:     "The room did not understand that.",
		NotOwner:      "Only the room's owner can do that.",
		NotPlayer:     "Only players can do that.",
		InMatch:       "That has to wait until the match is over.",
		NoOpponent:    "There is nobody to fight: add a bot, invite a friend or change teams.",
		NotReady:      "Waiting for everybody to be ready.",
		TooFewPlayers: "Waiting for more players.",
		ChatEmpty:     "There is nothing to say in that message.",
		ChatTooLong:   "That message is too long.",
		ChatTooFast:   "Too many messages: wait a moment.",
		numReasons:    "That was refused.",
	}[min(r, numReasons)]
}
