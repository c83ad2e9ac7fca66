package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// process is a server under test.
type process struct {
	cmd     *exec.Cmd
	address string
	metrics string
}

// startRooftop leaves every limit at its default.
func startRooftop(command string) (*process, error) {
	ports, err := freePorts(2)
	if err != nil {
		return nil, err
	}
	p := &process{address: "127.0.0.1:" + ports[0], metrics: "127.0.0.1:" + ports[1]}
	return p, p.start(command, "--listen", p.address, "--metrics", p.metrics, "--stun", "127.0.0.1:0", "--log-level", "warn")
}

func startPeerJS(command string, connections int) (*process, error) {
	ports, err := freePorts(1)
	if err != nil {
		return nil, err
	}
	p := &process{address: "127.0.0.1:" + ports[0]}
	return p, p.start(command, "--host", "127.0.0.1", "--port", ports[0], "--concurrent_limit", strconv.Itoa(connections))
}

func freePorts(n int) ([]string, error) {
	var ports []string
	for range n {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer l.Close()
		ports = append(ports, strconv.Itoa(l.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}

func (p *process) start(command string, args ...string) error {
	words := append(strings.Fields(command), args...)
	p.cmd = exec.Command(words[0], words[1:]...)
	p.cmd.Stderr = os.Stderr
	if err := p.cmd.Start(); err != nil {
		return err
	}
	for range 200 {
		if conn, err := net.Dial("tcp", p.address); err == nil {
			return conn.Close()
		}
		time.Sleep(50 * time.Millisecond)
	}
	p.stop()
	return fmt.Errorf("%s did not start listening", command)
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait() // It says that the process was killed.
}

// footprint is what a process has used so far.
type footprint struct {
	cpu      time.Duration
	resident float64 // MiB
}

func (p *process) footprint() (footprint, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid))
	if err != nil {
		return footprint{}, err
	}
	// These are utime, stime and rss in proc(5), counted from after the command's name.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	var user, system, pages int
	_, err = fmt.Sscan(fields[11]+" "+fields[12]+" "+fields[21], &user, &system, &pages)
	const tick = 10 * time.Millisecond
	return footprint{cpu: time.Duration(user+system) * tick, resident: float64(pages*os.Getpagesize()) / mebibyte}, err
}

const mebibyte = 1 << 20

// metric reads one of our server's metrics.
func (p *process) metric(name string) (float64, error) {
	response, err := http.Get("http://" + p.metrics + "/metrics")
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	_, rest, _ := strings.Cut(string(page), "\n"+name+" ")
	var value float64
	_, errScan := fmt.Sscan(rest, &value)
	return value, errors.Join(err, errScan)
}
