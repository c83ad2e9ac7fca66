package server

import (
	"net"
	"net/http"
	"net/netip"
	"sync"

	"github.com/rooftop/rooftop/signaling"
)

// porch bounds the connections that are not yet WebSockets, which the gate never sees: those that have
// sent no request, or are fetching a page. They have asked nothing that could be refused in words.
type porch struct {
	limits  Limits
	proxies []netip.Prefix

	mu       sync.Mutex
	blocks   map[net.Conn]netip.Prefix
	perBlock map[netip.Prefix]int
	silent   map[net.Conn]struct{} // those that have sent no request yet
}

// porchSlack leaves room for those whom the gate is about to turn away, so that they hear why.
const porchSlack = 64

func newPorch(limits Limits, proxies []netip.Prefix) *porch {
	return &porch{
		limits: limits, proxies: proxies,
		blocks: map[net.Conn]netip.Prefix{}, perBlock: map[netip.Prefix]int{}, silent: map[net.Conn]struct{}{},
	}
}

func (p *porch) watch(conn net.Conn, state http.ConnState) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.silent, conn)
	switch state {
	case http.StateNew:
		ip := parseAddress(conn.RemoteAddr().String())
		block := signaling.AddressBlock(ip)
		if len(p.blocks) >= p.limits.Connections+porchSlack ||
			p.perBlock[block] >= p.limits.ConnectionsPerAddress+porchSlack && !isProxy(ip, p.proxies) {
			conn.Close()
			return
		}
		p.blocks[conn], p.silent[conn] = block, struct{}{}
		p.perBlock[block]++
	case http.StateHijacked, http.StateClosed:
		block, counted := p.blocks[conn]
		if !counted {
			return
		}
		delete(p.blocks, conn)
		if p.perBlock[block]--; p.perBlock[block] == 0 {
			delete(p.perBlock, block)
		}
	}
}

// closeSilent keeps a browser's spare connection, or a port scanner's, from holding up a restart.
func (p *porch) closeSilent() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for conn := range p.silent {
		go conn.Close() // Closing a TLS connection can wait.
	}
}
