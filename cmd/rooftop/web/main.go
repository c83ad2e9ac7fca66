// Web builds the browser client into a folder for "rooftop-signal --web". Run it inside the repository:
//
//	go run ./cmd/rooftop/web DIR
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	version := flag.String("version", "", "the `VERSION` that the client reports")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: go run ./cmd/rooftop/web [--version VERSION] DIR\n\nBuilds the browser client into DIR, for rooftop-signal --web DIR.")
	}
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *version); err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func run(dir, version string) error {
	files, err := build(version)
	if err != nil {
		return err
	}
	if err := files.write(dir, encodings); err != nil {
		return err
	}
	for _, form := range encodings {
		size, err := files.download(dir, form)
		if err != nil {
			return err
		}
		fmt.Printf("%s: %.2f MB with %s\n", dir, float64(size)/1e6, form.name)
	}
	return nil
}
