package netsim

import (
	"strings"
	"testing"
)

func TestSpecsAsPeopleTypeThem(t *testing.T) {
	for spec, want := range map[string]string{
		"delay 40ms jitter 5ms loss 2%":       "delay 40ms jitter 5ms loss 2%",
		" Delay 40 ms, jitter: 5MS, loss 2 %": "delay 40ms jitter 5ms loss 2%",
		"delay 40\u00a0ms loss 0":             "delay 40ms",
		"WiFi":                                "delay 20ms jitter 10ms loss 1% burst 2",
		"Wi-Fi loss 7%":                       "delay 20ms jitter 10ms loss 7% burst 2",
		"burst 3 rate 1 Mbit/s":               "delay 0s burst 3 rate 125kB/s",
		"rate 8kB/s delay 1 sec":              "delay 1s rate 8kB/s",
	} {
		if got := mustParse(t, spec).String(); got != want {
			t.Errorf("%q is %q, want %q", spec, got, want)
		}
	}
}

func TestPresetsSurviveBeingWrittenOut(t *testing.T) {
	for _, p := range Presets() {
		if got := mustParse(t, p.Link.String()); got != p.Link {
			t.Errorf("%s came back as %v", p.Name, got)
		}
	}
}

func TestBadSpecsNameTheCause(t *testing.T) {
	for spec, want := range map[string]string{
		"":               "empty",
		"dsl":            `unknown preset "dsl"`,
		"loss 0.05":      "write 5% or 0.05%",
		"loss 101%":      "between 0% and 100%",
		"loss NaN%":      "not a percentage",
		"delay 40":       "with a unit",
		"delay -4ms":     "negative",
		"delay 2h":       "limit",
		"lag 4ms":        `unknown link setting "lag"`,
		"delay 4ms loss": `"loss" has no value`,
		"burst 0.5":      "from 1 to",
		"rate 8kb/s":     "write 8kB/s or 8kbit/s",
		"trace nowhere":  "nowhere",
	} {
		if _, err := ParseSpec(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", spec, err, want)
		}
	}
}
