// Command apicheck runs apidiff between a snapshot of the released Go API and the working tree.
//
// apidiff knows a type by the package that declares it, so it reports each use of a type that has moved behind an alias,
// and never compares that type's members. This command first gives such a type its released name back.
//
//	go run ./tools/apicheck .ci/api.export
package main

import (
	"archive/zip"
	"fmt"
	"go/token"
	"go/types"
	"log"
	"os"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

const modulePath = "planwalk"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: apicheck SNAPSHOT")
	}
	released, err := readSnapshot(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	current, err := loadWorkingTree()
	if err != nil {
		log.Fatal(err)
	}
	if found := breaks(released, current); len(found) > 0 {
		log.Fatal(strings.Join(found, "\n"))
	}
}

func breaks(released, current []*types.Package) (messages []string) {
	for _, pkg := range current {
		restoreReleasedNames(pkg)
	}
	report := apidiff.ModuleChanges(&apidiff.Module{Path: modulePath, Packages: released}, &apidiff.Module{Path: modulePath, Packages: current})
	for _, change := range report.Changes {
		if !change.Compatible {
			messages = append(messages, change.Message)
		}
	}
	return messages
}

// restoreReleasedNames treats `type Box = diagram.Box` as the declaration of Box, which is how a script sees it.
func restoreReleasedNames(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		alias, isType := pkg.Scope().Lookup(name).(*types.TypeName)
		if !isType || !alias.IsAlias() || !alias.Exported() {
			continue
		}
		if moved, isNamed := types.Unalias(alias.Type()).(*types.Named); isNamed && isInternal(moved.Obj().Pkg().Path()) {
			*moved.Obj() = *types.NewTypeName(alias.Pos(), pkg, name, moved)
		}
	}
}

func isInternal(path string) bool { return strings.Contains(path, "/internal/") }

// readSnapshot reads what `apidiff -m -w` writes: an archive with the export data of each package.
func readSnapshot(name string) (released []*types.Package, err error) {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }()
	for _, entry := range archive.File {
		path, isPackage := strings.CutSuffix(entry.Name, ".x")
		if !isPackage || isInternal(path) {
			continue
		}
		data, err := entry.Open()
		if err != nil {
			return nil, err
		}
		pkg, err := gcexportdata.Read(data, token.NewFileSet(), map[string]*types.Package{}, path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		released = append(released, pkg)
	}
	return released, nil
}

func loadWorkingTree() (current []*types.Package, err error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, modulePath+"/...")
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, pkg.Errors[0]
		} else if !isInternal(pkg.PkgPath) {
			current = append(current, pkg.Types)
		}
	}
	return current, err
}
