package netsim

import (
	"errors"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

// socket passes on the first byte of each write.
type socket struct {
	net.PacketConn
	written chan byte
}

func (s socket) WriteTo(p []byte, _ net.Addr) (int, error) {
	s.written <- p[0]
	return len(p), nil
}

func (s socket) Close() error { return nil }

func TestConnDelaysInOrderAndStopsAtClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := socket{written: make(chan byte, 200)}
		c := Wrap(s, Link{Delay: 40 * ms}, 1)
		start, buf := time.Now(), []byte{0}
		write := func(b byte) error {
			buf[0] = b // The buffer is the writer's again as soon as WriteTo returns.
			_, err := c.WriteTo(buf, nil)
			return err
		}
		for i := range byte(100) {
			if err := write(i); err != nil {
				t.Fatal(err)
			}
		}
		for i := range byte(100) {
			if got := <-s.written; got != i || time.Since(start) != 40*ms {
				t.Fatalf("packet %d came in place %d after %v", got, i, time.Since(start))
			}
		}
		if err := errors.Join(write(0), c.Close()); err != nil {
			t.Fatal(err)
		}
		if err := write(0); !errors.Is(err, net.ErrClosed) {
			t.Errorf("a write after Close gave %v", err)
		}
		time.Sleep(time.Second)
		if len(s.written) > 0 {
			t.Error("a packet left after Close")
		}
	})
}
