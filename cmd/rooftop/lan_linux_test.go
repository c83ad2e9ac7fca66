package main

import (
	"os"
	"slices"
	"testing"

	"github.com/rooftop/rooftop/signaling/rig"
)

// A duel on a LAN whose server's machine gets a new address: each side is left with a server of
// its own and no link. Later that machine's client restarts, with an invite that is out of date.
func TestALANRoomFindsItselfAgain(t *testing.T) {
	t.Parallel()
	desk, laptop := rig.NewHost(t), rig.NewHost(t)
	laptop.Cable("eth0", desk, "eth0")
	laptop.IP("addr add 192.168.7.1/24 dev eth0", "link set eth0 up")
	desk.IP("addr add 192.168.7.2/24 dev eth0", "link set eth0 up")
	laptopDir := t.TempDir()
	on := func(host rig.Host, dir string, args ...string) *client {
		return launch(t, dir, host.Command(slices.Concat([]string{os.Args[0]}, args)...))
	}
	ada := on(laptop, laptopDir, "host", "--name", "Ada", "--players", "2")
	first := ada.await("room", nil).Invite
	ben := on(desk, t.TempDir(), "join", first, "--name", "Ben")
	ben.await("confirmed", nil)

	laptop.IP("addr flush dev eth0", "addr add 192.168.7.77/24 dev eth0")
	ben.await("member", member("Ada", "returned"))
	ada.await("member", member("Ben", "returned"))

	ada.stop(os.Kill)
	on(laptop, laptopDir, "join", first, "--name", "Ada").await("member", member("Ben", "joined"))
}
