package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

type onlyImport struct{ pkg *types.Package }

func (i onlyImport) Import(string) (*types.Package, error) { return i.pkg, nil }

func compile(t *testing.T, path, source string, imported *types.Package) *types.Package {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "source.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: onlyImport{imported}}).Check(path, files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func TestAMovedTypeIsHeldToItsReleasedMembers(t *testing.T) {
	for moved, want := range map[string]string{
		"type Node struct{ Name string }; func (Node) Draw() {}":    "",
		"type Node struct{}; func (Node) Draw() {}":                 "Name: removed",
		"type Node struct{ Name string }; func (Node) Draw(int) {}": "Draw: changed",
	} {
		released := compile(t, "planwalk/a", "package a; type Box struct{ Name string }; func (Box) Draw() {}; func New() (b Box) { return }", nil)
		inner := compile(t, "planwalk/internal/b", "package b; "+moved, nil)
		current := compile(t, "planwalk/a", `package a; import "planwalk/internal/b"; type Box = b.Node; func New() (n b.Node) { return }`, inner)
		got := strings.Join(breaks([]*types.Package{released}, []*types.Package{current}), "\n")
		if !strings.Contains(got, want) || (want == "") != (got == "") {
			t.Errorf("%s: got %q, want %q", moved, got, want)
		}
	}
}
