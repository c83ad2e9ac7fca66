package play

import (
	"errors"

	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/peer/wire"
	"github.com/rooftop/rooftop/signaling"
)

// FailureKind says why a seat has ended.
type FailureKind uint8

// The kinds of failure.
const (
	Broken FailureKind = iota // anything else
	BadInvite
	NoServer
	NoSuchRoom
	NeedPassword // it is missing or wrong
	NeedAccessKey
	RoomFull
	RoomLocked
	OtherVersion
	NoRoute
	NoRelay
	Declined
	Kicked
	Replaced
	Busy
	CannotListen
	BadServer
	Deserted
	CannotRecord
	NumFailureKinds
)

// A Failure says what happened and what to do, in English sentences that depend on Kind alone.
// Detail is the cause in other people's words, and may be empty.
type Failure struct {
	Kind                 FailureKind
	What, Advice, Detail string
}

func (f *Failure) Error() string {
	if f.Detail == "" {
		return f.What + " " + f.Advice
	}
	return f.What + " " + f.Advice + " (" + f.Detail + ")"
}

var failureWords = [NumFailureKinds][2]string{
	Broken:        {"Something went wrong.", "Try again."},
	BadInvite:     {"That is not an invite.", "Copy the whole invite again."},
	NoServer:      {"The server does not answer.", "Check its address and your connection."},
	NoSuchRoom:    {"No room has this code.", "Check the code, or ask for a new invite."},
	NeedPassword:  {"The room's password is missing or wrong.", "Ask whoever invited you for it."},
	NeedAccessKey: {"This server takes an access key to open a room.", "Ask whoever runs it for the key."},
	RoomFull:      {"The room is full.", "Watch instead, or wait for a seat."},
	RoomLocked:    {"The room is locked.", "Ask its owner to unlock it."},
	OtherVersion:  {"The room runs another version of Rooftop.", "Everybody needs the same version."},
	NoRoute:       {"Nobody in the room could be reached.", "Check that a firewall is not blocking UDP, or use a server that has a relay."},
	NoRelay:       {"This server has no relay, so your address cannot be hidden.", "Show your address, or use a server that has a relay."},
	Declined:      {"You chose to keep your address hidden.", "Use a server that has a relay."},
	Kicked:        {"The room's owner removed you.", "Join another room."},
	Replaced:      {"Another client with your key has taken your seat.", "Play there, or join again from here."},
	Busy:          {"The server is too busy.", "Try again in a minute."},
	CannotListen:  {"The room could not be opened on this machine.", "Choose another address or port to listen on."},
	BadServer:     {"That is not a server's address.", "Enter one such as https://example.org."},
	Deserted:      {"Everybody has left the room.", "Join another room."},
	CannotRecord:  {"The replay cannot be written.", "Choose another file."},
}

// Failure returns a failure of this kind. Cause may be nil.
func (k FailureKind) Failure(cause error) *Failure {
	f := &Failure{Kind: k, What: failureWords[k][0], Advice: failureWords[k][1]}
	if cause != nil {
		f.Detail = cause.Error()
	}
	return f
}

// explain turns any error into a failure. It keeps the cause where that says more than the kind.
func explain(err error) *Failure {
	if f, ok := errors.AsType[*Failure](err); ok || err == nil {
		return f
	}
	if ended, ok := errors.AsType[*peer.EndedError](err); ok {
		if ended.Reason == wire.OtherRules {
			return OtherVersion.Failure(err)
		}
		return map[wire.Reason]FailureKind{
			wire.Kicked: Kicked, wire.Replaced: Replaced, wire.Full: RoomFull, wire.Locked: RoomLocked, wire.Deserted: Deserted,
		}[ended.Reason].Failure(nil)
	}
	for _, c := range []struct {
		cause    error
		kind     FailureKind
		detailed bool
	}{
		{peer.ErrNoRoute, NoRoute, false},
		{peer.ErrNoRelay, NoRelay, false},
		{signaling.NoServer, NoServer, true},
		{signaling.WrongCode, NoSuchRoom, false},
		{signaling.WrongPassword, NeedPassword, false},
		{signaling.AccessDenied, NeedAccessKey, false},
		{signaling.RoomFull, RoomFull, false},
		{signaling.Replaced, Replaced, false},
		{signaling.OtherVersion, OtherVersion, true},
		{signaling.RateLimited, Busy, true},
		{signaling.ServerFull, Busy, true},
		{signaling.Draining, Busy, true},
	} {
		if errors.Is(err, c.cause) {
			if !c.detailed {
				return c.kind.Failure(nil)
			}
			return c.kind.Failure(err)
		}
	}
	return Broken.Failure(err)
}
