//go:build !js

package rtc

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rooftop/rooftop/peer/wire"
)

const tick = time.Second / 60

func inWorld(t *testing.T, test func(t *testing.T, w *world)) {
	synctest.Test(t, func(t *testing.T) { test(t, newWorld(t)) })
}

// firstFresh returns how long after since the first packet left that was made since then and arrived.
func firstFresh(t *testing.T, p *testPeer, since time.Time) time.Duration {
	t.Helper()
	for _, a := range p.arrivedSince(since) {
		if !a.sent.Before(since) {
			return a.came.Sub(since) - oneWay
		}
	}
	t.Fatal("nothing fresh arrived")
	return 0
}

func TestEightJoinAtOnceWhileCandidatesOvertakeOffers(t *testing.T) {
	rounds := 5
	if os.Getenv("ROOFTOP_FULL") != "" {
		rounds = 50
	}
	for seed := range rounds {
		inWorld(t, func(_ *testing.T, w *world) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			w.lag = func(e envelope) time.Duration {
				lag := time.Duration(random.Int64N(int64(60 * time.Millisecond)))
				if e.Kind != kindCandidate {
					lag += 40 * time.Millisecond
				}
				return lag
			}
			w.room(8)
		})
	}
}

func TestALinkOpensFiveRoundTripsAfterTheAnswer(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		a, b := w.add(), w.add()
		a.connect()
		b.connect()
		w.within(4*oneWay+10*oneWay, "the link opens", func() bool { return meshed([]*testPeer{a, b}) })
	})
}

func TestCrossedOffersOpenOneLink(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		a, b := w.add(), w.add()
		a.others(true)
		b.others(true)
		a.Welcome(line{a}, []wire.ID{b.self})
		b.Welcome(line{b}, []wire.ID{a.self})
		w.within(time.Second, "the link opens", func() bool { return meshed([]*testPeer{a, b}) })
		time.Sleep(2 * attemptTimeout)
		if opened, closed := a.count(Opened, b), a.count(Closed, b); opened != 1 || closed != 0 {
			t.Errorf("opened %d times and closed %d", opened, closed)
		}
	})
}

func TestALostOfferOrAnswerIsMadeGood(t *testing.T) {
	for _, lose := range []kind{kindOffer, kindAnswer} {
		inWorld(t, func(_ *testing.T, w *world) {
			start := time.Now()
			w.lag = func(e envelope) time.Duration {
				if time.Since(start) < 500*time.Millisecond && (e.Kind == lose || e.Kind == kindCandidate) {
					return time.Hour
				}
				return 2 * oneWay
			}
			a, b := w.add(), w.add()
			a.connect()
			b.connect()
			w.within(2*time.Second, "the link opens", func() bool { return meshed(w.peers) })
		})
	}
}

func TestFreshPacketsFlowAsSoonAsAnOutageEnds(t *testing.T) {
	for _, c := range []struct{ outage, limit time.Duration }{
		{300 * time.Millisecond, 100 * time.Millisecond},
		{1500 * time.Millisecond, 100 * time.Millisecond},
		{4 * time.Second, 100 * time.Millisecond},
		{59 * time.Second, 300 * time.Millisecond},
	} {
		t.Run(c.outage.String(), func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				peers := w.room(2)
				a, b := peers[0], peers[1]
				a.disconnect() // the old link must do it, with no server
				a.stream(b, tick)
				b.stream(a, tick)
				time.Sleep(time.Second)
				w.block(everything)
				time.Sleep(c.outage)
				w.block(nil)
				back := time.Now()
				time.Sleep(3 * time.Second)

				if took := firstFresh(t, b, back); took > c.limit {
					t.Errorf("the first fresh packet took %v", took)
				}
				var stale, late, fresh int
				for _, p := range b.arrivedSince(back) {
					switch {
					case p.sent.Before(back):
						stale++
					case p.came.Sub(p.sent) > oneWay+100*time.Millisecond:
						late++
					default:
						fresh++
					}
				}
				if stale > 60 || late > 0 || fresh < 150 {
					t.Errorf("%d stale packets, %d late and %d fresh", stale, late, fresh)
				}
				if a.count(Closed, b) > 0 {
					t.Error("the link was given up")
				}
			})
		})
	}
}

func TestASilentLinkIsGivenUpAndAnIdleOneIsNot(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		peers := w.room(3)
		a, b, gone := peers[0], peers[1], peers[2]
		gone.disconnect()
		w.block(func(from, to string) bool { return from == gone.ip || to == gone.ip })
		time.Sleep(giveUpAfter + time.Second)
		if a.count(Departed, gone) != 1 {
			t.Error("the room was not told that the server lost the peer")
		}
		if a.count(Closed, gone) != 1 || a.count(Closed, b) != 0 {
			t.Errorf("closed the silent link %d times and the idle one %d", a.count(Closed, gone), a.count(Closed, b))
		}
	})
}

func TestALidShutsAndOpensOnAnotherNetwork(t *testing.T) {
	for _, asleep := range []time.Duration{5 * time.Second, 50 * time.Second} {
		inWorld(t, func(t *testing.T, w *world) {
			peers := w.room(2)
			desk, laptop := peers[0], peers[1]
			desk.stream(laptop, tick)
			laptop.stream(desk, tick)
			laptop.others(false) // its socket is half open, so nobody is told
			w.block(func(from, to string) bool { return from == laptop.ip || to == laptop.ip })
			time.Sleep(asleep)

			elsewhere := w.host("10.0.0.99")
			laptop.do(func() { laptop.cfg.Net = elsewhere })
			laptop.connect()
			back := time.Now()
			time.Sleep(5 * time.Second)
			for _, p := range peers {
				if took := firstFresh(t, p, back); took > time.Second {
					t.Errorf("after %v asleep, packets took %v to flow", asleep, took)
				}
			}
			if opened, closed := desk.count(Opened, laptop), desk.count(Closed, laptop); opened != 1 || closed != 0 {
				t.Errorf("the room saw the link open %d times and close %d", opened, closed)
			}
		})
	}
}

func TestOnlyThePairWithoutAPathIsRelayed(t *testing.T) {
	for relay, want := range map[bool]Route{true: Relayed, false: NoRoute} {
		t.Run(fmt.Sprint("relay=", relay), func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				if relay {
					w.startRelay()
				}
				a, b, c := w.add(), w.add(), w.add()
				w.block(func(from, to string) bool { return from == b.ip && to == c.ip || from == c.ip && to == b.ip })
				a.connect()
				b.connect()
				c.connect()
				time.Sleep(3 * time.Second)
				got := []Route{a.Route(b.self), a.Route(c.self), b.Route(c.self), c.Route(b.self)}
				if !slices.Equal(got, []Route{Direct, Direct, want, want}) {
					t.Errorf("routes are %v", got)
				}
				w.block(nil)
				w.within(time.Second, "the pair finds a path", func() bool { return meshed(w.peers) })
			})
		})
	}
}

func TestRelayOnlyRevealsNoAddress(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.startRelay()
		open, hidden := w.add(), w.add(func(c *Config) { c.RelayOnly = true })
		w.block(func(from, to string) bool {
			if from == hidden.ip && to != relayIP {
				t.Errorf("the hidden peer sent to %s", to)
			}
			return false
		})
		open.connect()
		hidden.connect()
		w.within(2*time.Second, "the link opens", func() bool { return meshed(w.peers) })
		if open.Route(hidden.self) != Relayed {
			t.Error("the link is not relayed")
		}
		open.disconnect()
		time.Sleep(15 * time.Minute) // the relay's allocation, permission and channel all expire sooner
		if open.count(Closed, hidden) > 0 {
			t.Error("the link did not last")
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		for _, e := range w.said {
			if slices.Contains(strings.Fields(e.Body), hidden.ip) {
				t.Errorf("the hidden address is in %q", e.Body)
			}
		}
	})
}

func TestALaterRunOfAKeyOutlastsTheEarlier(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		peers := w.room(2)
		a, first := peers[0], peers[1]
		first.disconnect()
		second := w.add(func(c *Config) { c.Key = first.cfg.Key })
		second.connect()
		w.within(time.Second, "the new run's link opens", func() bool { return a.Route(second.self) == Direct })
		if a.Route(first.self) != Direct {
			t.Error("the old run cannot be told why it is out")
		}
		time.Sleep(replacedFor + time.Second)
		if a.Route(first.self) != NoRoute || a.Route(second.self) != Direct {
			t.Errorf("routes: old %v, new %v", a.Route(first.self), a.Route(second.self))
		}
	})
}

func TestHangingUpIsNoticedAtOnceAndTheLastPacketArrives(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		peers := w.room(2)
		a, b := peers[0], peers[1]
		start := time.Now()
		b.Send(a.self, make([]byte, wire.MaxPacket))
		b.Close()
		w.within(2*oneWay, "the link closes", func() bool { return a.count(Closed, b) == 1 })
		if len(a.arrivedSince(start)) != 1 {
			t.Error("the last packet was lost")
		}
	})
}

func TestAPacketCostsLittleOverItsPayload(t *testing.T) {
	for _, c := range []struct {
		every    time.Duration
		overhead int
	}{{tick, 100}, {3 * tick, 115}, {time.Second, 180}} {
		inWorld(t, func(t *testing.T, w *world) {
			peers := w.room(2)
			a, b := peers[0], peers[1]
			a.stream(b, c.every)
			b.stream(a, c.every)
			time.Sleep(2 * time.Second)
			const packets = 120
			before, counted := w.sentBy(a), a.Stats().Sent
			time.Sleep(packets * c.every)
			got := (w.sentBy(a)-before)/packets - 40
			if own := int(a.Stats().Sent-counted)/packets - 40; got > c.overhead || own < got-2 || own > got+2 {
				t.Errorf("every %v: %d bytes of overhead, and Stats says %d", c.every, got, own)
			}
			t.Logf("every %v: %d bytes of overhead", c.every, got)
		})
	}
}

func TestALossyJitteryLinkDeliversPromptlyAndStaysCheap(t *testing.T) {
	for _, loss := range []float64{0, 0.05, 0.2} {
		inWorld(t, func(t *testing.T, w *world) {
			var rough atomic.Bool
			impair := roughen(roughConn{on: &rough, loss: loss})
			a, b := w.add(impair), w.add(impair)
			a.connect()
			b.connect()
			w.within(time.Second, "the link opens", func() bool { return meshed(w.peers) })
			rough.Store(true)
			a.stream(b, tick)
			b.stream(a, 2*tick)
			start, before := time.Now(), w.sentBy(a)
			const packets = 1200
			time.Sleep(packets * tick)
			prompt := map[time.Time]bool{}
			for _, p := range b.arrivedSince(start) {
				if p.came.Sub(p.sent) <= oneWay+roughJitter {
					prompt[p.sent] = true
				}
			}
			overhead := int(float64(w.sentBy(a)-before)/(1-loss))/packets - 40
			t.Logf("loss %v: %d of %d prompt, %d bytes of overhead", loss, len(prompt), packets, overhead)
			if float64(len(prompt)) < packets*(0.93-loss) || overhead > 250 || a.count(Opened, b) != 1 {
				t.Fail()
			}
		})
	}
}

func TestALinkOpensOnAVerySlowPath(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		var rough atomic.Bool
		rough.Store(true)
		for range 2 {
			w.add(roughen(roughConn{on: &rough, delay: 700 * time.Millisecond})).connect()
		}
		w.within(2*attemptTimeout, "the link opens", func() bool { return meshed(w.peers) })
	})
}

func roughen(like roughConn) func(*Config) {
	return func(c *Config) {
		c.WrapSocket = func(conn net.PacketConn) net.PacketConn { return roughConn{conn, like.on, like.loss, like.delay} }
	}
}

const roughJitter = 30 * time.Millisecond

// roughConn loses and reorders what it sends, while on.
type roughConn struct {
	net.PacketConn
	on    *atomic.Bool
	loss  float64
	delay time.Duration
}

func (c roughConn) WriteTo(p []byte, to net.Addr) (int, error) {
	if !c.on.Load() {
		return c.PacketConn.WriteTo(p, to)
	}
	if p := slices.Clone(p); rand.Float64() >= c.loss {
		time.AfterFunc(c.delay+rand.N(roughJitter), func() { _, _ = c.PacketConn.WriteTo(p, to) })
	}
	return len(p), nil
}
