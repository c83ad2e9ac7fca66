//go:build !race

package engine

import (
	"regexp"
	"testing"
	"time"
)

func TestJoiningWhileTheHostDies(t *testing.T) {
	// The offset is from the join to the death; the handshake and the snapshot take the first 900 ms.
	for offset := -500 * ms; offset <= 1000*ms; offset += time.Duration(scaled(50, 10)) * ms {
		pass(t, parse(t, `peers: 3
duration: 5s
link: {delay: 40ms, loss: 1%%}
events:
  - {at: 1s, join: late}
  - {at: %v, kill: host}
expect: {players: 3}
`, time.Second+offset), Options{Seed: uint64(offset / ms)})
	}
}

var sawDrop = regexp.MustCompile(`^sees p3 dropped, seat \d+, by frame (\d+)$`)

func TestAGuestDiesAroundTheStartOfAMatch(t *testing.T) {
	for _, delay := range []time.Duration{0, 40 * ms} {
		for tick := range 10 {
			for when, start := range map[string]time.Duration{"when: lobby": lobbyTime - 2*frameTime, "when: countdown": 0, "when: fight": 0} {
				r := pass(t, parse(t, `peers: 4
spectators: 1
duration: 2s
link: {delay: %v}
events: [{%s, after: %v, kill: p3}]
expect: {players: 3, spectators: 1, migrations: 0}
`, delay, when, start+time.Duration(tick)*frameTime), Options{Seed: 1, Detail: true})
				// That all drop it on one frame is part of agreement.
				told := 0
				for _, e := range r.Log {
					if sawDrop.MatchString(e.Text) {
						told++
					}
				}
				if told != 4 {
					t.Errorf("%s, after %d ticks, at %v: the drop was reported %d times to 4 peers", when, tick, delay, told)
				}
			}
		}
	}
}

func TestAFreezeOfAnyLengthEndsInPlay(t *testing.T) {
	for _, who := range []string{"p2", "host"} {
		for length := 50 * ms; length <= 1500*ms; length += time.Duration(scaled(150, 25)) * ms {
			pass(t, parse(t, `peers: 3
duration: 5s
link: {delay: 40ms}
events: [{at: 1s, freeze: %s, for: %v}]
expect: {players: 3}
`, who, length), Options{Seed: 1})
		}
	}
}
