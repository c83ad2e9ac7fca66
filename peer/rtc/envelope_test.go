package rtc

import (
	"bytes"
	"crypto/ed25519"
	"strings"
	"testing"

	"github.com/rooftop/rooftop/peer/wire"
)

func identity(seed byte) (ed25519.PrivateKey, wire.ID) {
	key := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
	return key, wire.ID{Key: wire.Key(key.Public().(ed25519.PublicKey)), Run: 1}
}

func TestAnEnvelopeOpensOnlyAsItWasSealed(t *testing.T) {
	key, from := identity(1)
	_, to := identity(2)
	otherKey, other := identity(3)
	offer := envelope{Kind: kindOffer, Attempt: 7, Body: "a=fingerprint:sha-256 AA"}
	sealed := offer.seal(key, from, to)
	if got, err := unseal(sealed, from, to); err != nil || got.Body != offer.Body {
		t.Fatalf("got %v, %v", got, err)
	}
	swap := func(old, with string) []byte { return bytes.Replace(sealed, []byte(old), []byte(with), 1) }
	for name, c := range map[string]struct {
		data     []byte
		from, to wire.ID
	}{
		"another fingerprint": {swap("256 AA", "256 BB"), from, to},
		"another kind":        {swap("offer", "answer"), from, to},
		"another attempt":     {swap(":7", ":8"), from, to},
		"another sender":      {sealed, other, to},
		"another run":         {sealed, wire.ID{Key: from.Key, Run: 2}, to},
		"another recipient":   {sealed, from, other},
		"another signer":      {offer.seal(otherKey, from, to), from, to},
		"too long":            {envelope{Body: strings.Repeat("a", maxEnvelope)}.seal(key, from, to), from, to},
		"not JSON":            {[]byte("{"), from, to},
	} {
		if _, err := unseal(c.data, c.from, c.to); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestAFloodDisplacesOnlyItsOwnPackets(t *testing.T) {
	_, flooder := identity(1)
	_, other := identity(2)
	in := newInbox()
	for range 2 * maxWaiting {
		in.put(Event{Kind: Packet, Peer: flooder})
	}
	in.put(Event{Kind: Packet, Peer: other})
	in.put(Event{Kind: Closed, Peer: flooder})
	events := in.take(nil)
	if len(events) != maxWaiting+2 || events[maxWaiting].Peer != other || events[maxWaiting+1].Kind != Closed {
		t.Errorf("%d events, ending in %v", len(events), events[maxWaiting:])
	}
	if !in.put(Event{Kind: Packet, Peer: flooder}) {
		t.Error("the limit outlasted the backlog")
	}
}
