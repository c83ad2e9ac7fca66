package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/netsim/scenario"
)

func (c console) list(args []string) error {
	args, err := c.parse(flag.NewFlagSet("list", flag.ContinueOnError), args)
	if err != nil || len(args) > 0 {
		return cmp.Or(err, errors.New("list takes no arguments"))
	}
	w := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "Scenarios, for netsim run and netsim show:")
	for _, name := range scenario.BuiltinNames() {
		s, err := scenario.Builtin(name)
		if err != nil {
			return err
		}
		first, _, _ := strings.Cut(s.Purpose+" ", ". ")
		fmt.Fprintf(w, "  %s\t%s\n", name, first)
	}
	fmt.Fprintln(w, "\nPresets, for link and rooftop --netsim (each way):")
	for _, p := range netsim.Presets() {
		fmt.Fprintf(w, "  %s\t%s\t%v\n", p.Name, p.About, p.Link)
	}
	return w.Flush()
}

func (c console) show(args []string) error {
	args, err := c.parse(flag.NewFlagSet("show NAME", flag.ContinueOnError), args)
	if err != nil || len(args) != 1 {
		return cmp.Or(err, errors.New(`show takes one name from "netsim list"`))
	}
	text, err := scenario.BuiltinText(args[0])
	if err == nil {
		_, err = c.out.Write(text)
	}
	return err
}
