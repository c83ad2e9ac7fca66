package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/andybalholm/brotli"
	"github.com/natefinch/atomic"
	"golang.org/x/sync/errgroup"
)

// An encoding is a form in which a server may send a file.
type encoding struct {
	name, suffix string
	compress     func(io.Writer) io.WriteCloser
}

var (
	// Browsers take Brotli only over HTTPS, so gzip is what a LAN gets.
	gzipped = encoding{"gzip", ".gz", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }}
	// Brotli's two highest qualities would take minutes.
	brotlied = encoding{"Brotli", ".br", func(w io.Writer) io.WriteCloser {
		return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: 9, LGWin: 24})
	}}
	encodings = []encoding{gzipped, brotlied}
)

// write puts each file into dir, plain and in each form. It leaves other files alone.
func (s site) write(dir string, forms []encoding) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var jobs errgroup.Group
	for name, data := range s {
		path := filepath.Join(dir, name)
		jobs.Go(func() error { return publish(path, data) })
		for _, form := range forms {
			jobs.Go(func() error {
				var packed bytes.Buffer
				w := form.compress(&packed)
				_, err := w.Write(data)
				if err = errors.Join(err, w.Close()); err != nil {
					return err
				}
				return publish(path+form.suffix, packed.Bytes())
			})
		}
	}
	return jobs.Wait()
}

// publish replaces a file in one step, since a server may be sending it, and lets that server's user read it.
func publish(path string, data []byte) error {
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}

// download is how many bytes a first visit fetches from dir.
func (s site) download(dir string, form encoding) (size int64, err error) {
	for name := range s {
		info, err := os.Stat(filepath.Join(dir, name+form.suffix))
		if err != nil {
			return 0, err
		}
		if name != notices {
			size += info.Size()
		}
	}
	return size, nil
}
