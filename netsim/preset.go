package netsim

import (
	"fmt"
	"strings"
	"time"
)

// Preset is a named link of a familiar kind.
type Preset struct {
	Name, About string
	Link        Link
}

// Presets lists the named links.
func Presets() []Preset {
	const ms = time.Millisecond
	const mbit = 1e6 / 8
	return []Preset{
		{"lan", "one wired network", Link{Delay: ms / 2, Jitter: ms / 10}},
		{"fiber", "wired homes in one country", Link{Delay: 8 * ms, Jitter: ms}},
		{"wifi", "homes on busy wireless", Link{Delay: 20 * ms, Jitter: 10 * ms, Loss: 0.01, Burst: 2}},
		{"4g", "a phone with fair coverage", Link{Delay: 45 * ms, Jitter: 20 * ms, Loss: 0.015, Burst: 2, Rate: 5 * mbit}},
		{"5g", "a phone with good coverage", Link{Delay: 15 * ms, Jitter: 6 * ms, Loss: 0.003, Rate: 30 * mbit}},
		{"satellite", "a geostationary dish", Link{Delay: 300 * ms, Jitter: 20 * ms, Loss: 0.01, Rate: 3 * mbit}},
		{"intercontinental", "across an ocean", Link{Delay: 120 * ms, Jitter: 5 * ms, Loss: 0.005}},
		{"awful", "everything wrong at once", Link{
			Delay: 150 * ms, Jitter: 60 * ms, Loss: 0.1, Burst: 3, Duplicate: 0.02, Reorder: 0.05, Rate: mbit,
		}},
	}
}

// PresetLink finds a preset by name, whatever its case, so "Wi-Fi" is wifi.
func PresetLink(name string) (Link, error) {
	var names []string
	for _, p := range Presets() {
		if strings.EqualFold(p.Name, strings.ReplaceAll(name, "-", "")) {
			return p.Link, nil
		}
		names = append(names, p.Name)
	}
	return Link{}, fmt.Errorf("unknown preset %q; the presets are %s", name, strings.Join(names, ", "))
}
