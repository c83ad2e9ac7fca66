// Package netsim imitates bad networks: delay, jitter, loss, duplicates, reordering, a limited
// rate, or a recorded trace. [Wrap] impairs any net.PacketConn; a [Path] decides the fate of
// packets without a clock or socket, the same for the same seed.
package netsim

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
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

// Settings lists the keys that [Link.Set] accepts.
func Settings() []string {
	return []string{"delay", "jitter", "loss", "burst", "duplicate", "reorder", "rate", "trace"}
}

// Set changes one setting, given as text with its unit. A trace's file is looked for in dir.
func (l *Link) Set(key, value, dir string) error {
	var err error
	switch strings.ToLower(key) {
	case "delay":
		l.Delay, err = parseDelay(value)
	case "jitter":
		l.Jitter, err = parseDelay(value)
	case "loss":
		l.Loss, err = ParseShare(value)
	case "burst":
		l.Burst, err = strconv.ParseFloat(value, 64)
		if err != nil || !(l.Burst == 0 || l.Burst >= 1 && l.Burst <= MaxBurst) {
			err = fmt.Errorf("%q is not a number of packets from 1 to %d", value, MaxBurst)
		}
	case "duplicate":
		l.Duplicate, err = ParseShare(value)
	case "reorder":
		l.Reorder, err = ParseShare(value)
	case "rate":
		l.Rate, err = ParseRate(value)
	case "trace":
		if !filepath.IsAbs(value) {
			value = filepath.Join(dir, value)
		}
		l.Trace, err = LoadTrace(value)
	default:
		return fmt.Errorf("unknown link setting %q; the settings are %s", key, strings.Join(Settings(), ", "))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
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
func ParseSpec(spec string) (Link, error) {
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
		if err := link.Set(words[0], words[1], ""); err != nil {
			return Link{}, err
		}
	}
	if len(words) == 1 {
		return Link{}, fmt.Errorf("%q has no value", words[0])
	}
	return link, nil
}

// String gives the link in the form that [ParseSpec] reads.
func (l Link) String() string {
	s := "delay " + l.Delay.String()
	add := func(set bool, key string, value any) {
		if set {
			s += fmt.Sprintf(" %s %v", key, value)
		}
	}
	add(l.Jitter > 0, "jitter", l.Jitter)
	add(l.Loss > 0, "loss", l.Loss)
	add(l.Burst > 0, "burst", l.Burst)
	add(l.Duplicate > 0, "duplicate", l.Duplicate)
	add(l.Reorder > 0, "reorder", l.Reorder)
	add(l.Rate > 0, "rate", l.Rate)
	if l.Trace != nil {
		s += ` trace "` + l.Trace.Name + `"`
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
