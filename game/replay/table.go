package replay

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// table stores rows of T column by column, each as a series of straight lines: a timer that runs
// or a fighter that walks is one line, and most columns never change at all.
type table[T any] struct {
	// columns are in the file's order. One that T does not have is nil.
	columns []*column
}

// newTable has every column of T except those whose names begin with one of without.
func newTable[T any](without ...string) table[T] {
	var t table[T]
	all := columnsOf(reflect.TypeFor[T](), "", 0)
	for i, c := range all {
		if !slices.ContainsFunc(without, func(prefix string) bool { return strings.HasPrefix(c.name, prefix) }) {
			t.columns = append(t.columns, &all[i])
		}
	}
	return t
}

func (t table[T]) names() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	return names
}

// reorder is the table for a file that has the named columns.
func (t table[T]) reorder(names []string) table[T] {
	known := make(map[string]*column, len(t.columns))
	for _, c := range t.columns {
		known[c.name] = c
	}
	file := table[T]{make([]*column, len(names))}
	for i, name := range names {
		file.columns[i] = known[name]
		delete(known, name)
	}
	return file
}

// changes returns a test of whether a column may differ between any two of the rows.
// Comparing whole words first spares a pass over the rows for each steady column.
func changes[T any](rows []T) func(*column) bool {
	words := func(row *T) []uint32 { return unsafe.Slice((*uint32)(unsafe.Pointer(row)), unsafe.Sizeof(*row)/4) }
	first := words(&rows[0])
	changed := make([]uint32, len(first))
	for i := range rows {
		for n, word := range words(&rows[i])[:len(changed)] {
			changed[n] |= word ^ first[n]
		}
	}
	return func(c *column) bool {
		return c.kind == reflect.String || c.kind == reflect.Int64 || changed[c.offset/4] != 0
	}
}

// encode appends the number of rows and four streams, apart because like compresses with like:
// each column's first value, the lengths of its lines, their rises, and the strings.
func (t table[T]) encode(buf []byte, rows []T) []byte {
	if buf = appendCount(buf, len(rows)); len(rows) == 0 {
		return buf
	}
	var firsts, runs, rises, texts []byte
	numbers := map[string]int64{"": 0}
	mayChange := changes(rows)
	series := make([]int64, 0, len(rows))
	for _, c := range t.columns {
		series = series[:1]
		if mayChange(c) {
			series = series[:len(rows)]
		}
		for i := range series {
			row := unsafe.Pointer(&rows[i])
			if c.kind != reflect.String {
				series[i] = (c.get(row) + c.unit/2) / c.unit
				continue
			}
			text := *c.text(row)
			if _, ok := numbers[text]; !ok {
				numbers[text], texts = int64(len(numbers)), appendBytes(texts, []byte(text))
			}
			series[i] = numbers[text]
		}
		firsts = binary.AppendVarint(firsts, series[0])
		for rest := series; len(rest) > 1; {
			run := c.line(rest)
			if run == len(rest)-1 && rest[run] == rest[0] {
				break
			}
			runs, rises = appendCount(runs, run), binary.AppendVarint(rises, rest[run]-rest[0])
			rest = rest[run:]
		}
		// A column stays as it is after its last line.
		runs = appendCount(runs, 0)
	}
	for _, stream := range [...][]byte{firsts, runs, rises, texts} {
		buf = appendBytes(buf, stream)
	}
	return buf
}

// line is the farthest index to which a straight line from series[0] passes every value between.
func (c *column) line(series []int64) (run int) {
	// The slopes that still do lie between lo/loRun and hi/hiRun.
	var lo, hi int64
	var loRun, hiRun int64
	for i := 1; i < len(series); i++ {
		n, rise, slack := int64(i), series[i]-series[0], c.slackAt(series[i])
		if i > 1 && (rise*loRun < lo*n || rise*hiRun > hi*n) {
			break
		}
		if run = i; i == 1 || (rise-slack)*loRun > lo*n {
			lo, loRun = rise-slack, n
		}
		if i == 1 || (rise+slack)*hiRun < hi*n {
			hi, hiRun = rise+slack, n
		}
	}
	return run
}

// decode reads at most limit rows, reusing the memory of rows.
func (t table[T]) decode(in *cursor, rows []T, limit int) []T {
	n := in.count(limit)
	if rows = slices.Grow(rows[:0], n)[:n]; n == 0 {
		return rows
	}
	firsts, runs, rises, textStream := cursor{data: in.bytes()}, cursor{data: in.bytes()}, cursor{data: in.bytes()}, cursor{data: in.bytes()}
	texts := []string{""}
	for len(textStream.data) > 0 {
		texts = append(texts, string(textStream.bytes()))
	}
	set := func(c *column, row int, v int64) {
		switch {
		case c.kind != reflect.String:
			c.set(unsafe.Pointer(&rows[row]), v)
		case uint64(v) < uint64(len(texts)):
			*c.text(unsafe.Pointer(&rows[row])) = texts[v]
		default:
			in.fail()
		}
	}

	clear(rows[:1])
	starts := make([]int64, len(t.columns))
	for i, c := range t.columns {
		if starts[i] = firsts.signed(); c != nil {
			set(c, 0, starts[i]*c.unit)
		}
	}
	for row := 1; row < n; row++ {
		rows[row] = rows[0]
	}
	for i, c := range t.columns {
		row, v := 0, starts[i]
		for run := runs.count(n - 1); run > 0; run = runs.count(n - 1 - row) {
			rise := rises.signed()
			for k := 1; k <= run && c != nil; k++ {
				set(c, row+k, v*c.unit+rise*c.unit*int64(k)/int64(run))
			}
			row, v = row+run, v+rise
		}
		for ; c != nil && v != starts[i] && row < n; row++ {
			set(c, row, v*c.unit)
		}
	}
	if firsts.bad || runs.bad || rises.bad || textStream.bad {
		in.fail()
	}
	return rows
}

// differ finds a column in which stored rows are not the true ones, of which there are as many.
func (t table[T]) differ(stored, truth []T) (row int, name string, found bool) {
	if len(truth) == 0 {
		return 0, "", false
	}
	storedChanges, truthChanges := changes(stored), changes(truth)
	for _, c := range t.columns {
		if c == nil {
			continue
		}
		rows := 1
		if storedChanges(c) || truthChanges(c) {
			rows = len(truth)
		}
		for row := range rows {
			if !c.agrees(unsafe.Pointer(&stored[row]), unsafe.Pointer(&truth[row])) {
				return row, c.name, true
			}
		}
	}
	return 0, "", false
}
