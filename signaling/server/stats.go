package server

import (
	"maps"
	"sync"
	"sync/atomic"

	"github.com/rooftop/rooftop/signaling"
)

// Stats are a server's present load and its totals since it started.
type Stats struct {
	// Connections are those to this instance. Rooms and PublicRooms are those of all instances.
	Connections, Rooms, PublicRooms int
	// Entries counts welcomes, and Signals the payloads passed on.
	Entries, Signals uint64
	// Undeliverable counts payloads for somebody who was not in the sender's room.
	Undeliverable uint64
	// Unshared counts messages for other instances that the bus did not take.
	Unshared uint64
	Refusals map[signaling.Reason]uint64
}

type counts struct {
	entries, signals, undeliverable atomic.Uint64

	mu       sync.Mutex
	refusals map[signaling.Reason]uint64
}

func (c *counts) refuse(reason signaling.Reason) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.refusals == nil {
		c.refusals = map[signaling.Reason]uint64{}
	}
	c.refusals[reason]++
}

// Stats gives the present figures.
func (s *Server) Stats() Stats {
	stats := Stats{Entries: s.counts.entries.Load(), Signals: s.counts.signals.Load(), Undeliverable: s.counts.undeliverable.Load()}
	if cluster := s.hub.cluster; cluster != nil {
		stats.Unshared = cluster.lost.Load()
	}
	s.counts.mu.Lock()
	stats.Refusals = maps.Clone(s.counts.refusals)
	s.counts.mu.Unlock()
	s.mu.Lock()
	stats.Connections = len(s.conns)
	s.mu.Unlock()
	s.hub.mu.RLock()
	stats.Rooms, stats.PublicRooms = len(s.hub.rooms), len(s.hub.listed)
	s.hub.mu.RUnlock()
	return stats
}
