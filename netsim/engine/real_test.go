package engine

import (
	"math"
	"net"
	"testing"
	"testing/synctest"

	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/node"
)

// The real world runs in a synctest bubble here, so its times are exact however busy the machine is.

func passReal(t *testing.T, s *scenario.Scenario, seed uint64) (r *Result) {
	synctest.Test(t, func(t *testing.T) { r = pass(t, s, Options{Seed: seed, Real: true}) })
	return r
}

func TestTheEnginesAgree(t *testing.T) {
	for _, name := range []string{"host-quits", "relay", "server-down", "new-address"} {
		t.Run(name, func(t *testing.T) { compareEngines(t, builtin(t, name)) })
	}
}

func compareEngines(t *testing.T, s *scenario.Scenario) {
	t.Parallel()
	// One run differs from the next by a frame or two of takeover, and a seed does not fix
	// the real one. So means are compared, and a difference is believed only after enough runs.
	const enough = 8
	var virtual, actual mean
	for actual.runs == 0 || actual.runs < enough && !virtual.agrees(actual) {
		seed := uint64(actual.runs) + 1
		actual.add(passReal(t, s, seed))
		virtual.add(play(t, s, Options{Seed: seed}))
	}
	t.Logf("real %+v, virtual %+v", actual, virtual)
	if !virtual.agrees(actual) {
		t.Error("takeover differs by more than 20%, or traffic by more than 15%")
	}
}

type mean struct{ runs, takeover, traffic float64 }

func (m *mean) add(r *Result) {
	traffic := 0.0
	for _, p := range r.Peers {
		traffic += p.Sent
	}
	m.runs++
	m.takeover += math.Round((r.Values[scenario.Takeover] - m.takeover) / m.runs)
	m.traffic += math.Round((traffic - m.traffic) / m.runs)
}

func (m *mean) agrees(actual mean) bool {
	return math.Abs(m.takeover-actual.takeover) <= 0.2*actual.takeover && math.Abs(m.traffic-actual.traffic) <= 0.15*actual.traffic
}

func TestNATsLetThroughTheSamePairsInBothWorlds(t *testing.T) {
	kinds := []scenario.NAT{scenario.FullCone, scenario.PortRestricted, scenario.Symmetric}
	for i, a := range kinds {
		for _, b := range kinds[i:] {
			relayed := 1
			if direct(a, b) {
				relayed = 0
			}
			s := parse(t, `peers: 2
relay: on
duration: 100ms
link: {delay: 40ms}
clients: {p1: {nat: %s}, p2: {nat: %s}}
expect: {players: 2, relayed: {min: %[3]d, max: %[3]d}}
`, a, b, relayed)
			pass(t, s, Options{Seed: 1})
			passReal(t, s, 1)
		}
	}
}

func TestTheLeakCheckFires(t *testing.T) {
	for name, leak := range map[string]func(p *process, stop <-chan struct{}){
		"goroutine": func(_ *process, stop <-chan struct{}) { go func() { <-stop }() },
		"socket":    func(p *process, _ <-chan struct{}) { _, _ = p.real.host.ListenUDP("udp4", &net.UDPAddr{}) },
	} {
		synctest.Test(t, func(t *testing.T) {
			stop := make(chan struct{})
			defer close(stop)
			r := newRun(parse(t, "peers: 1\nduration: 1100ms"), Options{Seed: 1, Real: true})
			r.tamper = func(p *process) node.Client {
				return &broken{process: p, shown: func(b *broken, _ *node.Node) { leak(b.process, stop) }}
			}
			if result, err := r.play(t.Context()); err != nil || !result.Broke(Leak) {
				t.Errorf("a leaked %s gave %v, %+v", name, err, result.Failures)
			}
		})
	}
}
