package play

import (
	"bytes"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/signaling"
)

const (
	// maxKeys is how many clients may share a folder at once.
	maxKeys = 64
	// lastRoomFor is how long after a client stopped its last room is still worth trying.
	lastRoomFor = time.Hour
)

// A Folder holds a player's key, settings and replays: on disk, or in a browser's localStorage.
// Names inside it are separated by slashes.
type Folder struct {
	store
	number int
	key    ed25519.PrivateKey
	unlock func() error
}

// OpenFolder opens dir, or [DefaultDir] if that is empty, and locks the lowest free key in it.
// So two clients on one machine are two players, and one that restarts is itself again.
func OpenFolder(dir string) (_ *Folder, err error) {
	if dir == "" {
		if dir, err = DefaultDir(); err != nil {
			return nil, err
		}
	}
	f := &Folder{store: store{dir}}
	for f.unlock == nil {
		if f.number++; f.number > maxKeys {
			return nil, fmt.Errorf("%d clients are already using the data folder %s", maxKeys, dir)
		}
		if f.unlock, err = f.tryLock(f.keyFile(".lock")); err != nil {
			return nil, fmt.Errorf("cannot use the data folder %s: %w", dir, err)
		}
	}
	if f.key, err = f.loadKey(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the key %s in %s: %w", f.keyFile(".pem"), dir, err), f.Close())
	}
	return f, nil
}

// Close frees the key.
func (f *Folder) Close() error { return f.unlock() }

// Dir is where the folder is.
func (f *Folder) Dir() string { return f.dir }

// Number is that of this client's key, from 1.
func (f *Folder) Number() int { return f.number }

func (f *Folder) keyFile(suffix string) string { return fmt.Sprintf("keys/%d%s", f.number, suffix) }

// loadKey reads the key, which is PKCS #8 in PEM, or makes it.
func (f *Folder) loadKey() (ed25519.PrivateKey, error) {
	text, err := f.Read(f.keyFile(".pem"))
	if errors.Is(err, fs.ErrNotExist) {
		return f.makeKey()
	}
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(bytes.TrimPrefix(text, []byte("\ufeff"))); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes) // whatever is wrong, the cure is the same
		if key, ok := parsed.(ed25519.PrivateKey); ok {
			return key, nil
		}
	}
	return nil, errors.New("it is not an Ed25519 key in PEM form; restore it, or delete it to get a new one")
}

func (f *Folder) makeKey() (ed25519.PrivateKey, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	return key, f.Write(f.keyFile(".pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
}

// LastRoom is what it takes to rejoin a room.
type LastRoom struct {
	Invite   string `json:"invite"`
	Password string `json:"password,omitempty"`
	Spectate bool   `json:"spectate,omitempty"`
	// Charter is kept while the client is alone in the room, which then closes when it stops.
	Charter *signaling.Charter `json:"charter,omitempty"`
	// Time is when the client was last there, to the minute.
	Time time.Time `json:"time"`
}

// Rejoin turns o into the options that lead back to the room.
func (r LastRoom) Rejoin(o Options) Options {
	o.Mode, o.Invite, o.Password, o.Spectate, o.charter = Join, r.Invite, r.Password, r.Spectate, r.Charter
	return o
}

// lastRoomFile is the stored form. Later versions may add fields.
type lastRoomFile struct {
	Version int `json:"version"`
	LastRoom
}

// LastRoom is the room that this key was in when its client stopped without leaving, within the last hour.
func (f *Folder) LastRoom() (LastRoom, bool) {
	var file lastRoomFile
	data, err := f.Read(f.keyFile("-room.json"))
	if err != nil || json.Unmarshal(data, &file) != nil || ServerOf(file.Invite) == "" || time.Since(file.Time) > lastRoomFor {
		return LastRoom{}, false
	}
	return file.LastRoom, true
}

func (f *Folder) rememberRoom(room LastRoom) error {
	if f == nil {
		return nil
	}
	data, err := json.Marshal(lastRoomFile{Version: 1, LastRoom: room})
	if err != nil {
		return err
	}
	return f.Write(f.keyFile("-room.json"), data)
}

func (f *Folder) forgetRoom() {
	if f != nil {
		_ = f.Remove(f.keyFile("-room.json")) // at worst, the player is offered a room that is over
	}
}

// A shelf is a subfolder whose oldest files give way to new ones.
type shelf struct {
	dir, ext string
	files    int
	bytes    int64
}

var (
	replays = shelf{dir: "replays", ext: replay.Ext, files: 200, bytes: replayBytes}
	dumps   = shelf{dir: "desyncs", ext: ".state", files: 40, bytes: replayBytes / 8}

	// stamped matches the names that the client makes up. A file that a player has renamed is theirs.
	stamped = regexp.MustCompile(`/\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d\.\d{3}_p\d+(-frame-\d+-[a-z]+)?\.[a-z]+$`)
)

// stamp begins a name that no other client of the folder makes.
func (f *Folder) stamp(t time.Time) string {
	return fmt.Sprintf("%s_p%d", t.Format("2006-01-02_15-04-05.000"), f.number)
}

// ReplayFile is a replay in the folder. Name is for [Folder.Read] and [Folder.Remove].
type ReplayFile = storedFile

type storedFile struct {
	Name string
	Time time.Time
	Size int64
}

// Replays lists the folder's replays, newest first.
func (f *Folder) Replays() ([]ReplayFile, error) { return f.shelved(replays) }

func (f *Folder) shelved(s shelf) ([]storedFile, error) {
	files, err := f.list(s.dir)
	files = slices.DeleteFunc(files, func(file storedFile) bool { return !strings.HasSuffix(file.Name, s.ext) })
	slices.SortFunc(files, func(a, b storedFile) int { return b.Time.Compare(a.Time) })
	return files, err
}

// makeRoom deletes the oldest of the client's own files, until the shelf can take another.
func (f *Folder) makeRoom(s shelf) error {
	files, err := f.shelved(s)
	for _, file := range files {
		if !stamped.MatchString(file.Name) {
			continue
		}
		if s.files, s.bytes = s.files-1, s.bytes-file.Size; s.files <= 0 || s.bytes <= 0 {
			err = errors.Join(err, f.Remove(file.Name))
		}
	}
	return err
}

func (f *Folder) createReplay(now time.Time) (io.WriteCloser, error) {
	_ = f.makeRoom(replays) // an old file that is open elsewhere goes next time
	return f.create(replays.dir + "/" + f.stamp(now) + replays.ext)
}
