package netsim

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on a trace.
const (
	MaxTraceSize = 32 << 20
	MaxTraceSpan = 7 * 24 * time.Hour
)

// ReadText reads a file of at most limit bytes as UTF-8, or as its byte order mark says.
// No-break spaces, which come with text pasted from a web page, become plain ones.
func ReadText(file string, limit int) ([]byte, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(data) > limit {
		return nil, fmt.Errorf("%s: the file is over the limit of %d KiB", file, limit>>10)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" ")), err
}

// LoadTrace reads a trace file in any form that [ParseTrace] knows.
func LoadTrace(file string) (*Trace, error) {
	text, err := ReadText(file, MaxTraceSize)
	if err != nil {
		return nil, err
	}
	return ParseTrace(file, text)
}

// ParseTrace reads saved ping output, a CSV of time and round trip, or mahimahi's format, which
// has one number a line. The name is used in errors.
func ParseTrace(name string, text []byte) (*Trace, error) {
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	parse := parseCSV
	switch head := text[:min(len(text), 4096)]; {
	case pingReply.Match(head) || pingHeading.Match(head):
		parse = parsePing
	case slotHeading.Match(head):
		parse = parseSlots
	}
	t, err := parse(text)
	var at *lineError
	if errors.As(err, &at) {
		return nil, fmt.Errorf("%s:%d: %s", name, at.line, at.cause)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	t.Name = name
	return t, nil
}

type lineError struct {
	line  int
	cause string
}

func (e *lineError) Error() string { return e.cause }

func errorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Sprintf(format, args...)}
}

var slotHeading = regexp.MustCompile(`^(\s*#.*\n)*\s*\d+ *(\n|$)`)

func parseSlots(text []byte) (*Trace, error) {
	t := &Trace{}
	line := 0
	for row := range strings.Lines(string(text)) {
		line++
		if row = strings.TrimSpace(row); row == "" || row[0] == '#' {
			continue
		}
		ms, err := strconv.ParseUint(row, 10, 32)
		at := time.Duration(ms) * time.Millisecond
		if err != nil || at > MaxTraceSpan {
			return nil, errorAt(line, "%.40q is not a whole number of milliseconds within %v", row, MaxTraceSpan)
		}
		if at < t.period {
			return nil, errorAt(line, "time goes backwards; one number a line is mahimahi's format, and round trips need a column of times")
		}
		t.times, t.period = append(t.times, at), at
	}
	if t.period == 0 {
		return nil, errors.New("the trace lasts no time")
	}
	return t, nil
}

var (
	rttColumn     = regexp.MustCompile(`(?i)rtt|round.?trip|ping|latency|delay`)
	timeColumn    = regexp.MustCompile(`(?i)time|elapsed|^\s*t(\b|_)`)
	secondsColumn = regexp.MustCompile(`(?i)(^|[^\pL])(s|secs?|seconds)([^\pL]|$)`)
	microsColumn  = regexp.MustCompile(`(?i)(^|[^\pL])([uµ]s|microseconds)([^\pL]|$)`)
	groupedDigits = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
)

// column is where a CSV keeps one quantity, and in which unit.
type column struct {
	index int
	unit  time.Duration
}

// findColumn looks for a heading, other than that at index skip.
func findColumn(row []string, heading *regexp.Regexp, skip int) (column, bool) {
	for i, cell := range row {
		switch {
		case i == skip || !heading.MatchString(cell):
		case secondsColumn.MatchString(cell):
			return column{i, time.Second}, true
		case microsColumn.MatchString(cell):
			return column{i, time.Microsecond}, true
		default:
			return column{i, time.Millisecond}, true
		}
	}
	return column{}, false
}

// read gives the column's value in nanoseconds.
func (c column) read(row []string) (float64, error) {
	if c.index >= len(row) {
		return 0, errors.New("expected a time and a round trip")
	}
	cell := strings.TrimSpace(row[c.index])
	if groupedDigits.MatchString(cell) {
		return 0, fmt.Errorf("the comma in %q could mark thousands or decimals; write the number without it", cell)
	}
	if d, err := ParseDuration(cell); err == nil {
		return float64(d), nil
	}
	v, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !(v >= 0) || math.IsInf(v, 0) {
		return 0, fmt.Errorf("%.40q is not a number of zero or more", cell)
	}
	return v * float64(c.unit), nil
}

func csvReader(text []byte) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(text))
	r.FieldsPerRecord, r.LazyQuotes, r.ReuseRecord = -1, true, true
	// The end of the file is data, whatever titles it starts with.
	tail := text[len(text)/2:]
	if i := bytes.IndexAny(tail, ";\t|"); i >= 0 {
		r.Comma = rune(tail[i])
	}
	return r
}

func parseCSV(text []byte) (*Trace, error) {
	r := csvReader(text)
	when, rtt := column{0, time.Millisecond}, column{1, time.Millisecond}
	var times, delays []time.Duration
	var origin float64
	headed := false
	for {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		line, _ := r.FieldPos(0)
		if !slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			continue
		}
		at, timeErr := when.read(row)
		trip, tripErr := rtt.read(row)
		if timeErr != nil && tripErr != nil && times == nil { // a title or the header
			if c, ok := findColumn(row, rttColumn, -1); ok {
				if w, ok := findColumn(row, timeColumn, c.index); ok {
					when, rtt, headed = w, c, true
				}
			}
			continue
		}
		if tripErr != nil && strings.HasPrefix(row[0], "#") { // a comment, and not a spreadsheet's #N/A
			continue
		}
		if times == nil {
			origin = at
		}
		switch at -= origin; {
		case timeErr != nil:
			return nil, errorAt(line, "time: %v", timeErr)
		case tripErr != nil:
			return nil, errorAt(line, "round trip: %v", tripErr)
		case !headed && len(row) > 2 && row[2] != "":
			return nil, errorAt(line, "with more than two columns, a header must name time_ms and rtt_ms")
		case at > float64(MaxTraceSpan) || trip > float64(2*MaxDelay):
			return nil, errorAt(line, "over the limit of %v for a trace or %v for a round trip", MaxTraceSpan, 2*MaxDelay)
		case times != nil && time.Duration(math.Round(at)) < times[len(times)-1]:
			return nil, errorAt(line, "time goes backwards")
		}
		times, delays = append(times, time.Duration(math.Round(at))), append(delays, time.Duration(math.Round(trip/2)))
	}
	if times == nil {
		return nil, errors.New("no samples; expected a CSV of time_ms and rtt_ms, mahimahi's format or the output of ping")
	}
	return newDelayTrace(times, delays), nil
}
