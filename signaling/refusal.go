package signaling

import "fmt"

// Reason says why a client is not in a room. Test an error for one with [errors.Is].
type Reason string

// The reasons for a [Refusal].
const (
	// NoServer means that nothing answered as a signaling server. The client reports it; no server sends it.
	NoServer Reason = "no_server"
	// WrongCode means that no room has this code.
	WrongCode Reason = "wrong_code"
	// WrongPassword means that the room has a password, and it was missing or wrong.
	WrongPassword Reason = "wrong_password"
	// RoomFull means that the room holds [MaxMembers].
	RoomFull Reason = "room_full"
	// OtherVersion means that the protocol, the game or its version differs. The message says which.
	OtherVersion Reason = "other_version"
	// AccessDenied means that opening a room takes an access key, and it was missing or wrong.
	AccessDenied Reason = "access_denied"
	// CodeTaken means that a room with another charter has this code.
	CodeTaken Reason = "code_taken"
	// Replaced means that a newer client with the same key is in the room.
	Replaced Reason = "replaced"
	// RateLimited means that this connection or its address did something too often.
	RateLimited Reason = "rate_limited"
	// ServerFull means that the server holds all the connections or rooms that it may.
	ServerFull Reason = "server_full"
	// Draining means that the server is stopping.
	Draining Reason = "draining"
	// WrongOrigin means that the server does not serve pages from this web site.
	WrongOrigin Reason = "wrong_origin"
	// TooSlow means that the client did not say hello, ping or read in time.
	TooSlow Reason = "too_slow"
	// BadMessage means that a message was malformed, too large or out of turn, or its signature false.
	BadMessage Reason = "bad_message"
)

// Error lets a reason be the target of [errors.Is].
func (r Reason) Error() string { return string(r) }

// Because makes a refusal for this reason.
func (r Reason) Because(format string, args ...any) *Refusal {
	return &Refusal{Reason: r, Message: fmt.Sprintf(format, args...)}
}

// Refusal is the server's last message on a connection, and the error that the client then returns.
type Refusal struct {
	Reason Reason `json:"reason"`
	// Message is in English and fit to show: it has no control characters.
	Message string `json:"message"`
}

func (r *Refusal) Error() string { return r.Message }

// Unwrap gives the reason.
func (r *Refusal) Unwrap() error { return r.Reason }
