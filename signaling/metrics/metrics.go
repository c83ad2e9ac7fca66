// Package metrics shows a signaling server and its relay to Prometheus.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/rooftop/rooftop/signaling/relay"
	"github.com/rooftop/rooftop/signaling/server"
)

// Handler serves the metrics, with those of the process and the Go runtime.
func Handler(s *server.Server, r *relay.Relay) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{s, r}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

type collector struct {
	server *server.Server
	relay  *relay.Relay
}

// Describe describes nothing, which lets a reason appear when it is first counted.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, value int) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("rooftop_"+name, help, nil, nil), prometheus.GaugeValue, float64(value))
	}
	counter := func(name, help string, value uint64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("rooftop_"+name+"_total", help, nil, labels), prometheus.CounterValue, float64(value))
	}

	s := c.server.Stats()
	gauge("connections", "WebSockets open to this instance.", s.Connections)
	gauge("rooms", "Rooms on all instances.", s.Rooms)
	gauge("public_rooms", "Rooms in the public list, on all instances.", s.PublicRooms)
	counter("entries", "Clients welcomed into a room, reconnections included.", s.Entries, nil)
	counter("signals", "Offers, answers and candidates passed on.", s.Signals, nil)
	counter("signals_undeliverable", "Signals for somebody who was not in the sender's room.", s.Undeliverable, nil)
	counter("bus_lost", "Messages for other instances that Redis did not take.", s.Unshared, nil)
	for reason, n := range s.Refusals {
		counter("refusals", "Connections ended with a refusal.", n, prometheus.Labels{"reason": string(reason)})
	}

	r := c.relay.Stats()
	gauge("relay_allocations", "Relay ports in use.", r.Allocations)
	counter("relay_bytes", "Bytes relayed, both directions together.", r.Bytes, nil)
	for reason, n := range map[string]uint64{"quota": r.OverQuota, "rate": r.OverRate, "forbidden": r.Forbidden} {
		counter("relay_refusals", "Allocations refused for a quota, and packets dropped for their rate or peer.", n, prometheus.Labels{"reason": reason})
	}
}
