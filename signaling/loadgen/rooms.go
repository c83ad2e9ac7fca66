package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/rooftop/rooftop/signaling"
)

const samples = 500

func measureRooms(o options) error {
	p, err := startRooftop(o.rooftop)
	if err != nil {
		return err
	}
	defer p.stop()
	modes, regions := []string{"brawl", "teams", "hill"}, []string{"eu", "us", "asia", "oceania"}
	hosts := make([]*client, o.connections)
	defer runtime.KeepAlive(hosts)
	err = each(len(hosts), func(i int) (err error) {
		hello := newRoom(signaling.Settings{Public: true, Region: regions[i%len(regions)]})
		hello.Listing = &signaling.Listing{Name: fmt.Sprint("room ", i), Mode: modes[i%len(modes)], Players: 1 + i%7, Free: 7 - i%7}
		hosts[i], _, _, err = enter(p, hello)
		return err
	})
	if err != nil {
		return err
	}

	var lists, matches []time.Duration
	for i := range samples {
		var search signaling.Search // Every other search is for anything.
		if i%2 == 0 {
			search = signaling.Search{Mode: modes[i%len(modes)], Region: regions[i/2%len(regions)]}
		}
		list, errList := timeList(p, search)
		match, errMatch := timeMatch(p, search)
		if err := errors.Join(errList, errMatch); err != nil {
			return err
		}
		lists, matches = append(lists, list), append(matches, match)
	}
	rooms, errRooms := p.metric("rooftop_public_rooms")
	used, errUsed := p.footprint()
	fmt.Printf("%.0f public rooms, %.0f MiB resident; from request to decoded answer, %d times each:\n", rooms, used.resident, samples)
	printTimes("list", lists)
	printTimes("quick match", matches)
	return errors.Join(errRooms, errUsed)
}

func timeList(p *process, search signaling.Search) (time.Duration, error) {
	c, err := greet(p)
	if err != nil {
		return 0, err
	}
	defer c.Close()
	answer, took, err := c.ask(&signaling.Message{Query: &signaling.Query{Game: game, Search: search}})
	if err == nil && len(answer.Rooms) == 0 {
		err = errors.New("the list is empty")
	}
	return took, err
}

func timeMatch(p *process, search signaling.Search) (time.Duration, error) {
	hello := newRoom(signaling.Settings{Public: true})
	hello.Match = &search
	c, welcome, took, err := enter(p, hello)
	if err != nil {
		return 0, err
	}
	defer c.Close()
	if welcome.Opened {
		return 0, errors.New("quick match found no room")
	}
	return took, nil
}

func printTimes(name string, times []time.Duration) {
	slices.Sort(times)
	at := func(percent int) float64 { return times[(len(times)-1)*percent/100].Seconds() * 1000 }
	fmt.Printf("%-12s median %.2f ms  p99 %.2f ms  worst %.2f ms\n", name, at(50), at(99), at(100))
}
