package relay

import (
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"github.com/rooftop/rooftop/signaling"
)

// CredentialLife is how long credentials can make new allocations.
const CredentialLife = 10 * time.Minute

const realm = "rooftop"

// withCredentials follows the TURN REST convention, which is coturn's use-auth-secret.
func withCredentials(url, secret string, key signaling.Key) signaling.ICEServer {
	username := fmt.Sprintf("%d:%s", time.Now().Add(CredentialLife).Unix(), key)
	return signaling.ICEServer{URLs: []string{url}, Username: username, Credential: password(secret, username)}
}

func password(secret, username string) string {
	mac := hmac.New(sha1.New, []byte(secret))
	mac.Write([]byte(username))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// authenticate checks expiry only for a new allocation. A link keeps the credentials that it began with,
// so checking every refresh would cut a long game.
func (r *Relay) authenticate(request *turn.RequestAttributes) (user string, integrity []byte, ok bool) {
	expiry, user, _ := strings.Cut(request.Username, ":")
	expires, err := strconv.ParseInt(expiry, 10, 64)
	var key signaling.Key
	if err != nil || key.UnmarshalText([]byte(user)) != nil {
		return "", nil, false
	}
	if request.Method == stun.MethodAllocate && (time.Now().Unix() > expires || !r.cfg.IsMember(key)) {
		return "", nil, false
	}
	return user, turn.GenerateAuthKey(request.Username, request.Realm, password(r.secret, request.Username)), true
}

// Outside names STUN and TURN servers that are not built in, such as coturn.
type Outside struct {
	// URLs are such as "turn:relay.example.org:3478".
	URLs []string
	// Secret is shared with the TURN servers.
	Secret string
}

func isTURN(url string) bool { return strings.HasPrefix(url, "turn") }

func (o Outside) relays() bool { return slices.ContainsFunc(o.URLs, isTURN) }

// Check reports whether the URLs are well formed and have the secret that they need.
func (o Outside) Check() error {
	for _, url := range o.URLs {
		if strings.Contains(url, "@") { // What comes before it may be a password, so the URL is not quoted.
			return errors.New("a TURN address holds no user or password: credentials are made from the shared secret")
		}
		if _, err := stun.ParseURI(url); err != nil || url != strings.ToLower(url) {
			return fmt.Errorf("%q is not a STUN or TURN address in lower case, such as turn:relay.example.org:3478", url)
		}
		if isTURN(url) && o.Secret == "" {
			return fmt.Errorf("the TURN server %s needs its shared secret", url)
		}
	}
	return nil
}

func (o Outside) servers(key signaling.Key) []signaling.ICEServer {
	var servers []signaling.ICEServer
	for _, url := range o.URLs {
		if isTURN(url) {
			servers = append(servers, withCredentials(url, o.Secret, key))
		} else {
			servers = append(servers, signaling.ICEServer{URLs: []string{url}})
		}
	}
	return servers
}
