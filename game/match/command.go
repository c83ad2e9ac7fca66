package match

import "github.com/rooftop/rooftop/game"

// verb is the first byte of a [sim.Custom] command.
type verb = byte

const (
	verbReady verb = iota + 1
	verbPick
	verbTeam
	verbSay
	verbConfigure
	verbStart
	verbStop
)

// Ready is the command that sets or clears a player's ready mark. In the final results it asks
// for a rematch, and during a match it brings a benched player into the next round.
func Ready(ready bool) []byte { return []byte{verbReady, flag(ready)} }

// Pick is the command that chooses a player's fighter, from the next round on.
func Pick(c game.Class) []byte { return []byte{verbPick, byte(c)} }

// JoinTeam is the command that chooses a player's team, between matches.
func JoinTeam(team uint8) []byte { return []byte{verbTeam, team} }

// Say is the command that adds a line of at most [MaxChat] bytes to the chat.
func Say(text string) []byte { return append([]byte{verbSay}, text...) }

// Configure is the owner's command that replaces the settings. During a match the mode and
// the number of rounds are fixed, and the arena, items and number of bots change with the next round.
func Configure(s Settings) []byte {
	return []byte{verbConfigure, byte(s.Mode), byte(s.Arena), s.Rounds, s.Bots, byte(s.BotLevel), flag(s.Items), s.Players}
}

// Start is the owner's command that starts a match now. The owner counts as ready, and other
// players who are not are benched.
func Start() []byte { return []byte{verbStart} }

// Stop is the owner's command that takes the room back to the lobby.
func Stop() []byte { return []byte{verbStop} }

func flag(b bool) byte {
	if b {
		return 1
	}
	return 0
}
