package netsim

import (
	"math/rand/v2"
	"time"
)

const (
	// A reordered packet is held back for long enough that the next frame's packet passes it.
	minHold, maxHold = 20 * time.Millisecond, 60 * time.Millisecond
	// maxBacklog is how much traffic may wait for a limited rate; more is dropped, as by a router.
	maxBacklog = 500 * time.Millisecond
)

// Fate is what becomes of one packet.
type Fate struct {
	// Copies is 0 for a lost packet, 2 for a duplicated one.
	Copies int
	// Delays holds the time that each copy takes.
	Delays [2]time.Duration
}

// Path is a [Link] in use: it holds the random numbers, the run of loss and the queue.
// It is not safe for concurrent use.
type Path struct {
	link    Link
	random  rand.PCG
	losing  bool
	busyTil time.Duration
	cursor  traceCursor
}

// NewPath starts a link whose every decision follows from seed.
func NewPath(link Link, seed uint64) *Path {
	p := &Path{link: link}
	p.random.Seed(seed, seed^0x9e3779b97f4a7c15)
	return p
}

// Link returns the present settings.
func (p *Path) Link() Link { return p.link }

// SetLink changes the settings for packets still to be sent.
func (p *Path) SetLink(link Link) {
	if link.Trace != p.link.Trace {
		p.cursor = traceCursor{}
	}
	p.link = link
}

// Restart empties the queue, so that the time given to [Path.Send] may start again from zero.
func (p *Path) Restart() { p.busyTil, p.cursor = 0, traceCursor{} }

// Send decides the fate of a packet of size bytes, headers included. The time counts from the
// start of the link's trace and must not decrease.
func (p *Path) Send(now time.Duration, size int) Fate {
	l := &p.link
	delay := l.Delay
	if l.Rate > 0 {
		start := max(now, p.busyTil)
		if start-now > maxBacklog {
			return Fate{}
		}
		p.busyTil = start + time.Duration(float64(size)/float64(l.Rate)*float64(time.Second))
		delay += p.busyTil - now
	}
	if l.Trace != nil {
		wait, ok := l.Trace.pass(&p.cursor, now, size)
		if !ok || p.chance(l.Trace.loss) {
			return Fate{}
		}
		delay += wait
	}
	if p.lost() {
		return Fate{}
	}
	fate := Fate{Copies: 1}
	if p.chance(l.Duplicate) {
		fate.Copies = 2
	}
	for i := range fate.Copies {
		fate.Delays[i] = max(0, delay+p.between(-l.Jitter, l.Jitter))
		if p.chance(l.Reorder) {
			fate.Delays[i] += p.between(minHold, maxHold)
		}
	}
	return fate
}

// lost steps a two-state (Gilbert) model whose long-run share of loss is exactly Loss.
func (p *Path) lost() bool {
	loss := p.link.Loss
	if p.link.Burst == 0 || loss == 0 || loss == 1 {
		return p.chance(loss)
	}
	// Heavy loss cannot come in short runs, so there the runs lengthen and the share holds.
	leave := min(Share(1/p.link.Burst), (1-loss)/loss)
	if p.losing {
		p.losing = !p.chance(leave)
	} else {
		p.losing = p.chance(leave * loss / (1 - loss))
	}
	return p.losing
}

func (p *Path) chance(s Share) bool {
	return s > 0 && Share(p.random.Uint64()>>11) < s*(1<<53)
}

func (p *Path) between(low, high time.Duration) time.Duration {
	if low == high {
		return low
	}
	return low + time.Duration(p.random.Uint64()%uint64(high-low+1))
}
