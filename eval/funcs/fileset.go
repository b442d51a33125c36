package funcs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/files"
	"planwalk/model"
)

// accessSteps is what one call to the file system counts for, against model.MaxSteps.
const accessSteps = 4

// inDialect rewrites a pattern for doublestar, which reads it as OpenTofu does. Terraform negates a class only with "^".
func inDialect(engine model.Engine, pattern string) string {
	if engine == model.Tofu {
		return pattern
	}
	return strings.ReplaceAll(pattern, "[!", `[\!`)
}

func fileSet(tree *files.Tree, dir, pattern string) (cty.Value, error) {
	if strings.Count(pattern, "/")+strings.Count(pattern, "{") > model.MaxNesting {
		return cty.NilVal, model.ErrNesting
	}
	base, rest := doublestar.SplitPattern(path.Join(cmp.Or(filepath.ToSlash(dir), "."), pattern))
	view := &globView{tree: tree, base: tree.Abs(base), recursive: strings.Contains(rest, "**")}
	matches, err := doublestar.Glob(view, rest, doublestar.WithFailOnIOErrors())
	if err != nil {
		return cty.NilVal, badArgument(1, err)
	}
	var names []cty.Value
	for _, match := range matches {
		full := path.Join(view.base, match)
		info, err := tree.Stat(full)
		if err != nil {
			return cty.NilVal, err
		}
		if name, err := filepath.Rel(tree.Abs(dir), full); err == nil && info.Mode().IsRegular() && !tree.LeavesOut(filepath.Join(dir, name)) {
			names = append(names, cty.StringVal(filepath.ToSlash(name)))
		}
	}
	if names == nil {
		return cty.SetValEmpty(cty.String), nil
	}
	return cty.SetVal(names), nil
}

// globView shows a tree to doublestar. What cannot be read is absent, so its only errors are those that end the search.
type globView struct {
	tree      *files.Tree
	base      string
	recursive bool
	steps     int
}

func (g *globView) Open(string) (fs.File, error) { return nil, errors.ErrUnsupported }

func (g *globView) Stat(name string) (fs.FileInfo, error) {
	if err := g.spend(accessSteps); err != nil {
		return nil, err
	}
	info, err := g.tree.Stat(path.Join(g.base, name))
	if err != nil {
		return nil, fs.ErrNotExist
	}
	return info, nil
}

func (g *globView) ReadDir(name string) ([]fs.DirEntry, error) {
	if g.recursive && g.isOwnAncestor(name) {
		return nil, fmt.Errorf("%s: a symbolic link leads back to a folder that holds it", name)
	}
	entries, _ := g.tree.ReadDir(path.Join(g.base, name))
	return entries, g.spend(accessSteps + len(entries))
}

func (g *globView) isOwnAncestor(name string) bool {
	info, err := g.Stat(name)
	for err == nil && path.Dir(name) != name {
		name = path.Dir(name)
		if ancestor, err := g.Stat(name); err == nil && os.SameFile(info, ancestor) {
			return true
		}
	}
	return false
}

func (g *globView) spend(steps int) error {
	if g.steps += steps; g.steps > model.MaxSteps {
		return model.ErrSteps
	}
	return nil
}
