package signaling

import (
	"bytes"
	"strings"
	"testing"
)

func TestDecodeNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"ping":`:                                                      "malformed",
		`{"arrived":{"key":"AAAA"}}`:                                    "32 bytes",
		`{"hello":{"protocol":2}}`:                                      "protocol 2",
		`{"hello":{"protocol":1,"code":"ABCD2345"}}`:                    "no name",
		`{"hello":{"protocol":1,"match":{}}}`:                           "needs a charter",
		`{"hello":{"protocol":1,"charter":{}}}`:                         "secret",
		`{"query":{"game":"g","code":"x"}}`:                             "room code",
		`{"publish":{"players":-1}}`:                                    "0 to 1000",
		`{"publish":{"name":"\u001b[2J"}}`:                              "control character",
		`{"refusal":{"message":"\u009b"}}`:                              "control character",
		`{"publish":{"mode":"` + strings.Repeat("m", MaxText+1) + `"}}`: "longer than",
	} {
		if _, err := Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gives %v, want an error with %q", text, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	charter := NewCharter("tag", "1", Settings{Password: "pw"})
	room := RoomInfo{Code: charter.Code(), Listing: Listing{Name: "Ann", Players: 1}}
	for _, m := range []Message{
		{Greeting: &Greeting{Protocol: Protocol, Nonce: []byte("n")}},
		{Query: &Query{Game: "tag", Search: Search{Avoid: []Code{room.Code}}}},
		{Rooms: []RoomInfo{room}},
		{Hello: &Hello{Protocol: Protocol, Game: "tag", Version: "1", Charter: charter, Match: &Search{Mode: "m"}}},
		{Welcome: &Welcome{Room: room, Charter: *charter, Members: []Member{{Run: 1}}}},
		{Publish: &room.Listing},
		{Pong: true, Grant: &Grant{ICE: []ICEServer{{URLs: []string{"stun:{host}:1"}}}}},
		{Refusal: RoomFull.Because("full")},
	} {
		f.Add(m.Encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, payload, err := DecodeSignal(data); err == nil && !bytes.Equal(AppendSignal(nil, m, payload), data) {
			t.Fatal("the signal does not survive a round trip")
		}
		m, err := Decode(data)
		if err != nil {
			// The error goes back to the sender, who must be able to decode it.
			if err := BadMessage.Because("%v", err).check(); err != nil {
				t.Fatal(err)
			}
			return
		}
		encoded := m.Encode()
		if again, err := Decode(encoded); len(encoded) <= MaxReply && (err != nil || !bytes.Equal(again.Encode(), encoded)) {
			t.Fatalf("%s does not survive a round trip: %v", encoded, err)
		}
	})
}
