package signaling

import (
	"crypto/ed25519"
	"encoding/binary"
	"encoding/json"
	"strconv"
)

// Protocol is the version of the messages below.
const Protocol = 1

// Path is where a server accepts WebSockets, below its address.
const Path = "/signal"

// Limits that are part of the protocol.
const (
	// MaxMembers leaves room for 17 who are seated and a few whom those are about to refuse.
	MaxMembers = 24
	// MaxPayload is the size in bytes of the largest payload that one member may send another.
	MaxPayload = 16 << 10
	// MaxRequest is the size in bytes of the largest message from a client.
	MaxRequest = SignalHeader + MaxPayload
	// MaxReply is the size in bytes of the largest message from a server.
	MaxReply = 512 << 10
	// MaxText is the size in bytes of the longest game, version, region, mode or name.
	MaxText = 128
	// MaxListed is the most rooms in a list, and the most that a search may avoid.
	MaxListed = 100
)

// Message is a text message of the WebSocket: a JSON object with one of these fields. A message whose
// field is unknown is ignored, so that either side can learn new ones.
type Message struct {
	// Greeting is the server's first message.
	Greeting *Greeting `json:"greeting,omitempty"`
	// Query asks about rooms, before any hello. The answer is Rooms.
	Query *Query     `json:"query,omitempty"`
	Rooms []RoomInfo `json:"rooms,omitzero"`
	// Hello asks to enter a room. The answer is Welcome.
	Hello   *Hello   `json:"hello,omitempty"`
	Welcome *Welcome `json:"welcome,omitempty"`
	// Arrived and Left tell members of each other.
	Arrived *Member `json:"arrived,omitempty"`
	Left    *Member `json:"left,omitempty"`
	// Publish sets this member's listing of the room, and Withdraw removes it.
	Publish  *Listing `json:"publish,omitempty"`
	Withdraw bool     `json:"withdraw,omitempty"`
	// Ping asks for a Pong, which brings a new Grant when the last is getting old.
	Ping  bool   `json:"ping,omitempty"`
	Pong  bool   `json:"pong,omitempty"`
	Grant *Grant `json:"grant,omitempty"`
	// Refusal is the server's last message.
	Refusal *Refusal `json:"refusal,omitempty"`
}

// Encode gives the bytes of m.
func (m *Message) Encode() []byte {
	data, err := json.Marshal(m)
	if err != nil {
		panic(err) // Every field is of a type that always encodes.
	}
	return data
}

// Greeting follows the WebSocket handshake unasked, so the challenge costs no round trip.
type Greeting struct {
	Protocol int    `json:"protocol"`
	Nonce    []byte `json:"nonce"`
}

// Query asks for the room with Code or, without one, for the public rooms that fit Search.
type Query struct {
	Game    string `json:"game"`
	Version string `json:"version"`
	Code    Code   `json:"code,omitempty"`
	Search  Search `json:"search,omitzero"`
}

// Search narrows the list or a quick match. An empty mode or region fits any.
type Search struct {
	Mode   string `json:"mode,omitempty"`
	Region string `json:"region,omitempty"`
	// Avoid names rooms to pass over, such as one whose members have just refused this player.
	Avoid []Code `json:"avoid,omitempty"`
}

// Listing is what a room's host says of it in public.
type Listing struct {
	Name    string `json:"name,omitempty"`
	Mode    string `json:"mode,omitempty"`
	Players int    `json:"players"`
	// Free counts the seats that a newcomer could take: none in a locked room.
	Free int `json:"free"`
}

// RoomInfo is what may be known of a room from outside.
type RoomInfo struct {
	Code   Code   `json:"code"`
	Region string `json:"region,omitempty"`
	Public bool   `json:"public,omitempty"`
	// Password says that joining takes one.
	Password bool `json:"password,omitempty"`
	// Relay says that the server has a relay, through which a member can hide its address.
	Relay bool `json:"relay,omitempty"`
	// Listing is zero for a private room.
	Listing Listing `json:"listing,omitzero"`
}

// Hello proves a key and names a room, in one of three ways:
//   - Code, with Password if it has one, joins a room;
//   - Charter enters its room, and opens it if it is not there;
//   - Match joins the best public room that fits or, with none, opens that of Charter.
type Hello struct {
	Protocol  int    `json:"protocol"`
	Member    Member `json:"member"`
	Signature []byte `json:"signature"`
	Game      string `json:"game"`
	Version   string `json:"version"`

	Code     Code     `json:"code,omitempty"`
	Password []byte   `json:"password,omitempty"`
	Charter  *Charter `json:"charter,omitempty"`
	Match    *Search  `json:"match,omitempty"`

	// AccessKey or Permit lets a client open a room on a server that limits who may.
	AccessKey string `json:"accessKey,omitempty"`
	Permit    string `json:"permit,omitempty"`
	// Joined repeats that of the last welcome. With it, an old run that reconnects cannot evict a newer one.
	Joined int64 `json:"joined,omitempty"`
	// Listing is published on entry, except in a room that Match found.
	Listing *Listing `json:"listing,omitempty"`
}

// Sign fills in the member's key and its proof for the connection that was greeted with nonce.
func (h *Hello) Sign(key ed25519.PrivateKey, nonce []byte) {
	h.Member.Key = Key(key.Public().(ed25519.PublicKey))
	h.Signature = ed25519.Sign(key, h.signed(nonce))
}

// Verify reports whether the sender holds the member's key.
func (h *Hello) Verify(nonce []byte) bool {
	return ed25519.Verify(h.Member.Key[:], h.signed(nonce), h.Signature)
}

// signed begins with a label so that the proof is worthless wherever else the key signs, and covers
// the room so that a false server cannot pass it on to enter another.
func (h *Hello) signed(nonce []byte) []byte {
	var charter []byte
	if h.Charter != nil {
		charter = h.Charter.ID()
	}
	return pack("rooftop hello", string(nonce), strconv.FormatUint(uint64(h.Member.Run), 10), string(h.Code), string(charter))
}

// Welcome says that the client is in a room.
type Welcome struct {
	Room    RoomInfo `json:"room"`
	Charter Charter  `json:"charter"`
	// Opened says that the room was not there before this hello.
	Opened bool `json:"opened,omitempty"`
	// Members are the others, the longest-standing first.
	Members []Member `json:"members,omitempty"`
	// Joined is when this run first entered, in microseconds of Unix time.
	Joined int64 `json:"joined"`
	// Instance differs for every start of every server.
	Instance string `json:"instance"`
	Grant    Grant  `json:"grant"`
}

// Grant is what a member is given for a limited time.
type Grant struct {
	ICE []ICEServer `json:"ice,omitempty"`
	// Permit stands for the access key in opening this one room again.
	Permit string `json:"permit,omitempty"`
}

// SameHost stands, in the URL of an [ICEServer], for the host that the client dialled. A server that
// does not know its public address needs it. A [Client] has already replaced it.
const SameHost = "{host}"

// ICEServer is a STUN or TURN server, in the shape of WebRTC's RTCIceServer.
type ICEServer struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username,omitempty"`
	Credential string   `json:"credential,omitempty"`
}

// SignalHeader is the size of what begins a signal, which is a binary message of the WebSocket: a member's
// key and run. Then comes a payload that the server never reads. The member is the addressee on the way
// to the server, and the sender on the way from it.
const SignalHeader = len(Key{}) + 4

// AppendSignal appends a signal to buf.
func AppendSignal(buf []byte, m Member, payload []byte) []byte {
	return append(binary.BigEndian.AppendUint32(append(buf, m.Key[:]...), m.Run), payload...)
}
