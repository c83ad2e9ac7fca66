package engine

import (
	"runtime/pprof"
	"strconv"
	"strings"
	"time"
)

// lingering gives the stacks of the goroutines that bear a profiler label, which each inherits
// from the one that started it. Those that are just returning get a second to do so.
func lingering(label string) string {
	var stacks []string
	for range 20 {
		var profile strings.Builder
		_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // A strings.Builder never fails.
		stacks = nil
		for stack := range strings.SplitSeq(profile.String(), "\n\n") {
			if strings.Contains(stack, strconv.Quote(label)) {
				stacks = append(stacks, stack)
			}
		}
		if stacks == nil {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	return strings.Join(stacks, "\n")
}
