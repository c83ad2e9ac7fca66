package controls

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/rooftop/rooftop/game/ui/paint"
)

// Finger is one touch on the screen.
type Finger struct {
	ID ebiten.TouchID
	At paint.Point
}

// Snapshot is the state of every device at one moment.
type Snapshot struct {
	Focused bool
	Down    [numControls]bool
	// Struck marks keys that went down since the last snapshot, even if they were down in it too:
	// on a slow frame a release and the next press can fall between two snapshots.
	Struck  [numControls]bool
	Stick   paint.Point // the left stick that is pushed furthest
	Cursor  paint.Point
	Wheel   float64
	Fingers []Finger
	Pads    int
}

// Poll reads the devices. locate turns a position in the window into the units of the screens.
// All gamepads count as one, so any of them can be plugged in or picked up at any time.
func Poll(locate func(x, y float64) paint.Point) Snapshot {
	s := Snapshot{Focused: ebiten.IsFocused(), Cursor: locate(ebiten.CursorPositionF())}
	_, s.Wheel = ebiten.Wheel()
	for k := range ebiten.KeyMax + 1 {
		// Unlike IsKeyPressed, this leaves out the keys that stand for two others.
		s.Struck[Key(k)] = inpututil.IsKeyJustPressed(k)
		s.Down[Key(k)] = s.Struck[Key(k)] || inpututil.KeyPressDuration(k) > 0
	}
	for b := range ebiten.MouseButtonMax + 1 {
		s.Struck[firstMouse+Control(b)] = inpututil.IsMouseButtonJustPressed(b)
		s.Down[firstMouse+Control(b)] = ebiten.IsMouseButtonPressed(b)
	}
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		s.addPad(id)
	}
	for _, id := range ebiten.AppendTouchIDs(nil) {
		s.Fingers = append(s.Fingers, Finger{id, locate(ebiten.TouchPositionF(id))})
	}
	return s
}

func (s *Snapshot) addPad(id ebiten.GamepadID) {
	s.Pads++
	// A pad of unknown layout still has a first stick and numbered buttons, which can be rebound.
	known := ebiten.IsStandardGamepadLayoutAvailable(id)
	stick := paint.Pt(ebiten.GamepadAxisValue(id, 0), ebiten.GamepadAxisValue(id, 1))
	if known {
		stick = paint.Pt(
			ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal),
			ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical),
		)
	}
	if stick.Len() > s.Stick.Len() {
		s.Stick = stick
	}
	for b := range ebiten.StandardGamepadButtonMax + 1 {
		if known && ebiten.IsStandardGamepadButtonPressed(id, b) ||
			!known && ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(b)) {
			s.Down[firstPad+Control(b)] = true
		}
	}
}
