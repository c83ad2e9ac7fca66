package play

import (
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/rtc"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// Stage is how far a seat has come.
type Stage uint8

// The stages.
const (
	// Connecting is to the signaling server.
	Connecting Stage = iota
	// Asking waits for [Seat.Consent]: the server has no relay, so may the address be shown?
	Asking
	// Entering is opening links and fetching the state.
	Entering
	Playing
	Ended
)

// Route is how packets reach a member.
type Route uint8

// The routes.
const (
	RouteNone Route = iota
	Direct
	Relayed   // through the server's relay
	Forwarded // through another member
)

// Member is somebody in the room, and this player's link to them.
type Member struct {
	Seat  sim.Seat
	Name  string
	Role  wire.Role
	Away  bool
	Ping  time.Duration
	Loss  float64 // from 0 to 1
	Poor  bool
	Route Route

	Host, Owner, Me bool
}

// Net holds the figures of the net graph.
type Net struct {
	// Ping, Loss and Route are to the host. At the host they are the worst among the players.
	Ping  time.Duration
	Loss  float64
	Route Route
	// Rollback is the depth of the latest rollback, or 0 if there has been none for a moment.
	Rollback, InputDelay int
	// Up and Down are bytes a second on the wire.
	Up, Down int
}

// View is everything that a window draws, as of one instant. All but Stage and Failure is zero
// unless the stage is Playing.
type View struct {
	Stage Stage
	// Failure says why the stage is Ended, unless the player left.
	Failure *Failure

	// Picture is predicted. It is that of frame Shown.
	Picture match.Scene
	Shown   sim.Number
	// Sealed is for announcements: the lobby, chat, knock-outs and results.
	Sealed match.Scene

	Me, Host, Owner sim.Seat
	Members         []Member

	// Invite is empty offline. LANOnly says that it works on this network only.
	Invite, Code string
	LANOnly      bool
	// Address is AddressHidden or AddressShown.
	Address Address

	Offline, Public, Locked, Lockstep bool
	Provisional, Reconnecting         bool
	// ServerDown says that play goes on, but nobody can join just now.
	ServerDown bool
	// OfferBots says that quick match has waited long enough to offer [Seat.FillWithBots].
	OfferBots bool
	// WayBack says that the room from before a split is still there; see [Seat.GoBack].
	WayBack bool

	Net Net
}

// botsAfter is how long quick match waits for people.
const botsAfter = 20 * sim.Rate

// View returns a copy that is the caller's to keep.
func (s *Seat) View() (v View) {
	s.mu.Lock()
	room, st := s.room, s.stay
	v.Stage, v.Failure, v.Net = s.stage, s.failure, s.meter.net
	s.mu.Unlock()
	v.Me, v.Host, v.Owner = sim.NoSeat, sim.NoSeat, sim.NoSeat
	if room == nil {
		return v
	}
	room.Look(func(n *node.Node) {
		if st.entered && n.Sealed() != nil {
			v.Stage, v.WayBack = Playing, st.wayBack
			v.readNode(n, room)
		}
	})
	if v.Stage != Playing {
		return v
	}
	info := room.Info()
	v.Invite, v.Code, v.Public, v.LANOnly = room.Invite(), string(info.Code), info.Public, info.Region == lanRegion
	v.Offline = s.options.Mode == Solo
	v.ServerDown = !v.Offline && !room.Joinable()
	v.Address = AddressShown
	if room.Hidden() {
		v.Address = AddressHidden
	}
	v.OfferBots = s.options.Mode == Quick && v.Me == v.Owner &&
		v.Sealed.Phase == match.Lobby && v.Sealed.Settings.Players > 0 && v.Sealed.Age >= botsAfter
	return v
}

func (v *View) readNode(n *node.Node, room *peer.Room) {
	visit.Match(n.Picture()).Scene(&v.Picture)
	visit.Match(n.Sealed()).Scene(&v.Sealed)
	status := n.Status()
	v.Shown, v.Me, v.Host, v.Owner = status.Shown, status.Seat, status.Host, status.Owner
	v.Locked, v.Lockstep = status.Locked, status.Sync == wire.Lockstep
	v.Provisional, v.Reconnecting = status.Provisional, status.Reconnecting
	v.Net.InputDelay = status.InputDelay
	for _, m := range n.Members() {
		member := Member{
			Seat: m.Seat, Name: m.Name, Role: m.Role, Away: m.Away, Ping: m.Ping, Loss: m.Loss, Poor: m.Poor,
			Route: routeTo(m, room), Host: m.Seat == v.Host, Owner: m.Seat == v.Owner, Me: m.Seat == v.Me,
		}
		v.Members = append(v.Members, member)
		if !member.Me && (member.Host || v.Me == v.Host && m.Seat.Plays() && !m.Away) {
			v.Net.Ping, v.Net.Loss, v.Net.Route = max(v.Net.Ping, m.Ping), max(v.Net.Loss, m.Loss), max(v.Net.Route, member.Route)
		}
	}
}

func routeTo(m node.Member, room *peer.Room) Route {
	switch route := room.Route(m.ID); {
	case !m.Reached:
		return RouteNone
	case m.Forwarded:
		return Forwarded
	case route == rtc.Relayed:
		return Relayed
	case route == rtc.Direct:
		return Direct
	}
	return RouteNone
}

// A meter turns a room's counters into rates, over the last few samples.
type meter struct {
	samples []sample
	net     Net
}

type sample struct {
	at        time.Time
	traffic   rtc.Stats
	rollbacks uint64
}

func (m *meter) add(now time.Time, traffic rtc.Stats, stats node.Stats) {
	m.net.Rollback = 0
	if n := len(m.samples); n > 0 {
		first := m.samples[0]
		seconds := max(now.Sub(first.at), choresEvery).Seconds()
		m.net.Up = int(float64(traffic.Sent-first.traffic.Sent) / seconds)
		m.net.Down = int(float64(traffic.Received-first.traffic.Received) / seconds)
		if stats.Rollbacks != m.samples[n-1].rollbacks {
			m.net.Rollback = stats.Depth
		}
	}
	const kept = int(time.Second / choresEvery)
	m.samples = append(m.samples[max(0, len(m.samples)+1-kept):], sample{now, traffic, stats.Rollbacks})
}
