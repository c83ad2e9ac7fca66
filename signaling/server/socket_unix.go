//go:build unix

package server

import (
	"net"
	"syscall"
)

// socket is the descriptor of a bare TCP connection. Its user must forget it before the connection closes.
type socket struct {
	fd    int
	known bool
}

func socketOf(conn net.Conn) (s socket) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		if raw, err := tcp.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { s = socket{int(fd), true} }) // It fails only if closed.
		}
	}
	return s
}

// tryWrite writes what the kernel takes at once. An ordinary write of the rest will meet any error again.
func (s socket) tryWrite(p []byte) int {
	if !s.known {
		return 0
	}
	n, _ := syscall.Write(s.fd, p)
	return max(n, 0)
}
