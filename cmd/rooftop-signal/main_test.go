package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
)

const asServer = "ROOFTOP_TEST_AS_SERVER"

// TestMain lets the test binary be the real program, so that tests can signal and kill it.
func TestMain(m *testing.M) {
	if os.Getenv(asServer) != "" {
		main()
	}
	m.Run()
}

func command(words ...string) []string {
	return append([]string{"env", asServer + "=1", os.Args[0]}, words...)
}

// logged waits for a line of the log, and gives the pattern's group.
func logged(t *testing.T, p *rig.Program, pattern string) (group string) {
	t.Helper()
	rig.Eventually(t, pattern, func() bool {
		match := regexp.MustCompile(pattern).FindStringSubmatch(p.Stderr.String())
		if match != nil {
			group = match[len(match)-1]
		}
		return match != nil
	})
	return group
}

func startServer(t *testing.T, flags ...string) (p *rig.Program, url string) {
	t.Helper()
	p = rig.Start(t, command(append([]string{"--listen", "127.0.0.1:0", "--stun", "127.0.0.1:0"}, flags...)...)...)
	return p, logged(t, p, `listening url=(\S+)`)
}

func fetch(t *testing.T, secure *tls.Config, url string) (int, string) {
	t.Helper()
	response, err := (&http.Client{Transport: &http.Transport{TLSClientConfig: secure, DisableKeepAlives: true}}).Get(url)
	rig.Check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	rig.Check(t, err)
	return response.StatusCode, string(body)
}

// writeCertificate puts a certificate for 127.0.0.1 in dir, and gives what trusts it.
func writeCertificate(t *testing.T, dir string) *tls.Config {
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	rig.Check(t, err)
	rig.Check(t, os.MkdirAll(dir, 0o700))
	rig.Check(t, os.WriteFile(filepath.Join(dir, "privkey.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	rig.Check(t, os.WriteFile(filepath.Join(dir, "fullchain.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}), 0o600))
	roots := x509.NewCertPool()
	roots.AddCert(donor.Certificate())
	return &tls.Config{RootCAs: roots}
}

func TestCallsAndTheirMistakes(t *testing.T) {
	for _, c := range []struct {
		args, metrics string
		status        int
		want          string
	}{
		{"--help", "", 0, "--public-ip IP"},
		{"--version", "", 0, "rooftop-signal "},
		{"serve", "", 2, "argument 3 is neither"},
		{"--access-key my hunter2", "", 2, "argument 5 is neither"},
		{"--access-key --log-json", "", 2, "want a value"},
		{"--turn-url turn:me:hunter2@example.org", "", 2, "no user or password"},
		{"--relay-shared-ports 61500-61999", "", 2, "must hold"},
		{"--listen http://x", "", 2, "HOST:PORT"},
		{"--public-ip example.org", "", 2, "IP address"},
		{"--domain https://example.org", "", 2, "domain name alone"},
		{"--access-key=", "", 2, "want a value"},
		{"--relay-ports 9-1", "", 2, "range of ports"},
		{"--max-rooms 0", "", 2, "whole number"},
		{"--drain 5", "", 2, "unit"},
		{"--tls-cert c.pem", "", 2, "go together"},
		{"--turn-url turn:example.org", "", 2, "shared secret"},
		{"", "hunter2", 2, "ROOFTOP_METRICS"},
		{"--web /no/such", "", 1, "index.html"},
		{"--tls-cert /no/such --tls-key /no/such", "", 1, "/no/such"},
		{"--redis redis://:hunter2%zz@x", "", 1, "redis://host"},
	} {
		var out bytes.Buffer
		status := run(t.Context(), strings.Fields("--listen 127.0.0.1:0 "+c.args), []string{"ROOFTOP_METRICS=" + c.metrics}, &out, &out)
		if status != c.status || !strings.Contains(out.String(), c.want) || strings.Contains(out.String(), "hunter2") {
			t.Errorf("%q exits with %d and says:\n%s", c.args, status, &out)
		}
	}
}

func TestFlagsOutrankTheEnvironment(t *testing.T) {
	env := []string{"ROOFTOP_MAX_ROOMS=7", "ROOFTOP_ORIGIN=*", "ROOFTOP_DOMAIN=Play.Example.org\r", "ROOFTOP_METRICS=9090", "LISTEN=1"}
	o, err := parseOptions([]string{"--origin", "https://a.example/, https://b.example:443"}, env)
	rig.Check(t, err)
	if o.server.Limits.Rooms != 7 || strings.Join(o.server.Origins, " ") != "https://a.example https://b.example" ||
		o.domain != "play.example.org" || o.listen != ":443" || o.metrics != "127.0.0.1:9090" {
		t.Errorf("got %+v", o)
	}
}

func TestStartUpLogShowsWhatIsAmiss(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out bytes.Buffer
	run(ctx, strings.Fields("--listen 127.0.0.1:0 --stun 127.0.0.1:0 --public-ip 10.0.0.5"), []string{"ROOFTOP_ACCESSKEY=hunter2"}, &out, &out)
	for text, want := range map[string]bool{
		"name=ROOFTOP_ACCESSKEY": true, "anybody may open a room": true, "not a public address": true, "add --stun :3478": true,
		"hunter2": false, "tcp=": false,
	} {
		if strings.Contains(out.String(), text) != want {
			t.Errorf("the log has %q: %v\n%s", text, !want, &out)
		}
	}
}

func TestUpgradeKeepsRoomsAndLogsNoSecret(t *testing.T) {
	t.Parallel()
	flags := []string{"--listen", rig.FreeAddress(t), "--public-ip", "127.0.0.1", "--access-key", "sesame", "--metrics", "0", "--log-level", "debug"}
	old, url := startServer(t, flags...)
	logged(t, old, `open these ports.* udp=\d+,61000-61999(?s:.*)takes the access key.*\n.*relay is on`)
	ann := rig.NewPlayer(t, url)
	ann.AccessKey = "sesame"
	code := ann.Open(signaling.Settings{Password: "hunter2"}).Code()
	rig.Refused(t, rig.NewPlayer(t, url).TryJoin(code, "hunter3"), signaling.WrongPassword)
	ben := rig.NewPlayer(t, url).Join(code, "hunter2")
	ben.Reach(ann)
	credential := ben.ICE()[1].Credential

	_, metrics := fetch(t, nil, logged(t, old, `metrics" url=(\S+)`))
	for _, want := range []string{"\nrooftop_rooms 1\n", "\nrooftop_relay_allocations 0\n", `rooftop_refusals_total{reason="wrong_password"} 1`} {
		if !strings.Contains(metrics, want) {
			t.Errorf("the metrics lack %q", want)
		}
	}
	if status, _ := fetch(t, nil, url+"/metrics"); status != http.StatusNotFound {
		t.Error("the metrics are public")
	}

	if status := old.Stop(syscall.SIGTERM); status != 0 {
		t.Errorf("it exits with %d", status)
	}
	rig.Refused(t, rig.Next[signaling.Disconnected](ben).Err, signaling.Draining)
	for _, secret := range []string{"sesame", "hunter", string(code), credential, ann.Member().Key.String()} {
		if strings.Contains(old.Stderr.String(), secret) {
			t.Errorf("the log has %q", secret)
		}
	}
	startServer(t, flags...)
	ann.Reach(ben)
	rig.Check(t, rig.NewPlayer(t, url).TryJoin(code, "hunter2"))
}

func TestTLSFromFilesWithTheBrowserClient(t *testing.T) {
	t.Parallel()
	dir, web := t.TempDir(), t.TempDir()
	secure := writeCertificate(t, dir)
	rig.Check(t, os.WriteFile(filepath.Join(web, "index.html"), []byte("the game"), 0o600))
	_, url := startServer(t, "--tls-cert", filepath.Join(dir, "fullchain.pem"), "--tls-key", filepath.Join(dir, "privkey.pem"), "--web", web)

	ann, ben := rig.NewPlayer(t, url), rig.NewPlayer(t, url)
	rig.Refused(t, ann.TryJoin("ABCD2345", ""), signaling.NoServer) // It does not trust the certificate yet.
	ann.TLS, ben.TLS = secure, secure
	ben.Join(ann.Open(signaling.Settings{}).Code(), "").Reach(ann)
	if _, page := fetch(t, secure, ann.Invite().String()); page != "the game" {
		t.Errorf("the invite opens %q", page)
	}
}

func TestRenewedCertificateIsPickedUpAndABrokenOneIsNot(t *testing.T) {
	dir := t.TempDir()
	writeCertificate(t, dir)
	files := &certificateFiles{cert: filepath.Join(dir, "fullchain.pem"), key: filepath.Join(dir, "privkey.pem"), log: new(options).logger(io.Discard)}
	later := func() *tls.Certificate {
		files.read = time.Now().Add(-2 * rereadAfter)
		cert, err := files.get(nil)
		rig.Check(t, err)
		return cert
	}
	first, renewed := later(), later()
	rig.Check(t, os.WriteFile(files.cert, []byte("half written"), 0o600))
	if first == renewed || later() != renewed {
		t.Error("the wrong certificate is in use")
	}
}
