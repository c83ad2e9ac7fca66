package ui

import (
	"testing"

	"github.com/rooftop/rooftop/game/play"
)

func TestEveryFailureHasWordsOfItsOwn(t *testing.T) {
	var c client
	told := map[string]play.FailureKind{}
	for kind := range play.NumFailureKinds {
		what, advice := c.explain(kind)
		if other, ok := told[what]; (ok || advice == "") && kind != play.Declined {
			t.Errorf("kinds %d and %d both say %q, with the advice %q", other, kind, what, advice)
		}
		told[what] = kind
	}
}
