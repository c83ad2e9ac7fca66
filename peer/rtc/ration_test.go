//go:build !js

package rtc

import (
	"testing"
	"time"
)

// Chromium's SCTP empties its window at each timeout, which starts at 400 ms and doubles up to 3 s.
func TestARationNeverFillsTheWindowAfterATimeout(t *testing.T) {
	const window, size = 1191, 60
	var r ration
	start := time.Now()
	timeout := 400 * time.Millisecond
	inFlight, expiry, lastSent := 0, timeout, time.Duration(0)
	for now := time.Duration(0); now < 30*time.Second; now += tick {
		if now >= expiry {
			timeout = min(2*timeout, 3*time.Second)
			inFlight, expiry = 0, expiry+timeout
		}
		if r.admit(start.Add(now), size) {
			inFlight, lastSent = inFlight+size+chunkOverhead, now
		} else if r.knock(start.Add(now)) {
			inFlight, lastSent = inFlight+chunkOverhead, now
		}
		if now > 400*time.Millisecond && inFlight+size+chunkOverhead > window {
			t.Fatalf("after %v the window holds %d bytes", now, inFlight)
		}
		if now-lastSent > slowProbe+tick {
			t.Fatalf("nothing was sent from %v to %v", lastSent, now)
		}
	}
	end := start.Add(30 * time.Second)
	if stalled := r.stalled(end); stalled < 29*time.Second {
		t.Errorf("the link counts as stalled for only %v", stalled)
	}
	if r.heard(); !r.admit(end, maxMessage) || r.stalled(end) != 0 {
		t.Error("a sign of life did not end the rationing")
	}
}

func TestARationLeavesWorkingLinksAlone(t *testing.T) {
	now := time.Now()
	var quiet, busy ration
	for range 3 {
		quiet.admit(now, 60)
		now = now.Add(time.Second)
	}
	if !quiet.admit(now, maxMessage) {
		t.Error("a vote was held back on a standby link")
	}
	for i := range 600 {
		if !busy.admit(now, maxMessage) {
			t.Fatalf("piece %d of a transfer was held back", i)
		}
		if now = now.Add(tick); i%10 == 9 {
			busy.heard()
		}
	}
}
