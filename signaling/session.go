package signaling

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"
)

// frame is one WebSocket message.
type frame struct {
	binary bool
	data   []byte
}

// socket is a WebSocket, for one reader and one writer at a time.
type socket interface {
	read() (frame, error)
	write(frame) error
}

// session is one connection to a server. It lasts until end is called.
type session struct {
	socket
	server string
	ctx    context.Context
	end    context.CancelCauseFunc
}

var errSilent = errors.New("it did not answer in time")

// answerPatience bounds the whole way from dialling to the answer.
const answerPatience = 10 * time.Second

// ask connects to server, sends the request that compose makes from the greeting's nonce, and returns
// the answer. Ending ctx abandons the attempt, but does not end a session that was returned.
func ask(ctx context.Context, cfg *Config, server string, compose func(nonce []byte) *Message) (*session, *Message, error) {
	s := &session{server: server}
	s.ctx, s.end = context.WithCancelCause(context.Background())
	defer context.AfterFunc(ctx, func() { s.end(ctx.Err()) })()
	defer time.AfterFunc(answerPatience, func() { s.end(errSilent) }).Stop()

	answer, err := s.exchange(cfg, compose)
	if err != nil {
		return nil, nil, cmp.Or(ctx.Err(), s.fail(err))
	}
	return s, answer, nil
}

func (s *session) exchange(cfg *Config, compose func(nonce []byte) *Message) (_ *Message, err error) {
	if s.socket, err = dial(s.ctx, cfg, "ws"+strings.TrimPrefix(s.server, "http")+Path); err != nil {
		return nil, err
	}
	first, _, err := s.receive()
	switch {
	case err != nil:
		return nil, err
	case first.Greeting == nil:
		return nil, errors.New("it sent no greeting")
	case first.Greeting.Protocol != Protocol:
		return nil, SpeaksOther(Protocol, first.Greeting.Protocol)
	}
	if err := s.write(frame{data: compose(first.Greeting.Nonce).Encode()}); err != nil {
		return nil, err
	}
	answer, _, err := s.receive()
	return answer, err
}

// receive reads a message, which is empty if a signal came instead. A refusal is an error.
func (s *session) receive() (*Message, *Signal, error) {
	f, err := s.read()
	if err != nil {
		return nil, nil, err
	}
	if f.binary {
		from, payload, err := DecodeSignal(f.data)
		return new(Message), &Signal{From: from, Payload: payload}, err
	}
	m, err := Decode(f.data)
	if err == nil && m.Refusal != nil {
		err = m.Refusal
	}
	return m, nil, err
}

// fail ends the session, and gives the first cause of its end as a [Refusal].
func (s *session) fail(err error) error {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		s.end(err)
		return refusal
	}
	s.end(err)
	// A certificate or a close frame can put the server's words into the error.
	cause := strings.Map(printable, context.Cause(s.ctx).Error())
	return NoServer.Because("cannot reach the signaling server at %s: %s", s.server, cause)
}
