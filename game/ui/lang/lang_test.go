package lang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/stage"
)

// phrases is everything that the client asks to have translated: the literals that its source hands
// to t or T, and the words of the rules and of the stage.
func phrases(t *testing.T) map[string]bool {
	t.Helper()
	all := slices.Clone(stage.Phrases)
	for class := range game.NumFighters {
		spec := class.Spec()
		all = append(all, spec.Name, spec.Style, spec.SkillName, spec.SkillText)
	}
	for arena := range game.NumArenas {
		all = append(all, arena.Arena().Name)
	}
	for reason := range match.Reason(255) {
		all = append(all, reason.String())
	}
	screens, _ := filepath.Glob("../*.go")
	widgets, _ := filepath.Glob("../widget/*.go")
	for _, path := range slices.Concat(screens, widgets) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && translates(call) {
				if literal, ok := call.Args[0].(*ast.BasicLit); ok {
					phrase, _ := strconv.Unquote(literal.Value)
					all = append(all, phrase)
				}
			}
		}
	}
	set := map[string]bool{}
	for _, phrase := range all {
		set[phrase] = true
	}
	delete(set, "")
	return set
}

func translates(call *ast.CallExpr) bool {
	name, _ := call.Fun.(*ast.Ident)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	return name != nil && strings.EqualFold(name.Name, "t") && len(call.Args) > 0
}

func TestNoPhraseIsMissingOrLeftOver(t *testing.T) {
	used, verbs := phrases(t), regexp.MustCompile(`%[a-z%]`)
	for phrase := range used {
		translated, ok := chinese[phrase]
		if !ok {
			t.Errorf("no Chinese for %q", phrase)
		} else if !slices.Equal(verbs.FindAllString(phrase, -1), verbs.FindAllString(translated, -1)) {
			t.Errorf("%q and %q take different arguments", phrase, translated)
		}
	}
	for phrase := range chinese {
		if !used[phrase] {
			t.Errorf("%q is no longer used", phrase)
		}
	}
}

func TestTheFirstSpokenLocaleWins(t *testing.T) {
	for locales, want := range map[string]Language{
		"zh_CN.UTF-8": Chinese, "zh-Hans-CN": Chinese, "fr-FR,ZH,en": Chinese, "en_GB,zh": English, "C.UTF-8": English, "": English, "zha": English,
	} {
		if got := Best(strings.Split(locales, ",")...); got != want {
			t.Errorf("%q gives %q, want %q", locales, got, want)
		}
	}
}

func TestANameIsNeverAFormat(t *testing.T) {
	if got := Chinese.T("%s left", "100%d"); got != "100%d 离开了" {
		t.Errorf("got %q", got)
	}
}
