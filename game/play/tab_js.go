package play

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"strings"
	"syscall/js"
	"time"
)

// A tab renews its lock well within lockLasts, even when hidden and woken once a minute.
const lockLasts, renewEvery = 90 * time.Second, 10 * time.Second

// unloadTime is after how long a page that was about to go is taken to be staying.
const unloadTime = 5 * time.Second

// Reloaded reports whether this page has taken the place of one in the same tab: the player
// reloaded it, or the browser threw it out to save memory.
func Reloaded() bool {
	navigation := js.Global().Get("performance").Call("getEntriesByType", "navigation").Index(0)
	return js.Global().Get("document").Get("wasDiscarded").Truthy() ||
		navigation.Truthy() && navigation.Get("type").String() == "reload"
}

// listen calls f on each event, until stop is called.
func listen(target js.Value, event string, f func()) (stop func()) {
	listener := js.FuncOf(func(js.Value, []js.Value) any { f(); return nil })
	target.Call("addEventListener", event, listener)
	return func() {
		target.Call("removeEventListener", event, listener)
		listener.Release()
	}
}

// followTab tells the seat when its tab is hidden or shown.
func (s *Seat) followTab() (stop func()) {
	document := js.Global().Get("document")
	// A listener must not wait for a lock, so it leaves that to a goroutine.
	report := func() { go s.SetHidden(document.Get("hidden").Bool()) }
	report()
	stopVisibility := listen(document, "visibilitychange", report)
	// A page lives on while its successor is fetched. That is the time to hand over: a duel whose
	// host just vanishes has no quorum.
	stopUnload := listen(js.Global(), "beforeunload", func() {
		go s.SetHidden(true)
		time.AfterFunc(unloadTime, report)
	})
	return func() { stopVisibility(); stopUnload() }
}

// ownLock is the lock that this tab had before, if it can have it again. Without that, a reload
// would take the lowest free key, which may be that of a tab since closed.
func (s store) ownLock() (name string) {
	item, err := storage("sessionStorage", "getItem", s.dir+"/lock")
	if err != nil || item.IsNull() {
		return ""
	}
	name, ticket, _ := strings.Cut(item.String(), " ")
	// A page that crashed has left its ticket in the lock. A duplicated tab has the ticket too, but is no reload.
	if holder, err := s.holder(name); err == nil && (holder == "" || holder == ticket && Reloaded()) {
		return name
	}
	return ""
}

// holder is the ticket of the page that has a lock, if any.
func (s store) holder(name string) (ticket string, err error) {
	renewed, _, err := s.get(name)
	if errors.Is(err, fs.ErrNotExist) || err == nil && time.Since(renewed) > lockLasts {
		return "", nil
	}
	data, err := s.Read(name)
	return string(data), err
}

// tryLock returns no function if the lock is not for this tab. It is a lease, since a page served
// over plain HTTP has no Web Locks.
func (s store) tryLock(name string) (unlock func() error, err error) {
	if own := s.ownLock(); own != name {
		if holder, err := s.holder(name); own != "" || holder != "" || err != nil {
			return nil, err
		}
	}
	ticket := rand.Text()
	if err := s.Write(name, []byte(ticket)); err != nil {
		return nil, err
	}
	if _, err := storage("sessionStorage", "setItem", s.dir+"/lock", name+" "+ticket); err != nil {
		return nil, err
	}
	// Neither can do anything about a failure, and the lease runs out by itself.
	renew := js.FuncOf(func(js.Value, []js.Value) any { _ = s.Write(name, []byte(ticket)); return nil })
	timer := js.Global().Call("setInterval", renew, renewEvery.Milliseconds())
	stop := listen(js.Global(), "pagehide", func() { _ = s.Remove(name) })
	return func() error {
		js.Global().Call("clearInterval", timer)
		renew.Release()
		stop()
		return s.Remove(name)
	}, nil
}
