package internet

import (
	"context"
	"errors"
	"net"

	"github.com/pion/transport/v5"
)

// The rest of [transport.Net] is what ICE over UDP has no use for. It is refused, so that nothing
// can fall through to the machine's own network.

var _ transport.Net = (*Host)(nil)

// ListenTCP is not supported.
func (*Host) ListenTCP(string, *net.TCPAddr) (transport.TCPListener, error) {
	return nil, errors.ErrUnsupported
}

// Dial is not supported.
func (*Host) Dial(string, string) (net.Conn, error) { return nil, errors.ErrUnsupported }

// DialUDP is not supported.
func (*Host) DialUDP(string, *net.UDPAddr, *net.UDPAddr) (transport.UDPConn, error) {
	return nil, errors.ErrUnsupported
}

// DialTCP is not supported.
func (*Host) DialTCP(string, *net.TCPAddr, *net.TCPAddr) (transport.TCPConn, error) {
	return nil, errors.ErrUnsupported
}

// ResolveIPAddr is not supported.
func (*Host) ResolveIPAddr(string, string) (*net.IPAddr, error) { return nil, errors.ErrUnsupported }

// ResolveTCPAddr is not supported.
func (*Host) ResolveTCPAddr(string, string) (*net.TCPAddr, error) { return nil, errors.ErrUnsupported }

// InterfaceByIndex is not supported.
func (*Host) InterfaceByIndex(int) (*transport.Interface, error) { return nil, errors.ErrUnsupported }

// InterfaceByName is not supported.
func (*Host) InterfaceByName(string) (*transport.Interface, error) { return nil, errors.ErrUnsupported }

// CreateDialer gives one that always fails.
func (h *Host) CreateDialer(*net.Dialer) transport.Dialer { return refusal{} }

// CreateListenConfig gives one that always fails.
func (*Host) CreateListenConfig(*net.ListenConfig) transport.ListenConfig { return refusal{} }

type refusal struct{}

func (refusal) Dial(string, string) (net.Conn, error) { return nil, errors.ErrUnsupported }

func (refusal) Listen(context.Context, string, string) (net.Listener, error) {
	return nil, errors.ErrUnsupported
}

func (refusal) ListenPacket(context.Context, string, string) (net.PacketConn, error) {
	return nil, errors.ErrUnsupported
}
