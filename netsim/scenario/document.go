package scenario

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// document gives the root of a file's one YAML document.
func document(file string, text []byte) (*yaml.Node, error) {
	lines := slices.Collect(bytes.Lines(text))
	if i := slices.IndexFunc(lines, func(l []byte) bool { return !utf8.Valid(l) }); i >= 0 {
		return nil, &Error{file, i + 1, "the text is not UTF-8; save the file as UTF-8"}
	}
	root, extra, err := decode(text)
	switch {
	case err != nil:
		return nil, syntaxError(file, lines, err)
	case root.IsZero():
		return nil, &Error{file, 1, "the file is empty; a scenario needs peers and duration"}
	case !extra.IsZero() && !empty(extra.Content[0]):
		return nil, &Error{file, extra.Line, "a second document begins here; a file holds one scenario"}
	}
	return root.Content[0], nil
}

// decode reads up to two documents. One that is not there is zero.
func decode(text []byte) (first, second yaml.Node, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err = decoder.Decode(&first); err == nil {
		err = decoder.Decode(&second)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return first, second, err
}

var yamlPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// syntaxError blames the first line with which the text gives err. The library names no line for some
// mistakes, and for others the one before the enclosing block.
func syntaxError(file string, lines [][]byte, err error) error {
	i := sort.Search(len(lines)-1, func(i int) bool {
		_, _, sooner := decode(bytes.Join(lines[:i+1], nil))
		return sooner != nil && sooner.Error() == err.Error()
	})
	cause := yamlPrefix.ReplaceAllString(err.Error(), "")
	if bytes.HasPrefix(bytes.TrimLeft(lines[i], " "), []byte("\t")) {
		cause = "indent with spaces, not tabs"
	}
	return &Error{file, i + 1, "not valid YAML: " + cause}
}
