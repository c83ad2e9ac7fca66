package netsim

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestTraceFormats(t *testing.T) {
	type at = map[time.Duration]time.Duration
	table := at{0: 10 * ms, 99 * ms: 10 * ms, 100 * ms: 25 * ms, 210 * ms: 10 * ms}
	for name, c := range map[string]struct {
		text string
		want at
	}{
		"csv":         {"time_ms,rtt_ms\n0,20\n100,50\n", table},
		"no header":   {"5000,20\r\n5100,50\r\n", table},
		"spreadsheet": {"My drive\n\nNote;RTT (ms);Time (s)\na;20;0\nb;50,0;0,1\n;;\n", table},
		"comments":    {"# time_s,rtt_ms\n0,20\n# a tunnel\n0.1,50\n", table},
		"units":       {"0 s,20 ms\n0.1 s,50 ms\n", table},
		"linux ping": {`PING h (192.0.2.1) 56(84) bytes of data.
64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=20.0 ms
64 bytes from 192.0.2.1: icmp_seq=4 ttl=57 time=50.0 ms
64 bytes from 192.0.2.1: icmp_seq=4 ttl=57 time=90.0 ms (DUP!)
4 packets transmitted, 2 received, 50% packet loss, time 600ms
rtt min/avg/max/mdev = 20.0/35.0/50.0/15.0 ms
`, at{0: 10 * ms, 200 * ms: outage, 599 * ms: outage, 600 * ms: 25 * ms}},
		"stamped ping": {"[10.020] icmp_seq=65535 time=20 ms\n[10.550] icmp_seq=0 time=50 ms\n", at{499 * ms: 10 * ms, 500 * ms: 25 * ms}},
		"windows ping": {`Pinging 192.0.2.1 with 32 bytes of data:
Reply from 192.0.2.1: bytes=32 time=20ms TTL=57
Request timed out.
Request timed out.
Reply from 192.0.2.1: bytes=32 time<1ms TTL=57
    Minimum = 0ms, Maximum = 20ms, Average = 10ms
`, at{0: 10 * ms, 2 * time.Second: outage, 3 * time.Second: ms / 2}},
		"mahimahi": {"10\n10\n50\n", at{0: 10 * ms, 11 * ms: 39 * ms, 55 * ms: 5 * ms}},
	} {
		trace, err := ParseTrace(name, []byte(c.text))
		if err != nil {
			t.Error(err)
			continue
		}
		for now, want := range c.want {
			f := NewPath(Link{Trace: trace}, 1).Send(now, 100)
			if (f.Copies == 0) != (want == outage) || f.Copies > 0 && f.Delays[0] != want {
				t.Errorf("%s at %v: got %v, want %v", name, now, f, want)
			}
		}
	}
}

func TestLonePingLossIsRandomLoss(t *testing.T) {
	trace, err := ParseTrace("ping", []byte("seq=1 time=2 ms\nseq=3 time=2 ms\nseq=4 time=2 ms\n"))
	if err != nil {
		t.Fatal(err)
	}
	if both := float64((1 - trace.loss) * (1 - trace.loss)); math.Abs(both-0.75) > 1e-9 || trace.delays[1] != ms {
		t.Errorf("%v of round trips succeed, with delays %v", both, trace.delays)
	}
}

func TestPacketsShareMahimahiSlots(t *testing.T) {
	trace, err := ParseTrace("slots", []byte("10\n50\n"))
	if err != nil {
		t.Fatal(err)
	}
	p := NewPath(Link{Trace: trace}, 1)
	for i, want := range []time.Duration{10 * ms, 10 * ms, 50 * ms, 50 * ms, 60 * ms} {
		if got := p.Send(0, 750).Delays[0]; got != want {
			t.Errorf("packet %d left after %v, want %v", i, got, want)
		}
	}
}

func TestBadTracesNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "t: no samples",
		"time,rtt\n0,4\n5,soon\n": `t:3: round trip: "soon"`,
		"0,4\n9,4\n5,4\n":         "t:3: time goes backwards",
		"0;4\n1,500;4\n":          "t:2: time: the comma",
		"1,0,4\n2,5,4\n":          "t:1: with more than two columns",
		"20\n18\n":                "t:2: time goes backwards",
		"0,4\n#N/A,4\n":           `t:2: time: "#N/A"`,
		"0\n":                     "t: the trace lasts no time",
	} {
		if _, err := ParseTrace("t", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
