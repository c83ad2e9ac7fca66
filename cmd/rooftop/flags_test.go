package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/rooftop/rooftop/game/play"
)

func TestFlagsGoBeforeOrAfterTheInvite(t *testing.T) {
	for _, line := range []string{
		"join ABCD EFGH --name Ada --spectate",
		"join --name=Ada --spectate ABCD EFGH",
		"--name Ada join ABCD --spectate EFGH",
	} {
		c, err := parse(strings.Fields(line))
		if o := c.options; err != nil || o.Mode != play.Join || o.Invite != "ABCD EFGH" || o.Name != "Ada" || !o.Spectate {
			t.Errorf("%s: %+v, %v", line, o, err)
		}
	}
}

func TestAWrongCallNamesItsCause(t *testing.T) {
	for line, cause := range map[string]string{
		"hots":                          `no command "hots"`,
		"join":                          "INVITE",
		"host extra":                    `"extra"`,
		"verify a b":                    `"b"`,
		"host --colour x":               "--colour",
		"host --players 9":              "from 1 to 8",
		"solo --bots two":               "from 0 to 8",
		"host --address secret":         "hidden, shown",
		"host --sync strict":            "lockstep, optimistic",
		"host --duration 5":             "missing unit",
		"host --duration -1s":           "above zero",
		"host --bind 127.0.0.1:80":      "without a port",
		"host --bind 127.0.0.2":         "no network interface has it",
		"host --netsim delay":           "--netsim",
		"host --spectate":               "only with join",
		"--headless":                    "only with host, join, quick, solo",
		"join X --spectate --dedicated": "exclude",
		"host --server a --listen :1":   "--server replaces",
		"quick --headless":              "needs --server",
		"verify " + "no-such-file":      "no-such-file",
		"solo --headless --players 2":   "only be 1",
		"host --\x1b[2J":                `\x1b[2J`,
	} {
		var stdout, stderr bytes.Buffer
		code := run(t.Context(), append(strings.Fields(line), "--events"), &stdout, &stderr)
		var event struct{ Event, Message string }
		if err := json.Unmarshal(stdout.Bytes(), &event); err != nil || event.Event != "error" || event.Message == "" {
			t.Errorf("%q printed %q", line, &stdout)
		}
		if code != exitBadCall || !strings.Contains(stderr.String(), cause) {
			t.Errorf("%q: exit %d, %q", line, code, &stderr)
		}
	}
}

func TestHelpAndTheManualNameEveryFlag(t *testing.T) {
	var help, version bytes.Buffer
	if run(t.Context(), []string{"join", "--help"}, &help, &help) != exitOK || run(t.Context(), []string{"--version"}, &version, &version) != exitOK {
		t.Fatal(help.String(), version.String())
	}
	if !strings.HasPrefix(version.String(), "rooftop ") {
		t.Errorf("the version is %q", &version)
	}
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "command-line.md"))
	if err != nil {
		t.Fatal(err)
	}
	new(call).flags().VisitAll(func(f *pflag.Flag) {
		if !strings.Contains(help.String(), "--"+f.Name) || !bytes.Contains(manual, []byte("`--"+f.Name)) {
			t.Errorf("--%s is not documented", f.Name)
		}
	})
}
