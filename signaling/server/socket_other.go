//go:build !linux

package server

import (
	"io"
	"net"
)

// socket is always nil here, so every connection takes the path of one under TLS.
type socket struct{ io.Reader }

func socketOf(net.Conn) *socket { return nil }

func (*socket) tryWrite([]byte) int { return 0 }
