// Package codec saves, loads and hashes a state from one list of its fields,
// so that the three cannot disagree.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
)

type mode uint8

const (
	hashing mode = iota
	saving
	loading
)

// Codec is one pass over a state. Only a [Loader] writes to the fields that it is shown.
type Codec struct {
	mode mode
	data []byte
	sum  uint64
	err  error
}

// Hasher computes a hash for [Codec.Sum].
func Hasher() Codec { return Codec{mode: hashing, sum: 1} }

// Saver appends to buf, for [Codec.Bytes].
func Saver(buf []byte) Codec { return Codec{mode: saving, data: buf} }

// Loader reads data into a zero state. After a fault it leaves the remaining fields zero.
func Loader(data []byte) Codec { return Codec{mode: loading, data: data} }

// Sum is a Hasher's result.
func (c *Codec) Sum() uint64 { return c.sum }

// Bytes is a Saver's result.
func (c *Codec) Bytes() []byte { return c.data }

// Err is a Loader's first fault, once the pass is over.
func (c *Codec) Err() error {
	if c.err == nil && len(c.data) > 0 {
		return fmt.Errorf("%d bytes follow the state", len(c.data))
	}
	return c.err
}

// Require makes a Loader fail with the given complaint unless ok.
func (c *Codec) Require(ok bool, complaint string) {
	if !ok && c.mode == loading && c.err == nil {
		c.err, c.data = errors.New(complaint), nil
	}
}

// Integer is the types that have the same size on every machine.
type Integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int codes a field that may hold any value.
func Int[T Integer](c *Codec, field *T) {
	if c.mode != loading {
		c.put(int64(*field))
		return
	}
	v, size := binary.Varint(c.data)
	c.Require(size > 0, "the state is cut short")
	c.Require(int64(T(v)) == v, "a number is too large for its field")
	if c.err == nil {
		*field, c.data = T(v), c.data[size:]
	}
}

// Within codes a field that must lie in lo to hi, which include zero.
func Within[T Integer](c *Codec, field *T, lo, hi T) {
	Int(c, field)
	if c.mode == loading && (*field < lo || *field > hi) {
		*field = 0
		c.Require(false, "a number is out of range")
	}
}

// Below codes one of the values of an enumeration of n.
func Below[T ~uint8](c *Codec, field *T, n T) { Within(c, field, 0, n-1) }

// Bool codes a flag.
func (c *Codec) Bool(field *bool) {
	var v uint8
	if *field {
		v = 1
	}
	if Below(c, &v, 2); c.mode == loading {
		*field = v == 1
	}
}

// Text codes a string of at most limit bytes that clean would leave as it is.
func (c *Codec) Text(field *string, limit int32, clean func(string) string) {
	size := int32(len(*field))
	Within(c, &size, 0, limit)
	switch c.mode {
	case hashing:
		for i := range len(*field) {
			c.put(int64((*field)[i]))
		}
	case saving:
		c.data = append(c.data, *field...)
	case loading:
		if c.Require(int(size) <= len(c.data), "the state is cut short"); c.err == nil {
			*field, c.data = string(c.data[:size]), c.data[size:]
			c.Require(clean(*field) == *field, "a name or message is not plain text")
		}
	}
}

func (c *Codec) put(v int64) {
	if c.mode == saving {
		c.data = binary.AppendVarint(c.data, v)
		return
	}
	// Each step is a bijection, so states that differ in one field never share a hash.
	c.sum = bits.RotateLeft64((c.sum^uint64(v))*0x9e3779b97f4a7c15, 29) + 1
}
