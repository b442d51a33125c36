package applylog

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLimits(t *testing.T) {
	name := filepath.Join(t.TempDir(), "log")
	if err := errors.Join(os.WriteFile(name, nil, 0o600), os.Truncate(name, maxBytes+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(name); !errors.Is(err, errSize) {
		t.Errorf("got %v, want %v", err, errSize)
	}
	if _, err := Read("log", strings.NewReader(strings.Repeat("a.b: Creating...\n", 600_001))); !errors.Is(err, ErrEntries) {
		t.Errorf("got %v, want %v", err, ErrEntries)
	}
}
