// Package netsim imitates bad networks: delay, jitter, loss, duplicates, reordering, a limited
// rate, or a recorded trace. [Wrap] impairs any net.PacketConn; a [Path] decides the fate of
// packets without a clock or socket, the same for the same seed.
package netsim

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Link describes one direction of a connection. The zero Link is perfect.
type Link struct {
	// Delay is the time one way.
	Delay time.Duration
	// Jitter is added to or taken from each packet's delay, uniformly. No delay falls below zero.
	Jitter time.Duration
	// Loss is the share of packets that vanish.
	Loss Share
	// Burst is the mean number of packets in a run of loss. At zero, losses are independent.
	Burst float64
	// Duplicate is the share of packets that arrive twice.
	Duplicate Share
	// Reorder is the share of packets that are held back by 20 to 60 ms, so that others overtake them.
	Reorder Share
	// Rate is the capacity, IP headers included. Zero is unlimited.
	Rate Rate
	// Trace adds a recording's delays and losses to the above.
	Trace *Trace
}

// Limits on a link's settings.
const (
	MaxDelay = time.Minute
	MaxBurst = 10_000
)

// setting is one field of a link, as text.
type setting struct {
	key   string
	get   func(l *Link) string
	set   func(l *Link, value string) error
	copy  func(to, from *Link)
	given func(l *Link) bool
}

func newSetting[T comparable](key string, field func(*Link) *T, parse func(string) (T, error)) setting {
	return setting{
		key: key,
		get: func(l *Link) string { return fmt.Sprint(*field(l)) },
		set: func(l *Link, value string) (err error) {
			*field(l), err = parse(value)
			return err
		},
		copy:  func(to, from *Link) { *field(to) = *field(from) },
		given: func(l *Link) bool { return *field(l) != *new(T) },
	}
}

var settings = []setting{
	newSetting("delay", func(l *Link) *time.Duration { return &l.Delay }, parseDelay),
	newSetting("jitter", func(l *Link) *time.Duration { return &l.Jitter }, parseDelay),
	newSetting("loss", func(l *Link) *Share { return &l.Loss }, ParseShare),
	newSetting("burst", func(l *Link) *float64 { return &l.Burst }, parseBurst),
	newSetting("duplicate", func(l *Link) *Share { return &l.Duplicate }, ParseShare),
	newSetting("reorder", func(l *Link) *Share { return &l.Reorder }, ParseShare),
	newSetting("rate", func(l *Link) *Rate { return &l.Rate }, ParseRate),
	newSetting("trace", func(l *Link) **Trace { return &l.Trace }, loadTraceOrNone),
}

func settingIndex(key string) int {
	return slices.IndexFunc(settings, func(s setting) bool { return strings.EqualFold(s.key, key) })
}

// Settings lists the keys of a link's settings.
func Settings() []string {
	var keys []string
	for _, s := range settings {
		keys = append(keys, s.key)
	}
	return keys
}

// Given lists the keys of the settings that are not zero.
func (l Link) Given() []string {
	return slices.DeleteFunc(Settings(), func(key string) bool { return !settings[settingIndex(key)].given(&l) })
}

// Get gives a setting as text. The key must be one of [Settings].
func (l Link) Get(key string) string { return settings[settingIndex(key)].get(&l) }

// Copy takes a setting from another link. The key must be one of [Settings].
func (l *Link) Copy(key string, from Link) { settings[settingIndex(key)].copy(l, &from) }

// Set changes a setting, given as text with its unit. A trace's file is looked for in dir.
func (l *Link) Set(key, value, dir string) error {
	i := settingIndex(key)
	if i < 0 {
		return fmt.Errorf("unknown link setting %q; the settings are %s", key, strings.Join(Settings(), ", "))
	}
	if settings[i].key == "trace" && value != noTrace && !filepath.IsAbs(value) {
		value = filepath.Join(dir, value)
	}
	if err := settings[i].set(l, value); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func parseBurst(s string) (float64, error) {
	v, err := strconv.ParseFloat(s, 64)
	if err == nil && (v == 0 || v >= 1 && v <= MaxBurst) {
		return v, nil
	}
	return 0, fmt.Errorf("%q is not a number of packets from 1 to %d", s, MaxBurst)
}

func loadTraceOrNone(file string) (*Trace, error) {
	if file == noTrace {
		return nil, nil
	}
	return LoadTrace(file)
}

func parseDelay(s string) (time.Duration, error) {
	d, err := ParseDuration(s)
	if err == nil && d > MaxDelay {
		err = fmt.Errorf("%q is over the limit of %v", s, MaxDelay)
	}
	return d, err
}

// specWord is a quoted file name, a number with a unit that stands apart, or any other word.
var specWord = regexp.MustCompile(`(?i)"[^"]*"|[\d.]+\pZ+(?:%|(?:[mµu]?s|sec|min|[kmg]?(?:b/s|bit/s|bit|bps))\b)|[^\s\pZ]+`)

// ParseSpec reads a link from words: a preset's name, settings, or a preset followed by the
// settings that differ, as in "delay 40ms jitter 5ms loss 2%" or "wifi loss 10%".
func ParseSpec(spec string) (Link, error) { return ParseSpecIn("", spec) }

// ParseSpecIn is [ParseSpec] for a spec whose trace is looked for in dir.
func ParseSpecIn(dir, spec string) (Link, error) {
	var words []string
	for _, w := range specWord.FindAllString(spec, -1) {
		if w = strings.TrimRight(w, ",:"); w != "" {
			words = append(words, strings.Trim(w, `"`))
		}
	}
	if len(words) == 0 {
		return Link{}, errors.New(`the link is empty; give a preset or settings, such as "delay 40ms loss 2%"`)
	}
	link, err := PresetLink(words[0])
	if err == nil {
		words = words[1:]
	} else if len(words) == 1 {
		return Link{}, err
	}
	for ; len(words) > 1; words = words[2:] {
		if err := link.Set(words[0], words[1], dir); err != nil {
			return Link{}, err
		}
	}
	if len(words) == 1 {
		return Link{}, fmt.Errorf(`%q has no value; a space stands between a setting and its value, as in "loss 2%%"`, words[0])
	}
	return link, nil
}

// String gives the link in the form that [ParseSpec] reads.
func (l Link) String() string {
	s := "delay " + l.Get("delay")
	for _, key := range l.Given() {
		if key == "trace" {
			s += ` trace "` + l.Get(key) + `"`
		} else if key != "delay" {
			s += " " + key + " " + l.Get(key)
		}
	}
	return s
}

// TypicalDelay is the delay of an ordinary packet, a trace's median included.
func (l Link) TypicalDelay() time.Duration {
	if l.Trace == nil {
		return l.Delay
	}
	return l.Delay + l.Trace.median
}
