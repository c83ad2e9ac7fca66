package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// version is that of the file's format.
	version = 1
	// maxFile is the size in bytes of the largest file that is read.
	maxFile = 64 << 10
)

// ErrNewer says that a later release wrote the file.
var ErrNewer = errors.New("the settings are from a later version of Rooftop")

// Encode gives the text of the file.
func Encode(s Settings) ([]byte, error) {
	root := yaml.Node{Kind: yaml.MappingNode}
	for _, f := range append([]field{{key: "version", get: func() any { return version }}}, s.fields()...) {
		var value yaml.Node
		if err := value.Encode(f.get()); err != nil {
			return nil, err
		}
		value.LineComment = f.help
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: f.key}, &value)
	}
	return yaml.Marshal(&root)
}

// Decode reads the text of a file. It gives every setting that it could read, with defaults
// for the rest, and the first fault that it met.
func Decode(data []byte) (Settings, error) {
	s := Default()
	lines, err := parse(data)
	if err != nil {
		return s, err
	}
	written := version
	fields := append(s.fields(), field{key: "version", set: func(text string) error { return whole(&written, text, 1<<30) }})
	var first error
	seen := map[string]bool{}
	for line := range slices.Chunk(lines, 2) {
		key := bare(line[0].Value)
		i := slices.IndexFunc(fields, func(f field) bool { return bare(f.key) == key })
		switch {
		case i < 0:
			err = errors.New("there is no such setting")
		case seen[key]:
			err = errors.New("it is set twice")
		default:
			err = setFrom(fields[i], line[1])
		}
		seen[key] = true
		if err != nil {
			first = cmp.Or(first, fmt.Errorf("line %d: %.40q: %w", line[0].Line, line[0].Value, err))
		}
	}
	if written > version {
		return s, ErrNewer
	}
	return s, first
}

// parse gives keys and values in turn.
func parse(data []byte) ([]*yaml.Node, error) {
	if len(data) > maxFile {
		return nil, fmt.Errorf("the file is over the limit of %d KiB", maxFile>>10)
	}
	var lines []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return lines, nil
		} else if err != nil {
			return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
		}
		root := document.Content[0]
		if root.Kind != yaml.MappingNode && root.Tag != "!!null" {
			return nil, fmt.Errorf("line %d: expected a setting such as \"volume: 80\"", root.Line)
		}
		lines = append(lines, root.Content...)
	}
}

// bare makes "Data Saver", "data_saver" and "dataSaver" one key.
func bare(key string) string {
	return strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(key))
}

func setFrom(f field, value *yaml.Node) error {
	if value.Alias != nil {
		value = value.Alias
	}
	if value.Tag == "!!null" {
		return nil
	}
	items := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		items = value.Content
	}
	var words []string
	for _, item := range items {
		if item.Kind != yaml.ScalarNode {
			return errors.New("expected a plain value")
		}
		words = append(words, strings.TrimSpace(item.Value))
	}
	return f.set(strings.Join(words, ", "))
}
