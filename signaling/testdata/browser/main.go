// Command browser joins the room of its page, after two attempts that must fail, and echoes every signal.
package main

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"syscall/js"

	"github.com/rooftop/rooftop/signaling"
)

func main() {
	location := js.Global().Get("location")
	invite, _ := signaling.ParseInvite(location.Get("href").String(), "")
	_, key, _ := ed25519.GenerateKey(nil)
	cfg := signaling.Config{Server: location.Get("search").String()[1:], Game: "tag", Version: "1", Key: key, Run: 1}
	_, errDead := signaling.List(context.Background(), cfg, signaling.Search{})
	cfg.Server = invite.Server
	_, errWrong := signaling.Join(context.Background(), cfg, invite.Code, "wrong")
	c, err := signaling.Join(context.Background(), cfg, invite.Code, "pw")
	if !errors.Is(errDead, signaling.NoServer) || !errors.Is(errWrong, signaling.WrongPassword) || err != nil {
		fmt.Println(errDead, errWrong, err)
		return
	}
	for event := range c.Events() {
		if s, ok := event.(signaling.Signal); ok {
			fmt.Println("echo:", c.Send(s.From, s.Payload))
		}
	}
}
