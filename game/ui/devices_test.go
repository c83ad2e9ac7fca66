//go:build !js

package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/lang"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/settings"
)

const (
	padA     = ebiten.StandardGamepadButtonRightBottom
	padB     = ebiten.StandardGamepadButtonRightRight
	padX     = ebiten.StandardGamepadButtonRightLeft
	padRB    = ebiten.StandardGamepadButtonFrontTopRight
	padStart = ebiten.StandardGamepadButtonCenterRight
	padUp    = ebiten.StandardGamepadButtonLeftTop
	padDown  = ebiten.StandardGamepadButtonLeftBottom
	padRight = ebiten.StandardGamepadButtonLeftRight
)

func (p *player) waitForPose(pose game.Pose) {
	p.Helper()
	p.until("a pose", func() bool { return p.Figure.Pose == pose })
}

// waitForSaved waits until the settings file satisfies done.
func (p *player) waitForSaved(done func(settings.Settings) bool) {
	p.Helper()
	p.until("the settings to be saved", func() bool {
		data, _ := os.ReadFile(filepath.Join(p.dir, settings.File))
		s, err := settings.Decode(data)
		return err == nil && done(s)
	})
}

func TestAGamepadAloneTypesANameAndFights(t *testing.T) {
	t.Parallel()
	inLanguages(t, func(t *testing.T, l lang.Language) {
		p := sitDown(t, "Ada", l)
		p.look("menu")
		p.holdPad()
		p.waitFor("Gamepad connected")
		p.push(padUp, padA)
		p.widget("q")
		p.push(padX, padDown, padRight, padA)
		p.look("keyboard")
		p.push(padStart)
		p.waitForSaved(func(s settings.Settings) bool { return s.Name == "Adw" })

		p.stepTo("Play solo", func() { p.push(padDown) })
		p.push(padA)
		p.widget("Start")
		p.look("solo")
		p.push(padA)
		p.waitForFight()
		p.holdPad(padRB)
		p.waitForPose(game.Block)
		p.push(padB)
		if p.sees("Paused") {
			t.Error("the skill's button opened the menu")
		}

		p.push(padStart)
		p.waitFor("Paused")
		p.look("pause")
		stopped := p.Frame
		if p.pass(200 * time.Millisecond); p.Frame != stopped {
			t.Errorf("paused at frame %d, now at %d", stopped, p.Frame)
		}
		p.push(padB)
		p.until("the fight to go on", func() bool { return p.Frame > stopped })
		p.session.UpdateGamepads(nil)
		p.waitFor("Paused")
	})
}

func TestTouchAloneStartsAFightAndSteers(t *testing.T) {
	t.Parallel()
	inLanguages(t, func(t *testing.T, l lang.Language) {
		p := sitDown(t, "Ada", l)
		p.tap("Play solo")
		p.tap("Start")
		p.waitForFight()
		p.touch(paint.Pt(200, 500))
		x, y := p.inWindow(paint.Pt(200, 560))
		p.session.MoveTouch(1, x, y)
		p.until("a step down", func() bool { return p.Figure.Pose == game.Walk && p.Figure.Facing == 64 })
		p.session.MoveTouch(1, x, y-60)
		x, y = p.inWindow(paint.Pt(paint.Width, paint.Height).Add(touchButtons[1].offset))
		p.session.PressTouch(2, x, y)
		p.waitForPose(game.Charge)
		p.look("touch")
		p.session.ReleaseTouch(1)
		p.session.ReleaseTouch(2)
		p.tap("Menu")
		p.waitFor("Paused")
	})
}

func TestSettingsAreEditedAndSaved(t *testing.T) {
	t.Parallel()
	inLanguages(t, func(t *testing.T, l lang.Language) {
		p := sitDown(t, "Ada", l, "music: loud")
		if kept, _ := os.ReadFile(filepath.Join(p.dir, "settings.damaged-1.yaml")); !strings.Contains(string(kept), "loud") {
			t.Errorf("the damaged file was kept as %q", kept)
		}
		if words := strings.Join(p.words(), "\n"); !strings.Contains(words, "settings.damaged-1.yaml") {
			t.Errorf("no notice among %q", words)
		}
		p.look("damaged")

		p.choose("Settings")
		p.click("Your name")
		p.press(ebiten.KeyBackspace, ebiten.KeyHome)
		p.until("a field to type in", func() bool { return !p.ime.IsClosed() })
		p.ime.SetComposition("xiao", 4, 4)
		p.press(ebiten.KeyEscape) // the input method's, while it composes
		p.write("小")
		p.stepTo("Music", func() { p.press(ebiten.KeyArrowDown) })
		p.press(ebiten.KeyArrowLeft)
		p.look("settings")

		p.click("Controls", "attack 1")
		p.waitFor("Press a key or a mouse button")
		p.look("rebind")
		p.press(ebiten.KeyK)
		p.look("controls")
		p.click("Network", "Input delay")
		p.look("network")
		p.waitForSaved(func(s settings.Settings) bool {
			return s.Name == "小Ad" && s.Music == 55 && s.InputDelay == 0 &&
				s.Bindings[controls.Attack][0] == controls.Key(ebiten.KeyK) && s.Bindings[controls.Heavy][0] == controls.Key(ebiten.KeyJ)
		})
	})
}

func TestClicksLandAndThePictureFillsAWindowOfAnyShape(t *testing.T) {
	t.Parallel()
	p := sitDown(t, "Ada", lang.Chinese)
	p.click("Play solo", "Start")
	p.waitForRound()
	for _, size := range [][2]int{{1366, 768}, {900, 360}, {400, 700}} {
		p.resize(size[0], size[1])
		picture := p.picture()
		for _, corner := range [][2]int{{0, 0}, {size[0] - 1, size[1] - 1}} {
			if picture.RGBAAt(corner[0], corner[1]).A != 0xff {
				t.Errorf("at %v the corner %v is not painted", size, corner)
			}
		}
		p.click("Menu", "Settings", "Back", "Resume")
	}
}

func TestTheWindowFitsTheMonitor(t *testing.T) {
	for monitor, want := range map[[2]int][2]int{
		{1920, 1080}: {1280, 720}, {1366, 768}: {1208, 680}, {1092, 614}: {935, 526}, {768, 1366}: {768, 432},
	} {
		if w, h := windowSize(monitor[0], monitor[1]); [2]int{w, h} != want {
			t.Errorf("on %v the window is %dx%d, want %v", monitor, w, h, want)
		}
	}
}
