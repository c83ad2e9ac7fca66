package main

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/rooftop/rooftop/signaling/rig"
)

// Pebble is Let's Encrypt's authority for tests. It runs in a namespace, with a DNS server that gives
// loopback for every name, and really visits TCP 443.
func TestDomainGetsACertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	rig.Need(t, "pebble", "pebble-challtestsrv", "curl")
	host, dir := rig.NewHost(t), t.TempDir()
	writeCertificate(t, dir)
	trusted, config, root := filepath.Join(dir, "fullchain.pem"), filepath.Join(dir, "pebble.json"), filepath.Join(dir, "root.pem")
	rig.Check(t, os.WriteFile(config, fmt.Appendf(nil, `{"pebble": {"listenAddress": "127.0.0.1:14000", "managementListenAddress": "127.0.0.1:15000",
		"certificate": %q, "privateKey": %q, "httpPort": 80, "tlsPort": 443}}`, trusted, filepath.Join(dir, "privkey.pem")), 0o600))
	rig.Start(t, host.Command("pebble-challtestsrv", "-defaultIPv6=", "-http01=", "-https01=", "-tlsalpn01=")...)
	authority := rig.Start(t, host.Command("env", "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "pebble", "-config", config, "-dnsserver", "127.0.0.1:8053")...)
	curl := func(words ...string) string {
		return host.Run(append([]string{"curl", "--silent", "--show-error", "--noproxy", "*", "--max-time", "30", "--retry", "6", "--retry-connrefused"}, words...)...)
	}
	curl("--cacert", trusted, "--output", root, "https://127.0.0.1:15000/roots/0")

	for range 2 {
		words := command("--domain", "play.example", "--acme-url", "https://127.0.0.1:14000/dir", "--data-dir", filepath.Join(dir, "data"))
		server := rig.Start(t, host.Command(append([]string{"env", "SSL_CERT_FILE=" + trusted}, words...)...)...)
		logged(t, server, "listening")
		if got := curl("--cacert", root, "--resolve", "play.example:443:127.0.0.1", "https://play.example/healthz"); got != "ok\n" {
			t.Errorf("got %q", got)
		}
		server.Stop(syscall.SIGTERM)
		authority.Stop(os.Kill) // The second start must manage without it.
	}
}
