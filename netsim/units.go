package netsim

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

func withoutSpaces(s string) string { return strings.Join(strings.Fields(s), "") }

var longTimeUnits = strings.NewReplacer(
	"milliseconds", "ms", "millisecond", "ms", "msecs", "ms", "msec", "ms",
	"seconds", "s", "second", "s", "secs", "s", "sec", "s",
	"minutes", "m", "minute", "m", "mins", "m", "min", "m", "hours", "h", "hour", "h")

// ParseDuration reads a time that is not negative, such as "40ms", "40 ms" or "1m30s".
func ParseDuration(s string) (time.Duration, error) {
	d, err := time.ParseDuration(longTimeUnits.Replace(strings.ToLower(withoutSpaces(s))))
	if err != nil {
		return 0, fmt.Errorf("%q is not a time with a unit, such as 40ms or 1.5s", s)
	}
	if d < 0 {
		return 0, fmt.Errorf("%q is negative", s)
	}
	return d, nil
}

// Share is a part of a whole, from 0 to 1.
type Share float64

// ParsePercent reads a percentage of either sign, such as "-1%", as a fraction.
func ParsePercent(s string) (float64, error) {
	number, hasUnit := strings.CutSuffix(withoutSpaces(s), "%")
	v, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil || math.IsNaN(v) || math.IsInf(v, 0):
		return 0, fmt.Errorf("%q is not a percentage, such as 2%% or 0.5%%", s)
	case !hasUnit && v != 0 && math.Abs(v) <= 1:
		return 0, fmt.Errorf("%s has no unit: write %v or %s%%, whichever you mean", number, Share(v), number)
	case !hasUnit && v != 0:
		return 0, fmt.Errorf("%s has no unit: write %s%%", number, number)
	}
	return v / 100, nil
}

// ParseShare reads a percentage from 0% to 100%. A bare number is refused: 0.05 could be 5% or 0.05%.
func ParseShare(s string) (Share, error) {
	v, err := ParsePercent(s)
	if err == nil && (v < 0 || v > 1) {
		err = fmt.Errorf("%q is not between 0%% and 100%%", s)
	}
	return Share(v), err
}

func (s Share) String() string { return strconv.FormatFloat(float64(s)*100, 'f', -1, 32) + "%" }

// Rate is an amount of traffic in bytes a second.
type Rate float64

var ratePattern = regexp.MustCompile(`^(\d+(?:\.\d+)?)([kKmMgG]?)(B/s|b/s|(?i:bit/s|bit)|bps)$`)

// ParseRate reads a rate in bytes or bits, such as "8kB/s", "256 kbit/s" or "10Mbps".
func ParseRate(s string) (Rate, error) {
	if s == "0" {
		return 0, nil
	}
	m := ratePattern.FindStringSubmatch(withoutSpaces(s))
	if m == nil {
		return 0, fmt.Errorf("%q is not a rate with a unit, such as 8kB/s or 2Mbit/s", s)
	}
	if m[3] == "b/s" {
		return 0, fmt.Errorf("%q could be bytes or bits: write %s%sB/s or %[2]s%[3]sbit/s", s, m[1], m[2])
	}
	v, err := strconv.ParseFloat(m[1], 64)
	if err != nil {
		return 0, fmt.Errorf("%q is too large", s)
	}
	v *= map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9}[strings.ToLower(m[2])]
	if m[3] != "B/s" {
		v /= 8
	}
	if v > 0 && v < 1 {
		return 0, fmt.Errorf("%q is less than a byte a second", s)
	}
	return Rate(v), nil
}

func (r Rate) String() string { return strconv.FormatFloat(float64(r)/1e3, 'f', -1, 64) + "kB/s" }
