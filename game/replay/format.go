// Package replay writes, reads and verifies replay files.
//
// A file holds two tracks. The log is the confirmed frames with hashes of the state, from which
// [Verify] recomputes the match. The scenes are what was seen, which a [Reader] shows without the
// rules, so that a replay outlives the rules that made it. docs/replays.md describes the bytes.
package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
)

// Ext ends the name of a replay file.
const Ext = ".rooftop"

// Limits on a file.
const (
	MaxSize = 256 << 20
	// MaxScenes is a day of play.
	MaxScenes = 24 * 60 * 60 * sim.Rate

	// chunkScenes is how much play is written at once, and so the most that a crash loses.
	chunkScenes = 4 * sim.Rate
	// maxPart bounds each part of a record, before compression and after.
	maxPart = 4 << 20
)

const (
	magic   = "ROOFTOP\x1a"
	version = 1
)

// ErrDamaged is in the error for a file whose bytes are not what was written.
var ErrDamaged = errors.New("the replay is damaged")

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// header is the JSON in a file's first record.
type header struct {
	Rules   string    `json:"rules"`
	Started time.Time `json:"started"`
	// Scene and Event name the columns of the scene track.
	Scene []string `json:"scene"`
	Event []string `json:"event"`
}

// The parts of a record. The first record has only notes: the header. The last has nothing.
const (
	notesPart = iota
	logPart
	scenesPart
	numParts
)

// head begins every record. It is followed by its own checksum, so that a damaged size
// is not mistaken for the end of a file that was cut off.
type head struct {
	Scenes uint32
	Parts  [numParts]struct{ Size, Sum uint32 }
}

const headSize = 4 + numParts*8 + 4

// record is a head and where it is in the file.
type record struct {
	head
	offset int64
}

func (r *record) partAt(part int) int64 {
	at := r.offset + headSize
	for _, p := range r.Parts[:part] {
		at += int64(p.Size)
	}
	return at
}

// packer builds records.
type packer struct {
	deflate *flate.Writer
	buf     bytes.Buffer
}

// pack returns a record that is valid until the next call. Empty parts take no room.
func (p *packer) pack(scenes int, parts [numParts][]byte) ([]byte, error) {
	h := head{Scenes: uint32(scenes)}
	p.buf.Reset()
	p.buf.Write(make([]byte, headSize))
	for i, part := range parts {
		if len(part) == 0 {
			continue
		}
		start := p.buf.Len()
		if err := p.compress(part); err != nil {
			return nil, err
		}
		packed := p.buf.Bytes()[start:]
		if max(len(part), len(packed)) > maxPart {
			return nil, fmt.Errorf("%d seconds of play take more than %d MB", chunkScenes/sim.Rate, maxPart>>20)
		}
		h.Parts[i].Size, h.Parts[i].Sum = uint32(len(packed)), crc32.ChecksumIEEE(packed)
	}
	out := p.buf.Bytes()
	n, err := binary.Encode(out, binary.LittleEndian, h)
	binary.LittleEndian.PutUint32(out[n:], crc32.ChecksumIEEE(out[:n]))
	return out, err
}

func (p *packer) compress(part []byte) (err error) {
	if p.deflate == nil {
		if p.deflate, err = flate.NewWriter(&p.buf, flate.DefaultCompression); err != nil {
			return err
		}
	}
	p.deflate.Reset(&p.buf)
	if _, err := p.deflate.Write(part); err != nil {
		return err
	}
	return p.deflate.Close()
}

// errCut says that the file ends before the record does.
var errCut = errors.New("the replay is cut off")

// source is an open file.
type source struct {
	file io.ReaderAt
	size int64
}

func (s source) read(at, size int64) ([]byte, error) {
	if at+size > s.size {
		return nil, errCut
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(io.NewSectionReader(s.file, at, size), data); err != nil {
		return nil, fmt.Errorf("read the replay: %w", err)
	}
	return data, nil
}

func (s source) record(at int64) (record, error) {
	r := record{offset: at}
	data, err := s.read(at, headSize)
	if err != nil {
		return r, err
	}
	// A power cut can leave a file with zeros in place of its last writes.
	if bytes.Equal(data, make([]byte, headSize)) {
		return r, errCut
	}
	n, err := binary.Decode(data, binary.LittleEndian, &r.head)
	if err != nil || binary.LittleEndian.Uint32(data[n:]) != crc32.ChecksumIEEE(data[:n]) {
		return r, damaged("wrong checksum at byte %d", at)
	}
	if r.Scenes > chunkScenes || max(r.Parts[0].Size, r.Parts[1].Size, r.Parts[2].Size) > maxPart {
		return r, damaged("the record at byte %d is too large", at)
	}
	if r.partAt(numParts) > s.size {
		return r, errCut
	}
	return r, nil
}

func (s source) part(r *record, part int) ([]byte, error) {
	p, at := r.Parts[part], r.partAt(part)
	if p.Size == 0 {
		return nil, nil
	}
	packed, err := s.read(at, int64(p.Size))
	if err != nil {
		return nil, err
	}
	if crc32.ChecksumIEEE(packed) != p.Sum {
		return nil, damaged("wrong checksum at byte %d", at)
	}
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxPart+1))
	if err != nil || len(data) > maxPart {
		return nil, damaged("the data at byte %d does not unpack", at)
	}
	return data, nil
}

// cursor reads a part. Once it has run out or met a bad number, it is bad and gives zeros.
type cursor struct {
	data []byte
	bad  bool
}

func (c *cursor) fail() { c.data, c.bad = nil, true }

// count reads a number from 0 to limit.
func (c *cursor) count(limit int) int {
	v, n := binary.Uvarint(c.data)
	if n <= 0 || v > uint64(max(limit, 0)) {
		c.fail()
		return 0
	}
	c.data = c.data[n:]
	return int(v)
}

func (c *cursor) signed() int64 {
	v, n := binary.Varint(c.data)
	if n <= 0 {
		c.fail()
		return 0
	}
	c.data = c.data[n:]
	return v
}

// bytes reads what [appendBytes] wrote.
func (c *cursor) bytes() []byte {
	size := c.count(maxPart)
	if size > len(c.data) {
		c.fail()
		return nil
	}
	data := c.data[:size]
	c.data = c.data[size:]
	return data
}

func appendCount(buf []byte, n int) []byte { return binary.AppendUvarint(buf, uint64(n)) }

func appendBytes(buf, data []byte) []byte { return append(appendCount(buf, len(data)), data...) }
