package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"planwalk/assets/catalog"
	"planwalk/model"
)

// layers lists the packages. Each may import only those after it, and those inside it that are not listed themselves.
var layers = []string{
	".", "tools", "cli", "tui", "tui/internal/*", "tui/internal/shell", "tui/widget", "internal/study", "learn", "internal/study/versions", "internal/review", "internal/repo", "internal/stackset", "internal/follow", "internal/schedule", "internal/analysistest", "analysis",
	"internal/rewrite", "internal/console", "internal/diagram", "internal/expansion", "internal/inputs", "internal/templates", "internal/gaps", "internal/stack",
	"explain", "explain/internal/advice", "explain/internal/trace", "explain/internal/guess", "explain/internal/shift", "explain/internal/facts", "explain/internal/cause",
	"check", "graph", "internal/terragrunt", "internal/risk", "internal/render", "internal/unabridge", "internal/predict", "internal/recorded", "internal/conform", "internal/lang", "eval/funcs", "loader",
	"internal/applystream", "internal/logline", "internal/abridged", "internal/tally", "display", "secret", "payload", "internal/provider", "assets", "model", "internal/memo", "internal/parallel", "internal/panics",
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
			if fault := importFault(filepath.ToSlash(filepath.Dir(name)), imported); fault != "" {
				t.Errorf("%s imports %s, %s", name, imported, fault)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

// layerOf is the innermost layer that holds a folder. The views are one layer, in which none imports another.
func layerOf(dir string) string {
	for ; dir != "."; dir = path.Dir(dir) {
		if slices.Contains(layers, dir) {
			return dir
		} else if sibling := path.Dir(dir) + "/*"; slices.Contains(layers, sibling) {
			return sibling
		}
	}
	return dir
}

func importFault(dir, imported string) string {
	from := layerOf(dir)
	if from == "." && dir != "." {
		return "but its package is not among the layers"
	}
	own, isOwn := strings.CutPrefix(imported, "planwalk/")
	switch {
	case isOwn && slices.Index(layers, layerOf(own)) < slices.Index(layers, from):
		return "which is above it"
	case isOwn && layerOf(own) == from && strings.HasSuffix(from, "*"):
		return "which is its sibling"
	}
	if dir == "internal/study/labtest" { // Only tests import it, to run Terraform.
		return ""
	}
	top, _, _ := strings.Cut(dir, "/")
	for prefix, allowed := range confined {
		if strings.HasPrefix(imported, prefix) && !slices.Contains(allowed, top) {
			return "which belongs in " + strings.Join(allowed, " or ")
		}
	}
	return ""
}

func TestOnlyPackageProviderNamesAResourceType(t *testing.T) {
	quotedType := regexp.MustCompile(`"[a-z0-9]+_[a-z0-9_]+"`)
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if layer := layerOf(filepath.ToSlash(filepath.Dir(name))); err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || layer == "internal/provider" || layer == "tools" || strings.HasSuffix(filepath.Dir(name), "test") {
			return err
		}
		text, err := os.ReadFile(name)
		for _, quoted := range quotedType.FindAllString(string(text), -1) {
			if typeName := strings.Trim(quoted, `"`); catalog.Builtin().Schema(model.Managed, typeName) != nil || catalog.Builtin().Schema(model.Data, typeName) != nil {
				t.Errorf("%s names %s", name, typeName)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
