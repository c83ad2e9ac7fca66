package signaling

import (
	"strings"
	"testing"
)

func TestInviteAsPeopleTypeIt(t *testing.T) {
	for text, want := range map[string]string{
		"https://example.org/ABCD2345":             "https://example.org/ABCD2345",
		"  HTTPS://Example.ORG/abcd2345/\r\n":      "https://example.org/ABCD2345",
		"http://10.0.0.5:8080/Games/x/abcd 2345":   "http://10.0.0.5:8080/Games/x/ABCD2345",
		"<https://example.org/ABCD2345?from=chat>": "https://example.org/ABCD2345",
		"\ufeffhttps://example.org/ABCD2345.":      "https://example.org/ABCD2345",
		"http://[fd00::1]:8080/abcd2345":           "http://[fd00::1]:8080/ABCD2345",
		"192.168.1.5:8080/abcd2345":                "http://192.168.1.5:8080/ABCD2345",
		"example.org/abcd2345":                     "https://example.org/ABCD2345",
		"example.org:443/abcd2345":                 "https://example.org:443/ABCD2345",
		"abcd-2345":                                "http://usual:1/ABCD2345",
		"ａｂｃｄ\u3000２３４５":                           "http://usual:1/ABCD2345",
	} {
		if got, err := ParseInvite(text, "usual:1/"); err != nil || got.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestBadInviteNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		" ":                                 "empty",
		"ABCD2345":                          "which server",
		"https://example.org":               "no room",
		"10.0.0.5:8080":                     "no room",
		"https://example.org/ABCD234":       "8 characters, not 7",
		"https://example.org/ABCD234O":      `no 'O'`,
		"ftp://example.org/ABCD2345":        "http://",
		"http://example.org:99999/ABCD2345": "port",
		"http://me:pw@example.org/ABCD2345": "not a server's address",
		"http://a\x1b[2J/ABCD2345":          `\x1b`,
		strings.Repeat("a", MaxInvite+1):    "at most",
	} {
		if _, err := ParseInvite(text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want an error with %q", text, err, want)
		}
	}
}

func FuzzParseInvite(f *testing.F) {
	f.Add("HTTP://[::1]:80/a%20b/abcd 2345?x")
	f.Fuzz(func(t *testing.T, text string) {
		invite, err := ParseInvite(text, "example.org")
		if err != nil {
			return
		}
		if err := checkText("invite", invite.String(), 64*MaxInvite); err != nil || invite.Code.check() != nil {
			t.Fatalf("%q gives %q: %v", text, invite, err)
		}
	})
}
