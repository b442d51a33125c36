package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists the top-level packages. Each may import only those after it, and its own subpackages.
var layers = []string{
	".", "tools", "cli", "tui", "learn", "analysis", "internal/gaps", "explain", "check", "graph", "eval", "loader", "display", "secret", "payload", "assets", "model", "internal/panics",
}

// confined maps an import to the top-level packages that may have it.
var confined = map[string][]string{
	"charm.land/": {"tui"},
	"os/exec":     {"loader", "tools", "tui"}, // tui starts the user's editor.
	"net/http":    {"tools"},
}

func TestImportsPointDown(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(filepath.ToSlash(name), "internal/differential") || strings.HasPrefix(name, "e2e") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			checked++
			if fault := importFault(topOf(filepath.ToSlash(filepath.Dir(name))), imported); fault != "" {
				t.Errorf("%s imports %s, %s", name, imported, fault)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func topOf(dir string) string {
	steps := strings.Split(dir, "/")
	if steps[0] == "internal" {
		return path.Join(steps[:2]...)
	}
	return steps[0]
}

func importFault(from, imported string) string {
	if !slices.Contains(layers, from) {
		return "but its package is not among the layers"
	}
	if own, ok := strings.CutPrefix(imported, "planwalk/"); ok && slices.Index(layers, topOf(own)) < slices.Index(layers, from) {
		return "which is above it"
	}
	for prefix, allowed := range confined {
		if strings.HasPrefix(imported, prefix) && !slices.Contains(allowed, from) {
			return "which belongs in " + strings.Join(allowed, " or ")
		}
	}
	return ""
}
