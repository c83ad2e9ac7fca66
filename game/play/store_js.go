package play

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"syscall/js"
	"time"
)

const (
	// replayBytes leaves room for one more replay in the 5 MB that a browser gives a site.
	replayBytes = 1 << 20
	// saveEvery is how much of a replay is lost if its tab crashes.
	saveEvery = 10 * time.Second
)

// DefaultDir is the prefix of the folder's names in localStorage.
func DefaultDir() (string, error) { return "rooftop", nil }

// store keeps a folder's files in localStorage, each as its time in Unix milliseconds, a space and base64.
type store struct{ dir string }

// storage calls a method of localStorage or sessionStorage, which throws when it is full or forbidden.
func storage(area, method string, args ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser's storage: %v", thrown)
		}
	}()
	// Unlike Get, Call turns an exception into a panic, and even the getter may throw.
	items := js.Global().Get("Reflect").Call("get", js.Global(), area)
	return items.Call(method, args...), nil
}

func (s store) get(name string) (written time.Time, encoded string, err error) {
	item, err := storage("localStorage", "getItem", s.dir+"/"+name)
	if err != nil {
		return time.Time{}, "", err
	}
	if item.IsNull() {
		return time.Time{}, "", &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	stamp, encoded, _ := strings.Cut(item.String(), " ")
	millis, err := strconv.ParseInt(stamp, 10, 64)
	return time.UnixMilli(millis), encoded, err
}

// Read returns a file's content. The error is [fs.ErrNotExist] if there is none.
func (s store) Read(name string) ([]byte, error) {
	_, encoded, err := s.get(name)
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(encoded)
}

// Write replaces a file, wholly or not at all.
func (s store) Write(name string, data []byte) error {
	_, err := storage("localStorage", "setItem", s.dir+"/"+name, fmt.Sprint(time.Now().UnixMilli(), " ", base64.StdEncoding.EncodeToString(data)))
	return err
}

// Remove deletes a file.
func (s store) Remove(name string) error {
	_, err := storage("localStorage", "removeItem", s.dir+"/"+name)
	return err
}

func (s store) create(name string) (io.WriteCloser, error) {
	f := &growingFile{store: s, name: name, saved: time.Now()}
	// A page that is going cannot report a failure.
	f.stop = listen(js.Global(), "pagehide", func() { _ = f.save() })
	return f, nil
}

// growingFile is written whole every now and then, since localStorage cannot append.
type growingFile struct {
	store store
	name  string
	data  bytes.Buffer
	saved time.Time
	stop  func()
}

func (f *growingFile) Write(p []byte) (int, error) {
	f.data.Write(p)
	if time.Since(f.saved) < saveEvery {
		return len(p), nil
	}
	return len(p), f.save()
}

func (f *growingFile) save() error {
	f.saved = time.Now()
	return f.store.Write(f.name, f.data.Bytes())
}

func (f *growingFile) Close() error {
	f.stop()
	return f.save()
}

func (s store) list(dir string) (files []storedFile, err error) {
	for i := 0; ; i++ {
		key, err := storage("localStorage", "key", i)
		if err != nil || key.IsNull() {
			return files, err
		}
		if name, ours := strings.CutPrefix(key.String(), s.dir+"/"); ours && strings.HasPrefix(name, dir+"/") {
			if written, encoded, err := s.get(name); err == nil {
				files = append(files, storedFile{Name: name, Time: written, Size: int64(base64.StdEncoding.DecodedLen(len(encoded)))})
			}
		}
	}
}
