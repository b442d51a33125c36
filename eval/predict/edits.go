package predict

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model/term"
)

// This file says which edited file may have altered what planwalk cannot read. Each function gives "" if there is none.

// editNamedBy tells of an edit to the file or in the folder that a text names, if it names one.
func (p *predictor) editNamedBy(text string) string {
	tree := p.snapshot.Config.Files
	if tree == nil || len(text) > 1024 || strings.ContainsAny(text, "\n:") {
		return ""
	}
	for piece, t := range term.Pieces(text) { // Any name may follow the part that is known.
		if t != nil {
			text, _, _ = strings.Cut(text, piece)
			text += "*"
			break
		}
	}
	if name, ok := localName(tree, text); ok && (name != "." || text != "*") {
		return p.editsBelow.Get(name, func() string { return p.editBelow(name) })
	}
	return ""
}

// EditUnder implements eval.Surroundings.
func (p *predictor) EditUnder(start, end string) string {
	if p.past == nil {
		return ""
	}
	if start == "" {
		return p.editsBelow.Get(anywhere, p.editAnywhere)
	}
	return p.editNamedBy(start + "*" + end)
}

var keyFiles = []string{".cer", ".crt", ".key", ".p12", ".pem", ".pfx", ".pub"}

// EditBehind implements eval.Surroundings. A file that neither version has is built before a plan, from any other.
// A key or a certificate is put in place instead.
func (p *predictor) EditBehind(name string) string {
	if p.past == nil || p.Imagined.Config.Files == nil {
		return ""
	}
	if _, err := p.Imagined.Config.Files.Stat(name); errors.Is(err, fs.ErrNotExist) && !slices.Contains(keyFiles, path.Ext(name)) {
		return p.editsBelow.Get(anywhere, p.editAnywhere)
	}
	return p.editOf(name)
}

// editOf tells of an edit to a file itself, or to the submodule that holds it.
func (p *predictor) editOf(name string) string {
	if p.past == nil || p.Imagined.Config.Files == nil {
		return ""
	}
	if !p.Imagined.Config.Files.IsVersioned() {
		return p.editsBelow.Get(name, func() string { return p.editBelow(name) })
	}
	edits, err := p.edits()
	file := p.snapshot.Config.Files.Place(name) + "/"
	return p.firstOf(edits, err, func(edit files.Edit) bool { return strings.HasPrefix(file, edit.Name+"/") })
}

// editAnywhere is editBelow for the whole repository.
func (p *predictor) editAnywhere() string {
	edits, err := p.edits()
	return p.firstOf(edits, err, func(edit files.Edit) bool { return !files.IsInert(p.fromHome(edit.Name)) })
}

// editForScript is editAnywhere without the files of other modules, which a script has no cause to read unless it names their folder.
func (p *predictor) editForScript(script string) string {
	edits, err := p.edits()
	return p.firstOf(edits, err, func(edit files.Edit) bool {
		owner := p.otherModuleOf(edit.Name)
		return !files.IsInert(p.fromHome(edit.Name)) && (owner == "" || script == "" || strings.Contains(script, path.Base(owner)) || strings.Contains(script, path.Base(edit.Name)))
	})
}

// otherModuleOf is the nearest folder around a file that holds HCL, unless that is one of this configuration's, or lies around one.
func (p *predictor) otherModuleOf(file string) string {
	c := p.snapshot.Config
	tree := c.Files.Recording(nil)
	for dir := path.Dir(file); dir != path.Dir(dir); dir = path.Dir(dir) {
		for _, module := range c.Modules() {
			if strings.HasPrefix(tree.Place(module.Dir)+"/", dir+"/") {
				return ""
			}
		}
		if entries, _ := tree.ReadDir(dir); slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return config.IsSource(entry.Name()) }) {
			return dir
		}
	}
	return ""
}

func (p *predictor) findEdits() ([]files.Edit, error) {
	if p.Imagined.Config.Files == nil {
		return nil, nil
	}
	return p.snapshot.Config.Files.Edits(context.Background(), p.Imagined.Config.Files)
}

func (p *predictor) fromHome(file string) string {
	return files.Relative(p.snapshot.Config.Files.Home().Abs("."), file)
}

func (p *predictor) firstOf(edits []files.Edit, err error, counts func(files.Edit) bool) string {
	if i := slices.IndexFunc(edits, counts); i >= 0 {
		return firstEdit([]files.Edit{{Name: p.fromHome(edits[i].Name)}}, nil)
	}
	return firstEdit(nil, err)
}
