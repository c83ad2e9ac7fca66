package server

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rooftop/rooftop/signaling"
)

func (h *hub) relist(r *room) {
	if r.relist() {
		h.listed[r] = struct{}{}
	} else {
		delete(h.listed, r)
	}
}

func (h *hub) describe(r *room) signaling.RoomInfo {
	return signaling.RoomInfo{
		Code: r.code, Region: r.charter.Region, Public: r.charter.Public,
		Password: len(r.charter.Guard) > 0, Relay: h.relay, Listing: r.listing,
	}
}

func (h *hub) peek(q *signaling.Query) (signaling.RoomInfo, *signaling.Refusal) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	r, refusal := h.lookUp(q.Code, q.Game, q.Version)
	if refusal != nil {
		return signaling.RoomInfo{}, refusal
	}
	return h.describe(r), nil
}

func (h *hub) list(q *signaling.Query) []signaling.RoomInfo {
	h.mu.RLock()
	defer h.mu.RUnlock()
	best := h.best(signaling.MaxListed, func(r *room) bool { return r.fits(q.Game, q.Version, &q.Search) })
	infos := make([]signaling.RoomInfo, len(best))
	for i, r := range best {
		infos[i] = h.describe(r)
	}
	return infos
}

// match finds the room for a quick match, if there is one.
func (h *hub) match(hello *signaling.Hello) *room {
	best := h.best(1, func(r *room) bool {
		return r.open() && len(r.charter.Guard) == 0 && r.fits(hello.Game, hello.Version, hello.Match)
	})
	if len(best) == 0 {
		return nil
	}
	return best[0]
}

// best gives the n most inviting of the listed rooms that are wanted, in order.
func (h *hub) best(n int, wanted func(*room) bool) []*room {
	best := make([]*room, 0, n+1)
	for r := range h.listed {
		if len(best) == n && rank(r, best[n-1]) > 0 || !wanted(r) {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, r, rank)
		best = slices.Insert(best, at, r)
		best = best[:min(n, len(best))]
	}
	return best
}

// rank puts rooms with a free seat first, and the fullest first so that matches start soon.
func rank(a, b *room) int {
	switch {
	case a.open() && !b.open():
		return -1
	case b.open() && !a.open():
		return 1
	case a.listing.Players != b.listing.Players:
		return cmp.Compare(b.listing.Players, a.listing.Players)
	}
	return cmp.Compare(a.code, b.code)
}

func (r *room) open() bool { return r.listing.Free > 0 && len(r.members) < signaling.MaxMembers }

func (r *room) fits(game, version string, s *signaling.Search) bool {
	return r.charter.Game == game && r.charter.Version == version &&
		(s.Mode == "" || strings.EqualFold(s.Mode, r.listing.Mode)) &&
		(s.Region == "" || strings.EqualFold(s.Region, r.charter.Region)) &&
		!slices.Contains(s.Avoid, r.code)
}
