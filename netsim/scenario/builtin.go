package scenario

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

//go:embed builtin/*.yaml
var builtin embed.FS

// ErrNoBuiltin says that no built-in scenario has a name.
var ErrNoBuiltin = errors.New("no built-in scenario has that name")

// BuiltinNames lists the scenarios that are part of the program, in alphabetical order.
func BuiltinNames() []string {
	files, _ := fs.Glob(builtin, "builtin/*.yaml") // The pattern is well-formed.
	return each(files, func(file string) string { return strings.TrimSuffix(path.Base(file), ".yaml") })
}

// BuiltinText is the file of a built-in scenario.
func BuiltinText(name string) ([]byte, error) {
	text, err := builtin.ReadFile("builtin/" + strings.ToLower(name) + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, ErrNoBuiltin)
	}
	return text, nil
}

// Builtin reads a built-in scenario.
func Builtin(name string) (*Scenario, error) {
	text, err := BuiltinText(name)
	if err != nil {
		return nil, err
	}
	return Parse(strings.ToLower(name), text)
}
