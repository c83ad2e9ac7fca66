package signaling

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Code names a room. It is [CodeLength] characters of [CodeAlphabet].
type Code string

// The shape of a code: almost 40 bits, without the look-alikes 0, O, 1, I and L.
const (
	CodeAlphabet = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
	CodeLength   = 8
)

// Rounds of PBKDF2. Those of a code cost a server about as much as checking a signature, and make the
// search for a second charter with the same code a thousand times dearer.
const (
	codeRounds     = 512
	passwordRounds = 4096
)

// ParseCode reads a code as a person types it: in any letter case, with stray spaces or hyphens.
func ParseCode(text string) (Code, error) {
	code := Code(strings.ToUpper(strings.ReplaceAll(squeeze(text), "-", "")))
	if err := code.check(); err != nil {
		return "", err
	}
	return code, nil
}

func (c Code) check() error {
	for _, r := range c {
		if !strings.ContainsRune(CodeAlphabet, r) {
			return fmt.Errorf("a room code has no %q: it is made of letters and digits other than 0, O, 1, I and L", r)
		}
	}
	if len(c) != CodeLength {
		return fmt.Errorf("a room code has %d characters, not %d", CodeLength, len(c))
	}
	return nil
}

// Charter is everything about a room that never changes. The room's code is a hash of it, and only
// members learn it. So any member can open the room again on an empty server, exactly as it was,
// and somebody who knows only the code cannot.
type Charter struct {
	Secret  []byte `json:"secret"`
	Game    string `json:"game"`
	Version string `json:"version"`
	Region  string `json:"region,omitempty"`
	Public  bool   `json:"public,omitempty"`
	// Guard checks a password. It is empty in a room that has none.
	Guard []byte `json:"guard,omitempty"`
}

// Settings are what the opener of a room chooses.
type Settings struct {
	// Public puts the room in the list, and in quick match unless it has a password.
	Public   bool
	Password string
	Region   string
}

// NewCharter makes the charter of a new room.
func NewCharter(game, version string, s Settings) *Charter {
	c := &Charter{Secret: make([]byte, sha256.Size), Game: game, Version: version, Region: s.Region, Public: s.Public}
	rand.Read(c.Secret)
	if digest := DigestPassword(s.Password); digest != nil {
		c.Guard = c.guard(digest)
	}
	return c
}

// Code is the code of the room that c describes.
func (c *Charter) Code() Code {
	n := binary.BigEndian.Uint64(stretch(string(c.ID()), "rooftop code", codeRounds))
	code := make([]byte, CodeLength)
	for i := range code {
		code[i] = CodeAlphabet[n%uint64(len(CodeAlphabet))]
		n /= uint64(len(CodeAlphabet))
	}
	return Code(code)
}

// ID tells apart two charters, even ones with the same code.
func (c *Charter) ID() []byte {
	id := sha256.Sum256(pack(string(c.Secret), c.Game, c.Version, c.Region, strconv.FormatBool(c.Public), string(c.Guard)))
	return id[:]
}

// Admits reports whether digest, from [DigestPassword], opens the room.
func (c *Charter) Admits(digest []byte) bool {
	return len(c.Guard) == 0 || hmac.Equal(c.Guard, c.guard(digest))
}

func (c *Charter) guard(digest []byte) []byte {
	mac := hmac.New(sha256.New, c.Secret)
	mac.Write(digest)
	return mac.Sum(nil)
}

// DigestPassword gives what a client sends in place of a password, or nil for none. Surrounding spaces,
// and the way a keyboard composes accents, make no difference.
func DigestPassword(password string) []byte {
	password = norm.NFC.String(strings.TrimSpace(password))
	if password == "" {
		return nil
	}
	return stretch(password, "rooftop password", passwordRounds)
}

func stretch(secret, salt string, rounds int) []byte {
	sum, err := pbkdf2.Key(sha256.New, secret, []byte(salt), rounds, sha256.Size)
	if err != nil {
		panic(err) // Only the length can be wrong, and it is a constant.
	}
	return sum
}

// pack joins fields so that no two lists give the same bytes.
func pack(fields ...string) []byte {
	var out []byte
	for _, f := range fields {
		out = append(binary.BigEndian.AppendUint32(out, uint32(len(f))), f...)
	}
	return out
}
