//go:build !js && !windows && !darwin

package lang

import (
	"cmp"
	"os"
	"strings"
)

// preferred reads the variables in the order that gettext does.
func preferred() []string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	return append(strings.Split(os.Getenv("LANGUAGE"), ":"), locale)
}
