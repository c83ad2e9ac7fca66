package widget

import (
	"fmt"

	"github.com/rooftop/rooftop/game/ui/paint"
)

// Stack hands out rows from the top of an area down.
type Stack struct {
	// Area is what is left. Its H is the height of a row.
	Area paint.Rect
	Gap  float64
}

// Next is the next row.
func (s *Stack) Next() paint.Rect { return s.Take(s.Area.H) }

// Take is the next row, at a height of its own.
func (s *Stack) Take(height float64) paint.Rect {
	r := paint.R(s.Area.X, s.Area.Y, s.Area.W, height)
	s.Area.Y += height + s.Gap
	return r
}

// Columns cuts r into n equal parts, side by side.
func Columns(r paint.Rect, n int, gap float64) []paint.Rect {
	cells := make([]paint.Rect, n)
	width := (r.W+gap)/float64(n) - gap
	for i := range cells {
		cells[i] = paint.R(r.X+float64(i)*(width+gap), r.Y, width, r.H)
	}
	return cells
}

// Split cuts a part of the given width off the right of r.
func Split(r paint.Rect, width, gap float64) (left, right paint.Rect) {
	return paint.R(r.X, r.Y, r.W-width-gap, r.H), paint.R(r.Right()-width, r.Y, width, r.H)
}

func pageCount(count, perPage int) int { return max((count+perPage-1)/perPage, 1) }

// Page gives the range of a list's count things that are on *page, which it keeps within the list.
func Page(page *int, count, perPage int) (first, end int) {
	*page = min(*page, pageCount(count, perPage)-1)
	return *page * perPage, min((*page+1)*perPage, count)
}

// Pager turns the pages of a list that has several, by buttons in r or by the wheel.
func (k *Kit) Pager(r paint.Rect, page *int, count, perPage int) {
	pages := pageCount(count, perPage)
	if pages == 1 {
		return
	}
	cells, wheel := Columns(r, 3, 4), 0.0
	if k.Live() {
		wheel = k.Input.Pointer.Wheel
	}
	if k.Button(cells[0], "←", Plain) || wheel > 0 && *page > 0 {
		*page = (*page + pages - 1) % pages
	}
	if k.Button(cells[2], "→", Plain) || wheel < 0 && *page < pages-1 {
		*page = (*page + 1) % pages
	}
	k.Text(fmt.Sprintf("%d / %d", *page+1, pages), r.Center().X, r.Center().Y, paint.Style{Size: 15, Color: paint.Mist, Align: paint.Center})
}

// Dim darkens everything that has been drawn, to stand a dialog on.
func (k *Kit) Dim() {
	k.Paint(func(c *paint.Canvas) { c.Fill(c.Bounds(), paint.Ink.Fade(0.76)) })
}

// Panel puts a card on the screen.
func (k *Kit) Panel(r paint.Rect) { k.Paint(func(c *paint.Canvas) { c.Panel(r) }) }
