package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// Each measurement fails if the server refuses or drops anything, so a small run checks both sides.
func TestEveryMeasurementRuns(t *testing.T) {
	if os.Getenv("ROOFTOP_FULL") == "" || runtime.GOOS != "linux" {
		t.Skip("runs on Linux with ROOFTOP_FULL=1")
	}
	o := options{rooftop: filepath.Join(t.TempDir(), "rooftop-signal"), connections: 2000, window: 1, joins: 400, duration: time.Second}
	if out, err := exec.Command("go", "build", "-o", o.rooftop, "../../cmd/rooftop-signal").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, measure := range measurements {
		if err := measure(o); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
