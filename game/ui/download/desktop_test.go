//go:build !js

package download

import (
	"os"
	"path/filepath"
	"testing"
)

func TestASecondDownloadLeavesTheFirst(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	names := []string{"match.rooftop", "match (2).rooftop"}
	for _, name := range names {
		if path, err := Save(names[0], []byte(name)); err != nil || path != filepath.Join(home, "Downloads", name) {
			t.Fatalf("saved as %q, %v", path, err)
		}
	}
	for _, name := range names {
		if data, err := os.ReadFile(filepath.Join(home, "Downloads", name)); err != nil || string(data) != name {
			t.Errorf("%s holds %q, %v", name, data, err)
		}
	}
}
