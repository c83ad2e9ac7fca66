//go:build !unix

package server

import "net"

// socket is empty here, where any write can wait.
type socket struct{}

func socketOf(net.Conn) socket { return socket{} }

func (socket) tryWrite([]byte) int { return 0 }
