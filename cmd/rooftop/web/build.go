package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	client = "github.com/rooftop/rooftop/cmd/rooftop"
	// notices is the one file that the page does not load.
	notices = "LICENSES.txt"
)

//go:embed page
var page embed.FS

// A site is the web files by name.
type site map[string][]byte

// build compiles the client, and gathers what goes with it.
func build(version string) (site, error) {
	scratch, err := os.MkdirTemp("", "rooftop-web")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	wasm := filepath.Join(scratch, "rooftop.wasm")
	if _, err := goTool("build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", wasm, client); err != nil {
		return nil, err
	}
	goRoot, err := goTool("env", "GOROOT")
	if err != nil {
		return nil, err
	}

	s := site{}
	// The runtime's script must be that of the toolchain which has just compiled.
	for _, path := range []string{wasm, filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js")} {
		if s[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	entries, err := fs.ReadDir(page, "page")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if s[entry.Name()], err = page.ReadFile("page/" + entry.Name()); err != nil {
			return nil, err
		}
	}
	s[notices], err = licences(goRoot)
	return s, err
}

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|fonts\.md$)`)

// licences joins those of everything that is linked in, which ask to travel with it.
func licences(goRoot string) ([]byte, error) {
	listing, err := goTool("list", "-deps", "-f",
		"{{with .Module}}{{.Path}} {{.Dir}}\n{{if .Main}}{{$.ImportPath}} {{$.Dir}}{{end}}{{end}}", client)
	if err != nil {
		return nil, err
	}
	lines := append(strings.Split(listing, "\n"), "Go "+goRoot)
	slices.Sort(lines)
	var text []byte
	for _, line := range slices.Compact(lines) {
		name, dir, found := strings.Cut(line, " ")
		if !found {
			continue
		}
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
				continue
			}
			licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "==== %s\n\n%s\n", name, licence)
		}
	}
	return text, nil
}

// goTool runs the go command for wasm, and returns what it printed.
func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s, which must run inside the repository: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
