package replay

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/rooftop/rooftop/game"
)

// column is one number, flag or string within a row, found by reflection so that a field added
// to the scene is recorded with no change here. It is reached by offset, because going through
// reflect.Value for each of two thousand columns would be most of the cost of a replay.
type column struct {
	name   string
	kind   reflect.Kind
	offset uintptr
	// Values are stored in multiples of unit, and may be off by slack of those.
	unit, slack int64
}

// columnsOf lists the columns of a type that begins at offset.
func columnsOf(t reflect.Type, name string, offset uintptr) (columns []column) {
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			path := strings.TrimPrefix(name+"."+f.Name, ".")
			if f.Anonymous {
				path = name
			}
			columns = append(columns, columnsOf(f.Type, path, offset+f.Offset)...)
		}
		return columns
	case reflect.Array:
		for i := range t.Len() {
			columns = append(columns, columnsOf(t.Elem(), fmt.Sprintf("%s[%d]", name, i), offset+uintptr(i)*t.Elem().Size())...)
		}
		return columns
	case reflect.Bool, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Int16, reflect.Int32, reflect.Int64, reflect.String:
	default:
		panic(fmt.Sprintf("replay: cannot record %s, of type %v", name, t))
	}
	c := column{name: name, kind: t.Kind(), offset: offset, unit: 1}
	switch field := name[strings.LastIndex(name, ".")+1:]; field {
	case "X", "Y":
		c.unit, c.slack = int64(game.Px), 1
	case "Guard", "Charge", "Cooldown":
		c.slack = 1
	}
	return []column{c}
}

// slackAt is how far off a stored value may be. The ends of a gauge mean something, so are exact.
func (c *column) slackAt(v int64) int64 {
	if v == 0 || v == 100 {
		return 0
	}
	return c.slack
}

func (c *column) text(row unsafe.Pointer) *string { return (*string)(unsafe.Add(row, c.offset)) }

// get is the value of a column that is not a string.
func (c *column) get(row unsafe.Pointer) int64 {
	switch p := unsafe.Add(row, c.offset); c.kind {
	case reflect.Bool, reflect.Uint8:
		return int64(*(*uint8)(p))
	case reflect.Uint16:
		return int64(*(*uint16)(p))
	case reflect.Int16:
		return int64(*(*int16)(p))
	case reflect.Uint32:
		return int64(*(*uint32)(p))
	case reflect.Int32:
		return int64(*(*int32)(p))
	default:
		return *(*int64)(p)
	}
}

// set stores a value in a column that is not a string.
func (c *column) set(row unsafe.Pointer, v int64) {
	switch p := unsafe.Add(row, c.offset); c.kind {
	case reflect.Bool:
		*(*bool)(p) = v != 0
	case reflect.Uint8:
		*(*uint8)(p) = uint8(v)
	case reflect.Uint16, reflect.Int16:
		*(*uint16)(p) = uint16(v)
	case reflect.Uint32, reflect.Int32:
		*(*uint32)(p) = uint32(v)
	default:
		*(*int64)(p) = v
	}
}

// agrees reports whether a stored row holds what the true one does, as nearly as it must.
func (c *column) agrees(stored, truth unsafe.Pointer) bool {
	if c.kind == reflect.String {
		return *c.text(stored) == *c.text(truth)
	}
	off := c.get(stored) - c.get(truth)
	return off == 0 || c.slack > 0 && max(off, -off) <= (c.slack+1)*c.unit
}
