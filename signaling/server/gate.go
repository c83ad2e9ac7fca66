package server

import (
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/rooftop/rooftop/signaling"
)

const (
	// maxIdleAddresses bounds the addresses that are remembered only for their rates.
	maxIdleAddresses = 100_000
	sweepEvery       = 10 * time.Second
)

// gate holds the limits on connections and on addresses.
type gate struct {
	limits Limits

	mu        sync.Mutex
	total     int
	addresses map[netip.Prefix]*address
	swept     time.Time
}

type address struct {
	connections    int // under gate.mu
	dials, guesses *rate.Limiter
}

func newGate(limits Limits) *gate {
	return &gate{limits: limits, addresses: map[netip.Prefix]*address{}}
}

func (r Rate) limiter() *rate.Limiter { return rate.NewLimiter(rate.Every(r.Every), r.Burst) }

// enter counts a connection from ip, which must later leave.
func (g *gate) enter(ip netip.Addr) (*address, *signaling.Refusal) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sweep()
	block := signaling.AddressBlock(ip)
	a := g.addresses[block]
	if g.total >= g.limits.Connections || a == nil && len(g.addresses) >= g.limits.Connections+maxIdleAddresses {
		return nil, signaling.ServerFull.Because("the server is at its limit of %d connections: try again later", g.limits.Connections)
	}
	if a == nil {
		a = &address{dials: g.limits.Dials.limiter(), guesses: g.limits.Guesses.limiter()}
		g.addresses[block] = a
	}
	if a.connections >= g.limits.ConnectionsPerAddress {
		return nil, signaling.RateLimited.Because("your address already has %d connections to this server, which is its limit", a.connections)
	}
	if !a.dials.Allow() {
		return nil, errDialsTooOften
	}
	g.total++
	a.connections++
	return a, nil
}

var errDialsTooOften = signaling.RateLimited.Because("your address connects to this server too often: wait a moment")

func (g *gate) leave(a *address) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.total--
	a.connections--
}

// sweep forgets the addresses that a fresh record would describe as well.
func (g *gate) sweep() {
	now := time.Now()
	if now.Sub(g.swept) < sweepEvery {
		return
	}
	g.swept = now
	full := func(l *rate.Limiter) bool { return l.TokensAt(now) >= float64(l.Burst()) }
	maps.DeleteFunc(g.addresses, func(_ netip.Prefix, a *address) bool {
		return a.connections == 0 && full(a.dials) && full(a.guesses)
	})
}

// guess runs try, which looks up a code or checks a secret, unless the address has been wrong too often.
// Past the limit even a right guess is refused, or the answer would still tell right from wrong.
func (a *address) guess(try func() *signaling.Refusal) *signaling.Refusal {
	if a.guesses.Tokens() < 1 {
		return signaling.RateLimited.Because("too many wrong codes or passwords came from your address: wait a minute")
	}
	refusal := try()
	if refusal != nil && slices.Contains([]signaling.Reason{signaling.WrongCode, signaling.WrongPassword, signaling.AccessDenied}, refusal.Reason) {
		a.guesses.Reserve() // This can run into debt, so guesses made side by side are all paid for.
	}
	return refusal
}

// clientAddress walks back through X-Forwarded-For for as long as each hop is a named proxy.
func clientAddress(r *http.Request, proxies []netip.Prefix) netip.Addr {
	ip := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		next := parseAddress(strings.TrimSpace(hop))
		if !isProxy(ip, proxies) || !next.IsValid() {
			break
		}
		ip = next
	}
	return ip
}

func isProxy(ip netip.Addr, proxies []netip.Prefix) bool {
	return slices.ContainsFunc(proxies, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// parseAddress reads an IP address with or without a port. Anything else gives the zero address.
func parseAddress(text string) netip.Addr {
	ip, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		ip = withPort.Addr()
	}
	return ip.Unmap().WithZone("")
}

// checkOrigin admits programs, which send no origin, and pages from this server or a named site.
func checkOrigin(r *http.Request, allowed []string) *signaling.Refusal {
	origin := r.Header.Get("Origin")
	if u, err := url.Parse(origin); origin == "" || err == nil && strings.EqualFold(u.Host, r.Host) {
		return nil
	}
	if slices.ContainsFunc(allowed, func(a string) bool { return a == "*" || strings.EqualFold(a, origin) }) {
		return nil
	}
	return signaling.WrongOrigin.Because("this server does not accept pages from %.200q", origin)
}
