package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"planwalk/model"
	"planwalk/provider/catalog"
)

// eachImport visits the imports of all but the tests, with the folder that has each.
func eachImport(t *testing.T, visit func(dir, imported string)) {
	visited := 0
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !isProductCode(name) {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			visited++
			visit(filepath.ToSlash(filepath.Dir(name)), strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil || visited == 0 {
		t.Fatalf("visited %d imports: %v", visited, err)
	}
}

func isProductCode(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
}

// isForTests is true of a package such as evaltest, which only tests import.
func isForTests(dir string) bool { return strings.HasSuffix(dir, "test") }

func top(dir string) string {
	folder, _, _ := strings.Cut(dir, "/")
	return folder
}

func TestEachFolderImportsOnlyThoseBelowIt(t *testing.T) {
	folders := strings.Fields(". tools cli tui course review repo inspect analysis explain eval graph loader provider display assets model internal")
	eachImport(t, func(dir, imported string) {
		own, isOwn := strings.CutPrefix(imported, "planwalk/")
		if from := slices.Index(folders, top(dir)); from < 0 {
			t.Errorf("%s has no place among the folders", dir)
		} else if isOwn && slices.Index(folders, top(own)) < from {
			t.Errorf("%s imports %s, which is above it", dir, own)
		}
	})
}

func TestNoViewImportsAnother(t *testing.T) {
	eachImport(t, func(dir, imported string) {
		if strings.HasPrefix(imported, "planwalk/tui/views/") && dir != "tui" {
			t.Errorf("%s imports %s", dir, imported)
		}
	})
}

func TestTheTerminalProcessesAndTheNetworkAreConfined(t *testing.T) {
	confined := map[string][]string{
		"charm.land/": {"tui"},
		"os/exec":     {"loader", "tools", "tui"}, // tui starts the user's editor.
		"net/http":    {"loader/plugin", "tools"}, // loader/plugin serves the loopback address that refuses a provider's traffic.
	}
	eachImport(t, func(dir, imported string) {
		for prefix, allowed := range confined {
			if strings.HasPrefix(imported, prefix) && !slices.Contains(allowed, top(dir)) && !slices.Contains(allowed, dir) && !isForTests(dir) {
				t.Errorf("%s imports %s, which belongs in %s", dir, imported, strings.Join(allowed, " or "))
			}
		}
	})
}

func TestOnlyPackageProviderNamesAResourceType(t *testing.T) {
	quotedType := regexp.MustCompile(`"[a-z0-9]+_[a-z0-9_]+"`)
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if dir := filepath.ToSlash(filepath.Dir(name)); err != nil || !isProductCode(name) || top(dir) == "provider" || top(dir) == "tools" || isForTests(dir) {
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
