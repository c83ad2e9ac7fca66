package rooftop_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	module  = "github.com/rooftop/rooftop/"
	ebiten  = "github.com/hajimehoshi/ebiten"
	webrtc  = "github.com/pion/webrtc"
	redis   = "github.com/redis/go-redis"
	metrics = "github.com/prometheus"
)

// within reports whether pkg is one of the roots or lies below one. A root that ends in "." is that package alone.
func within(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		exact, alone := strings.CutSuffix(root, ".")
		return pkg == exact || !alone && strings.HasPrefix(pkg, root+"/")
	})
}

// list maps each of our packages to a field of `go list`, with our module's path left out.
func list(t *testing.T, field string) map[string][]string {
	t.Helper()
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		words := strings.Fields(line)
		packages[words[0]] = words[1:]
	}
	return packages
}

var (
	rules     = []string{"game.", "game/bot", "game/match", "game/internal/codec"}
	pureParts = []string{"peer/sim", "peer/wire", "peer/arbiter", "peer/rollback", "peer/node"}
)

func TestImportsRunOneWay(t *testing.T) {
	bans := []struct{ packages, mayNotLink, except []string }{
		{[]string{"signaling"}, []string{"peer", "game", "netsim", "cmd", webrtc, ebiten}, nil},
		{[]string{"peer"}, []string{"game", "netsim", "cmd", ebiten}, nil},
		{[]string{"game"}, []string{"netsim", "cmd"}, nil},
		{[]string{"netsim"}, []string{"cmd", ebiten}, nil},
		{[]string{"netsim."}, []string{"signaling", "peer", "game"}, nil},
		{rules, []string{"peer", "signaling", "game/play", "game/replay", "game/ui"}, []string{"peer/sim"}},
		{pureParts, []string{"peer.", "peer/rtc", "signaling", "net", webrtc}, nil},
		{[]string{"game/play", "game/replay"}, []string{"game/ui", ebiten}, nil},
		{[]string{"cmd/rooftop-signal"}, []string{webrtc, ebiten}, nil},
		{[]string{"cmd/netsim"}, []string{ebiten}, nil},
		{[]string{"cmd/rooftop"}, []string{redis, metrics}, nil},
	}
	for pkg, deps := range list(t, "Deps") {
		for _, ban := range bans {
			for _, dep := range deps {
				if within(pkg, ban.packages...) && within(dep, ban.mayNotLink...) && !within(dep, ban.except...) {
					t.Errorf("%s links %s", pkg, dep)
				}
			}
		}
	}
	for pkg, imports := range list(t, "Imports") {
		for _, imported := range imports {
			if within(imported, ebiten) && !within(pkg, "game/ui") {
				t.Errorf("%s imports %s, which is for game/ui alone", pkg, imported)
			}
			if within(pkg, slices.Concat(rules, pureParts)...) && within(imported, "os", "io", "log", "sync", "context", "crypto/rand") ||
				within(pkg, rules...) && within(imported, "time", "math.", "math/rand") {
				t.Errorf("%s is pure, and imports %s", pkg, imported)
			}
		}
	}
}

func TestPurePartsHaveNoClockGoroutineOrMapOrder(t *testing.T) {
	for pkg, files := range list(t, "GoFiles") {
		if !within(pkg, slices.Concat(rules, pureParts)...) {
			continue
		}
		for _, file := range files {
			positions := token.NewFileSet()
			tree, err := parser.ParseFile(positions, filepath.Join(pkg, file), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(tree) {
				if what := impurity(node, within(pkg, rules...)); what != "" {
					t.Errorf("%s: %s", positions.Position(node.Pos()), what)
				}
			}
		}
	}
}

func impurity(node ast.Node, integersOnly bool) string {
	switch node := node.(type) {
	case *ast.GoStmt:
		return "a goroutine"
	case *ast.MapType:
		return "a map, whose order differs from run to run"
	case *ast.SelectorExpr:
		if pkg, ok := node.X.(*ast.Ident); ok && pkg.Name == "time" &&
			slices.Contains([]string{"Now", "Since", "Until", "Sleep", "After", "AfterFunc", "NewTimer", "NewTicker"}, node.Sel.Name) {
			return "a clock"
		}
	case *ast.Ident:
		if integersOnly && (node.Name == "float32" || node.Name == "float64") {
			return "a float, which rounds differently from machine to machine"
		}
	}
	return ""
}

func TestTopLevel(t *testing.T) {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		sources, _ := filepath.Glob(filepath.Join(entry.Name(), "*.go"))
		if len(sources) > 0 && !slices.Contains([]string{"signaling", "peer", "game", "cmd", "netsim"}, entry.Name()) {
			t.Errorf("%s is not one of the five Go folders", entry.Name())
		}
	}
}
