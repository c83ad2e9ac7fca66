package netsim

import "time"

// Queue hands out values in the order of their times, and those of equal time in the order in
// which they were added. The zero Queue is empty. Every simulated packet passes through one,
// and container/heap would allocate for each.
type Queue[T any] struct {
	heap  []queued[T]
	added uint64
}

type queued[T any] struct {
	at    time.Duration
	order uint64
	value T
}

func (a *queued[T]) before(b *queued[T]) bool {
	return a.at < b.at || a.at == b.at && a.order < b.order
}

// Len is the number of values waiting.
func (q *Queue[T]) Len() int { return len(q.heap) }

// Next is the earliest time. The queue must not be empty.
func (q *Queue[T]) Next() time.Duration { return q.heap[0].at }

// Push adds a value that is due at the given time.
func (q *Queue[T]) Push(at time.Duration, value T) {
	q.added++
	item := queued[T]{at, q.added, value}
	q.heap = append(q.heap, item)
	i := len(q.heap) - 1
	for ; i > 0 && item.before(&q.heap[(i-1)/2]); i = (i - 1) / 2 {
		q.heap[i] = q.heap[(i-1)/2]
	}
	q.heap[i] = item
}

// Pop removes the earliest value. The queue must not be empty.
func (q *Queue[T]) Pop() (time.Duration, T) {
	n := len(q.heap) - 1
	first, last := q.heap[0], q.heap[n]
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && q.heap[child+1].before(&q.heap[child]) {
			child++
		}
		if !q.heap[child].before(&last) {
			break
		}
		q.heap[i], i = q.heap[child], child
	}
	q.heap[i] = last
	q.heap[n] = queued[T]{}
	q.heap = q.heap[:n]
	return first.at, first.value
}
