package signaling

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MaxInvite is the size in bytes of the longest invite or server address.
const MaxInvite = 1024

// ErrBareCode is the error of [ParseInvite] for a code alone when no server is known.
var ErrBareCode = errors.New("a code alone does not say which server the room is on: use the whole invite, or name the server")

// Invite says where a room is.
type Invite struct {
	// Server is http(s)://HOST[:PORT][/prefix], as [ParseServer] gives it.
	Server string
	Code   Code
}

// String gives the invite as a link.
func (i Invite) String() string { return i.Server + "/" + string(i.Code) }

// ParseInvite reads an invite as a person types or pastes it: http(s)://HOST[:PORT][/prefix]/CODE in any
// letter case and with stray spaces, or a bare code, which goes with server.
func ParseInvite(text, server string) (Invite, error) {
	if len(text) > MaxInvite {
		return Invite{}, fmt.Errorf("an invite has at most %d bytes", MaxInvite)
	}
	// Chat programs wrap links in brackets or quotes, add queries, and sentences end after them.
	text = strings.Trim(squeeze(text), `<>()"'“”.,;!。`)
	if end := strings.IndexAny(text, "?#"); end >= 0 {
		text = text[:end]
	}
	text = strings.TrimRight(text, "/")
	if text == "" {
		return Invite{}, errors.New("the invite is empty")
	}
	slash := strings.LastIndexByte(text, '/')
	if strings.HasSuffix(text[:slash+1], "://") || slash < 0 && strings.ContainsAny(text, ".:") {
		return Invite{}, fmt.Errorf("%q names a server but no room: an invite ends in /CODE", text)
	}
	code, err := ParseCode(text[slash+1:])
	if err != nil {
		return Invite{}, err
	}
	if slash >= 0 {
		server = text[:slash]
	} else if squeeze(server) == "" {
		return Invite{}, ErrBareCode
	}
	if server, err = ParseServer(server); err != nil {
		return Invite{}, err
	}
	return Invite{Server: server, Code: code}, nil
}

// ParseServer gives a server's address in the form http(s)://HOST[:PORT][/prefix]. Where the scheme is
// left out, it is http for an IP address, localhost or a port other than 443, and otherwise https.
func ParseServer(text string) (string, error) {
	if len(text) > MaxInvite {
		return "", fmt.Errorf("a server's address has at most %d bytes", MaxInvite)
	}
	text = squeeze(text)
	full := text
	if !strings.Contains(text, "://") {
		full = "//" + text
	}
	u, err := url.Parse(full)
	if err != nil || u.Hostname() == "" || u.User != nil || strings.ContainsAny(text, "?#") || checkText("", u.Host, MaxInvite) != nil {
		return "", fmt.Errorf("%q is not a server's address, such as https://example.org or http://192.168.1.5:8080", text)
	}
	if port, err := strconv.ParseUint(u.Port(), 10, 16); u.Port() != "" && (err != nil || port == 0) {
		return "", fmt.Errorf("%q has no valid port: ports go from 1 to 65535", text)
	}
	u.Host = strings.ToLower(u.Host)
	switch u.Scheme {
	case "http", "https":
	case "":
		u.Scheme = likelyScheme(u)
	default:
		return "", fmt.Errorf("%q must begin with http:// or https://", text)
	}
	return strings.TrimRight(u.String(), "/"), nil
}

func likelyScheme(u *url.URL) string {
	_, err := netip.ParseAddr(u.Hostname())
	if named := err != nil && u.Hostname() != "localhost"; u.Port() == "443" || named && u.Port() == "" {
		return "https"
	}
	return "http"
}

// squeeze drops spaces and invisible marks, and narrows the wide characters that an IME types.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
}
