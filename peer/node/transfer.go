package node

import (
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// The transport does no congestion control, so a snapshot goes piecesPerTick at a time,
	// with at most pieceWindow unacknowledged.
	piecesPerTick, pieceWindow = 4, 64
	// staleTime is how long a transfer may stand still before a fresh snapshot replaces it.
	staleTime = time.Second
)

// transfers is the snapshots on their way over one link.
type transfers struct {
	outgoing outgoing
	incoming incoming
	// The other end asked for wantLine at the time wanted.
	wantLine wire.Line
	wanted   time.Duration
	// The other end hosts covetLine, which this peer wanted at the time coveted.
	covetLine      wire.Line
	coveted, asked time.Duration
}

type outgoing struct {
	line       wire.Line
	id         uint32
	data       []byte
	have, next int // pieces
	moved      time.Duration
	sentAt     time.Duration
}

type incoming struct {
	id      uint32
	data    []byte // nil once it has been used
	got     []bool
	have    int
	moved   time.Duration
	unacked bool
}

func pieces(size int) int { return (size + wire.PieceSize - 1) / wire.PieceSize }

func (l *link) progress() wire.Want { return wire.Want{Transfer: l.incoming.id, Have: l.incoming.have} }

// covet asks the host of an unknown line for it, if that is better than what this peer has.
func (n *Node) covet(l *link, p *wire.Packet) {
	if n.wouldTake(p.Line, p.Lead.Provisional) {
		n.urgent = n.urgent || n.now-l.coveted > fresh
		l.covetLine, l.coveted = p.Line, n.now
	}
}

func (n *Node) receiveWant(l *link, p *wire.Packet) {
	if p.Want.Any {
		n.urgent = n.urgent || n.now-l.seeks > fresh
		l.seeks = n.now
	} else if p.Line != noLine {
		n.urgent = n.urgent || n.now-l.wanted > fresh
		l.wantLine, l.wanted = p.Line, n.now
	}
	if out := &l.outgoing; out.id == p.Want.Transfer && p.Want.Have > out.have {
		out.have, out.next, out.moved = p.Want.Have, max(out.next, p.Want.Have), n.now
	}
}

func (n *Node) speakOfSnapshots(l *link) {
	if ln := n.active(); ln != nil && ln.Leads() && n.needsSnapshot(ln, l) {
		n.sendPieces(ln, l)
	} else {
		l.outgoing.data = nil
	}
	in := &l.incoming
	if in.data != nil {
		n.tryInstall(l)
	}
	covets := n.now-l.coveted < fresh && n.line(l.covetLine) == nil
	if in.unacked || covets && n.now-l.asked >= searchGap {
		line := noLine
		if covets {
			line = l.covetLine
		}
		n.begin(line)
		n.out.Parts, n.out.Want = wire.HasWant, l.progress()
		n.send(l)
		l.asked, in.unacked = n.now, false
	}
}

// noLine is in a want that only reports progress.
const noLine = ^wire.Line(0)

func (n *Node) needsSnapshot(ln *line, l *link) bool {
	peer := ln.Peer(l.id)
	if n.now-peer.Heard < fresh+ln.interval {
		_, ok := ln.lacks(peer)
		return (!ok || peer.Ack.Is(wire.Repair)) && n.serves(ln, l, peer)
	}
	asks := n.now-l.seeks < fresh || l.wantLine == ln.id && n.now-l.wanted < fresh
	return asks && ln.Welcome(peer)
}

func (n *Node) sendPieces(ln *line, l *link) {
	out := &l.outgoing
	if out.data == nil || out.line != ln.id || n.now-out.moved > staleTime+l.roundTrip {
		snapshot := wire.Snapshot{Line: ln.id, Checkpoint: *ln.latest()}
		ln.Log.Fill(&snapshot.Segment, snapshot.Checkpoint.Digest.Frame+1, wire.MaxSnapshot-sim.MaxState-rosterSize)
		*out = outgoing{line: ln.id, id: n.random.Uint32() | 1, data: snapshot.Append(nil), moved: n.now, sentAt: never}
	}
	if n.now-out.sentAt < frameTime/2 {
		return
	}
	wait := linkView{n}.RoundTrip(l.id) + 2*frameTime
	if peer := ln.Peer(l.id); peer.Heard != never && pieces(len(out.data)) <= piecesPerTick {
		// A member is waiting to play again, on a link that has just been failing. Repeating is cheap.
		wait = min(wait, searchGap)
	}
	if n.now-max(out.sentAt, out.moved) > wait {
		out.next = out.have
	}
	for last := min(out.next+piecesPerTick, out.have+pieceWindow, pieces(len(out.data))); out.next < last; out.next++ {
		data := out.data[out.next*wire.PieceSize:]
		n.begin(ln.id)
		n.out.Parts = wire.HasPiece
		n.out.Piece = wire.Piece{Transfer: out.id, Size: len(out.data), Index: out.next, Data: data[:min(len(data), wire.PieceSize)]}
		n.send(l)
		out.sentAt = n.now
	}
}

// rosterSize is more than the largest roster takes.
const rosterSize = 16 << 10

func (n *Node) receivePiece(l *link, piece *wire.Piece) {
	if ln := n.main; ln != nil && n.hears(ln) && l != ln.host || !n.credible(l) {
		return
	}
	in := &l.incoming
	if in.id != piece.Transfer {
		if in.id != 0 && n.now-in.moved < searchGap {
			return // a straggler from the last one, or a way to make this peer allocate
		}
		*in = incoming{id: piece.Transfer, data: make([]byte, piece.Size), got: make([]bool, pieces(piece.Size))}
	}
	in.unacked, n.urgent = true, true
	if len(in.data) != piece.Size || in.got[piece.Index] {
		return
	}
	copy(in.data[piece.Index*wire.PieceSize:], piece.Data)
	in.got[piece.Index], in.moved = true, n.now
	for in.have < len(in.got) && in.got[in.have] {
		in.have++
	}
	n.tryInstall(l)
}
