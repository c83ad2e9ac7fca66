package signaling

// Event is one of [Connected], [Disconnected], [Arrived], [Left] and [Signal].
type Event interface{ event() }

// Connected is the first event, and comes again after each reconnection. Signals sent to or by the client
// just before a reconnection may have been lost.
type Connected struct {
	// Members are the others who are connected, the longest-standing first. After a restart of the
	// server, the rest follow as [Arrived].
	Members []Member
	// NewServer says that another process answers than before, so links through the old one's relay are dead.
	NewServer bool
}

// Disconnected says that the client is trying to get back. It comes again if the reason changes.
type Disconnected struct{ Err error }

// Arrived says that a member has connected or reconnected. It replaces any other run of the same key.
type Arrived struct{ Member Member }

// Left says that a member's connection to the server has ended. Its links to other members may live on.
type Left struct{ Member Member }

// Signal is a payload from a member.
type Signal struct {
	From    Member
	Payload []byte
}

func (Connected) event()    {}
func (Disconnected) event() {}
func (Arrived) event()      {}
func (Left) event()         {}
func (Signal) event()       {}
