package engine

import (
	"context"
	"sync"
)

// InOrder does n jobs, so many at a time, and hands each outcome to take in the order of the
// jobs, so that what is printed does not depend on the number of cores. It stops at the first error.
func InOrder[T any](ctx context.Context, n, atOnce int, job func(ctx context.Context, i int) (T, error), take func(T) error) error {
	type outcome struct {
		value T
		err   error
	}
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// A long job holds up the taking of later ones, but not the doing of a good many.
	pending, slots := make(chan chan outcome, 16*atOnce), make(chan struct{}, atOnce)
	workers.Go(func() {
		defer close(pending)
		for i := range n {
			done := make(chan outcome, 1)
			select {
			case pending <- done:
			case <-ctx.Done():
				return
			}
			slots <- struct{}{}
			workers.Go(func() {
				value, err := job(ctx, i)
				done <- outcome{value, err}
				<-slots
			})
		}
	})
	for done := range pending {
		o := <-done
		if o.err == nil {
			o.err = take(o.value)
		}
		if o.err != nil {
			return o.err
		}
	}
	return ctx.Err()
}
