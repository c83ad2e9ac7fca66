package engine

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim/scenario"
)

// Check names something that can fail.
type Check string

// The checks. The first two depend on what a file asks; the others hold for every run.
const (
	Expectation Check = "expectation"
	Unfired     Check = "event"

	SetUp       Check = "set-up"
	Agreement   Check = "agreement"
	Rewritten   Check = "confirmed frame changed"
	Doubled     Check = "press doubled"
	LostPress   Check = "press lost"
	LostCommand Check = "command lost"
	Stalled     Check = "picture stopped"
	Deposed     Check = "healthy host deposed"
	NotHealed   Check = "not healed"
	Inert       Check = "inert"
	Crash       Check = "crash"
	Leak        Check = "leak"
)

// Failure is a check that did not hold. Like all times in a result, At counts from the start of the first fight.
type Failure struct {
	Check   Check
	At      time.Duration
	Line    int // in the scenario's file, or 0
	Message string
}

func (f Failure) String() string {
	return fmt.Sprintf("%s at %v: %s", f.Check, f.At.Round(time.Millisecond), f.Message)
}

// Values holds what was measured. A metric is missing if the thing never happened.
type Values map[scenario.Metric]float64

// Result is what one run showed.
type Result struct {
	Seed uint64
	// Failures holds the first of each broken promise, and every unmet expectation.
	Failures []Failure
	// NoVerdict, if not empty, says why the run proves nothing either way.
	NoVerdict string

	Values Values
	// IdealTakeover is the least that the links allowed for the longest takeover.
	IdealTakeover time.Duration
	// Host is who hosted at the end.
	Host  string
	Peers []PeerResult

	// From and To span the run, set-up included.
	From, To time.Duration
	// Log is kept with [Options].Detail, up to [MaxLog] entries.
	Log []Entry
}

// PeerResult is one peer's part of a [Result], over all its processes.
type PeerResult struct {
	Name   string
	Role   scenario.Role
	Values Values
	// Sent and Received are bytes a second with IP headers, in whichever role.
	Sent, Received float64
	Presses        int
	Endings        []scenario.Ending
	// Timeline is kept with [Options].Detail.
	Timeline *Timeline
}

// MaxLog is the most entries in a result's log.
const MaxLog = 20_000

// Entry is a line of the log.
type Entry struct {
	At time.Duration
	// Peer saw it happen. It is empty for what the scenario did, and for failures.
	Peer  string
	Text  string
	Fault bool
}

// Failed reports whether the run has a verdict, and it is bad.
func (r *Result) Failed() bool { return r.NoVerdict == "" && len(r.Failures) > 0 }

// Broke reports whether the check failed.
func (r *Result) Broke(c Check) bool {
	return slices.ContainsFunc(r.Failures, func(f Failure) bool { return f.Check == c })
}

// BrokenPromise is the first failure that no scenario could excuse.
func (r *Result) BrokenPromise() (Failure, bool) {
	for _, f := range r.Failures {
		if f.Check != Expectation && f.Check != Unfired {
			return f, true
		}
	}
	return Failure{}, false
}

// certain reports whether the failure stands however slow the machine was.
func (f Failure) certain() bool {
	return slices.Contains([]Check{Agreement, Rewritten, Doubled, Crash, Leak}, f.Check)
}

func (r *run) log(e Entry) {
	if r.options.Detail && len(r.result.Log) < MaxLog {
		e.At = r.now()
		r.result.Log = append(r.result.Log, e)
	}
}

func (p *process) note(format string, args ...any) {
	if p.run.options.Detail {
		p.run.log(Entry{Peer: p.Name, Text: fmt.Sprintf(format, args...)})
	}
}

// broke records a broken promise. Only the first of its kind is kept, since the rest follow from it.
func (r *run) broke(c Check, format string, args ...any) {
	if !r.result.Broke(c) {
		r.fail(c, 0, format, args...)
	}
}

func (r *run) fail(c Check, line int, format string, args ...any) {
	f := Failure{Check: c, At: r.now(), Line: line, Message: fmt.Sprintf(format, args...)}
	r.result.Failures = append(r.result.Failures, f)
	r.log(Entry{Text: fmt.Sprintf("FAILED %s: %s", c, f.Message)})
}

// guarded turns a peer's panic into a failure, so that it can be shrunk and repeated like any other.
func (r *run) guarded(do func()) {
	defer func() {
		if cause := recover(); cause != nil {
			r.broke(Crash, "%v\n%s", cause, debug.Stack())
		}
	}()
	do()
}

// clock writes a time as the scenario would.
func (r *run) clock(t time.Duration) time.Duration {
	if r.fightAt != never {
		t -= r.fightAt
	}
	return t.Round(time.Millisecond)
}
