package scenario

import "time"

// Action is the kind of an [Event], spelled as in a file.
type Action string

// The actions. Each comment names the fields of [Event] that it reads.
const (
	Kill      Action = "kill"      // Peers
	Crash     Action = "crash"     // Peers: like Kill, but the server sees their sockets close
	Quit      Action = "quit"      // Peers
	Restart   Action = "restart"   // Peers: a new process with the same key, in place of the old
	Clone     Action = "clone"     // Peers: a second process with the same key, beside the first
	Join      Action = "join"      // Peers
	Spectate  Action = "spectate"  // Peers
	Freeze    Action = "freeze"    // Peers, For
	Blackout  Action = "blackout"  // Peers, For
	Move      Action = "move"      // Peers get a new address
	Partition Action = "partition" // Groups, For
	Cut       Action = "cut"       // two Peers, For
	Flap      Action = "flap"      // one or two Peers, Every, For
	Heal      Action = "heal"      // Peers
	Set       Action = "set"       // Rule
	Signaling Action = "signaling" // On means up
	Kick      Action = "kick"      // Peers
	Lock      Action = "lock"      // On
	Sync      Action = "sync"      // On means lockstep
	Bots      Action = "bots"      // Number: the owner changes this setting
	Chat      Action = "chat"      // Peers
	Corrupt   Action = "corrupt"   // Peers' state is damaged
	Cheat     Action = "cheat"     // Peers, How, For
)

// Trick is a way to cheat.
type Trick string

// The tricks. Alter, Withhold and Equivocate are a host's, and rest while their peer is a guest.
const (
	RunFast     Trick = "fast"
	Flood       Trick = "flood"
	Impossible  Trick = "impossible"
	Impersonate Trick = "impersonate"
	Alter       Trick = "alter"
	Withhold    Trick = "withhold"
	Equivocate  Trick = "equivocate"
	Vote        Trick = "vote"
	Accuse      Trick = "accuse"
)

// Tricks lists every way to cheat.
func Tricks() []Trick {
	return []Trick{RunFast, Flood, Impossible, Impersonate, Alter, Withhold, Equivocate, Vote, Accuse}
}

// Phase is a stage of a match, spelled as in a file.
type Phase string

// The phases.
const (
	Lobby     Phase = "lobby"
	Countdown Phase = "countdown"
	Fight     Phase = "fight"
	Results   Phase = "results"
)

// Event is something done to the room.
type Event struct {
	// At counts from the start of the first fight or, with When, from the first start of that phase.
	At   time.Duration
	When Phase

	Action Action
	Peers  []Ref
	Groups [][]Ref
	Rule   LinkRule
	On     bool
	Number int
	How    Trick
	// For is how long the fault lasts. Zero is until it is healed or the run ends.
	For time.Duration
	// Every is how long a flapping link stays down, and then up.
	Every time.Duration

	// Line is the event's place in its file.
	Line int
}

// operand is the form of the value that follows an action's key.
type operand int

const (
	somePeers operand = iota
	newPeers
	twoPeers
	oneOrTwoPeers
	groups
	linkRule
	choice
	count
)

// lasting says whether an action takes "for".
type lasting int

const (
	instant lasting = iota
	mayLast
	mustLast
)

type syntax struct {
	operand operand
	lasting lasting
	off, on string // the words of a choice
}

var actions = map[Action]syntax{
	Kill: {}, Crash: {}, Quit: {}, Restart: {}, Clone: {}, Move: {}, Heal: {}, Kick: {}, Chat: {}, Corrupt: {},
	Join:      {operand: newPeers},
	Spectate:  {operand: newPeers},
	Freeze:    {lasting: mustLast},
	Blackout:  {lasting: mustLast},
	Cheat:     {lasting: mayLast},
	Partition: {operand: groups, lasting: mayLast},
	Cut:       {operand: twoPeers, lasting: mayLast},
	Flap:      {operand: oneOrTwoPeers, lasting: mayLast},
	Set:       {operand: linkRule},
	Bots:      {operand: count},
	Signaling: {operand: choice, off: "down", on: "up"},
	Lock:      {operand: choice, off: "off", on: "on"},
	Sync:      {operand: choice, off: "optimistic", on: "lockstep"},
}
