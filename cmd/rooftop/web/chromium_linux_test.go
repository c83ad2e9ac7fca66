package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rooftop/rooftop/signaling/rig"
)

type object = map[string]any

// A message of the DevTools protocol is a reply if it has an ID, and otherwise an event.
type message struct {
	ID             int
	SessionID      string
	Method         string
	Params, Result json.RawMessage
	Error          *struct{ Message string }
}

// chromium is a headless browser with an empty profile. It is driven over pipes, which reach into its namespace.
type chromium struct {
	t        *testing.T
	commands *os.File

	mu      sync.Mutex
	replies []chan message // by ID, from 1
	tabs    map[string]*tab
}

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("needs chromium")
	return ""
}

func startChromium(t *testing.T, host rig.Host) *chromium {
	theirCommands, commands, err := os.Pipe()
	rig.Check(t, err)
	messages, theirMessages, err := os.Pipe()
	rig.Check(t, err)
	// Namespaces take root, and as root Chromium starts only without its sandbox.
	words := host.Command(findChromium(t), "--headless", "--no-sandbox", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir(),
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "about:blank")
	cmd := exec.Command(words[0], words[1:]...)
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{theirCommands, theirMessages}, &syscall.SysProcAttr{Setpgid: true}
	rig.Check(t, cmd.Start())
	theirCommands.Close()
	theirMessages.Close()

	c := &chromium{t: t, commands: commands, tabs: map[string]*tab{}}
	var reading sync.WaitGroup
	reading.Go(func() { c.read(bufio.NewReader(messages)) })
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait() // it was killed
		commands.Close()
		messages.Close()
		reading.Wait()
	})
	return c
}

func (c *chromium) read(messages *bufio.Reader) {
	for {
		var m message
		data, err := messages.ReadBytes(0)
		if err != nil || json.Unmarshal(data[:len(data)-1], &m) != nil {
			return
		}
		c.mu.Lock()
		if m.ID != 0 {
			c.replies[m.ID-1] <- m
		} else if tab := c.tabs[m.SessionID]; tab != nil {
			tab.hear(m)
		}
		c.mu.Unlock()
	}
}

// call sends a command to a tab's session, or with none to the browser.
func (c *chromium) call(session, method string, params object) (result object, err error) {
	reply := make(chan message, 1)
	c.mu.Lock()
	c.replies = append(c.replies, reply)
	command := object{"id": len(c.replies), "method": method, "params": params}
	c.mu.Unlock()
	if session != "" {
		command["sessionId"] = session
	}
	data, err := json.Marshal(command)
	if err != nil {
		return nil, err
	}
	if _, err := c.commands.Write(append(data, 0)); err != nil {
		return nil, err
	}
	select {
	case m := <-reply:
		if m.Error != nil {
			return nil, fmt.Errorf("%s: %s", method, m.Error.Message)
		}
		return result, json.Unmarshal(m.Result, &result)
	case <-time.After(patience):
		return nil, fmt.Errorf("%s: no reply", method)
	}
}

func (c *chromium) must(session, method string, params object) object {
	c.t.Helper()
	result, err := c.call(session, method, params)
	rig.Check(c.t, err)
	return result
}

// A tab is a player whose events come from the console.
type tab struct {
	player
	browser         *chromium
	target, session string
	console, errors rig.Output
}

// newTab opens an empty tab in front of the others. It is small, since its pixels are drawn by the CPU.
func (c *chromium) newTab(name string) *tab {
	tab := &tab{browser: c}
	tab.player = player{t: c.t, name: name, output: &tab.console}
	tab.target = fmt.Sprint(c.must("", "Target.createTarget", object{"url": "about:blank"})["targetId"])
	tab.session = fmt.Sprint(c.must("", "Target.attachToTarget", object{"targetId": tab.target, "flatten": true})["sessionId"])
	c.mu.Lock()
	c.tabs[tab.session] = tab
	c.mu.Unlock()
	tab.do("Runtime.enable", object{})
	tab.do("Page.enable", object{})
	tab.do("Emulation.setDeviceMetricsOverride", object{"width": 320, "height": 180, "deviceScaleFactor": 1, "mobile": false})
	c.t.Cleanup(func() {
		if c.t.Failed() {
			c.t.Logf("%s's console:\n%s%s", name, &tab.console, &tab.errors)
		}
	})
	return tab
}

func (tab *tab) hear(m message) {
	var logged struct {
		Type string
		Args []struct{ Value any }
	}
	switch m.Method {
	case "Runtime.exceptionThrown":
		fmt.Fprintf(&tab.errors, "%s\n", m.Params)
	case "Runtime.consoleAPICalled":
		if json.Unmarshal(m.Params, &logged) == nil && logged.Type == "log" {
			fmt.Fprintln(&tab.console, logged.Args[0].Value)
		} else {
			fmt.Fprintln(&tab.errors, logged.Args)
		}
	}
}

func (tab *tab) do(method string, params object) object {
	tab.t.Helper()
	return tab.browser.must(tab.session, method, params)
}

func (tab *tab) visit(url string) *tab {
	tab.do("Page.navigate", object{"url": url})
	return tab
}

// reload forgets the events so far, so that what is awaited next comes from the new page.
func (tab *tab) reload() {
	tab.forget()
	tab.do("Page.reload", object{})
}

func (tab *tab) show() { tab.do("Page.bringToFront", object{}) }

func (tab *tab) close() { tab.browser.must("", "Target.closeTarget", object{"targetId": tab.target}) }

// run evaluates JavaScript as if in answer to a click, and waits for its promise.
func (tab *tab) run(expression string) {
	tab.t.Helper()
	if thrown := tab.do("Runtime.evaluate", object{"expression": expression, "awaitPromise": true, "userGesture": true})["exceptionDetails"]; thrown != nil {
		tab.t.Fatalf("%s: %v", expression, thrown)
	}
}

// key sends one event of the keyboard, and lets the game draw twice, so that it sees each by itself.
func (tab *tab) key(event object) {
	tab.do("Input.dispatchKeyEvent", event)
	tab.run("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

// press lets go of each key at once, since on a slow machine a held one would repeat.
func (tab *tab) press(codes ...string) {
	for _, code := range codes {
		tab.do("Input.dispatchKeyEvent", object{"type": "keyDown", "code": code, "key": code})
		tab.key(object{"type": "keyUp", "code": code, "key": code})
	}
}

// paste puts text on the clipboard, and presses Ctrl+V.
func (tab *tab) paste(text string) {
	const control = 2
	tab.run(fmt.Sprintf(`addEventListener("copy", e => { e.clipboardData.setData("text/plain", %q); e.preventDefault() });
		document.execCommand("copy")`, text))
	tab.key(object{"type": "keyDown", "code": "ControlLeft", "key": "Control", "modifiers": control})
	tab.do("Input.dispatchKeyEvent", object{"type": "keyDown", "code": "KeyV", "key": "v", "modifiers": control, "commands": []string{"paste"}})
	tab.key(object{"type": "keyUp", "code": "KeyV", "key": "v", "modifiers": control})
	tab.key(object{"type": "keyUp", "code": "ControlLeft", "key": "Control"})
}

// awaitTrue waits until a JavaScript expression holds in the page.
func (tab *tab) awaitTrue(expression string) {
	tab.t.Helper()
	eventually(tab.t, expression, func() bool {
		// It fails while one page gives way to the next.
		reply, _ := tab.browser.call(tab.session, "Runtime.evaluate", object{"expression": expression})
		result, _ := reply["result"].(object)
		return result["value"] == true
	})
}
