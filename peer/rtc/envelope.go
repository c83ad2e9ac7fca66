package rtc

import (
	"crypto/ed25519"
	"encoding/binary"
	"encoding/json"
	"errors"

	"github.com/rooftop/rooftop/peer/wire"
)

// kind says what an envelope's body is.
type kind string

const (
	kindOffer     kind = "offer"     // an SDP offer
	kindAnswer    kind = "answer"    // an SDP answer
	kindCandidate kind = "candidate" // one ICE candidate line
)

// maxEnvelope is the size in bytes of the largest envelope. An offer takes under 1,000.
const maxEnvelope = 8 << 10

var (
	errTooLong      = errors.New("envelope is too long")
	errBadSignature = errors.New("envelope is not signed by its sender for this recipient")
)

// An envelope is what one peer tells another through the signaling server, which is not trusted.
//
// The signature covers both IDs and the body. The body of an offer or answer holds the fingerprint
// of the sender's DTLS certificate, so whoever completes the handshake has the sender's key.
type envelope struct {
	Kind kind `json:"kind"`
	// Attempt is drawn by the offerer, and ties the answer and both sides' candidates to one offer.
	Attempt   uint32 `json:"attempt"`
	Body      string `json:"body"`
	Signature []byte `json:"signature"`
}

// signed returns the bytes under the signature.
func (e envelope) signed(from, to wire.ID) []byte {
	b := []byte("rooftop link 1\x00")
	for _, id := range []wire.ID{from, to} {
		b = append(b, id.Key[:]...)
		b = binary.BigEndian.AppendUint32(b, id.Run)
	}
	b = binary.BigEndian.AppendUint32(b, e.Attempt)
	b = binary.BigEndian.AppendUint32(b, uint32(len(e.Kind)))
	b = append(b, e.Kind...)
	return append(b, e.Body...)
}

// seal signs and encodes e.
func (e envelope) seal(key ed25519.PrivateKey, from, to wire.ID) []byte {
	e.Signature = ed25519.Sign(key, e.signed(from, to))
	data, err := json.Marshal(e)
	if err != nil {
		panic(err) // strings and numbers always encode
	}
	return data
}

// unseal decodes an envelope and checks that from wrote it for to.
func unseal(data []byte, from, to wire.ID) (envelope, error) {
	if len(data) > maxEnvelope {
		return envelope{}, errTooLong
	}
	var e envelope
	if err := json.Unmarshal(data, &e); err != nil {
		return envelope{}, err
	}
	if !ed25519.Verify(from.Key[:], e.signed(from, to), e.Signature) {
		return envelope{}, errBadSignature
	}
	return e, nil
}
