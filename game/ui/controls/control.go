// Package controls reads the keyboard, the mouse, gamepads and touches, and turns them into
// the actions of a fight and the steps of a menu.
package controls

import (
	"fmt"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// Control is one thing that can be held down: a key, a mouse button or a gamepad button.
// A key is a position on the keyboard, whatever is printed on it.
type Control uint8

// None is the zero Control, which is never down.
const None Control = 0

const (
	firstKey    Control = 1
	firstMouse          = firstKey + Control(ebiten.KeyMax) + 1
	firstPad            = firstMouse + Control(ebiten.MouseButtonMax) + 1
	numControls         = firstPad + Control(ebiten.StandardGamepadButtonMax) + 1
)

// Gamepad buttons, named as on an Xbox controller.
const (
	PadA     = firstPad + Control(ebiten.StandardGamepadButtonRightBottom)
	PadB     = firstPad + Control(ebiten.StandardGamepadButtonRightRight)
	PadX     = firstPad + Control(ebiten.StandardGamepadButtonRightLeft)
	PadY     = firstPad + Control(ebiten.StandardGamepadButtonRightTop)
	PadLB    = firstPad + Control(ebiten.StandardGamepadButtonFrontTopLeft)
	PadRB    = firstPad + Control(ebiten.StandardGamepadButtonFrontTopRight)
	PadBack  = firstPad + Control(ebiten.StandardGamepadButtonCenterLeft)
	PadStart = firstPad + Control(ebiten.StandardGamepadButtonCenterRight)
	PadUp    = firstPad + Control(ebiten.StandardGamepadButtonLeftTop)
	PadDown  = firstPad + Control(ebiten.StandardGamepadButtonLeftBottom)
	PadLeft  = firstPad + Control(ebiten.StandardGamepadButtonLeftLeft)
	PadRight = firstPad + Control(ebiten.StandardGamepadButtonLeftRight)
)

// Mouse buttons.
const (
	MouseLeft  = firstMouse + Control(ebiten.MouseButtonLeft)
	MouseRight = firstMouse + Control(ebiten.MouseButtonRight)
)

// The names of buttons, in Ebitengine's order.
var (
	mouseNames = [firstPad - firstMouse]string{"Left", "Middle", "Right", "Back", "Forward"}
	padNames   = [numControls - firstPad]string{
		"A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "L3", "R3", "Up", "Down", "Left", "Right", "Home",
	}
)

// Key is the Control for a key.
func Key(k ebiten.Key) Control { return firstKey + Control(k) }

// OnPad reports whether c is a gamepad button.
func (c Control) OnPad() bool { return c >= firstPad }

func (c Control) onMouse() bool { return c >= firstMouse && c < firstPad }

func (c Control) key() ebiten.Key { return ebiten.Key(c - firstKey) }

// Reserved reports whether c has a fixed meaning, and so cannot be bound to an action.
func (c Control) Reserved() bool {
	return c == Key(ebiten.KeyEscape) || c == Key(ebiten.KeyF11) || c == PadStart
}

// String is the name in the settings file. Keys are named as on a US keyboard.
func (c Control) String() string {
	switch {
	case c == None:
		return "none"
	case c.OnPad():
		return "Pad" + padNames[c-firstPad]
	case c.onMouse():
		return "Mouse" + mouseNames[c-firstMouse]
	}
	return c.key().String()
}

// Parse is the inverse of [Control.String]. It ignores letter case and spaces.
func Parse(name string) (Control, error) {
	bare := strings.Join(strings.Fields(name), "")
	var key ebiten.Key
	if key.UnmarshalText([]byte(bare)) == nil {
		// These stand for two keys, which have no one moment of being pressed.
		switch key {
		case ebiten.KeyAlt, ebiten.KeyControl, ebiten.KeyShift, ebiten.KeyMeta:
			return Parse(bare + "Left")
		}
		return Key(key), nil
	}
	for c := range numControls {
		if strings.EqualFold(c.String(), bare) {
			return c, nil
		}
	}
	return None, fmt.Errorf("%q is not a key or button", name)
}

var shortLabels = strings.NewReplacer(
	"ArrowUp", "↑", "ArrowDown", "↓", "ArrowLeft", "←", "ArrowRight", "→",
	"PadUp", "↑", "PadDown", "↓", "PadLeft", "←", "PadRight", "→", "Pad", "",
	"ShiftLeft", "L Shift", "ShiftRight", "R Shift", "ControlLeft", "L Ctrl", "ControlRight", "R Ctrl",
	"AltLeft", "L Alt", "AltRight", "R Alt", "MetaLeft", "L Meta", "MetaRight", "R Meta",
	"MouseLeft", "LMB", "MouseRight", "RMB", "MouseMiddle", "MMB", "MouseBack", "Mouse 4", "MouseForward", "Mouse 5",
	"Escape", "Esc", "Digit", "", "Numpad", "Num ",
)

// labelsLast is how long labels are kept. Asking the system for one waits on its main thread,
// but the player may switch layouts at any time.
const labelsLast = time.Second

// Label is what is printed on c. For a key that follows the player's own layout:
// the key above A is "W" in London and "Z" in Paris.
func (in *Input) Label(c Control) string {
	if in.labels[c] == "" {
		in.labels[c] = c.label()
	}
	return in.labels[c]
}

func (c Control) label() string {
	if c == None {
		return ""
	}
	name := c.String()
	if c < firstMouse && !strings.HasPrefix(name, "Numpad") {
		if local := strings.TrimSpace(ebiten.KeyName(c.key())); local != "" {
			return strings.ToUpper(local)
		}
	}
	return shortLabels.Replace(name)
}
