package netsim

import (
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	pingHeading = regexp.MustCompile(`(?m)^(PING|Pinging) \S+ .*(bytes|data)`)
	// The word before the time is translated on Windows. Summaries put spaces around their "=".
	pingReply    = regexp.MustCompile(`\pL[=<](\d+(?:[.,]\d+)?) ?ms`)
	pingSequence = regexp.MustCompile(`seq[= ](\d+)`)
	pingStamp    = regexp.MustCompile(`^\[(\d+\.\d+)\]`)
	pingSummary  = regexp.MustCompile(`(\d+) packets transmitted.* time (\d+)ms`)
)

// maxPings bounds the samples that gaps in the sequence numbers can stand for.
const maxPings = 1 << 20

// pingLog is the output of ping on Linux, macOS or Windows.
type pingLog struct {
	trips    map[int]time.Duration // by sequence number
	last     int
	interval time.Duration

	firstStamp    float64
	firstSequence int
}

func parsePing(text []byte) (*Trace, error) {
	log := pingLog{trips: map[int]time.Duration{}, interval: time.Second}
	line := 0
	for row := range strings.Lines(string(text)) {
		line++
		if err := log.read(strings.TrimSpace(row)); err != nil {
			return nil, errorAt(line, "%v", err)
		}
	}
	if len(log.trips) == 0 {
		return nil, errors.New("no ping was answered")
	}
	return log.trace(), nil
}

func (p *pingLog) read(row string) error {
	if m := pingSummary.FindStringSubmatch(row); m != nil {
		if sent := number(m[1]); sent > 1 {
			p.setInterval(number(m[2]) / 1e3 / (sent - 1))
		}
		return nil
	}
	reply, sequence := pingReply.FindStringSubmatch(row), pingSequence.FindStringSubmatch(row)
	n := p.last + 1
	switch {
	case sequence != nil && len(p.trips) == 0:
		n = int(uint16(int64(number(sequence[1]))))
	case sequence != nil: // The counter has 16 bits, and replies may overtake each other.
		n = p.last + int(int16(int64(number(sequence[1]))-int64(p.last)))
	case reply == nil && (len(p.trips) == 0 || !strings.HasSuffix(row, ".")):
		return nil // Windows numbers nothing, and reports each failure in a sentence.
	}
	if p.last = max(p.last, n); p.last > maxPings {
		return errors.New("over the limit of a million pings")
	}
	if _, duplicate := p.trips[n]; reply == nil || duplicate {
		return nil
	}
	trip := number(reply[1]) * float64(time.Millisecond)
	if trip > float64(2*MaxDelay) {
		return errors.New("the round trip is over the limit of " + (2 * MaxDelay).String())
	}
	p.trips[n] = time.Duration(math.Round(trip))
	if m := pingStamp.FindStringSubmatch(row); m != nil {
		sent := number(m[1]) - p.trips[n].Seconds()
		if len(p.trips) == 1 {
			p.firstStamp, p.firstSequence = sent, n
		} else {
			p.setInterval((sent - p.firstStamp) / float64(n-p.firstSequence))
		}
	}
	return nil
}

func (p *pingLog) setInterval(seconds float64) {
	p.interval = time.Duration(min(max(seconds, 0.001), 3600)*1e3+0.5) * time.Millisecond
}

// number reads digits that a pattern has matched.
func number(s string) float64 {
	v, _ := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	return v
}

// trace takes two or more lost pings in a row for an outage. A lone one says only that some
// packets are lost, not a whole interval's, so lone ones become random loss at the same rate.
func (p *pingLog) trace() *Trace {
	var times, delays []time.Duration
	lone := 0
	for n := slices.Min(slices.Collect(maps.Keys(p.trips))); n <= p.last; n++ {
		trip, answered := p.trips[n]
		before, answeredBefore := p.trips[n-1]
		_, answeredAfter := p.trips[n+1]
		delay := outage
		if answered {
			delay = trip / 2
		} else if answeredBefore && (answeredAfter || n == p.last) {
			delay = before / 2
			lone++
		}
		times, delays = append(times, time.Duration(n)*p.interval), append(delays, delay)
	}
	t := newDelayTrace(times, delays)
	t.loss = Share(1 - math.Sqrt(1-float64(lone)/float64(lone+len(p.trips)))) // A ping crosses twice.
	return t
}
