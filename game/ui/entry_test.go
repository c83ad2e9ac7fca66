package ui

import (
	"testing"

	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/lang"
	"github.com/rooftop/rooftop/game/ui/widget"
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

func TestEveryFailureFitsItsDialog(t *testing.T) {
	for _, l := range []lang.Language{lang.English, lang.Chinese} {
		for kind := range play.NumFailureKinds {
			var c client
			c.Kit = widget.Kit{Input: &c.input, Language: l}
			r := &room{view: play.View{Stage: play.Ended, Failure: kind.Failure(nil)}}
			c.Kit.Update(0, nil, func() { r.build(&c) })
			if len(c.Items()) == 0 && kind != play.Declined {
				t.Errorf("kind %d shows nothing", kind)
			}
			for _, item := range c.Items() {
				if item.Cut {
					t.Errorf("%q does not fit", item.Text)
				}
			}
		}
	}
}
