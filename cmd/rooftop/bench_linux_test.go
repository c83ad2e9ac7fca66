package main

import (
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rooftop/rooftop/signaling/rig"
	"github.com/rooftop/rooftop/signaling/server"
)

// These measure real processes on loopback, each of which impairs what it sends. Run them with
// -benchtime Nx: an iteration takes seconds.

// A bench is a signaling server and the clients of one room, by name.
type bench struct {
	*testing.B
	delay   time.Duration
	flags   []string
	invite  string
	clients map[string]*client
	serial  int
}

// fill opens a room whose match starts with the given number of players, and seats n.
func fill(b *testing.B, n, starts int, delay time.Duration, loss int, flags ...string) *bench {
	r := &bench{B: b, delay: delay, clients: map[string]*client{}}
	r.flags = append(flags, "--netsim", fmt.Sprintf("delay %v loss %d%%", delay, loss))
	introducer := server.New(server.Config{})
	web := httptest.NewUnstartedServer(introducer)
	web.Listener = farListener{web.Listener, delay}
	web.Start()
	b.Cleanup(func() { introducer.Close(); web.Close() })

	r.invite = r.add("host", "--server", web.URL, "--players", strconv.Itoa(starts)).await("room", nil).Invite
	for range n - 1 {
		r.add("join", r.invite)
	}
	for _, c := range r.clients {
		c.await("phase", func(e event) bool { return n < starts || inFight(e) })
	}
	time.Sleep(2 * time.Second) // for every link to be measured
	return r
}

func (r *bench) add(args ...string) *client {
	r.serial++
	name := fmt.Sprint("p", r.serial)
	r.clients[name] = start(r.B, r.TempDir(), slices.Concat(args, r.flags, []string{"--name", name})...)
	return r.clients[name]
}

func (r *bench) host() (name string) {
	for _, c := range r.clients {
		name = c.await("host", nil).Name
	}
	return name
}

// remove signals a client and returns the time.
func (r *bench) remove(name string, how os.Signal) time.Time {
	now := time.Now()
	if c := r.clients[name]; how == syscall.SIGSTOP {
		rig.Check(r, c.cmd.Process.Signal(how)) // it is killed when the benchmark ends
	} else {
		c.stop(how)
	}
	delete(r.clients, name)
	return now
}

func (r *bench) empty() {
	for name := range r.clients {
		r.remove(name, os.Kill)
	}
}

func report(b *testing.B, what string, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2].Milliseconds()), what+"-median-ms")
	b.ReportMetric(float64(times[len(times)-1].Milliseconds()), what+"-worst-ms")
}

// BenchmarkTakeover times from the host's end until the last survivor has applied a frame from the new host.
func BenchmarkTakeover(b *testing.B) {
	for _, c := range []struct {
		name    string
		players int
		millis  int
		how     os.Signal
		flags   []string
	}{
		{"8players/5ms", 8, 5, os.Kill, nil},
		{"8players/40ms", 8, 40, os.Kill, nil},
		{"8players/100ms", 8, 100, os.Kill, nil},
		{"8players/150ms", 8, 150, os.Kill, nil},
		{"4players/40ms", 4, 40, os.Kill, nil},
		{"duel/40ms", 2, 40, os.Kill, nil},
		{"silent/40ms", 8, 40, syscall.SIGSTOP, nil}, // as when its network goes: no socket closes
		{"quit/40ms", 8, 40, syscall.SIGTERM, nil},
		{"datasaver/40ms", 8, 40, os.Kill, []string{"--data-saver"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var takeovers, stalls []time.Duration
			for b.Loop() {
				r := fill(b, c.players, c.players, time.Duration(c.millis)*time.Millisecond, 2, append(c.flags, "--trace-frames")...)
				lost := r.remove(r.host(), c.how)
				time.Sleep(1500 * time.Millisecond)
				var took, stall time.Duration
				for _, survivor := range r.clients {
					took = max(took, survivor.await("host", func(e event) bool { return e.at.After(lost) }).at.Sub(lost))
					stall = max(stall, survivor.longestFrame(lost))
				}
				if c.how != syscall.SIGTERM {
					// The packets that the host was holding back died with it. On a real link they
					// would have arrived, so to the others it died that much earlier.
					took += r.delay
				}
				takeovers, stalls = append(takeovers, took), append(stalls, stall)
				r.empty()
			}
			report(b, "takeover", takeovers)
			report(b, "longest-frame", stalls)
		})
	}
}

// longestFrame is the longest time for which one frame was shown. An unbroken picture gives 17 ms.
func (c *client) longestFrame(since time.Time) (longest time.Duration) {
	last := event{at: since}
	for _, e := range c.seen() {
		if e.Event == "frame" && e.at.After(since) && e.Shown != last.Shown {
			longest, last = max(longest, e.at.Sub(last.at)), e
		}
	}
	return longest
}

// BenchmarkJoin times from the start of the process until it is the eighth player of a running room.
func BenchmarkJoin(b *testing.B) {
	r := fill(b, 7, 7, 40*time.Millisecond, 2)
	var joins []time.Duration
	for b.Loop() {
		began := time.Now()
		joins = append(joins, r.add("join", r.invite).await("room", nil).at.Sub(began))
		r.remove(fmt.Sprint("p", r.serial), syscall.SIGTERM)
	}
	report(b, "join", joins)
}

// BenchmarkRoom measures traffic between players, with IP headers, and the host's process. An iteration is a second.
func BenchmarkRoom(b *testing.B) {
	for _, c := range []struct {
		name                        string
		players, starts, spectators int
		flags                       []string
	}{
		{"fight/8players", 8, 8, 0, nil},
		{"watched/8players", 8, 8, 8, nil},
		{"fight/duel", 2, 2, 0, nil},
		{"datasaver/8players", 8, 8, 0, []string{"--data-saver"}},
		{"fight/7players", 7, 7, 0, nil},
		{"lobby/7players", 7, 8, 0, nil},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := fill(b, c.players, c.starts, 40*time.Millisecond, 0, append(c.flags, "--trace-net")...)
			for range c.spectators {
				r.add("join", r.invite, "--spectate", "--trace-net").await("net", nil)
			}
			host := r.clients[r.host()]
			before, began := map[*client]event{}, time.Now()
			for _, c := range r.clients {
				before[c] = c.await("net", nil)
			}
			busy := host.cpuTime()
			for b.Loop() {
				time.Sleep(time.Second)
			}
			time.Sleep(time.Second)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*(host.cpuTime()-busy).Seconds()/time.Since(began).Seconds(), "host-%cpu")
			b.ReportMetric(host.peakMemory(), "host-MiB")
			var guestUp, guestBoth float64
			for c, first := range before {
				last := c.await("net", nil)
				seconds := last.at.Sub(first.at).Seconds()
				up, down := float64(last.Sent-first.Sent)/seconds, float64(last.Received-first.Received)/seconds
				if c == host {
					b.ReportMetric(up/1e3/float64(len(before)-1), "host-up-kB/s/guest")
				} else {
					guestUp, guestBoth = max(guestUp, up), max(guestBoth, up+down)
				}
			}
			b.ReportMetric(guestUp/1e3, "guest-up-kB/s")
			b.ReportMetric(guestBoth*1800/1e6, "guest-MB/30min")
		})
	}
}

func (c *client) proc(file string) string {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", c.cmd.Process.Pid, file))
	rig.Check(c.t, err)
	return string(text)
}

func (c *client) cpuTime() time.Duration {
	const userTicks, tick = 13, 10 * time.Millisecond // the field in proc_pid_stat(5); system time follows
	var user, system int
	_, err := fmt.Sscan(strings.Join(strings.Fields(c.proc("stat"))[userTicks:], " "), &user, &system)
	rig.Check(c.t, err)
	return time.Duration(user+system) * tick
}

// peakMemory is in MiB.
func (c *client) peakMemory() (size float64) {
	_, rest, _ := strings.Cut(c.proc("status"), "VmHWM:")
	_, err := fmt.Sscan(rest, &size)
	rig.Check(c.t, err)
	return size / 1024
}

// farListener makes its connections seem to be delay away in each direction.
type farListener struct {
	net.Listener
	delay time.Duration
}

func (l farListener) Accept() (net.Conn, error) {
	client, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	near, far := net.Pipe()
	go copyLate(far, client, l.delay, 2*l.delay) // TCP's handshake comes first
	go copyLate(client, far, l.delay, 0)
	return addressedConn{near, client.RemoteAddr()}, nil
}

type addressedConn struct {
	net.Conn
	remote net.Addr
}

func (c addressedConn) RemoteAddr() net.Addr { return c.remote }

// copyLate copies each piece delay after it was read, and starts to read after wait.
func copyLate(to io.WriteCloser, from io.Reader, delay, wait time.Duration) {
	type piece struct {
		data []byte
		due  time.Time
	}
	pieces := make(chan piece, 1024)
	go func() {
		defer close(pieces)
		time.Sleep(wait)
		for {
			buf := make([]byte, 4096)
			n, err := from.Read(buf)
			if err != nil {
				return
			}
			pieces <- piece{buf[:n], time.Now().Add(delay)}
		}
	}()
	defer to.Close()
	for p := range pieces {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data) // the reader ends when its side closes
	}
}
