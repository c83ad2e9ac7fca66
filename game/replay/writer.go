package replay

import (
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

const (
	// backlog is the number of records, about a quarter of an hour, that may wait for the disk.
	backlog = 256
	// fullLog is the size at which a record is written early, should commands flood it.
	fullLog = 64 << 10
)

// Writer records a visit to a room. Record only notes the frame; a goroutine runs the log again
// to make the scenes, compresses both and writes them. Record and Close must not run concurrently.
type Writer struct {
	log   logWriter
	next  sim.Number
	began bool

	queue  chan logWriter
	done   chan struct{}
	closed bool

	onError func(error)
	once    sync.Once
	failed  atomic.Bool
	err     error
}

// NewWriter starts a replay on out. At the first failure, such as a full disk, recording stops
// and onError, unless nil, is called once, on any goroutine. What was written stays readable.
func NewWriter(out io.Writer, onError func(error)) *Writer {
	w := &Writer{queue: make(chan logWriter, backlog), done: make(chan struct{}), onError: onError}
	go func(started time.Time) {
		defer close(w.done)
		if err := newOutput(out).write(started, w.queue); err != nil {
			w.fail(err)
		}
	}(time.Now())
	return w
}

// Record adds a confirmed frame, given with the state after it. A nil frame says that the state
// has jumped. Record keeps neither, and never waits.
func (w *Writer) Record(f *sim.Frame, m *match.Match) {
	if w.closed || w.failed.Load() {
		return
	}
	if f == nil || !w.began || f.Number != w.next {
		w.flush()
		w.log.jump(m)
	} else {
		w.log.frame(f, m)
	}
	w.began, w.next = true, m.Frame()+1
	if w.log.entries == chunkScenes || len(w.log.data) >= fullLog {
		w.flush()
	}
}

func (w *Writer) flush() {
	if w.log.entries == 0 {
		return
	}
	select {
	case w.queue <- w.log:
	default:
		w.fail(fmt.Errorf("the disk is more than %d minutes behind", backlog*chunkScenes/sim.Rate/60))
	}
	w.log = logWriter{}
}

// Close writes what is left and waits for that. It returns the failure that stopped recording,
// if there was one, and does not close the io.Writer.
func (w *Writer) Close() error {
	if !w.closed {
		w.closed = true
		if w.log.entries > 0 && !w.failed.Load() {
			select {
			case w.queue <- w.log:
			case <-w.done:
			}
		}
		close(w.queue)
	}
	<-w.done
	return w.err
}

func (w *Writer) fail(err error) {
	w.once.Do(func() {
		w.err = fmt.Errorf("recording stopped: %w", err)
		w.failed.Store(true)
		if w.onError != nil {
			w.onError(w.err)
		}
	})
}

// output turns logs into records.
type output struct {
	out  io.Writer
	size int
	layout
	packer
	rerun
	scorer
	clip clip
}

func newOutput(out io.Writer) *output {
	return &output{out: out, layout: ownLayout()}
}

func (o *output) write(started time.Time, logs <-chan logWriter) error {
	if err := o.begin(header{match.Rules, started.Round(time.Second), o.scenes.names(), o.events.names()}); err != nil {
		return err
	}
	for log := range logs {
		if o.seen+log.entries > MaxScenes {
			return fmt.Errorf("a replay holds at most %d hours", MaxScenes/sim.Rate/3600)
		}
		if err := o.clip.compute(&o.rerun, log.data, log.entries); err != nil {
			return err
		}
		if err := o.add(log.data, o.notes(o.clip.scenes)); err != nil {
			return err
		}
	}
	return o.put(0, [numParts][]byte{})
}

func (o *output) begin(h header) error {
	notes, err := json.Marshal(h)
	if err != nil {
		return err
	}
	if o.size, err = o.out.Write(append([]byte(magic), version)); err != nil {
		return err
	}
	return o.put(0, [numParts][]byte{notesPart: notes})
}

// add writes the record of the current clip.
func (o *output) add(log []byte, rounds []Round) (err error) {
	parts := [numParts][]byte{logPart: log, scenesPart: o.encode(&o.clip)}
	if len(rounds) > 0 {
		if parts[notesPart], err = json.Marshal(rounds); err != nil {
			return err
		}
	}
	return o.put(len(o.clip.scenes), parts)
}

func (o *output) put(scenes int, parts [numParts][]byte) error {
	data, err := o.pack(scenes, parts)
	if err != nil {
		return err
	}
	if o.size += len(data); o.size > MaxSize {
		return fmt.Errorf("a replay holds at most %d MB", MaxSize>>20)
	}
	_, err = o.out.Write(data)
	return err
}
