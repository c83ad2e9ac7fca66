package relay

import (
	"fmt"
	"strconv"
	"strings"
)

// Ports is a range of UDP ports, both ends included.
type Ports struct{ First, Last uint16 }

// DefaultPorts lie above those that Linux hands to other programs.
func DefaultPorts() Ports { return Ports{First: 61000, Last: 61999} }

func (p Ports) len() int { return int(p.Last) - int(p.First) + 1 }

func (p Ports) contains(port uint16) bool { return p.First != 0 && p.First <= port && port <= p.Last }

// String gives FIRST-LAST, or nothing for the zero range.
func (p Ports) String() string {
	if p == (Ports{}) {
		return ""
	}
	return fmt.Sprintf("%d-%d", p.First, p.Last)
}

// Set reads FIRST-LAST, so that a range can be a flag.
func (p *Ports) Set(text string) error {
	from, to, _ := strings.Cut(text, "-")
	first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 16)
	last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 16)
	if errFirst != nil || errLast != nil || first == 0 || last < first {
		return fmt.Errorf("want a range of ports such as %v", DefaultPorts())
	}
	*p = Ports{First: uint16(first), Last: uint16(last)}
	return nil
}
