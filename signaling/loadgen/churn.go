package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/rooftop/rooftop/signaling"
)

// measureChurn reports after each tenth of the joins. The first tenth sets the level, since a Go program
// that has done nothing has not yet touched its smallest heap.
func measureChurn(o options) error {
	p, err := startRooftop(o.rooftop)
	if err != nil {
		return err
	}
	defer p.stop()
	const steps, roomSize = 10, 4
	rooms := o.joins / steps / roomSize
	for step := 0; ; step++ {
		time.Sleep(200 * time.Millisecond) // The server sees the last of them go.
		if err := printLevel(p, step*rooms*roomSize); err != nil || step == steps {
			return err
		}
		if err := each(rooms, func(int) error { return visit(p, roomSize) }); err != nil {
			return err
		}
	}
}

// visit opens a public room, fills it, and leaves it.
func visit(p *process, size int) error {
	hello := newRoom(signaling.Settings{Public: true})
	hello.Listing = &signaling.Listing{Players: 1, Free: size - 1}
	for range size {
		c, welcome, _, err := enter(p, hello)
		if err != nil {
			return err
		}
		defer c.Close()
		hello = signaling.Hello{Code: welcome.Room.Code}
	}
	return nil
}

func printLevel(p *process, joins int) error {
	used, errUsed := p.footprint()
	rooms, errRooms := p.metric("rooftop_rooms")
	goroutines, errGoroutines := p.metric("go_goroutines")
	fmt.Printf("%7d joins and leaves: %5.1f MiB resident, %.0f rooms, %.0f goroutines\n", joins, used.resident, rooms, goroutines)
	return errors.Join(errUsed, errRooms, errGoroutines)
}
