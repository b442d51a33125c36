package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// Package stream takes only display.Text, so a command that cannot get round it cannot print what has not been masked.
func TestOnlyPackageStreamWritesToTheStreams(t *testing.T) {
	writes := regexp.MustCompile(`^((os|syscall)\.Std(out|err)|os\.NewFile|print(ln)?)$|\.(Print(Err)?(f|ln)?|(Out|Err)OrStd(out|err))$`)
	owners := []string{"cli/stream/stream.go", "tui/shell/run.go"} // The explorer has the terminal to itself.
	found := 0
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if dir := filepath.ToSlash(filepath.Dir(name)); err != nil || !isProductCode(name) || top(dir) == "tools" || isForTests(dir) {
			return err
		}
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, name, nil, 0)
		if err != nil {
			return err
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if used := nameUsed(node); !writes.MatchString(used) {
				return true
			} else if found++; !slices.Contains(owners, filepath.ToSlash(name)) {
				t.Errorf("%s: %s goes round package stream", files.Position(node.Pos()), used)
			}
			return true
		})
		return nil
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d uses: %v", found, err)
	}
}

// nameUsed spells a selector, or the function of a plain call.
func nameUsed(node ast.Node) string {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		return types.ExprString(node)
	case *ast.CallExpr:
		if name, ok := node.Fun.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
