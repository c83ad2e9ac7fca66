package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	barWidth = 30
	// A job that ends within quietTime shows no bar.
	quietTime   = 700 * time.Millisecond
	redrawEvery = 100 * time.Millisecond
)

// Progress is a bar on one line of a terminal. A nil Progress shows nothing. It is safe for concurrent use.
type Progress struct {
	mu           sync.Mutex
	out          io.Writer
	total, done  time.Duration
	start, drawn time.Time
}

// NewProgress makes a bar for so much play.
func NewProgress(terminal io.Writer, total time.Duration) *Progress {
	return &Progress{out: terminal, total: total, start: time.Now()}
}

// Add notes that more has been played.
func (p *Progress) Add(played time.Duration) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += played
	elapsed := time.Since(p.start)
	if elapsed < quietTime || time.Since(p.drawn) < redrawEvery || p.done <= 0 {
		return
	}
	p.drawn = time.Now()
	share := min(1, float64(p.done)/float64(p.total))
	full, left := int(share*barWidth), time.Duration(float64(elapsed)*(1-share)/share).Round(time.Second)
	fmt.Fprintf(p.out, "\r[%s%s] %3.0f%%  %-14s", strings.Repeat("#", full), strings.Repeat("-", barWidth-full), 100*share, left.String()+" left")
}

// Aside takes the bar off its line while something else is printed.
func (p *Progress) Aside(show func()) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		if !p.drawn.IsZero() {
			fmt.Fprintf(p.out, "\r%*s\r", barWidth+23, "")
			p.drawn = time.Time{}
		}
	}
	show()
}
