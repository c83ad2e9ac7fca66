package engine

import (
	"time"

	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/sim"
)

// meter is what is measured of a machine. Its size does not grow with the run.
type meter struct {
	values  Values
	presses int
	endings []scenario.Ending

	// The world adds to sent and received, and each sample empties them.
	sent, received int
	ahead          sim.Number
	sampledAt      time.Duration
	total, asGuest traffic
	timeline       *Timeline
}

type traffic struct {
	sent, received int
	time           time.Duration
}

func (t *traffic) add(m *meter, d time.Duration) {
	t.sent, t.received, t.time = t.sent+m.sent, t.received+m.received, t.time+d
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1e3 }

func (m *meter) raise(metric scenario.Metric, v float64) { m.values[metric] = max(m.values[metric], v) }

func (r *run) sample(m *machine) {
	now, p := r.now(), m.running()
	d := now - m.sampledAt
	state := m.state()
	if p != nil && now > r.measuredFrom {
		m.total.add(&m.meter, d)
		if !p.hosts() && !p.cheating(scenario.Flood) {
			m.asGuest.add(&m.meter, d)
		}
	}
	if now > r.measuredFrom {
		m.timeline.add(m.sampledAt, now, state, m.ahead, m.sent)
	}
	m.sent, m.received, m.ahead, m.sampledAt = 0, 0, 0, now
}

func (m *machine) state() State {
	p := m.running()
	switch {
	case p == nil:
		return Off
	case p.frozen > 0:
		return Frozen
	case !p.entered:
		return Joining
	case p.status.Provisional && p.hosts():
		return ProvisionalHost
	case p.status.Provisional:
		return ProvisionalGuest
	case p.hosts():
		return Hosting
	case p.playsUnder() == nil:
		return Adrift
	}
	return Guest
}
