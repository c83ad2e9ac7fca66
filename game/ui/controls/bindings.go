package controls

import "github.com/hajimehoshi/ebiten/v2"

// Action is something that a player does in a fight.
type Action uint8

// The actions, in the order in which screens list them.
const (
	Up Action = iota
	Down
	Left
	Right
	Attack
	Heavy
	Block
	Dash
	Skill
	Chat
	NetGraph
	NumActions
)

// String is the name in the settings file.
func (a Action) String() string {
	return [NumActions]string{
		"up", "down", "left", "right", "attack", "heavy", "block", "dash", "skill", "chat", "net-graph",
	}[a]
}

// Slot is one of the places in which an action keeps a control.
type Slot uint8

// An action has two keys or mouse buttons, and one gamepad button.
const (
	MainKey Slot = iota
	OtherKey
	PadButton
	NumSlots
)

// Takes reports whether c may be put in s.
func (s Slot) Takes(c Control) bool {
	return c == None || !c.Reserved() && c.OnPad() == (s == PadButton)
}

// Bindings says which controls do each action.
type Bindings [NumActions][NumSlots]Control

// DefaultBindings are those of a new player.
func DefaultBindings() Bindings {
	return Bindings{
		Up:       {Key(ebiten.KeyW), Key(ebiten.KeyArrowUp), PadUp},
		Down:     {Key(ebiten.KeyS), Key(ebiten.KeyArrowDown), PadDown},
		Left:     {Key(ebiten.KeyA), Key(ebiten.KeyArrowLeft), PadLeft},
		Right:    {Key(ebiten.KeyD), Key(ebiten.KeyArrowRight), PadRight},
		Attack:   {Key(ebiten.KeyJ), MouseLeft, PadX},
		Heavy:    {Key(ebiten.KeyK), MouseRight, PadY},
		Block:    {Key(ebiten.KeyL), Key(ebiten.KeyQ), PadRB},
		Dash:     {Key(ebiten.KeySpace), None, PadA},
		Skill:    {Key(ebiten.KeyI), Key(ebiten.KeyE), PadB},
		Chat:     {Key(ebiten.KeyT), None, None},
		NetGraph: {Key(ebiten.KeyF3), None, PadBack},
	}
}

// Bind puts c in a slot. Whatever had c gets the control that it displaced, so that
// no control does two things and no action silently loses its only key.
func (b *Bindings) Bind(a Action, s Slot, c Control) {
	displaced := b[a][s]
	for i := range b {
		for j := range b[i] {
			if c != None && b[i][j] == c {
				b[i][j] = displaced
			}
		}
	}
	b[a][s] = c
}

// For is the control to show for a to somebody who is using device d.
func (b *Bindings) For(a Action, d Device) Control {
	if d == Gamepad {
		return b[a][PadButton]
	}
	if b[a][MainKey] == None {
		return b[a][OtherKey]
	}
	return b[a][MainKey]
}
