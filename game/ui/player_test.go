//go:build !js

package ui

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"

	"github.com/rooftop/rooftop/game/ui/lang"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/settings"
	"github.com/rooftop/rooftop/game/ui/widget"
)

// patience is how long a test waits for anything, on however busy a machine.
const patience = 60 * time.Second

var fullRun = os.Getenv("ROOFTOP_FULL") == "1"

// overlong begins the names and lines that are meant not to fit.
const overlong = "WWW"

// player sits at one client, and knows only what a person would: the words on its screen.
type player struct {
	testing.TB
	report
	language lang.Language
	dir      string
	process  *exec.Cmd
	reports  *bufio.Reader
	session  *vmhost.GuestSession
	screen   *ebiten.Image
	held     []ebiten.Key
	ime      *vmhost.GuestTextInput
}

// inLanguages runs a test in English, and in the full run in Chinese too.
func inLanguages(t *testing.T, test func(t *testing.T, l lang.Language)) {
	languages := []lang.Language{lang.English, lang.Chinese}
	if !fullRun {
		languages = languages[:1]
	}
	for _, l := range languages {
		t.Run(string(l), func(t *testing.T) { t.Parallel(); test(t, l) })
	}
}

// sitDown starts a client at the main menu, with some more lines in its settings file.
func sitDown(t testing.TB, name string, l lang.Language, lines ...string) *player {
	t.Helper()
	if noDisplay != nil {
		t.Skip("needs a display:", noDisplay)
	}
	p := &player{TB: t, language: l, dir: t.TempDir()}
	text := fmt.Sprintf("name: %s\nlanguage: %s\nvolume: 0\n%s", name, l, strings.Join(lines, "\n"))
	p.must(os.WriteFile(filepath.Join(p.dir, settings.File), []byte(text), 0o600))

	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	p.must(err)
	defer listener.Close()
	endpoint, err := vmhost.EndpointURLFromAddr(listener.Addr())
	p.must(err)
	self, err := os.Executable()
	p.must(err)
	p.process = exec.Command(self)
	p.process.Env = append(os.Environ(), endpointVariable+"="+endpoint, folderVariable+"="+p.dir, "HOME="+p.dir, "USERPROFILE="+p.dir,
		"GORACE=halt_on_error=1")
	p.process.Stderr = t.Output()
	out, err := p.process.StdoutPipe()
	p.must(err)
	p.reports = bufio.NewReader(out)
	p.must(p.process.Start())
	t.Cleanup(p.kill)

	p.must(listener.SetDeadline(time.Now().Add(patience)))
	conn, err := listener.Accept()
	p.must(err)
	p.session, err = vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{
		IdleTimeout: patience, OnTextInput: func(ime *vmhost.GuestTextInput) { p.ime = ime },
	})
	p.must(err)
	t.Cleanup(func() { p.session.Close() })
	p.resize(paint.Width, paint.Height)
	p.waitFor("Play solo")
	return p
}

func (p *player) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// kill ends the client without warning. A second call finds nothing to end.
func (p *player) kill() {
	_ = p.process.Process.Kill()
	_ = p.process.Wait()
}

func (p *player) resize(width, height int) {
	p.screen = ebiten.NewImage(width, height)
	p.must(p.session.SetOutsideScreen(p.screen))
	p.tick()
	p.tick()
}

// tick runs one Update.
func (p *player) tick() {
	p.Helper()
	p.session.AdvanceTicks(1)
	line, err := p.reports.ReadBytes('\n')
	if err != nil || !p.session.WaitTicks() {
		p.Fatalf("the client has ended: %v, %v", err, p.session.Err())
	}
	p.report = report{}
	p.must(json.Unmarshal(line, &p.report))
}

func (p *player) until(what string, done func() bool) {
	p.Helper()
	deadline := time.Now().Add(patience)
	for p.tick(); !done(); p.tick() {
		if time.Now().After(deadline) {
			p.Fatalf("waited in vain for %s; the screen says %q", what, p.words())
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// pass lets some time go by.
func (p *player) pass(d time.Duration) {
	end := time.Now().Add(d)
	p.until("time to pass", func() bool { return time.Now().After(end) })
}

func (p *player) words() []string {
	var words []string
	for _, item := range p.Items {
		words = append(words, item.Text)
	}
	return words
}

func (p *player) sees(phrase string, args ...any) bool {
	return slices.Contains(p.words(), p.language.T(phrase, args...))
}

func (p *player) waitFor(phrase string, args ...any) {
	p.Helper()
	p.until(fmt.Sprintf("%q", phrase), func() bool { return p.sees(phrase, args...) })
}

// widget waits for one with the given label to take input.
func (p *player) widget(label string) widget.Item {
	p.Helper()
	at := -1
	p.until(fmt.Sprintf("a widget %q", label), func() bool {
		at = slices.IndexFunc(p.Items, func(item widget.Item) bool { return item.Active && item.Text == p.language.T(label) })
		return at >= 0
	})
	return p.Items[at]
}

func (p *player) focused() widget.Item {
	p.tick()
	if at := slices.IndexFunc(p.Items, func(item widget.Item) bool { return item.Focused }); at >= 0 {
		return p.Items[at]
	}
	return widget.Item{}
}

// inWindow is where a point of the page lies in the window.
func (p *player) inWindow(at paint.Point) (x, y float64) {
	scale := float64(p.screen.Bounds().Dx()) / (paint.Width - 2*p.Bounds[0]) / ebiten.Monitor().DeviceScaleFactor()
	return (at.X - p.Bounds[0]) * scale, (at.Y - p.Bounds[1]) * scale
}

// aim is a place on a widget that steps a choice forwards.
func aim(item widget.Item) paint.Point { return paint.Pt(item.Rect.Right()-12, item.Rect.Center().Y) }

func (p *player) click(labels ...string) {
	p.Helper()
	for _, label := range labels {
		p.session.MoveCursor(p.inWindow(aim(p.widget(label))))
		p.session.PressMouseButton(ebiten.MouseButtonLeft)
		p.tick()
		p.session.ReleaseMouseButton(ebiten.MouseButtonLeft)
		p.tick()
	}
}

func (p *player) touch(at paint.Point) {
	x, y := p.inWindow(at)
	p.session.PressTouch(1, x, y)
	p.tick()
}

func (p *player) tap(label string) {
	p.Helper()
	p.touch(aim(p.widget(label)))
	p.session.ReleaseTouch(1)
	p.tick()
}

func (p *player) press(keys ...ebiten.Key) {
	for _, key := range keys {
		p.session.PressKey(key)
		p.tick()
		p.session.ReleaseKey(key)
		p.tick()
	}
}

// hold keeps exactly these keys down.
func (p *player) hold(keys ...ebiten.Key) {
	for _, key := range p.held {
		if !slices.Contains(keys, key) {
			p.session.ReleaseKey(key)
		}
	}
	for _, key := range keys {
		if !slices.Contains(p.held, key) {
			p.session.PressKey(key)
		}
	}
	p.held = keys
	p.tick()
}

// holdPad plugs in a gamepad with some buttons held.
func (p *player) holdPad(held ...ebiten.StandardGamepadButton) {
	buttons := map[ebiten.StandardGamepadButton]vmhost.GamepadStandardButtonState{}
	for b := range ebiten.StandardGamepadButtonMax + 1 {
		buttons[b] = vmhost.GamepadStandardButtonState{Pressed: slices.Contains(held, b)}
	}
	p.session.UpdateGamepads([]vmhost.GamepadState{{Name: "pad", StandardButtons: buttons}})
	p.tick()
}

func (p *player) push(buttons ...ebiten.StandardGamepadButton) {
	for _, b := range buttons {
		p.holdPad(b)
		p.holdPad()
	}
}

// stepTo takes a step again and again, until the widget with the label has the focus.
func (p *player) stepTo(label string, step func()) {
	p.Helper()
	p.widget(label)
	for range len(p.Items) {
		if p.focused().Text == p.language.T(label) {
			return
		}
		step()
	}
	p.Fatalf("the focus never reaches %q", label)
}

// choose reaches a widget with the Tab key, and presses Enter.
func (p *player) choose(labels ...string) {
	p.Helper()
	for _, label := range labels {
		p.stepTo(label, func() { p.press(ebiten.KeyTab) })
		p.press(ebiten.KeyEnter)
	}
}

// write types into the field that has the focus, through the input method.
func (p *player) write(text string) {
	p.Helper()
	p.until("a field to type in", func() bool { return p.ime != nil && !p.ime.IsClosed() })
	p.ime.Commit(text)
	p.tick()
}

func (p *player) picture() *image.RGBA {
	p.Helper()
	if p.session.AdvanceFrame(); !p.session.WaitFrame() || !p.session.CompositeFrame() {
		p.Fatal("no picture:", p.session.Err())
	}
	picture := image.NewRGBA(p.screen.Bounds())
	p.screen.ReadPixels(picture.Pix)
	return picture
}

// look checks that all words on the screen fit, and that no widget covers another.
// With ROOFTOP_SCREENSHOTS set to a folder, it also puts pictures there.
func (p *player) look(name string) {
	p.Helper()
	p.tick()
	page := paint.R(0, 0, paint.Width, paint.Height)
	for i, item := range p.Items {
		r := item.Rect
		if item.Cut && !strings.Contains(item.Text, overlong) || !page.Contains(paint.Pt(r.X, r.Y)) || !page.Contains(paint.Pt(r.Right(), r.Bottom())) {
			p.Errorf("%s: %q does not fit", name, item.Text)
		}
		for _, other := range p.Items[:i] {
			if o := other.Rect; item.Active && other.Active && r.X < o.Right() && o.X < r.Right() && r.Y < o.Bottom() && o.Y < r.Bottom() {
				p.Errorf("%s: %q covers %q", name, item.Text, other.Text)
			}
		}
	}
	dir := os.Getenv("ROOFTOP_SCREENSHOTS")
	if dir == "" {
		return
	}
	p.pass(250 * time.Millisecond)
	for _, height := range []int{1080, 720} {
		p.resize(height*16/9, height)
		f, err := os.Create(filepath.Join(dir, fmt.Sprintf("%s-%s-%d.png", name, p.language, height)))
		p.must(err)
		p.must((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(f, p.picture()))
		p.must(f.Close())
	}
}
