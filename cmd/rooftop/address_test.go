package main

import (
	"net/url"
	"strings"
	"testing"
)

func TestAPagesAddressIsACommandLine(t *testing.T) {
	for address, want := range map[string]string{
		"http://192.168.1.5:8080/":                              "--server http://192.168.1.5:8080",
		"https://example.org/my%20games/index.html":             "--server https://example.org/my%20games",
		"https://example.org/games/7kq2m9xw#top":                "--server https://example.org/games join 7KQ2M9XW",
		"https://example.org/7KQ2M9XW?spectate&name=--help":     "--server https://example.org join 7KQ2M9XW --name=--help --spectate",
		"https://example.org/?host&players=3&headless&name":     "--server https://example.org host --players=3 --headless",
		"https://example.org/7KQ2M9XW?utm_source=chat":          "--server https://example.org join 7KQ2M9XW",
		"https://example.org/?address=shown&server=x&data-dir=": "--server https://example.org",
	} {
		page, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		args := pageArguments(page)
		if got := strings.Join(args, " "); got != want {
			t.Errorf("%s gives %q, want %q", address, got, want)
		}
		if _, err := parse(args); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
	for _, flag := range queryFlags {
		if new(call).flags().Lookup(flag) == nil {
			t.Errorf("there is no flag %s", flag)
		}
	}
}
