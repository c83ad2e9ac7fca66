package play

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
)

// ErrNotPlaying is the error of a command given while the stage is not Playing.
var ErrNotPlaying = errors.New("not in a room")

// A Seat is one player's place in a room, from connecting until leaving.
type Seat struct {
	options  Options
	controls controls

	leave   context.CancelFunc
	consent chan bool
	poked   chan struct{}
	done    chan struct{}
	writing sync.WaitGroup // desync dumps

	mu      sync.Mutex
	stage   Stage // never Playing: View asks the room for that
	failure *Failure
	room    *peer.Room
	stay    *stay
	notices []Notice
	meter   meter
	dumps   int
	hidden  bool
}

// Open starts to take a seat. It neither blocks nor fails: [Seat.View] tells how it goes.
func Open(o Options) *Seat {
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	o.Name = cmp.Or(match.PlainName(o.Name), "Player")
	ctx, leave := context.WithCancel(context.Background())
	s := &Seat{
		options: o, leave: leave, done: make(chan struct{}),
		consent: make(chan bool, 1), poked: make(chan struct{}, 1),
	}
	go func() {
		defer close(s.done)
		defer leave()
		defer s.followTab()()
		failure := explain(s.run(ctx))
		s.writing.Wait()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.stage, s.failure, s.room = Ended, failure, nil
	}()
	return s
}

// Leave quits politely, or gives up connecting. The seat is done within about a second.
func (s *Seat) Leave() { s.leave() }

// Done is closed when everything is shut and the replay is written. Wait for it before exiting.
func (s *Seat) Done() <-chan struct{} { return s.done }

// Err is the [Failure] that ended the seat, or nil.
func (s *Seat) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failure == nil {
		return nil
	}
	return s.failure
}

// Control reports the controls, and should be called on every update of the window. Held stands
// until the next call, or for 200 ms. Each press reaches exactly one frame.
func (s *Seat) Control(in sim.Input) { s.controls.report(time.Now(), in) }

// Consent answers the question of the stage Asking.
func (s *Seat) Consent(reveal bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stage == Asking {
		s.stage = Connecting
		s.consent <- reveal
	}
}

// GoBack leaves this room for the one from before a split, if [View.WayBack] offers that.
func (s *Seat) GoBack() {
	if _, st := s.current(); st != nil && s.View().WayBack {
		st.goingBack.Store(true)
		s.poke()
	}
}

// poke has the chores done now.
func (s *Seat) poke() {
	select {
	case s.poked <- struct{}{}:
	default:
	}
}

func (s *Seat) current() (*peer.Room, *stay) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.room, s.stay
}

func (s *Seat) command(do func(*node.Node) error) error {
	err := ErrNotPlaying
	if room, st := s.current(); room != nil {
		room.Do(func(n *node.Node) {
			if st.entered {
				err = do(n)
			}
		})
	}
	return err
}

// Send gives the match a command, such as [match.Ready] or [match.Say].
func (s *Seat) Send(command []byte) error {
	return s.command(func(n *node.Node) error { return n.Submit(command) })
}

// Kick is the owner's: it puts a member out for good.
func (s *Seat) Kick(member sim.Seat) error {
	return s.command(func(n *node.Node) error { return n.Kick(member) })
}

// Lock is the owner's: a locked room admits only those who have a seat in it.
func (s *Seat) Lock(locked bool) error {
	return s.command(func(n *node.Node) error { return n.Lock(locked) })
}

// SetLockstep is the owner's: in lockstep a frame waits for every player, and nothing is predicted.
func (s *Seat) SetLockstep(on bool) error {
	return s.command(func(n *node.Node) error { return n.SetSync(syncOf(on)) })
}

// FillWithBots is the owner's: it starts a match now, with bots in the empty seats.
func (s *Seat) FillWithBots() {
	err := s.command(func(n *node.Node) error {
		settings := visit.Match(n.Sealed()).Settings()
		settings.Players, settings.Bots = 0, match.MaxBots
		return errors.Join(n.Submit(match.Configure(settings)), n.Submit(match.Start()))
	})
	if err != nil {
		s.notify(CommandRefused, "", err.Error())
	}
}

// SetInputDelay sets the frames between a press and its effect, or [AutoDelay].
func (s *Seat) SetInputDelay(frames int) {
	if room, _ := s.current(); room != nil {
		room.Do(func(n *node.Node) { n.SetInputDelay(frames) })
	}
}

// SetHidden says whether the player's browser tab is out of sight. Its timers are about to be
// slowed, so it hands the host's role over. An offline room waits for its player.
func (s *Seat) SetHidden(hidden bool) {
	s.mu.Lock()
	room, changed := s.room, s.hidden != hidden
	s.hidden = hidden
	s.mu.Unlock()
	if room != nil && changed {
		room.Do(func(n *node.Node) { n.SetReluctant(hidden) })
		room.Pause(hidden)
	}
}

// Pause stops or restarts an offline room. It does nothing to others.
func (s *Seat) Pause(paused bool) {
	if room, _ := s.current(); room != nil {
		room.Pause(paused)
	}
}
