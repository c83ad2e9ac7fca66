package engine

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim/scenario"
)

const (
	// suspicionTime is the protocol's on a clean link, and so part of the ideal takeover.
	suspicionTime = 100 * time.Millisecond
	// lossWatch is how long a survivor is given to find a new host, before its wait is counted as it stands.
	lossWatch = 10 * time.Second
)

// hostLoss follows the survivors of one host until they have another.
type hostLoss struct {
	old       *process
	at        time.Duration
	survivors []*survivor
	// gone says that the fault is the host's own. Otherwise it may be the survivors who are lost.
	gone bool
}

type survivor struct {
	*process
	host        *process
	took        time.Duration
	provisional bool
	// direct says that it had its own path to the old host.
	direct bool
}

func (p *process) available() bool {
	return p.alive && !p.quitting && p.frozen == 0 && p.run.network.offline[p.index] == 0
}

func (r *run) reaches(a, b *process) bool {
	relayed := r.world.relayed(a, b)
	return r.network.hop(a.index, b.index).carries(relayed) && r.network.hop(b.index, a.index).carries(relayed)
}

// expectLoss lists those who would notice if the coming event took their host.
func (r *run) expectLoss() *hostLoss {
	loss := &hostLoss{old: r.host(), at: r.now()}
	for _, p := range r.live {
		if loss.old != nil && p != loss.old && p.playsUnder() == loss.old && loss.old.available() {
			loss.survivors = append(loss.survivors, &survivor{process: p, direct: r.reaches(loss.old, p)})
		}
	}
	return loss
}

// noticeLoss is called after the event. Whoever had found a host before it, if only a provisional one, is done.
func (r *run) noticeLoss(loss *hostLoss) {
	r.closeLosses(func(l *hostLoss) bool {
		return !slices.ContainsFunc(l.survivors, func(s *survivor) bool { return s.host == nil })
	})
	loss.gone = loss.old != nil && (!loss.old.available() || loss.old.movedAt >= loss.at)
	loss.survivors = slices.DeleteFunc(loss.survivors, func(s *survivor) bool {
		return !loss.gone && (!s.direct || r.reaches(loss.old, s.process))
	})
	if len(loss.survivors) > 0 {
		r.losses = append(r.losses, loss)
	}
	r.followLosses()
}

func (r *run) foundHost(p, host *process, provisional bool) {
	for _, l := range r.losses {
		for _, s := range l.survivors {
			if s.process == p && host != nil && host != l.old && (s.host == nil || s.provisional && (!provisional || host != s.host)) {
				s.host, s.took, s.provisional = host, r.now()-l.at, provisional
			}
		}
	}
}

func (r *run) followLosses() {
	for _, l := range r.losses {
		l.survivors = slices.DeleteFunc(l.survivors, func(s *survivor) bool {
			stillServed := s.playsUnder() == l.old && l.old.available() && s.sealedAt > l.at+time.Second
			return s.host == nil && (!s.available() || stillServed)
		})
	}
	r.closeLosses(func(l *hostLoss) bool {
		return r.now()-l.at > lossWatch || !slices.ContainsFunc(l.survivors, func(s *survivor) bool { return s.host == nil || s.provisional })
	})
}

// awaitingHost lists the survivors whose host is gone, and who have no other yet.
func (r *run) awaitingHost() (names []scenario.Ref) {
	for _, l := range r.losses {
		for _, s := range l.survivors {
			if s.host == nil && !l.old.available() {
				names = append(names, scenario.Ref(s.Name))
			}
		}
	}
	return names
}

func (r *run) closeLosses(done func(*hostLoss) bool) {
	r.losses = slices.DeleteFunc(r.losses, func(l *hostLoss) bool {
		if !done(l) {
			return false
		}
		r.timeTakeover(l)
		return true
	})
}

func (r *run) timeTakeover(l *hostLoss) {
	elected := slices.ContainsFunc(l.survivors, func(s *survivor) bool { return s.host != nil && !s.provisional })
	for _, s := range l.survivors {
		switch {
		case s.host == nil && !l.old.alive && s.role != scenario.Spectator:
			s.took = r.now() - l.at // It never found one.
		case s.host == nil, s.provisional && (elected || !l.gone):
			continue // The host came back, or this survivor was cut off from the rest.
		}
		s.raise(scenario.Takeover, milliseconds(s.took))
		if s.took > r.longestTakeover {
			r.longestTakeover, r.result.IdealTakeover = s.took, r.ideal(l, s)
		}
	}
}

// ideal is three one-way trips: the old host's last packet, the votes, and the new host's first
// frame. A host that does not say goodbye adds the suspicion time, or the way round by
// the server if that sees it go.
func (r *run) ideal(l *hostLoss, to *survivor) time.Duration {
	var ideal time.Duration
	if !l.old.quitting {
		ideal = suspicionTime
	}
	if !l.old.alive && !l.old.quitting && !l.old.silenced && !r.weather.serverDown {
		ideal = min(ideal, r.network.serverDelay(l.old.index))
	}
	if to.host == nil {
		return ideal
	}
	var votes []time.Duration
	for _, s := range l.survivors {
		if s.role != scenario.Spectator {
			votes = append(votes, r.delay(l.old, s.process)+r.delay(s.process, to.host))
		}
	}
	if votes != nil {
		slices.Sort(votes)
		ideal += votes[min((len(votes)+1)/2, len(votes)-1)] // The last of a majority, which the old host is not in.
	}
	return ideal + r.delay(to.host, to.process)
}
