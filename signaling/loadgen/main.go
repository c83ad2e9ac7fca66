// Command loadgen measures a signaling server that it starts on loopback. It reads /proc, so it needs Linux.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"time"
)

const usage = `Usage: loadgen [flags] offers|rooms|churn

  offers   pairs of connections pass offers back and forth as fast as the server lets them
  rooms    each connection holds a public room, while one more asks for lists and quick matches
  churn    connections join a room and leave it again

Flags:
`

type options struct {
	rooftop, peerjs            string
	connections, joins, window int
	duration                   time.Duration
}

var measurements = map[string]func(options) error{"offers": measureOffers, "rooms": measureRooms, "churn": measureChurn}

func main() {
	var o options
	flag.StringVar(&o.rooftop, "rooftop", "rooftop-signal", "the `command` that starts our server")
	flag.StringVar(&o.peerjs, "peerjs", "", "with offers: the `command` that starts peerjs-server, to measure beside ours")
	flag.IntVar(&o.connections, "connections", 10_000, "with offers and rooms: how many connections")
	flag.IntVar(&o.window, "window", 1, "with offers: how many are in flight between each pair")
	flag.IntVar(&o.joins, "joins", 100_000, "with churn: how many joins and leaves")
	flag.DurationVar(&o.duration, "duration", 8*time.Second, "with offers: how long the traffic lasts")
	flag.Usage = func() {
		fmt.Fprint(flag.CommandLine.Output(), usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	measure := measurements[flag.Arg(0)]
	if measure == nil || flag.NArg() != 1 || o.connections < 2 || o.window < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := measure(o); err != nil {
		fmt.Fprintln(os.Stderr, "loadgen:", err)
		os.Exit(1)
	}
}

var errUnexpected = errors.New("the server sent something unexpected")
