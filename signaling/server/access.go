package server

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/base64"
	"strconv"
	"strings"
	"time"

	"github.com/rooftop/rooftop/signaling"
)

const (
	// permitLife is how long after losing its server an invited member can still open its room again.
	permitLife = 24 * time.Hour
	// permitRounds slows a member who tries to work out a weak access key from its permit.
	permitRounds = 100_000
)

// access decides who may open a room. The zero value lets everybody.
type access struct {
	key [sha256.Size]byte
	// signer comes from the access key alone, so permits outlive a restart and hold on every instance.
	signer []byte
}

func newAccess(key string) access {
	if key = strings.TrimSpace(key); key == "" {
		return access{}
	}
	signer, err := pbkdf2.Key(sha256.New, key, []byte("rooftop permit"), permitRounds, sha256.Size)
	if err != nil {
		panic(err) // Only the length can be wrong, and it is a constant.
	}
	return access{key: sha256.Sum256([]byte(key)), signer: signer}
}

// permit lets its bearer open the room of this charter, and no other.
func (a access) permit(charter *signaling.Charter, expires time.Time) string {
	if a.signer == nil {
		return ""
	}
	prefix := strconv.FormatInt(expires.Unix(), 10) + "."
	mac := hmac.New(sha256.New, a.signer)
	mac.Write(append([]byte(prefix), charter.ID()...))
	return prefix + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// permits reports whether hello carries a live permit for its charter.
func (a access) permits(hello *signaling.Hello) bool {
	prefix, _, _ := strings.Cut(hello.Permit, ".")
	seconds, err := strconv.ParseInt(prefix, 10, 64)
	expires := time.Unix(seconds, 0)
	return err == nil && time.Now().Before(expires) && hmac.Equal([]byte(hello.Permit), []byte(a.permit(hello.Charter, expires)))
}

// check says why hello, from an address, may not open the room of its charter.
func (a access) check(hello *signaling.Hello, from *address) *signaling.Refusal {
	if a.signer == nil || a.permits(hello) {
		return nil
	}
	if hello.AccessKey == "" {
		return signaling.AccessDenied.Because("opening a room on this server takes an access key: ask whoever runs it")
	}
	return from.guess(func() *signaling.Refusal {
		if given := sha256.Sum256([]byte(hello.AccessKey)); !hmac.Equal(given[:], a.key[:]) {
			return signaling.AccessDenied.Because("the access key is wrong")
		}
		return nil
	})
}
