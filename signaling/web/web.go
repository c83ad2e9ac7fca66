// Package web serves the browser client at every invite.
package web

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rooftop/rooftop/signaling"
)

const index = "index.html"

// SizeHeader gives a file's size before compression, which a page needs for a progress bar.
const SizeHeader = "X-Uncompressed-Length"

// Handler serves a flat folder. It goes by the last element of the path, so that the page's relative URLs
// work under any prefix. A file's .br or .gz sibling is sent to a browser that accepts it.
type Handler struct {
	files fs.FS
	tags  sync.Map // from a file's name to its tag
}

// tag is a file's ETag, and what shows that the file has not changed since it was hashed.
type tag struct {
	size     int64
	modified time.Time
	etag     string
}

// New serves files, whose files must be seekable and include index.html.
func New(files fs.FS) (*Handler, error) {
	if _, err := fs.Stat(files, index); err != nil {
		return nil, fmt.Errorf("the folder does not hold the browser client: %w", err)
	}
	return &Handler{files: files}, nil
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "Only GET and HEAD are served.", http.StatusMethodNotAllowed)
		return
	}
	_, name := path.Split(r.URL.Path)
	if _, err := signaling.ParseCode(name); err == nil || name == "" {
		name = index
	}
	if strings.HasPrefix(name, ".") || h.serve(w, r, name) != nil {
		http.Error(w, "There is no such page. If this is an invite, check its code.", http.StatusNotFound)
	}
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request, name string) error {
	plain, err := fs.Stat(h.files, name)
	if err != nil || !plain.Mode().IsRegular() {
		return fs.ErrNotExist
	}
	stored, encoding := h.choose(name, r.Header.Get("Accept-Encoding"))
	file, err := h.files.Open(stored)
	if err != nil {
		return err
	}
	defer file.Close()
	content, seekable := file.(io.ReadSeeker)
	if !seekable {
		return errors.ErrUnsupported
	}
	t, err := h.tag(stored, file)
	if err != nil {
		return err
	}

	header := w.Header()
	header.Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer") // The page's address is an invite.
	header.Set("Vary", "Accept-Encoding")
	header.Set(SizeHeader, strconv.FormatInt(plain.Size(), 10))
	// Names carry no version, so a browser keeps its copy but asks each time whether it still holds.
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", t.etag)
	if encoding != "" {
		header.Set("Content-Encoding", encoding)
	}
	http.ServeContent(w, r, name, t.modified, content)
	return nil
}

// choose gives the smallest form of a file that exists and is accepted.
func (h *Handler) choose(name, accepted string) (stored, encoding string) {
	for _, form := range []struct{ suffix, encoding string }{{".br", "br"}, {".gz", "gzip"}} {
		if _, err := fs.Stat(h.files, name+form.suffix); err == nil && accepts(accepted, form.encoding) {
			return name + form.suffix, form.encoding
		}
	}
	return name, ""
}

func accepts(header, encoding string) bool {
	for item := range strings.SplitSeq(header, ",") {
		if name, params, err := mime.ParseMediaType(item); err == nil && name == encoding {
			weight, _ := strconv.ParseFloat(cmp.Or(params["q"], "1"), 64)
			return weight > 0
		}
	}
	return false
}

// tag hashes the content, so that every instance gives the same tag for the same build.
func (h *Handler) tag(name string, file fs.File) (tag, error) {
	info, err := file.Stat()
	if err != nil {
		return tag{}, err
	}
	cached, _ := h.tags.Load(name)
	if t, ok := cached.(tag); ok && t.size == info.Size() && t.modified.Equal(info.ModTime()) {
		return t, nil
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return tag{}, err
	}
	t := tag{size: info.Size(), modified: info.ModTime(), etag: fmt.Sprintf(`"%x"`, hash.Sum(nil)[:16])}
	h.tags.Store(name, t)
	return t, nil
}
