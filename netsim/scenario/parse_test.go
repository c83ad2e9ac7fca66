package scenario

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const clean = `name: the host dies, then the room splits
peers: 5
duration: 40s
link: {delay: 40ms, jitter: 5ms, loss: 2%}
links:
  - {from: p5, to: all, delay: 150ms, loss: 10%, burst: 3}
  - {between: [p1, p2], preset: wifi}
events:
  - {at: 5s, kill: host}
  - {at: 9s, restart: p1}
  - {at: 15s, partition: [[p1, p2], [p3, p4, p5]]}
  - {at: 20s, heal: all}
expect:
  stall: {max: 0ms, peers: [p3, p4]}
  lost_presses: 3
  players: 5
`

func load(t *testing.T, text string) (*Scenario, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "s.yaml")
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Load(file)
}

func mustLoad(t *testing.T, text string) *Scenario {
	t.Helper()
	s, err := load(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAFileMeansWhatItSays(t *testing.T) {
	s := mustLoad(t, clean)
	if got := s.Links[0].Apply(s.Link).String(); got != "delay 150ms jitter 5ms loss 10% burst 3" {
		t.Errorf("the first rule gives %s", got)
	}
	if got := s.Links[1].Apply(s.Link).String(); got != "delay 20ms jitter 10ms loss 1% burst 2" || !s.Links[1].Both {
		t.Errorf("the preset gives %s", got)
	}
	if e := s.Events[2]; len(s.Peers) != 5 || e.At != 15*time.Second || e.Line != 11 || e.String() != "partition: [[p1, p2], [p3, p4, p5]]" {
		t.Errorf("%d peers, and the event %+v", len(s.Peers), e)
	}
	var bounds []string
	for _, b := range s.Expect.Bounds {
		bounds = append(bounds, string(b.Metric)+b.String())
	}
	if got := strings.Join(bounds, " "); got != "stall{max: 0ms, peers: [p3, p4]} lost_presses{max: 3} players{min: 5, max: 5}" {
		t.Errorf("the bounds are %s", got)
	}
}

func TestFilesAsPeopleTypeThem(t *testing.T) {
	want := string(mustLoad(t, clean).YAML())
	utf16 := "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	for name, text := range map[string]string{
		"CRLF":     strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":      "\ufeff" + clean,
		"UTF-16":   utf16,
		"pasted":   strings.ReplaceAll(clean, " ", "\u00a0"),
		"markers":  "---\n" + clean + "---\n",
		"spaces":   strings.NewReplacer("40ms", "40 ms", "150ms", "150 milliseconds", "2%", "2 %", "40s", "40\u00a0sec").Replace(clean),
		"capitals": strings.NewReplacer("wifi", "WiFi", "kill: host", "Kill: Host", "p5,", "P5,", "lost_p", "Lost-P").Replace(clean),
		"names":    strings.Replace(clean, "peers: 5", "version: 1\npeers: [p1, p2, p3, p4, p5]", 1),
		"anchors":  strings.NewReplacer("[p1, p2], preset", "&two [p1, p2], preset", "[[p1, p2],", "[*two,").Replace(clean),
		"spec":     strings.Replace(clean, "{delay: 40ms, jitter: 5ms, loss: 2%}", "delay 40ms jitter 5ms loss 2%", 1),
	} {
		if got := string(mustLoad(t, text).YAML()); got != want {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}

func TestATraceIsLookedForBesideTheScenario(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "t.csv"), []byte("0,40\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, link := range []string{"{trace: t.csv}", "trace t.csv", "{preset: trace t.csv}"} {
		s, err := Parse(filepath.Join(dir, "s.yaml"), []byte("peers: 2\nduration: 1s\nlink: "+link))
		if err != nil || s.Link.TypicalDelay() != 20*time.Millisecond {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func TestNamesInAnyScriptSurviveBeingWrittenOut(t *testing.T) {
	s := mustLoad(t, "peers: [李雷, Zoe\u0308, 'a: <b>', no, 007, '~']\nduration: 2s\nevents: [{at: 1s, kill: [ZOË, 007]}]")
	again := mustLoad(t, string(s.YAML()))
	if got := join(again.Starters(Player)) + "; " + join(again.Events[0].Peers); got != "李雷, Zoë, a: <b>, no, 007, ~; Zoë, 007" {
		t.Errorf("got %s", got)
	}
}

func TestMistakesGiveFileLineAndCause(t *testing.T) {
	const head = "peers: 3\nduration: 10s\n"
	for text, want := range map[string]string{
		"":                            "1: the file is empty",
		"peers: 3":                    "1: duration is missing",
		"peers: 9\nduration: 1s":      `1: peers: "9" is not a whole number from 1 to 8`,
		"peers: 2\nduration: 25h":     "2: duration: 25h0m0s is outside the limits",
		"peers: [a, A]\nduration: 1s": `1: two peers are called "A"`,
		"peers: [host]\nduration: 1s": `1: "host" has a meaning of its own`,
		"version: 2\nwarp: 9":         `1: the file is of version "2"`,

		head + "evnts: []":                               `3: unknown key in a scenario: "evnts"`,
		head + "peers: 4":                                "3: peers is given twice",
		head + "name: caf\xe9":                           "3: the text is not UTF-8",
		head + `name: "\e[2J"`:                           "3: name takes one line",
		head + "---\n" + head:                            "3: a second document",
		head + "link:\n\tdelay: 4ms":                     "4: not valid YAML: indent with spaces",
		head + "link: {loss: 0.05}":                      "3: loss: 0.05 has no unit: write 5% or 0.05%",
		head + "link: {delay:40ms}":                      `3: "delay:40ms" needs a space`,
		head + "link: dsl":                               `3: link: unknown preset "dsl"`,
		head + "links: [{from: p1, to: p1, loss: 1%}]":   "3: a peer has no link to itself",
		head + "links: [{from: p1}]":                     "3: a links entry changes nothing",
		head + "clients: {p2: {drift: 50%}}":             "3: drift is over the limit",
		head + "events:\n- {at: 1s, kill: p4}":           `4: unknown peer "p4"`,
		head + "events:\n- {at: 11s, kill: p1}":          "4: the event at 11s is past the end",
		head + "events:\n- {at: 5, kill: p1}":            `4: at: "5" is not a time with a unit`,
		head + "events:\n- {kill: p1}":                   "4: an event needs either at",
		head + "events:\n- {at: 1s}":                     "4: the event does nothing",
		head + "events:\n- {at: 1s, kill: p1, quit: p2}": "4: an event does one thing",
		head + "events:\n- {at: 1s, freeze: p1}":         `4: freeze needs "for"`,
		head + "events:\n- {at: 1s, kill: p1, for: 1s}":  `4: kill takes no "for"`,
		head + "events:\n- {at: 1s, cut: p1}":            "4: cut takes the two ends",

		head + "events:\n- at: 5s\n kill: p1\n":                  "5: not valid YAML",
		head + "events:\n- {at: 5s, kill: p1\n- {at: 6s}\n":      "4: not valid YAML",
		head + "link:\n  delay: 1ms\n  loss: 1%\n  - burst: 2\n": "6: not valid YAML",
		head + "link: {delay: 1ms,\n  loss: 1%}\nsync: *none\n":  "5: not valid YAML: unknown anchor",
		head + "name: \"open\nrounds: 1\n":                       "3: not valid YAML",

		head + "link: {loss: 1,5%}":                               `3: "5%" stands alone`,
		head + "events:\n- {at: 1s, kill: p1, p2}":                `4: "p2" stands alone`,
		head + "events:\n- {at: 1s, partition: [p1, p2]}":         "4: partition takes a list of groups",
		head + "events:\n- {at: 1s, partition: [[p1], [p1, p2]]}": `4: "p1" is in two groups`,
		head + "expect:\n  stall:":                                "4: stall has no value",
		head + "expect: {upload: 8}":                              `3: upload: "8" is not a rate`,

		head + "events:\n" + strings.Repeat("- {at: 1s, chat: p1}\n", MaxEvents+1): "4: events has 2001 entries",
		head + strings.Repeat("#", MaxFileSize):                                    " the file is over the limit of 256 KiB",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), "s.yaml:"+want) {
			t.Errorf("%.90q: got %v, want %q", text, err, want)
		}
	}
}

func TestATraceIsFoundBesideItsScenario(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "my trip.csv"), []byte("0,80\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := Parse(filepath.Join(dir, "s.yaml"), []byte("peers: 2\nduration: 1s\nlink: {trace: my trip.csv}"))
	if err != nil || s.Link.TypicalDelay() != 40*ms {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestBuiltinsOpenWithTheirPurposeAndSurviveBeingWrittenOut(t *testing.T) {
	for _, name := range BuiltinNames() {
		s, err := Builtin(name)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(s.Purpose, ".") || s.Expect.Bounds == nil {
			t.Errorf("%s lacks a purpose or a bound", name)
		}
		if text := string(s.YAML()); string(mustLoad(t, text).YAML()) != text {
			t.Errorf("%s changed", name)
		}
	}
	if _, err := Builtin("../builtin"); !errors.Is(err, ErrNoBuiltin) {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(clean))
	f.Add(Random(1).YAML())
	f.Fuzz(func(t *testing.T, text []byte) {
		if strings.Contains(fold(string(text)), "trace") {
			return // It would read whichever file it names.
		}
		s, err := Parse("s", text)
		if err != nil {
			if _, placed := errors.AsType[*Error](err); !placed {
				t.Fatalf("an error without a line: %v", err)
			}
		} else if _, err := Parse("s", s.YAML()); err != nil {
			t.Fatalf("%v in\n%s", err, s.YAML())
		}
	})
}
