package server

import (
	_ "embed"
	"html"
	"io"
	"net/http"
	"path"
	"strings"

	"github.com/rooftop/rooftop/signaling"
)

// The pages are filled in without html/template, which would keep the linker from dropping unused
// methods anywhere in a game that embeds the server.
var (
	//go:embed pages/frame.html
	framePage string
	//go:embed pages/invite.html
	invitePage string
	//go:embed pages/home.html
	homePage string
)

// servePage first takes a slash off the end of an invite, where the page would take its code for a prefix.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	if code, err := signaling.ParseCode(path.Base(r.URL.Path)); err == nil && strings.HasSuffix(r.URL.Path, string(code)+"/") {
		w.Header().Set("Location", "../"+string(code)) // Relative, since a proxy may have taken a prefix off.
		w.WriteHeader(http.StatusFound)
		return
	}
	s.cfg.Web.ServeHTTP(w, r)
}

// servePlainPage tells a browser how to join with the desktop client. It does not look the code up, so
// it is no way round the limit on guesses.
func servePlainPage(w http.ResponseWriter, r *http.Request) {
	body := homePage
	where := r.Host + strings.TrimSuffix(r.URL.EscapedPath(), "/")
	if _, name := path.Split(r.URL.Path); name != "" {
		if _, err := signaling.ParseCode(name); err != nil {
			http.Error(w, "There is no such page. If this is an invite, check its code: "+err.Error()+".", http.StatusNotFound)
			return
		}
		body = invitePage
	}
	scheme := "http://"
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https://"
	}
	// The page shows a command to copy, so nothing in it may mean anything to a shell.
	if strings.ContainsAny(where, "$&'()*+,;=!") {
		http.Error(w, "The address has a character that no invite has.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
	w.Header().Set("Cache-Control", "no-store")
	body = strings.ReplaceAll(body, "{address}", html.EscapeString(scheme+where))
	_, _ = io.WriteString(w, strings.Replace(framePage, "{body}", body, 1))
}
