package main

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// accessKeyVariable keeps the access key out of the process list.
const accessKeyVariable = "ROOFTOP_ACCESS_KEY"

// soloBots is how many bots a solo player meets unless told otherwise.
const soloBots = 3

// A call is a parsed command line.
type call struct {
	command, argument string
	options           play.Options

	dataDir                        string
	duration                       time.Duration
	events, verbose, help, version bool
}

// commands gives each command's argument, if it has one. The empty command opens the menu.
var commands = map[string]string{"": "", "host": "", "join": "INVITE", "quick": "", "solo": "", "replay": "FILE", "verify": "FILE"}

var modes = map[string]play.Mode{"host": play.Host, "join": play.Join, "quick": play.Quick, "solo": play.Solo}

// goesWith names the commands of each flag that would be silently ignored by the others.
var goesWith = map[string][]string{
	"listen":    {"", "host", "join"},
	"public":    {"host"},
	"password":  {"host", "join"},
	"players":   {"host", "quick", "solo"},
	"bots":      {"host", "solo"},
	"mode":      {"host", "quick", "solo"},
	"sync":      {"host"},
	"spectate":  {"join"},
	"dedicated": {"host", "join"},
	"headless":  {"host", "join", "quick", "solo"},
	"record":    {"host", "join", "quick", "solo"},
}

const synopsis = `Rooftop is a rooftop brawler for 2 to 8 players that needs no game server.

Usage:
  rooftop [flags]               open the window at the main menu
  rooftop host [flags]          open a room: on --server, or else on this machine, for the LAN
  rooftop join INVITE [flags]   join a room: http(s)://HOST[:PORT]/CODE, or a code with --server
  rooftop quick [flags]         quick match on --server
  rooftop solo [flags]          play offline, against bots
  rooftop replay FILE           watch a replay
  rooftop verify FILE           recompute a replay and print its results

Flags:
%s
Examples:
  rooftop host --bots 2
  rooftop join http://192.168.1.5:40123/7KQ2M9XW --name Ada
  rooftop host --headless --events --players 4 --server https://rooftop.example.org

Exit status: 0 after leaving; 1 if the room could not be entered or put this player out; 2 for a
wrong call. For verify: 0 true, 1 false, 2 unreadable or of other rules.
`

func usage() string { return fmt.Sprintf(synopsis, new(call).flags().FlagUsagesWrapped(100)) }

// version is set when a release is linked.
var version string

func versionLine() string {
	version := version
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	return fmt.Sprintf("rooftop %s, rules %s, protocol %d", version, match.Rules, wire.Version)
}

func (c *call) flags() *pflag.FlagSet {
	o := &c.options
	f := pflag.NewFlagSet("rooftop", pflag.ContinueOnError)
	f.SetOutput(io.Discard)
	f.SortFlags = false
	f.StringVar(&o.Name, "name", "", "the player's `NAME`")
	f.StringVar(&o.Server, "server", "", "the signaling server's `URL`")
	f.StringVar(&o.AccessKey, "access-key", "", "the `KEY` of a server that limits who may open rooms; also $"+accessKeyVariable)
	f.StringVar(&o.Listen, "listen", "", "run the server inside this client on `ADDR`; by default on a free port of the LAN's address")
	f.BoolVar(&o.Public, "public", false, "list the room on the server")
	f.StringVar(&o.Password, "password", "", "guard the room with `P`, or get into one so guarded")
	f.StringVar(&o.Region, "region", "", "list and match in region `R`")
	f.Func("address", "whether other players may learn this address (`hidden|shown`); public rooms hide it by default, through the relay",
		choice(&o.Address, map[string]play.Address{"hidden": play.AddressHidden, "shown": play.AddressShown}))
	f.Func("players", "start when `N` players are in and ready, and again after each match", number(&o.Players, 1, sim.MaxPlayers))
	f.Func("bots", "fill `N` seats with computer players; 3 in solo", number(&o.Bots, 0, match.MaxBots))
	gameModes := map[string]match.Mode{}
	for mode := range match.NumModes {
		gameModes[mode.String()] = mode
	}
	f.Func("mode", "the game's `MODE`: "+names(gameModes), choice(&o.GameMode, gameModes))
	f.Func("sync", "the room's `SYNC`: optimistic predicts; lockstep waits for every player",
		choice(&o.Lockstep, map[string]bool{"optimistic": false, "lockstep": true}))
	f.BoolVar(&o.Spectate, "spectate", false, "watch")
	f.BoolVar(&o.Dedicated, "dedicated", false, "host without a fighter or window; with join, do so for an existing room")
	f.BoolVar(&o.Headless, "headless", false, "no window or sound; a bot plays this seat and is always ready")
	f.BoolVar(&o.DataSaver, "data-saver", false, "fewer packets, at the price of a slower takeover")
	f.Func("input-delay", "put `N` frames between a press and its effect; by default it follows the link", number(&o.InputDelay, 0, node.MaxDelay))
	f.DurationVar(&c.duration, "duration", 0, "leave politely after `D`, such as 90s")
	f.StringVar(&o.Record, "record", "", "write this visit's replay to `FILE`")
	f.StringVar(&c.dataDir, "data-dir", "", "keep settings, keys and replays in `DIR`; by default in the user's config folder")
	f.Func("bind", "use the local address `IP` only", c.setBind)
	f.Func("netsim", "impair what this client sends to peers by `SPEC`: a preset, or \"delay 40ms jitter 5ms loss 2%\"", c.setNetsim)
	f.BoolVar(&c.events, "events", false, "print events on standard output, one JSON object a line")
	f.BoolVar(&o.TraceFrames, "trace-frames", false, "with --events: add a frame event on every tick")
	f.BoolVar(&o.TraceNet, "trace-net", false, "with --events: add a net event every second")
	f.BoolVar(&o.SyncTest, "sync-test", false, "roll back on every frame, and report a desync if that changes anything")
	f.BoolVar(&c.verbose, "verbose", false, "also log how links open and close")
	f.BoolVar(&c.version, "version", false, "print the version")
	f.BoolVarP(&c.help, "help", "h", false, "print this help")
	return f
}

func names[T any](choices map[string]T) string {
	return strings.Join(slices.Sorted(maps.Keys(choices)), ", ")
}

func choice[T any](to *T, choices map[string]T) func(string) error {
	return func(text string) error {
		value, ok := choices[strings.ToLower(text)]
		if !ok {
			return errors.New("the choices are " + names(choices))
		}
		*to = value
		return nil
	}
}

func number(to *int, least, most int) func(string) error {
	return func(text string) (err error) {
		if *to, err = strconv.Atoi(text); err != nil || *to < least || *to > most {
			return fmt.Errorf("it takes a number from %d to %d", least, most)
		}
		return nil
	}
}

func (c *call) setBind(text string) error {
	ip, err := netip.ParseAddr(text)
	if err != nil {
		return errors.New("it takes an IP address, without a port")
	}
	if ip.IsUnspecified() {
		return nil
	}
	// Links are offered only on an interface's own address, although 127.0.0.2 could be bound too.
	own, err := net.InterfaceAddrs()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(own, func(a net.Addr) bool { n, ok := a.(*net.IPNet); return ok && n.IP.Equal(ip.AsSlice()) }) {
		return errors.New("this machine cannot use that address: no network interface has it")
	}
	c.options.Bind = ip.Unmap()
	return nil
}

func (c *call) setNetsim(spec string) error {
	link, err := netsim.ParseSpec(spec)
	c.options.Network.WrapSocket = func(conn net.PacketConn) net.PacketConn { return netsim.Wrap(conn, link, rand.Uint64()) }
	return err
}

func (c call) logLevel() slog.Level {
	if c.verbose {
		return slog.LevelDebug
	}
	return slog.LevelInfo
}

// parse reads a command line. Even with an error, it says whether events were asked for.
func parse(args []string) (c call, err error) {
	c.options = play.Options{InputDelay: play.AutoDelay}
	f := c.flags()
	if err := f.Parse(args); err != nil {
		c.events = slices.Contains(args, "--events")
		return c, err
	}
	words := f.Args()
	if c.help = c.help || f.Arg(0) == "help"; c.help || c.version {
		return c, nil
	}
	if len(words) > 0 {
		c.command, words = words[0], words[1:]
	}
	switch argument, known := commands[c.command]; {
	case !known:
		return c, fmt.Errorf("there is no command %q: the commands are host, join, quick, solo, replay and verify", c.command)
	case argument != "" && len(words) == 0:
		return c, fmt.Errorf("%s needs its %s", c.command, argument)
	case c.command == "join": // an invite may have been pasted with spaces in it
		c.options.Invite = strings.Join(words, " ")
	case argument != "" && len(words) == 1:
		c.argument = words[0]
	case len(words) > 0:
		return c, fmt.Errorf("%s has no use for %q", c.command, words[len(words)-1])
	}
	f.Visit(func(flag *pflag.Flag) {
		if with, limited := goesWith[flag.Name]; limited && !slices.Contains(with, c.command) && err == nil {
			err = fmt.Errorf("--%s goes only with %s", flag.Name, strings.TrimPrefix(strings.Join(with, ", "), ", "))
		}
	})
	o := &c.options
	o.Mode, o.Headless = modes[c.command], o.Headless || o.Dedicated
	if !f.Changed("access-key") {
		o.AccessKey = os.Getenv(accessKeyVariable)
	}
	if c.command == "solo" && !f.Changed("bots") {
		o.Bots = soloBots
	}
	if err != nil {
		return c, err
	}
	return c, c.contradiction(f)
}

// contradiction finds flags that cannot all be obeyed.
func (c call) contradiction(f *pflag.FlagSet) error {
	switch o := c.options; {
	case f.Changed("duration") && c.duration <= 0:
		return errors.New("--duration must be above zero")
	case (o.TraceFrames || o.TraceNet) && !c.events:
		return errors.New("--trace-frames and --trace-net need --events")
	case o.Spectate && o.Dedicated:
		return errors.New("--spectate and --dedicated exclude each other")
	case c.command == "host" && o.Server != "" && o.Listen != "":
		return errors.New("--listen is for the server inside this client, which --server replaces")
	case c.command == "quick" && o.Headless && o.Server == "":
		return errors.New("quick needs --server")
	case c.command == "solo" && o.Players > 1:
		return errors.New("nobody can join solo, so --players can only be 1")
	}
	return nil
}
