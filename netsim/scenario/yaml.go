package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"github.com/rooftop/rooftop/netsim"
)

// Error is a mistake in a file.
type Error struct {
	File  string
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause) }

// reader takes values from YAML nodes. It keeps the first mistake and from then on returns
// nothing, so that the code that reads a file need not check each step.
type reader struct {
	file string
	err  error
}

func (r *reader) fail(n *yaml.Node, format string, args ...any) {
	if r.err == nil {
		r.err = &Error{r.file, n.Line, fmt.Sprintf(format, args...)}
	}
}

func (r *reader) check(n *yaml.Node, what string, err error) {
	if err != nil {
		r.fail(n, "%s: %v", what, err)
	}
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func empty(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Value == "" }

// fold makes "Lost presses", "lost-presses" and "lost_presses" one word.
func fold(word string) string {
	return strings.Map(func(c rune) rune {
		if c == '-' || c == '_' || c == ' ' {
			return -1
		}
		return c
	}, strings.ToLower(word))
}

// text reads a single value.
func (r *reader) text(n *yaml.Node, what string) string {
	if n.Kind != yaml.ScalarNode {
		r.fail(n, "%s takes a single value", what)
	} else if empty(n) {
		r.fail(n, "%s has no value", what)
	}
	return norm.NFC.String(strings.TrimSpace(n.Value))
}

// list reads a list, of which a lone value is the shortest kind.
func (r *reader) list(n *yaml.Node, what string, limit int) []*yaml.Node {
	switch {
	case r.err != nil || empty(n):
		return nil
	case n.Kind != yaml.SequenceNode:
		return []*yaml.Node{n}
	case len(n.Content) > limit:
		r.fail(n, "%s has %d entries; the limit is %d", what, len(n.Content), limit)
		return nil
	}
	items := make([]*yaml.Node, len(n.Content))
	for i, item := range n.Content {
		items[i] = resolve(item)
	}
	return items
}

type pair struct{ key, value *yaml.Node }

// pairs reads a mapping in the file's order.
func (r *reader) pairs(n *yaml.Node, what string) []pair {
	if r.err != nil || empty(n) {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		r.fail(n, `%s takes "key: value" pairs, with a space after each colon`, what)
		return nil
	}
	var all []pair
	for kv := range slices.Chunk(n.Content, 2) {
		all = append(all, pair{resolve(kv[0]), resolve(kv[1])})
	}
	return all
}

// fields reads a mapping whose keys must be among those given, each at most once.
func (r *reader) fields(n *yaml.Node, what string, keys ...string) map[string]*yaml.Node {
	found := map[string]*yaml.Node{}
	for _, p := range r.pairs(n, what) {
		if strings.Contains(p.key.Value, ":") {
			r.fail(p.key, "%q needs a space after its colon", p.key.Value)
		} else if empty(p.value) && n.Style == yaml.FlowStyle && !slices.Contains(keys, p.key.Value) {
			r.fail(p.key, "%.60q stands alone, since a comma ends a value; write 1.5 for a decimal and [a, b] for a list", p.key.Value)
		}
		key := oneOf(r, p.key, "key in "+what, keys...)
		if found[key] != nil {
			r.fail(p.key, "%s is given twice in %s", key, what)
		}
		if r.err != nil {
			return nil
		}
		found[key] = p.value
	}
	return found
}

// oneOf reads one of some words, however it is capitalised or hyphenated.
func oneOf[Word ~string](r *reader, n *yaml.Node, what string, words ...Word) Word {
	given := r.text(n, what)
	for _, w := range words {
		if fold(string(w)) == fold(given) {
			return w
		}
	}
	r.fail(n, "unknown %s: %.60q; expected one of %s", what, given, join(words))
	return ""
}

func join[Word ~string](words []Word) string {
	all := make([]string, len(words))
	for i, w := range words {
		all[i] = string(w)
	}
	return strings.Join(all, ", ")
}

// choice reads one of two words. For "off" and "on", YAML's other spellings do too.
func (r *reader) choice(n *yaml.Node, what, off, on string) bool {
	var value bool
	if on == "on" && !empty(n) && n.Decode(&value) == nil {
		return value
	}
	return oneOf(r, n, "value of "+what, off, on) == on
}

func (r *reader) number(n *yaml.Node, what string, low, high int) int {
	v, err := strconv.Atoi(r.text(n, what))
	if err != nil || v < low || v > high {
		r.fail(n, "%s: %.60q is not a whole number from %d to %d", what, n.Value, low, high)
		return low
	}
	return v
}

func (r *reader) duration(n *yaml.Node, what string, least time.Duration) time.Duration {
	d, err := netsim.ParseDuration(r.text(n, what))
	r.check(n, what, err)
	if d < least || d > MaxDuration {
		r.fail(n, "%s: %v is outside the limits of %v and %v", what, d, least, MaxDuration)
	}
	return d
}
