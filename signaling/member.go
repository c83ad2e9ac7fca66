// Package signaling introduces the members of a room to each other through a server, so that they can
// open WebRTC links. It holds the messages of the protocol, invites, and the client. It serves any game.
//
// [Open], [Join] and [Quick] each return a [Client] that is in a room and stays there, through lost
// connections and restarts of the server, until it is closed. [List] and [Peek] look without entering.
package signaling

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
)

// Key is a member's ed25519 public key.
type Key [ed25519.PublicKeySize]byte

// String gives the key in unpadded URL-safe base64.
func (k Key) String() string { return base64.RawURLEncoding.EncodeToString(k[:]) }

// MarshalText implements [encoding.TextMarshaler].
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *Key) UnmarshalText(text []byte) error {
	raw, err := base64.RawURLEncoding.AppendDecode(nil, text)
	if err != nil || len(raw) != len(k) {
		return fmt.Errorf("a key is %d bytes in URL-safe base64", len(k))
	}
	*k = Key(raw)
	return nil
}

// Member is one run of a client. A room holds at most one member for each key.
type Member struct {
	Key Key `json:"key"`
	// Run is drawn at random when a client starts.
	Run uint32 `json:"run"`
}
