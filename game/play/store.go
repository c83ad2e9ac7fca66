//go:build !js

package play

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// replayBytes is how much the replays that the client makes by itself may take.
const replayBytes = 256 << 20

// DefaultDir is the folder "rooftop" in the user's configuration folder.
func DefaultDir() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "rooftop"), err
}

// store keeps a folder's files on disk, for their owner alone.
type store struct{ dir string }

func (s store) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

// prepare returns the path of a file whose folder exists.
func (s store) prepare(name string) (string, error) {
	return s.path(name), os.MkdirAll(filepath.Dir(s.path(name)), 0o700)
}

// Read returns a file's content. The error is [fs.ErrNotExist] if there is none.
func (s store) Read(name string) ([]byte, error) { return os.ReadFile(s.path(name)) }

// Write replaces a file, wholly or not at all.
func (s store) Write(name string, data []byte) error {
	path, err := s.prepare(name)
	if err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

// Remove deletes a file.
func (s store) Remove(name string) error { return os.Remove(s.path(name)) }

func (s store) create(name string) (io.WriteCloser, error) {
	path, err := s.prepare(name)
	if err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

func (s store) list(dir string) (files []storedFile, err error) {
	entries, err := os.ReadDir(s.path(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !info.IsDir() {
			files = append(files, storedFile{Name: dir + "/" + entry.Name(), Time: info.ModTime(), Size: info.Size()})
		}
	}
	return files, err
}

// tryLock returns no function if another client has the lock. The system frees a dead client's.
func (s store) tryLock(name string) (unlock func() error, err error) {
	path, err := s.prepare(name)
	if err != nil {
		return nil, err
	}
	lock := flock.New(path)
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return lock.Unlock, nil
}
