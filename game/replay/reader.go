package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sort"
	"time"

	"github.com/rooftop/rooftop/game/match"
)

// Limits on what a file may ask a reader to hold, far above what a writer makes.
const (
	maxColumns = 1 << 15
	// maxNotes is the size of the notes of all records.
	maxNotes = 16 << 20
)

// Reader shows the scenes of a replay in any order. It is not safe for concurrent use.
type Reader struct {
	source
	header header
	layout layout
	chunks []chunk
	length int
	rounds []Round
	// ending is nil if the file was closed properly, and otherwise why reading stopped.
	ending error

	clip clip
	// loaded is the chunk that clip holds, or nil.
	loaded *chunk
}

// chunk is a record of play, and the index of its first scene.
type chunk struct {
	record
	first int
}

// Open reads the header and index of a replay. A file that is cut off or damaged opens up to
// that place. The file must stay open while the Reader is in use.
func Open(file io.ReaderAt, size int64) (*Reader, error) {
	if size > MaxSize {
		return nil, fmt.Errorf("the file is larger than a replay can be (%d MB)", MaxSize>>20)
	}
	r := &Reader{source: source{file, size}}
	at, err := r.readHeader()
	if err != nil {
		return nil, err
	}
	if r.ending = r.readIndex(at); r.length == 0 {
		if errors.Is(r.ending, ErrDamaged) {
			return nil, r.ending
		}
		return nil, errors.New("the replay holds no play")
	}
	return r, nil
}

// readHeader returns the offset of the record after it.
func (r *Reader) readHeader() (int64, error) {
	start, err := r.read(0, int64(len(magic))+1)
	switch {
	case err != nil && !errors.Is(err, errCut):
		return 0, err
	case err != nil || string(start[:len(magic)]) != magic:
		return 0, errors.New("the file is not a Rooftop replay")
	case start[len(magic)] != version:
		return 0, fmt.Errorf("the replay has format %d and this Rooftop reads format %d: get a newer Rooftop", start[len(magic)], version)
	}
	first, err := r.record(int64(len(start)))
	if err != nil {
		return 0, err
	}
	notes, err := r.part(&first, notesPart)
	if err != nil {
		return 0, err
	}
	if err := json.Unmarshal(notes, &r.header); err != nil || len(r.header.Scene)+len(r.header.Event) > maxColumns {
		return 0, damaged("the header does not parse")
	}
	known := ownLayout()
	r.layout = layout{known.scenes.reorder(r.header.Scene), known.events.reorder(r.header.Event)}
	return first.partAt(numParts), nil
}

func (r *Reader) readIndex(at int64) error {
	for noted := 0; ; {
		rec, err := r.record(at)
		if err != nil {
			return err
		}
		if at = rec.partAt(numParts); rec.Scenes == 0 {
			if at != r.size {
				return damaged("%d bytes follow its end", r.size-at)
			}
			return nil
		}
		data, err := r.part(&rec, notesPart)
		if err != nil {
			return err
		}
		length := r.length + int(rec.Scenes)
		if noted += len(data); noted > maxNotes || length > MaxScenes {
			return damaged("it holds more than a replay can")
		}
		notes, err := parseNotes(data, length)
		if err != nil {
			return err
		}
		r.chunks, r.length, r.rounds = append(r.chunks, chunk{rec, r.length}), length, withNotes(r.rounds, notes)
	}
}

// parseNotes reads the notes of a record that ends after length scenes.
func parseNotes(data []byte, length int) (notes []Round, err error) {
	if len(data) > 0 && json.Unmarshal(data, &notes) != nil {
		return nil, damaged("the notes do not parse")
	}
	for i := range notes {
		note := &notes[i]
		if uint(note.Start) >= uint(length) || uint(note.End) >= uint(length) {
			return nil, damaged("a round lies outside it")
		}
		note.Arena = match.PlainName(note.Arena)
		for n, name := range note.Winners {
			note.Winners[n] = match.PlainName(name)
		}
	}
	return notes, nil
}

// Len is the number of scenes, at least one. There is one for each frame.
func (r *Reader) Len() int { return r.length }

// Started is when recording began, by the recorder's clock.
func (r *Reader) Started() time.Time { return r.header.Started }

// Rounds lists the rounds in order. It is shared: do not change it.
func (r *Reader) Rounds() []Round { return r.rounds }

// Scene fills s with scene i. Whatever the file holds, s is safe to draw; fields that the
// file's version of Rooftop did not have are zero. Positions are right to two pixels.
func (r *Reader) Scene(i int, s *match.Scene) error {
	if i < 0 || i >= r.length {
		return fmt.Errorf("the replay has %d scenes, and none at %d", r.length, i)
	}
	c := &r.chunks[sort.Search(len(r.chunks), func(n int) bool { return r.chunks[n].first > i })-1]
	if err := r.load(c); err != nil {
		return err
	}
	r.clip.scene(i-c.first, s)
	return nil
}

func (r *Reader) load(c *chunk) error {
	if r.loaded == c {
		return nil
	}
	r.loaded = nil
	data, err := r.part(&c.record, scenesPart)
	if err != nil {
		return err
	}
	if err := r.layout.decode(data, int(c.Scenes), &r.clip); err != nil {
		return err
	}
	r.loaded = c
	return nil
}
