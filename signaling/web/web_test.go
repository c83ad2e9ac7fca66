package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func site(t *testing.T) (fstest.MapFS, func(url string, header ...string) *httptest.ResponseRecorder) {
	files := fstest.MapFS{
		"index.html": {Data: []byte("page")}, "start.js": {Data: []byte("script")}, ".secret": {}, "folder/inner": {},
		"rooftop.wasm": {Data: []byte("plain")}, "rooftop.wasm.br": {Data: []byte("br")}, "rooftop.wasm.gz": {Data: []byte("gzip")},
	}
	h, err := New(files)
	if err != nil {
		t.Fatal(err)
	}
	return files, func(url string, header ...string) *httptest.ResponseRecorder {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, url, nil)
		for i := 0; i < len(header); i += 2 {
			r.Header.Set(header[i], header[i+1])
		}
		h.ServeHTTP(w, r)
		return w
	}
}

func TestFilesUnderAnyPrefix(t *testing.T) {
	_, get := site(t)
	for url, want := range map[string][2]string{
		"/": {"page", "text/html"}, "/abcd2345": {"page", "text/html"}, "/games/x/ABCD2345": {"page", "text/html"},
		"/games/x/start.js": {"script", "text/javascript"}, "/rooftop.wasm": {"plain", "application/wasm"},
	} {
		if w := get(url); w.Body.String() != want[0] || !strings.HasPrefix(w.Header().Get("Content-Type"), want[1]) {
			t.Errorf("%s gives %q as %s", url, w.Body, w.Header().Get("Content-Type"))
		}
	}
	for _, url := range []string{"/.secret", "/..", "/folder", "/folder/inner", "/..%2f..%2fetc%2fpasswd", "/ABCD"} {
		if w := get(url); w.Code != http.StatusNotFound {
			t.Errorf("%s gives %d", url, w.Code)
		}
	}
	if _, err := New(fstest.MapFS{}); err == nil {
		t.Error("an empty folder is served")
	}
}

func TestCompression(t *testing.T) {
	_, get := site(t)
	for accepted, want := range map[string]string{"gzip, deflate, br, zstd": "br", "GZIP": "gzip", "br;q=0, gzip;q=0.5": "gzip", "zstd": ""} {
		w := get("/rooftop.wasm", "Accept-Encoding", accepted)
		h := w.Header()
		if h.Get("Content-Encoding") != want || want != "" && w.Body.String() != want ||
			h.Get("Content-Type") != "application/wasm" || h.Get(SizeHeader) != "5" || h.Get("Vary") != "Accept-Encoding" {
			t.Errorf("accepting %q gives %q with %v", accepted, w.Body, h)
		}
	}
}

func TestCachedCopyHoldsUntilTheFileChanges(t *testing.T) {
	files, get := site(t)
	tag := get("/rooftop.wasm").Header().Get("ETag")
	if get("/rooftop.wasm", "If-None-Match", tag).Code != http.StatusNotModified {
		t.Error("an unchanged file is sent again")
	}
	if get("/rooftop.wasm", "If-None-Match", tag, "Accept-Encoding", "br").Code != http.StatusOK {
		t.Error("two encodings share a tag")
	}
	files["rooftop.wasm"].Data = []byte("a new build")
	if get("/rooftop.wasm", "If-None-Match", tag).Body.String() != "a new build" {
		t.Error("a new build is not sent")
	}
}
