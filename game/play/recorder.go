package play

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
)

// reelFrames is the length after which a replay in the folder ends at the next pause, so that
// the folder's limit holds for a client that runs for weeks.
const reelFrames = 60 * 60 * sim.Rate

// A recorder writes a seat's replays: the whole visit to the file that the player named, or else,
// from the first countdown on, into the folder. The room's goroutine never waits for the disk.
type recorder struct {
	seat    *Seat
	named   bool
	reel    *reel
	closing sync.WaitGroup
	failure atomic.Pointer[Failure]
}

// A reel is one replay file, which is created when the first bytes are written.
type reel struct {
	writer *replay.Writer
	frames int
	create func() (io.WriteCloser, error)
	file   io.WriteCloser
}

func (r *reel) Write(p []byte) (_ int, err error) {
	if r.file == nil {
		if r.file, err = r.create(); err != nil {
			r.file = nil
			return 0, err
		}
	}
	return r.file.Write(p)
}

func newRecorder(s *Seat) (*recorder, error) {
	r := &recorder{seat: s, named: s.options.Record != ""}
	if r.named {
		return r, checkWritable(s.options.Record)
	}
	return r, nil
}

// checkWritable finds a bad path out early. It leaves no trace, in case the seat is never taken.
func checkWritable(path string) error {
	info, missing := os.Stat(path)
	if missing == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // its reader would take the trial for the whole replay
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := f.Close(); err != nil || missing == nil {
		return err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return os.Remove(path)
}

// record is called on the room's goroutine.
func (r *recorder) record(f *sim.Frame, m *match.Match) {
	if r.reel != nil && !r.named && r.reel.frames > reelFrames && m.Phase() != match.Fight {
		r.finish()
	}
	if r.reel == nil {
		o := r.seat.options
		switch {
		case r.named:
			r.start(func() (io.WriteCloser, error) { return os.Create(o.Record) })
		case o.Folder != nil && m.Phase() != match.Lobby:
			r.start(func() (io.WriteCloser, error) { return o.Folder.createReplay(time.Now()) })
		default:
			return
		}
		f = nil // a replay begins with a state
	}
	r.reel.frames++
	r.reel.writer.Record(f, m)
}

func (r *recorder) start(create func() (io.WriteCloser, error)) {
	r.reel = &reel{create: create}
	r.reel.writer = replay.NewWriter(r.reel, r.failed)
}

func (r *recorder) failed(err error) {
	r.failure.CompareAndSwap(nil, CannotRecord.Failure(err))
	r.seat.notify(NotRecording, "", "The replay is not being recorded: "+err.Error())
}

func (r *recorder) finish() {
	reel := r.reel
	r.reel = nil
	r.closing.Go(func() {
		_ = reel.writer.Close() // its failure has been reported
		if reel.file != nil {
			if err := reel.file.Close(); err != nil {
				r.failed(err)
			}
		}
	})
}

// close is called when the last room is done. It fails if a replay that was asked for is incomplete.
func (r *recorder) close() error {
	if r.reel != nil {
		r.finish()
	}
	r.closing.Wait()
	if failure := r.failure.Load(); failure != nil && r.named {
		return failure
	}
	return nil
}

// dumpsPerSeat is how many desyncs of one visit are saved. The first tell the cause.
const dumpsPerSeat = 3

// dump saves both states of a desync, off the room's goroutine.
func (s *Seat) dump(e node.Desync) {
	s.mu.Lock()
	defer s.mu.Unlock()
	folder := s.options.Folder
	if s.dumps++; folder == nil || s.dumps > dumpsPerSeat {
		return
	}
	s.writing.Go(func() {
		name := fmt.Sprintf("%s/%s-frame-%d", dumps.dir, folder.stamp(time.Now()), e.Frame)
		err := errors.Join(
			folder.makeRoom(dumps),
			folder.Write(name+"-mine"+dumps.ext, e.Mine),
			folder.Write(name+"-theirs"+dumps.ext, e.Theirs),
		)
		if err != nil {
			s.options.Log.Warn("the desync cannot be saved", "error", err)
			return
		}
		s.options.Log.Info("saved both states of the desync", "folder", folder.Dir(), "files", name+"-*")
	})
}
