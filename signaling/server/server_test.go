package server_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/rig"
	"github.com/rooftop/rooftop/signaling/server"
)

func get(s instance, url string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequest(http.MethodGet, url, nil))
	return w
}

func TestPages(t *testing.T) {
	s := start(t, server.Config{})
	for _, c := range []struct {
		url    string
		status int
		text   string
	}{
		{"/healthz", 200, "ok"},
		{"/games/readyz", 200, "ready"},
		{"/", 200, "rooftop host --server http://example.com<"},
		{"https://play.example/games/abcd2345", 200, "rooftop join https://play.example/games/abcd2345<"},
		{"/%3Cb%3E/ABCD2345", 200, "/%3Cb%3E/ABCD2345"},
		{"/$(reboot)/ABCD2345", 404, "no invite has"},
		{"/ABCD234O", 404, "check its code"},
	} {
		if w := get(s, c.url); w.Code != c.status || !strings.Contains(w.Body.String(), c.text) {
			t.Errorf("%s gives %d:\n%s", c.url, w.Code, w.Body)
		}
	}
	if to := get(s, "/games/ABCD2345/").Header().Get("Location"); to != "../ABCD2345" {
		t.Errorf("an invite with a slash goes to %q", to)
	}
}

func TestAnyPrefixWorks(t *testing.T) {
	s := start(t, server.Config{})
	ann := rig.NewPlayer(t, s.url+"/games/rooftop/").Open(private)
	invite, err := signaling.ParseInvite(strings.ToUpper(ann.Invite().String()), "")
	rig.Check(t, err)
	rig.NewPlayer(t, invite.Server).Join(invite.Code, "").Reach(ann)
}

func TestShutdownSaysWhyAndEndsWithAStubbornClient(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	ann := rig.NewPlayer(t, s.url).Open(private)
	spare, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	rig.Check(t, err)
	defer spare.Close()
	member(t, s)                                                   // It never reads again.
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second) // What net/http would wait for the spare one.
	defer cancel()
	rig.Check(t, s.Shutdown(ctx))
	rig.Refused(t, rig.Next[signaling.Disconnected](ann).Err, signaling.Draining)
	if status := get(s, "/readyz").Code; status != http.StatusServiceUnavailable || s.Stats().Connections != 0 {
		t.Errorf("afterwards readiness is %d, with %+v", status, s.Stats())
	}
}
