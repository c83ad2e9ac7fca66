package lang

import (
	"os/exec"
	"strings"
)

// preferred asks the user's defaults, because a program started from the Finder has no LANG.
func preferred() []string {
	// Without an answer the list is empty, which means English.
	list, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output()
	return strings.FieldsFunc(string(list), func(r rune) bool { return strings.ContainsRune("(),\" \n", r) })
}
