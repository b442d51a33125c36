package savedplan

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/go-json-experiment/json"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// Tree lays the plan's copy of the configuration out as it was on disk. The copy has no variable files
// or templates: those come from the folder dir, if it is not "".
func (a *Archive) Tree(dir string) (*files.Tree, error) {
	layers := &overlay{copies: fstest.MapFS{}, disk: fstest.MapFS{}, modules: map[string]bool{}}
	base, root := "/", a.standInRoot()
	if dir != "" {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		base = filepath.VolumeName(absolute) + "/"
		root, layers.disk = filepath.ToSlash(absolute[len(base):]), os.DirFS(base)
	}
	tree := files.New(layers, root, base)
	locate := func(name string) string { return path.Clean(strings.TrimPrefix(tree.Abs(name), base)) }
	for _, module := range a.modules {
		folder := locate(strings.ReplaceAll(module.Dir, `\`, "/"))
		layers.modules[folder] = true
		for name, data := range a.sources[module.Key] {
			layers.copies[path.Join(folder, path.Base(name))] = &fstest.MapFile{Data: data}
		}
	}
	manifest, err := json.Marshal(struct{ Modules []module }{a.modules})
	layers.copies[locate(".terraform/modules/modules.json")] = &fstest.MapFile{Data: manifest}
	return tree, err
}

// standInRoot is a folder deep enough for every module that lies above the root.
func (a *Archive) standInRoot() string {
	depth := 0
	for _, module := range a.modules {
		depth = max(depth, strings.Count(module.Dir, ".."))
	}
	return strings.Repeat("_/", min(depth, model.MaxNesting)) + "plan"
}

// overlay puts the copies over the disk. In a module's folder, the configuration files on disk are hidden.
type overlay struct {
	copies  fstest.MapFS
	disk    fs.FS
	modules map[string]bool
}

func (o *overlay) layer(name string) fs.FS {
	if o.copies[name] != nil || o.modules[name] || o.hides(name) {
		return o.copies
	}
	return o.disk
}

func (o *overlay) hides(name string) bool { return o.modules[path.Dir(name)] && config.IsSource(name) }

func (o *overlay) Open(name string) (fs.File, error) { return o.layer(name).Open(name) }

func (o *overlay) Stat(name string) (fs.FileInfo, error) { return fs.Stat(o.layer(name), name) }

func (o *overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.disk, name)
	if !o.modules[name] {
		return entries, err
	}
	copies, err := o.copies.ReadDir(name)
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return o.hides(path.Join(name, entry.Name())) })
	entries = append(entries, slices.DeleteFunc(copies, fs.DirEntry.IsDir)...)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}
