package main

import (
	"context"
	"errors"
)

func (c call) window(context.Context) error {
	return errors.New("this build has no window: use --headless")
}
