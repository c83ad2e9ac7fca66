package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"time"

	"golang.org/x/crypto/acme"

	"github.com/rooftop/rooftop/signaling/relay"
	"github.com/rooftop/rooftop/signaling/server"
)

type options struct {
	listen, stun, metrics string
	web, redis            string
	drain                 time.Duration
	server                server.Config
	relay                 relay.Config
	relayMbit             int

	domain, acmeURL, dataDir string
	certFile, keyFile        string

	logLevel slog.Level
	logJSON  bool
	version  bool

	// unknownVariables are no error, since orchestrators make such names from that of a service.
	unknownVariables []string
}

// section is a heading of the help, and the flags under it.
type section struct {
	title string
	flags []*flag.Flag
}

// define gives o its defaults and its flags. A word in backquotes names the flag's value in the help.
func (o *options) define() (*flag.FlagSet, []section) {
	set := flag.NewFlagSet("rooftop-signal", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	var sections []section
	heading := func(title string) { sections = append(sections, section{title: title}) }
	add := func(name string, value flag.Value, usage string) {
		set.Var(value, name, usage)
		last := &sections[len(sections)-1]
		last.flags = append(last.flags, set.Lookup(name))
	}
	o.server.Limits, o.relay.Limits, o.relay.Ports = server.DefaultLimits(), relay.DefaultLimits(), relay.DefaultPorts()
	o.relayMbit, o.drain, o.acmeURL = o.relay.Limits.TotalRate/bytesPerMbit, 5*time.Second, acme.LetsEncryptURL

	heading("Server")
	add("listen", one(&o.listen, parseListen), "serve on TCP `ADDR` (default :8080, or :443 with --domain)")
	add("access-key", one(&o.server.AccessKey, parseText), "ask for this `KEY` to open a room; invited players need none")
	add("web", one(&o.web, parseText), "serve the browser client in `DIR` at every invite")
	add("redis", one(&o.redis, parseText), "share rooms with other instances through Redis or Valkey at `URL`")
	add("trusted-proxy", many(&o.server.Proxies, parseNetwork), "believe X-Forwarded-For from these addresses or `NETWORKS`")
	add("origin", many(&o.server.Origins, parseOrigin), "let pages from these other `SITES` connect, or * for all")

	heading("TLS")
	add("domain", one(&o.domain, parseDomain), "get a certificate for `NAME` by ACME, accepting the authority's terms")
	add("data-dir", one(&o.dataDir, parseText), "keep that certificate in `DIR` (default: in the user's config folder)")
	add("acme-url", one(&o.acmeURL, parseText), "the authority's directory `URL`")
	add("tls-cert", one(&o.certFile, parseText), "use the certificate chain in this PEM `FILE`; a renewal is picked up")
	add("tls-key", one(&o.keyFile, parseText), "its private key `FILE`")

	heading("STUN and relay")
	add("public-ip", one(&o.relay.PublicIP, parsePublicIP), "players reach this machine at `IP`; turns the relay on (default: a public address of --listen or --domain)")
	add("stun", one(&o.stun, parseSTUN), "serve STUN and the relay on UDP `ADDR`, or off (default: port 3478 at the IP of --listen)")
	add("no-relay", toggle{&o.relay.STUNOnly}, "keep the relay off even if the public address is known")
	add("relay-ports", &o.relay.Ports, "relay from this `RANGE` of UDP ports, one for each end of a link")
	add("relay-shared-ports", &o.relay.SharedPorts, "the `RANGE` that holds the relay ports of all instances on this machine")
	add("relay-allow", many(&o.relay.AllowPeers, parseNetwork), "relay to these private `NETWORKS` too")
	add("relay-mbit", one(&o.relayMbit, parseCount), "relay at most `N` Mbit/s in all")
	add("turn-url", many(&o.relay.Outside.URLs, parseText), "use outside servers at these `URLS`, such as turn:relay.example.org:3478")
	add("turn-secret", one(&o.relay.Outside.Secret, parseText), "the `SECRET` that they share (coturn's static-auth-secret)")

	heading("Limits")
	add("max-connections", one(&o.server.Limits.Connections, parseCount), "hold at most `N` connections")
	add("max-per-address", one(&o.server.Limits.ConnectionsPerAddress, parseCount), "and at most `N` from one address")
	add("max-rooms", one(&o.server.Limits.Rooms, parseCount), "hold at most `N` rooms")

	heading("Running")
	add("metrics", one(&o.metrics, parsePrivateListen), "serve Prometheus metrics on `ADDR`; a port alone means 127.0.0.1")
	add("drain", one(&o.drain, parseDuration), "on SIGTERM, give clients this `TIME` to go")
	add("log-level", one(&o.logLevel, parseLevel), "log from this `LEVEL` up: debug, info, warn or error")
	add("log-json", toggle{&o.logJSON}, "log in JSON")
	add("version", toggle{&o.version}, "print the version")
	return set, sections
}

const bytesPerMbit = 1_000_000 / 8

// parseOptions quotes no stray argument and no variable's value: either may be a secret, on its way to a log.
func parseOptions(args, environ []string) (*options, error) {
	o := new(options)
	set, _ := o.define()
	if err := set.Parse(args); err != nil {
		return nil, err
	}
	if set.NArg() > 0 {
		return nil, fmt.Errorf("argument %d is neither a flag nor a flag's value; quote a value that has spaces, and give a switch none", len(args)-set.NArg()+1)
	}
	// ROOFTOP_VERSION is what a deployment script would call the version to install.
	given := map[string]bool{"version": true}
	set.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for _, entry := range environ {
		variable, text, _ := strings.Cut(entry, "=")
		name := flagName(variable)
		switch f := set.Lookup(name); {
		case name == "" || given[name] || strings.TrimSpace(text) == "":
		case f == nil:
			o.unknownVariables = append(o.unknownVariables, variable)
		default:
			if err := f.Value.Set(text); err != nil {
				return nil, fmt.Errorf("invalid value for %s: %w", variable, err)
			}
		}
	}
	return o, o.complete()
}

// flagName gives the flag that a variable would stand for, or nothing if it is another program's.
func flagName(variable string) string {
	if name, ours := strings.CutPrefix(variable, "ROOFTOP_"); ours {
		return strings.ToLower(strings.ReplaceAll(name, "_", "-"))
	}
	return ""
}

// complete fills in the defaults that depend on other options, and checks those that go together.
func (o *options) complete() error {
	if o.domain != "" {
		o.listen = cmp.Or(o.listen, ":443")
	}
	o.listen = cmp.Or(o.listen, ":8080")
	o.relay.Limits.TotalRate = o.relayMbit * bytesPerMbit
	switch own, shared := o.relay.Ports, o.relay.SharedPorts; {
	case shared != relay.Ports{} && (own.First < shared.First || own.Last > shared.Last):
		return fmt.Errorf("--relay-shared-ports must hold this instance's --relay-ports, %v", own)
	case (o.certFile == "") != (o.keyFile == ""):
		return errors.New("--tls-cert and --tls-key go together")
	case o.relay.Outside.Secret != "" && len(o.relay.Outside.URLs) == 0:
		return errors.New("--turn-secret needs --turn-url")
	}
	return o.relay.Outside.Check()
}

// listenHost is the host of --listen, and empty for all addresses.
func (o *options) listenHost() string {
	host, _, _ := net.SplitHostPort(o.listen) // It was checked when it was parsed.
	return host
}

func (o *options) logger(w io.Writer) *slog.Logger {
	level := &slog.HandlerOptions{Level: o.logLevel}
	if o.logJSON {
		return slog.New(slog.NewJSONHandler(w, level))
	}
	return slog.New(slog.NewTextHandler(w, level))
}

func printHelp(w io.Writer) {
	fmt.Fprint(w, `rooftop-signal introduces Rooftop's players to each other. It holds no game state.

Usage:
  rooftop-signal                               on TCP 8080 and UDP 3478
  rooftop-signal --public-ip 203.0.113.7       with a relay for players who have no direct path
  rooftop-signal --domain play.example.org     with a relay and a certificate, on TCP 443

Players then run: rooftop host --server http://HOST:8080

Each flag is also an environment variable: ROOFTOP_LISTEN, ROOFTOP_ACCESS_KEY and so on. Prefer those
for secrets. Separate the items of a list with commas.
`)
	_, sections := new(options).define()
	for _, s := range sections {
		fmt.Fprintf(w, "\n%s:\n", s.title)
		for _, f := range s.flags {
			value, usage := flag.UnquoteUsage(f)
			if f.DefValue != "" {
				usage += " (default " + f.DefValue + ")"
			}
			fmt.Fprintf(w, "  --%-25s %s\n", f.Name+" "+value, usage)
		}
	}
}
