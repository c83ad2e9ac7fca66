package signaling

import (
	"bytes"
	"testing"
)

// A running room must keep its code when its server is upgraded. The value was computed apart from this
// package, from the protocol's description.
func TestCodeOfKnownCharter(t *testing.T) {
	c := Charter{Secret: bytes.Repeat([]byte{7}, 32), Game: "tag", Version: "1", Region: "eu", Public: true}
	if got := c.Code(); got != "E85KENRH" {
		t.Errorf("the code is %s", got)
	}
}

func TestCodeCoversTheWholeCharter(t *testing.T) {
	original := NewCharter("tag", "1", Settings{Password: "pw", Region: "eu"})
	for name, change := range map[string]func(*Charter){
		"secret":  func(c *Charter) { c.Secret = make([]byte, 32) },
		"game":    func(c *Charter) { c.Game, c.Version = "ta", "g1" },
		"version": func(c *Charter) { c.Version = "2" },
		"region":  func(c *Charter) { c.Region = "" },
		"public":  func(c *Charter) { c.Public = true },
		"guard":   func(c *Charter) { c.Guard = nil },
	} {
		changed := *original
		change(&changed)
		if code := changed.Code(); code == original.Code() || code.check() != nil {
			t.Errorf("another %s gives the code %s", name, code)
		}
	}
}

func TestPasswordAsTyped(t *testing.T) {
	c := NewCharter("tag", "1", Settings{Password: "caf\u00e9"})
	for password, want := range map[string]bool{"caf\u00e9": true, " cafe\u0301\n": true, "Caf\u00e9": false, "": false} {
		if c.Admits(DigestPassword(password)) != want {
			t.Errorf("admitting %q is not %v", password, want)
		}
	}
}
