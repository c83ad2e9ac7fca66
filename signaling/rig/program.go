package rig

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"sync"
	"testing"
)

// Need skips the test unless these programs are installed.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, name := range programs {
		if _, err := exec.LookPath(name); err != nil {
			t.Skip("needs " + name)
		}
	}
}

// Output gathers what is written, from any goroutine.
type Output struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.String()
}

// Program is a process that ends with the test.
type Program struct {
	Stdout, Stderr Output
	cmd            *exec.Cmd
}

// Start starts a program. If the test fails, it shows what the program logged.
func Start(t testing.TB, words ...string) *Program {
	t.Helper()
	p := &Program{cmd: exec.Command(words[0], words[1:]...)}
	p.cmd.Stdout, p.cmd.Stderr = &p.Stdout, &p.Stderr
	Check(t, p.cmd.Start())
	t.Cleanup(func() {
		p.Stop(os.Kill)
		if t.Failed() {
			t.Logf("%q wrote:\n%s%s", words, &p.Stdout, &p.Stderr)
		}
	})
	return p
}

// Stop signals the program, and gives its exit status once it has ended.
func (p *Program) Stop(how os.Signal) int {
	if p.cmd.ProcessState == nil {
		_ = p.cmd.Process.Signal(how) // It may have ended by itself.
		_ = p.cmd.Wait()
	}
	return p.cmd.ProcessState.ExitCode()
}

// AwaitTCP waits until something listens at address.
func AwaitTCP(t testing.TB, address string) {
	t.Helper()
	Eventually(t, address+" to listen", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

// StartRedis starts a Redis that stores nothing.
func StartRedis(t testing.TB, address string) *Program {
	t.Helper()
	Need(t, "redis-server")
	host, port, _ := net.SplitHostPort(address)
	p := Start(t, "redis-server", "--bind", host, "--port", port, "--save", "", "--dir", t.TempDir())
	AwaitTCP(t, address)
	return p
}
