//go:build !js

package play

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openFolder(t *testing.T, dir string) *Folder {
	t.Helper()
	f, err := OpenFolder(dir)
	check(t, err)
	t.Cleanup(func() { check(t, f.Close()) })
	return f
}

func TestEachClientLocksTheLowestFreeKey(t *testing.T) {
	dir := t.TempDir()
	first, second := openFolder(t, dir), openFolder(t, dir)
	if first.key.Equal(second.key) {
		t.Error("two clients are one player")
	}
	check(t, first.Close())
	if restarted := openFolder(t, dir); !restarted.key.Equal(first.key) || restarted.Number() != 1 {
		t.Error("a restarted client is somebody else")
	}
}

func TestAKeyOpensAsSavedOrIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	f := openFolder(t, dir)
	text, err := f.Read("keys/1.pem")
	check(t, err)
	check(t, f.Close())

	check(t, f.Write("keys/1.pem", append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...)))
	edited := openFolder(t, dir)
	if !edited.key.Equal(f.key) {
		t.Error("an editor changed the key")
	}
	check(t, edited.Close())

	check(t, f.Write("keys/1.pem", text[:40]))
	if _, err := OpenFolder(dir); err == nil || !strings.Contains(err.Error(), "1.pem") {
		t.Errorf("a damaged key gives %v", err)
	}
	if after, _ := f.Read("keys/1.pem"); !bytes.Equal(after, text[:40]) {
		t.Error("the damaged key was overwritten")
	}
}

func TestOnlyTheClientsOwnOldReplaysGiveWay(t *testing.T) {
	for name, c := range map[string]struct {
		limit shelf
		left  int
	}{
		"by number": {shelf{dir: replays.dir, ext: replays.ext, files: 4, bytes: 1000}, 3},
		"by size":   {shelf{dir: replays.dir, ext: replays.ext, files: 100, bytes: 25}, 2},
	} {
		f := openFolder(t, t.TempDir())
		var names []string
		for age := range 6 {
			at := time.Now().Add(-time.Duration(age) * time.Hour)
			names = append(names, "replays/"+f.stamp(at)+replays.ext)
			if age == 5 {
				names[age] = "replays/my best" + replays.ext
			}
			check(t, f.Write(names[age], make([]byte, 10)))
			check(t, os.Chtimes(f.path(names[age]), at, at))
		}
		check(t, f.makeRoom(c.limit))
		files, err := f.Replays()
		check(t, err)
		var got []string
		for _, file := range files {
			got = append(got, file.Name)
		}
		if want := append(names[:c.left:c.left], names[5]); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: left %v, want %v", name, got, want)
		}
	}
}

func TestTheLastRoomIsOfferedForAnHour(t *testing.T) {
	f := openFolder(t, t.TempDir())
	for age, want := range map[time.Duration]bool{time.Minute: true, lastRoomFor + time.Minute: false} {
		check(t, f.rememberRoom(LastRoom{Invite: "http://127.0.0.1:1/23456789", Password: "p", Time: time.Now().Add(-age)}))
		if room, ok := f.LastRoom(); ok != want || ok && room.Password != "p" {
			t.Errorf("after %v: %v, %v", age, room, ok)
		}
	}
}
