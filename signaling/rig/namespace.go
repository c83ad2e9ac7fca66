package rig

import (
	"crypto/rand"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Host is a network namespace that ends with the test. Nothing connects it to the real network.
type Host struct {
	t    testing.TB
	name string
}

// NewHost makes a host that has only loopback.
func NewHost(t testing.TB) Host {
	t.Helper()
	Need(t, "ip")
	if os.Geteuid() != 0 {
		t.Skip("needs root")
	}
	h := Host{t, "rooftop-" + rand.Text()}
	if out, err := exec.Command("ip", "netns", "add", h.name).CombinedOutput(); err != nil {
		t.Skipf("needs network namespaces: %s", out)
	}
	t.Cleanup(func() { run(t, "ip", "netns", "delete", h.name) })
	h.IP("link set lo up")
	return h
}

// Command gives the words that run a command on the host.
func (h Host) Command(words ...string) []string {
	return append([]string{"ip", "netns", "exec", h.name}, words...)
}

// Run runs a command on the host to its end, and gives its output.
func (h Host) Run(words ...string) string {
	h.t.Helper()
	return run(h.t, h.Command(words...)...)
}

// IP runs commands of ip(8) on the host.
func (h Host) IP(commands ...string) {
	h.t.Helper()
	for _, command := range commands {
		run(h.t, append([]string{"ip", "-n", h.name}, strings.Fields(command)...)...)
	}
}

// Cable joins an interface of this host to one of another.
func (h Host) Cable(iface string, other Host, otherIface string) {
	h.t.Helper()
	h.IP("link add "+iface+" type veth peer name "+otherIface+" netns "+other.name, "link set "+iface+" up")
	other.IP("link set " + otherIface + " up")
}

func run(t testing.TB, words ...string) string {
	t.Helper()
	out, err := exec.Command(words[0], words[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", words, err, out)
	}
	return string(out)
}
