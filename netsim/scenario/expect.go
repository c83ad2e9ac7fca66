package scenario

import (
	"fmt"
	"strconv"
	"time"

	"github.com/rooftop/rooftop/netsim"
)

// Metric is something measured in a run, spelled as in a file.
type Metric string

// The metrics. Each is the greatest value among the peers concerned, but for the two head counts.
const (
	Takeover    Metric = "takeover"
	Stall       Metric = "stall"
	Migrations  Metric = "migrations"
	Rollback    Metric = "rollback"
	LatePresses Metric = "late_presses"
	LostPresses Metric = "lost_presses"
	Upload      Metric = "upload"
	JoinTime    Metric = "join"
	Drops       Metric = "drops"
	Desyncs     Metric = "desyncs"
	Relayed     Metric = "relayed"
	Fights      Metric = "fights"
	Players     Metric = "players"
	Spectators  Metric = "spectators"
)

// Metrics lists every metric, in the order of reports.
func Metrics() []Metric {
	return []Metric{
		Takeover, Stall, Migrations, Rollback, LatePresses, LostPresses, Upload,
		JoinTime, Drops, Desyncs, Relayed, Fights, Players, Spectators,
	}
}

// Unit is what a metric's numbers count.
type Unit string

// The units.
const (
	Count          Unit = "count"
	Frames         Unit = "frames"
	Milliseconds   Unit = "ms"
	BytesPerSecond Unit = "B/s"
)

// Unit gives the unit of the metric's values and bounds.
func (m Metric) Unit() Unit {
	switch m {
	case Takeover, Stall, JoinTime:
		return Milliseconds
	case Upload:
		return BytesPerSecond
	case Rollback:
		return Frames
	}
	return Count
}

// HeadCount reports whether the metric adds up peers, so that a plain bound on it is exact.
func (m Metric) HeadCount() bool { return m == Players || m == Spectators }

// MoreIsBetter reports whether the worst run is the one with the lowest value.
func (m Metric) MoreIsBetter() bool { return m.HeadCount() || m == Fights }

// Format rounds a value for people to read.
func (u Unit) Format(v float64) string {
	switch u {
	case Milliseconds:
		return fmt.Sprintf("%.0f ms", v)
	case BytesPerSecond:
		return fmt.Sprintf("%.1f kB/s", v/1e3)
	case Frames:
		return fmt.Sprintf("%.0f frames", v)
	}
	return fmt.Sprintf("%.0f", v)
}

// Exact writes a value as a file would, without rounding.
func (u Unit) Exact(v float64) string {
	switch u {
	case Milliseconds:
		return strconv.FormatFloat(v, 'f', -1, 64) + "ms"
	case BytesPerSecond:
		return netsim.Rate(v).String()
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func (u Unit) parse(s string) (float64, error) {
	switch u {
	case Milliseconds:
		d, err := netsim.ParseDuration(s)
		return float64(d) / float64(time.Millisecond), err
	case BytesPerSecond:
		r, err := netsim.ParseRate(s)
		return float64(r), err
	}
	n, err := strconv.ParseUint(s, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number", s)
	}
	return float64(n), nil
}

// Bound limits a metric. Min is 0 and Max is infinite where the file gives none.
type Bound struct {
	Metric   Metric
	Min, Max float64
	// Peers is empty for everybody.
	Peers []Ref
	Line  int
}

// Ending is why a peer's client stopped by itself.
type Ending string

// The endings.
const (
	Left       Ending = "left"
	Deserted   Ending = "deserted"
	NoRoute    Ending = "no-route"
	Kicked     Ending = "kicked"
	Replaced   Ending = "replaced"
	Full       Ending = "full"
	Locked     Ending = "locked"
	OtherRules Ending = "other-rules"
)

// ExpectedEnding says that one of a peer's clients must be told this.
type ExpectedEnding struct {
	Peer   Ref
	Ending Ending
	Line   int
}

// Expectations are what a run must show besides the promises.
type Expectations struct {
	Bounds []Bound
	// Host lists those of whom one must be the host at the end. Empty is anybody.
	Host     []Ref
	HostLine int
	Ended    []ExpectedEnding
}
