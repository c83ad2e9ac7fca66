package play

import (
	"fmt"
	"sync/atomic"

	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
)

// NoticeKind says what a [Notice] is about.
type NoticeKind uint8

// The kinds of notice.
const (
	NowHosting NoticeKind = iota
	MemberJoined
	MemberDropped
	MemberReturned
	MemberLeft
	NewInvite
	Repaired
	CommandRefused
	Founded
	NotRecording
)

// A Notice is something to show for a moment. Text is English; Name is the member that it is about.
type Notice struct {
	Kind       NoticeKind
	Name, Text string
}

// maxNotices is how many notices wait for a window that is not looking. The oldest give way.
const maxNotices = 64

// Notices takes what has happened since the last call.
func (s *Seat) Notices() []Notice {
	s.mu.Lock()
	defer s.mu.Unlock()
	notices := s.notices
	s.notices = nil
	return notices
}

func (s *Seat) notify(kind NoticeKind, name, text string) {
	s.options.Log.Info(text)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notices = append(s.notices[max(0, len(s.notices)+1-maxNotices):], Notice{Kind: kind, Name: name, Text: text})
}

// A stay is the client of one room: a visit, and what the window needs besides.
type stay struct {
	*visit.Visit
	seat      *Seat
	goingBack atomic.Bool

	// The rest is guarded by the room.
	entered bool
	me      sim.Seat
	settled bool // what the room held on entry has been announced, so the rest is news
	host    string
	wayBack bool
}

func (st *stay) Shown(n *node.Node) {
	st.Visit.Shown(n)
	st.settled = st.entered
}

func (st *stay) Event(n *node.Node, event node.Event) {
	st.Visit.Event(n, event)
	s := st.seat
	switch e := event.(type) {
	case node.Entered:
		st.entered, st.me = true, e.Seat
		s.controls.forget()
		s.poke()
	case node.HostChanged:
		if host := fmt.Sprint(e.Seat, e.Name); host != st.host {
			if st.host != "" {
				s.notify(NowHosting, e.Name, e.Name+" is now hosting")
			}
			st.host = host
		}
	case node.MemberChanged:
		if st.settled && e.Seat != st.me {
			s.notifyMember(e)
		}
	case node.InviteChanged:
		s.notify(NewInvite, "", "The room has a new invite: "+e.Invite)
	case node.CommandRefused:
		s.notify(CommandRefused, "", e.Reason)
	case node.Founded:
		s.notify(Founded, "", "The others have been gone for a minute, so this is now a room of its own")
	case node.OtherRoom:
		st.wayBack = isFounded(n)
	case node.Desync:
		s.notify(Repaired, "", fmt.Sprintf("The game differed from the room's at frame %d, and was repaired", e.Frame))
		s.dump(e)
	}
}

// isFounded reports whether the room split off from another, rather than being the one that was opened.
func isFounded(n *node.Node) bool { return n.Status().Room != 0 }

func (s *Seat) notifyMember(e node.MemberChanged) {
	switch e.Status {
	case node.Joined:
		s.notify(MemberJoined, e.Name, e.Name+" joined")
	case node.Dropped:
		s.notify(MemberDropped, e.Name, e.Name+" lost the connection")
	case node.Returned:
		s.notify(MemberReturned, e.Name, e.Name+" is back")
	case node.Left:
		s.notify(MemberLeft, e.Name, e.Name+" left")
	}
}
