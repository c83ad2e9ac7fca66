package ui

import (
	"slices"

	"github.com/rooftop/rooftop/game/play"
)

// part lets a seat leave politely, in the background.
func (c *client) part(seat *play.Seat) {
	seat.Leave()
	done := seat.Done()
	c.leaving = append(c.leaving, done)
	when(c, done, func(struct{}) {
		c.leaving = slices.DeleteFunc(c.leaving, func(other <-chan struct{}) bool { return other == done })
	})
}

// when calls then, in some later Update, with the result of a job in the background.
func when[T any](c *client, done <-chan T, then func(T)) {
	c.finishing = append(c.finishing, func() bool {
		select {
		case result := <-done:
			then(result)
			return true
		default:
			return false
		}
	})
}

// background starts a job that is too slow for a frame.
func background[T any](job func() T) <-chan T {
	done := make(chan T, 1)
	go func() { done <- job() }()
	return done
}
