package visit

import "github.com/rooftop/rooftop/peer/sim"

// Event is one of the structs in this file. Testers' scripts read them as JSON, so the names stay.
type Event interface {
	// Kind is the value of the JSON field "event".
	Kind() string
}

// Room says that this peer is in the room. It comes again when the invite changes.
type Room struct {
	Code   string `json:"code"`
	Invite string `json:"invite"`
}

// Host says that this peer has applied its first frame from a different host, itself included,
// or that provisional play has begun or ended.
type Host struct {
	Name        string     `json:"name"`
	Term        uint64     `json:"term"`
	Frame       sim.Number `json:"frame"`
	Provisional bool       `json:"provisional"`
}

// Member says that the roster changed. On entry there is one for each member.
type Member struct {
	Name string   `json:"name"`
	Seat sim.Seat `json:"seat"`
	// Status is joined, dropped, returned or left.
	Status string `json:"status"`
}

// Phase says that the sealed phase changed. There is one on entry.
type Phase struct {
	Phase string `json:"phase"`
}

// Confirmed is the hash of the whole state after each confirmed frame that is divisible by 60.
type Confirmed struct {
	Frame sim.Number `json:"frame"`
	Hash  string     `json:"hash"`
}

// Frame gives the newest frame of each grade, on every tick.
type Frame struct {
	Shown     sim.Number `json:"shown"`
	Sealed    sim.Number `json:"sealed"`
	Confirmed sim.Number `json:"confirmed"`
}

// Net gives the state of the connection. It takes a real transport, so a [Visit] never emits it.
type Net struct {
	// Sent and Received are bytes so far between peers, with IP headers.
	Sent     uint64 `json:"sent"`
	Received uint64 `json:"received"`
	// Ping is the round trip to the host in milliseconds, and Loss the share of packets lost.
	Ping int64   `json:"ping"`
	Loss float64 `json:"loss"`
}

// Desync says that this peer's state differed from the room's, and has been repaired.
type Desync struct {
	Frame sim.Number `json:"frame"`
}

// Error comes just before a non-zero exit.
type Error struct {
	Message string `json:"message"`
}

// Kind implements [Event].
func (Room) Kind() string { return "room" }

// Kind implements [Event].
func (Host) Kind() string { return "host" }

// Kind implements [Event].
func (Member) Kind() string { return "member" }

// Kind implements [Event].
func (Phase) Kind() string { return "phase" }

// Kind implements [Event].
func (Confirmed) Kind() string { return "confirmed" }

// Kind implements [Event].
func (Frame) Kind() string { return "frame" }

// Kind implements [Event].
func (Net) Kind() string { return "net" }

// Kind implements [Event].
func (Desync) Kind() string { return "desync" }

// Kind implements [Event].
func (Error) Kind() string { return "error" }
