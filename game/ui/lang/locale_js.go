package lang

import (
	"strings"
	"syscall/js"
)

func preferred() []string {
	return strings.Split(js.Global().Get("navigator").Get("languages").Call("join", ",").String(), ",")
}
