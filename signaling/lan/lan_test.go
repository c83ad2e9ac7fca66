package lan

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
)

const roleVariable = "ROOFTOP_TEST_LAN_ROLE"

var testRoom = signaling.RoomInfo{Code: "ABCD2345", Listing: signaling.Listing{Name: "Ann", Players: 1, Free: 7}}

// TestMain lets the test binary play a machine on the LAN, inside a namespace.
func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "address":
		fmt.Print(Address())
	case "announce":
		a, err := Announce(netip.MustParseAddrPort("0.0.0.0:8080"), "tag", "1")
		if err != nil || a.Set(testRoom) != nil {
			panic(err)
		}
		time.Sleep(time.Minute)
	case "browse":
		b := Browse(netip.Addr{}, "tag", "1")
		for range time.Tick(50 * time.Millisecond) {
			var seen []string
			for _, r := range b.Rooms() {
				seen = append(seen, r.Listing.Name+" "+r.Invite.String())
			}
			fmt.Println(seen)
		}
	default:
		m.Run()
	}
}

func play(h rig.Host, role string) []string {
	return h.Command("env", roleVariable+"="+role, os.Args[0])
}

func TestRoomAppearsOnTheLANAndGoes(t *testing.T) {
	host, guest, beyondVPN := rig.NewHost(t), rig.NewHost(t), rig.NewHost(t)
	address := func() string { return host.Run("env", roleVariable+"=address", os.Args[0]) }
	if got := address(); got != "127.0.0.1" {
		t.Errorf("with no network the address is %s", got)
	}
	host.Cable("docker0", beyondVPN, "eth0")
	host.Cable("tap0", beyondVPN, "eth1")
	host.IP("address add 172.17.0.1/16 dev docker0", "address add 192.168.200.2/24 dev tap0", "route add default dev tap0")
	beyondVPN.IP("address add 172.17.0.2/16 dev eth0", "address add 192.168.200.1/24 dev eth1")
	outsider := rig.Start(t, play(beyondVPN, "browse")...)
	browser := rig.Start(t, play(guest, "browse")...) // Before its cable is plugged in.
	rig.Eventually(t, "the browser", func() bool { return browser.Stdout.String() != "" })
	host.Cable("wlan0", guest, "eth0")
	host.IP("address add 10.1.1.5/24 dev wlan0")
	guest.IP("address add 10.1.1.6/24 dev eth0")
	rig.Eventually(t, "the LAN's address to be chosen", func() bool { return address() == "10.1.1.5" })

	announcer := rig.Start(t, play(host, "announce")...)
	shows := func(want string) func() bool {
		return func() bool { return strings.HasSuffix(browser.Stdout.String(), want+"\n") }
	}
	rig.Eventually(t, "the room", shows("[Ann http://10.1.1.5:8080/ABCD2345]"))
	announcer.Stop(os.Kill)
	rig.Eventually(t, "the room to go", shows("[]"))
	if strings.Contains(outsider.Stdout.String(), "Ann") {
		t.Error("the room was announced on a VPN or to a container")
	}
}

func TestBadBeaconsAreIgnoredAndFloodsBounded(t *testing.T) {
	b := Browse(netip.MustParseAddr("127.0.0.1"), "tag", "1")
	defer b.Close()
	if len(b.listeners) != 0 {
		t.Fatal("a loopback address did not keep it off the network")
	}
	hear := func(change func(*beacon)) {
		heard := beacon{Protocol: signaling.Protocol, Game: "tag", Version: "1", Port: 8080, Room: testRoom}
		change(&heard)
		packet, err := json.Marshal(heard)
		rig.Check(t, err)
		b.hear(netip.MustParseAddr("10.0.0.1"), packet)
	}
	hear(func(b *beacon) { b.Version = "2" })
	hear(func(b *beacon) { b.Room.Code = "../admin" })
	hear(func(b *beacon) { b.Room.Listing.Name = "\x1b[2J" })
	if rooms := b.Rooms(); len(rooms) != 0 {
		t.Errorf("it lists %+v", rooms)
	}
	for port := range uint16(100) {
		hear(func(b *beacon) { b.Port = port })
	}
	if n := len(b.Rooms()); n != maxPerMachine {
		t.Errorf("one machine has %d rooms", n)
	}
}
