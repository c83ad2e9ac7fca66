package server

import (
	"io"
	"net"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// socket reads and writes a bare TCP connection, and is nil for any other. These calls are most of the
// cost of a signal. They never wait, so the scheduler is not told of them; and recvfrom and sendto
// skip the kernel's file layer, which read and write go through.
type socket struct {
	raw syscall.RawConn
	fd  uintptr

	// These belong to the goroutine that reads. A closure for each read would be garbage.
	attempt func(fd uintptr) bool
	into    []byte
	n       int
	errno   syscall.Errno
}

func socketOf(conn net.Conn) *socket {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return nil
	}
	raw, err := tcp.SyscallConn()
	s := &socket{raw: raw}
	if err != nil || raw.Control(func(fd uintptr) { s.fd = fd }) != nil {
		return nil
	}
	s.attempt = func(fd uintptr) bool {
		s.n, s.errno = transfer(unix.SYS_RECVFROM, fd, s.into, 0)
		return s.errno != unix.EAGAIN
	}
	return s
}

// Read waits, and keeps to deadlines, as the connection's own does.
func (s *socket) Read(p []byte) (int, error) {
	s.into = p
	err := s.raw.Read(s.attempt)
	s.into = nil
	switch {
	case err != nil:
		return 0, err
	case s.errno != 0:
		return 0, s.errno
	case s.n == 0 && len(p) > 0:
		return 0, io.EOF
	}
	return s.n, nil
}

// tryWrite writes what the kernel takes at once. An ordinary write of the rest will meet any error again.
// It must not be called once the connection has closed, when the descriptor may be another's.
func (s *socket) tryWrite(p []byte) int {
	if s == nil {
		return 0
	}
	n, _ := transfer(unix.SYS_SENDTO, s.fd, p, unix.MSG_NOSIGNAL)
	return max(n, 0)
}

func transfer(call, fd uintptr, p []byte, flags uintptr) (int, syscall.Errno) {
	n, _, errno := syscall.RawSyscall6(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), flags|unix.MSG_DONTWAIT, 0, 0)
	return int(n), errno
}
