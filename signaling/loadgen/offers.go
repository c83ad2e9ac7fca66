package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/rooftop/rooftop/signaling"
)

const offerSize = 600

// offer is the same for both servers, in the shape that PeerJS sends.
var offer = func() []byte {
	const before, after = `{"type":"data","connectionId":"dc_1","sdp":{"type":"offer","sdp":"`, `"}}`
	sdp := strings.Repeat(`a=candidate:1 1 udp 2130706431 192.0.2.1 50000 typ host\r\n`, 9)
	return []byte(before + sdp + strings.Repeat("x", offerSize-len(before+sdp+after)) + after)
}()

// end is one connection of a pair, with the message that sends the offer to the other.
type end struct {
	ws      *websocket.Conn
	kind    int
	message []byte
}

func measureOffers(o options) error {
	fmt.Printf("%d connections, offers of %d bytes, %d in flight for each pair, %v\n", o.connections, offerSize, o.window, o.duration)
	ours, err := startRooftop(o.rooftop)
	if err != nil {
		return err
	}
	ourCost, err := saturate("rooftop-signal", ours, rooftopPair, o)
	if err != nil || o.peerjs == "" {
		return err
	}
	theirs, err := startPeerJS(o.peerjs, o.connections)
	if err != nil {
		return err
	}
	theirCost, err := saturate("peerjs-server", theirs, peerJSPair, o)
	if err == nil {
		fmt.Printf("CPU for an offer, ours over theirs: %.2f\n", ourCost/theirCost)
	}
	return err
}

func rooftopPair(p *process, _ int) ([]end, error) {
	a, welcome, _, err := enter(p, newRoom(signaling.Settings{}))
	if err != nil {
		return nil, err
	}
	b, _, _, err := enter(p, signaling.Hello{Code: welcome.Room.Code})
	if err != nil {
		return nil, err
	}
	_, err = a.receive() // b has arrived.
	return []end{
		{a.Conn, websocket.BinaryMessage, signaling.AppendSignal(nil, b.member, offer)},
		{b.Conn, websocket.BinaryMessage, signaling.AppendSignal(nil, a.member, offer)},
	}, err
}

func peerJSPair(p *process, pair int) ([]end, error) {
	var ends []end
	for side := range 2 {
		ws, err := dial(fmt.Sprintf("ws://%s/peerjs?key=peerjs&token=t&id=p%d", p.address, 2*pair+side))
		if err != nil {
			return nil, err
		}
		var first struct{ Type string }
		if err := ws.ReadJSON(&first); err != nil || first.Type != "OPEN" {
			return nil, errors.Join(errUnexpected, err)
		}
		message, err := json.Marshal(map[string]any{"type": "OFFER", "dst": fmt.Sprint("p", 2*pair+1-side), "payload": json.RawMessage(offer)})
		if err != nil {
			return nil, err
		}
		ends = append(ends, end{ws, websocket.TextMessage, message})
	}
	return ends, nil
}

// saturate gives the server's CPU time for one offer, in microseconds.
func saturate(name string, p *process, connect func(*process, int) ([]end, error), o options) (float64, error) {
	var traffic sync.WaitGroup
	defer traffic.Wait()
	defer p.stop()
	pairs := make([][]end, o.connections/2)
	if err := each(len(pairs), func(i int) (err error) { pairs[i], err = connect(p, i); return err }); err != nil {
		return 0, err
	}

	var delivered, broken atomic.Int64
	for _, pair := range pairs {
		for side, e := range pair {
			traffic.Go(func() {
				e.bounce(side*o.window, &delivered)
				broken.Add(1)
			})
		}
	}
	time.Sleep(o.duration / 4) // Both runtimes warm up.
	before, errBefore := p.footprint()
	start, first := time.Now(), delivered.Load()
	time.Sleep(o.duration)
	after, errAfter := p.footprint()
	elapsed, count := time.Since(start), delivered.Load()-first
	if err := errors.Join(errBefore, errAfter); err != nil {
		return 0, err
	}
	if broken.Load() > 0 || count == 0 {
		return 0, fmt.Errorf("%s passed on %d offers and broke %d connections", name, count, broken.Load())
	}
	cpu := after.cpu - before.cpu
	cost := float64(cpu.Microseconds()) / float64(count)
	fmt.Printf("%-15s %6.1f µs of CPU an offer  %6.0f offers/s  %3.0f%% of a core  %4.0f MiB resident\n",
		name, cost, float64(count)/elapsed.Seconds(), 100*cpu.Seconds()/elapsed.Seconds(), after.resident)
	return cost, nil
}

// bounce sends some offers, and then answers each with another until the connection fails or anything else arrives.
func (e end) bounce(offers int, delivered *atomic.Int64) {
	defer e.ws.Close()
	for ; ; offers = 1 {
		for range offers {
			if e.ws.WriteMessage(e.kind, e.message) != nil {
				return
			}
		}
		_, r, err := e.ws.NextReader()
		if err != nil {
			return
		}
		if n, err := io.Copy(io.Discard, r); err != nil || n < offerSize {
			return
		}
		delivered.Add(1)
	}
}
