package terragrunt

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// copying says which files get into the folder that Terragrunt runs the engine in.
type copying struct {
	// unit is the unit's own folder, and dataDir what `init` writes to.
	unit    *files.Tree
	dataDir string
	// within is the root module's folder in the copy of its source. It is "" for a unit with no source, which older versions do not copy.
	within string
	// isLocal says that the source is a folder, and so is sifted as the unit is.
	isLocal            bool
	included, excluded []string
	// removed are the files that a disabled generate block takes away.
	removed map[string]bool
}

func newCopying(f *file) *copying {
	patterns := func(name string) (all []string, known bool) {
		for _, layer := range f.layers() {
			if block := layer.blocks["terraform"][""]; block != nil {
				listed, whole := f.r.texts(layer.argument(block.Body, name))
				if all = append(all, listed...); !whole {
					return nil, false
				}
			}
		}
		return all, true
	}
	c := &copying{unit: f.r.tree, dataDir: f.r.site.Around.DataDir, removed: map[string]bool{}}
	c.excluded, _ = patterns("exclude_from_copy")
	var known bool
	if c.included, known = patterns("include_in_copy"); !known {
		c.included = []string{"**"}
	}
	return c
}

// notCopied is fs.ErrNotExist, with the reason.
type notCopied string

func (n notCopied) Error() string { return string(n) }
func (notCopied) Unwrap() error   { return fs.ErrNotExist }

// lacks says why the engine does not find a name, which starts from the root module.
func (c *copying) lacks(name string) error {
	inSource := path.Join(c.within, name)
	switch first, _, _ := strings.Cut(name, "/"); {
	case name == "." || strings.HasPrefix(first, ".terraform") || c.dataDir != "" && matches([]string{c.dataDir}, name):
		return nil
	case c.removed[name]:
		return notCopied("a generate block removes it")
	case !filepath.IsLocal(inSource) && c.within == "":
		return nil
	case !filepath.IsLocal(inSource):
		return notCopied("it is outside the folder that Terragrunt copies, which ends at the // of the unit's source, if that has one")
	}
	isHidden := c.within != "" && strings.Contains("/"+strings.ReplaceAll(name, "../", ""), "/.") && path.Base(name) != ".."
	if !isHidden && c.excluded == nil {
		return nil
	}
	if _, err := c.unit.Stat(name); err != nil || !filepath.IsLocal(name) {
		if name = inSource; !c.isLocal {
			return nil
		}
	}
	leadsToIncluded := func(pattern string) bool { return strings.HasPrefix(path.Clean(pattern), name+"/") }
	switch {
	case matches(c.excluded, name):
		return notCopied("exclude_from_copy leaves it out")
	case isHidden && !matches(c.included, name) && !slices.ContainsFunc(c.included, leadsToIncluded):
		return notCopied("Terragrunt copies a hidden file only if include_in_copy names it")
	}
	return nil
}

// matches reports whether any pattern matches a name, or a folder that it is in.
func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return doublestar.MatchUnvalidated(path.Clean(pattern), name) || doublestar.MatchUnvalidated(path.Clean(pattern)+"/**", name)
	})
}

// warnOfModulesOutside is for a unit with no source. Whether such a call fails depends on the version of Terragrunt.
func warnOfModulesOutside(c *config.Config) {
	for _, call := range config.ByName(c.Root.Calls) {
		if strings.HasPrefix(path.Clean(call.Source)+"/", "../") {
			c.Diagnostics = append(c.Diagnostics, model.Warning(call.Range, "Module outside the unit",
				"Terragrunt 1.0 runs the engine in a copy of the unit's folder, where %s is not. Give the unit a source such as ..//NAME, with // after a folder that holds both.", call.Source))
		}
	}
}
