package wire

import (
	"bytes"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
)

var someone = ID{Key: Key{1, 2, 31: 3}, Run: 0xdeadbeef}

func fullContent() Content {
	return Content{
		Moves: []Move{{Seat: 7, Advance: 1 << 40, Input: sim.Input{Held: 0xffff, Pressed: 255}}, {Seat: 0}},
		Commands: []Command{
			{Kind: Join, Seat: sim.DedicatedSeat, ID: someone, Data: []byte("屋顶")},
			{Kind: Custom, Seat: 3, Number: 1 << 33, Data: []byte{0}},
		},
	}
}

func fullPacket() Packet {
	content := fullContent()
	return Packet{
		Parts: allParts &^ forwarded, Number: MaxCount, Echo: 1 << 32, Delay: 12 * time.Millisecond, Line: 1<<32 - 1,
		Ack: Ack{Stance: allStances, Tail: Tail{NewTerm(9, 3), 1 << 31}, Confirmed: 5, Promised: NewTerm(1<<40, 16), Staged: Tail{NewTerm(10, 1), 7}},
		Offer: Offer{
			Clock: 100, Interval: time.Second, FirstAction: 7, Actions: []Action{{90, sim.Input{Held: 3}}, {101, sim.Input{Pressed: 4}}},
			Settled: 2, FirstRequest: 4, Requests: []Request{{Kick, someone.Key[:]}},
		},
		Lead:    Lead{Term: NewTerm(9, 3), Sealed: 1 << 32, Phase: time.Millisecond, Interval: 33 * time.Millisecond, Renew: NewTerm(10, 3), Provisional: 2},
		Segment: Segment{Term: NewTerm(9, 3), Base: 4, Confirmed: 1, From: 3, Frames: []Frame{nil, content.Append(nil), {1, 8, 2}, nil, nil}},
		Probe:   Probe{Class: ClassBrowser, Reach: 1<<16 | 5, Typical: time.Second, Worst: 2 * time.Second, Loss: 1000, Digest: Digest{60, [8]byte{1}, [8]byte{2}}},
		Hello:   Hello{Role: Spectator, Name: "Яна", Rules: "rules 1"},
		Want:    Want{Any: true, Transfer: 77, Have: 3},
		Piece:   Piece{Transfer: 77, Size: PieceSize + 2, Index: 1, Data: []byte{5, 6}},
		Intro:   someone, Accusation: ID{Run: 1},
		Refusal: Refusal{Reason: OtherRules, Rules: "rules 2"},
	}
}

func fullSnapshot() Snapshot {
	s := Snapshot{Line: 5, Checkpoint: Checkpoint{Digest: Digest{Frame: 2}, Game: []byte{1, 2, 3}}, Segment: fullPacket().Segment}
	s.Checkpoint.Roster = Roster{
		Joins: 3, Creator: someone.Key, Host: 2, Successors: []sim.Seat{4, 1}, Banned: []Key{{9}},
		Locked: true, Sync: Lockstep, Invite: "http://127.0.0.1/ABC", Provisional: true,
	}
	s.Checkpoint.Roster.Members[2] = Member{Missing, someone, "name", 3, 99, []uint32{1, 2}, 10, 11, 12}
	return s
}

type message interface {
	Decode([]byte) error
}

func TestEveryFormatComesBackAsItWent(t *testing.T) {
	content, packet, snapshot := fullContent(), fullPacket(), fullSnapshot()
	envelope := Envelope{Delivered: true, Peer: someone, Tag: [12]byte{1}, Packet: bytes.Repeat([]byte{2}, MaxPlain)}
	for _, c := range []struct {
		data      []byte
		got, want message
	}{
		{content.Append(nil), &Content{}, &content},
		{packet.Append(nil), &Packet{}, &packet},
		{snapshot.Append(nil), &Snapshot{}, &snapshot},
		{envelope.Append(nil), &Envelope{}, &envelope},
	} {
		if err := c.got.Decode(c.data); err != nil || !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("error %v,\n got %+v,\nwant %+v", err, c.got, c.want)
		}
		for size := 1; size < len(c.data); size++ {
			if c.got.Decode(c.data[:size]) == nil {
				t.Errorf("%T: the first %d of %d bytes decode", c.got, size, len(c.data))
			}
		}
		if err := c.got.Decode(append(c.data, 0)); !errors.Is(err, ErrLong) {
			t.Errorf("%T with a byte more: %v", c.got, err)
		}
	}
	if data := envelope.Append(nil); len(data) != MaxPacket || !IsEnvelope(data) || IsEnvelope(packet.Append(nil)) {
		t.Errorf("the largest envelope has %d bytes, or is taken for a packet", len(data))
	}
}

func TestOrdinaryPacketsAreSmall(t *testing.T) {
	move := Content{Moves: []Move{{Seat: 3, Advance: 1, Input: sim.Input{Held: 9}}}}
	heartbeat := Packet{
		Parts: HasLead | HasSegment, Number: 9000, Echo: 5000,
		Lead:    Lead{Term: NewTerm(1, 0), Sealed: 20_000, Interval: 33 * time.Millisecond},
		Segment: Segment{Term: NewTerm(1, 0), From: 19_993, Confirmed: 19_994, Frames: []Frame{2: move.Append(nil), 7: nil}},
	}
	if size := len(heartbeat.Append(nil)); size > 28 {
		t.Errorf("a heartbeat with eight frames and one move takes %d bytes", size)
	}
}

func TestCleanText(t *testing.T) {
	for text, want := range map[string]string{
		"  Ben\x1b[2J\n": "Ben[2J",
		"a\u202eb\u2028": "ab",
		"屋顶屋顶":           "屋顶屋",
		"a\xffb":         "a\ufffdb",
	} {
		if got := CleanText(text, 10); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

// fuzz checks that whatever decodes is encoded to bytes that decode to the same.
func fuzz[T any, M interface {
	*T
	message
}](f *testing.F, seed M, encode func(M) []byte) {
	f.Add(encode(seed))
	f.Fuzz(func(t *testing.T, data []byte) {
		first, second := M(new(T)), M(new(T))
		if first.Decode(data) != nil {
			return
		}
		again := encode(first)
		if err := second.Decode(again); err != nil || !bytes.Equal(encode(second), again) {
			t.Errorf("error %v,\n first %+v,\nsecond %+v", err, first, second)
		}
	})
}

func FuzzPacket(f *testing.F) {
	fuzz(f, new(fullPacket()), func(p *Packet) []byte { return p.Append(nil) })
}

func FuzzContent(f *testing.F) {
	fuzz(f, new(fullContent()), func(c *Content) []byte { return c.Append(nil) })
}

func FuzzSnapshot(f *testing.F) {
	fuzz(f, new(fullSnapshot()), func(s *Snapshot) []byte { return s.Append(nil) })
}

func FuzzEnvelope(f *testing.F) {
	fuzz(f, &Envelope{Peer: someone, Packet: []byte{2}}, func(e *Envelope) []byte { return e.Append(nil) })
}
