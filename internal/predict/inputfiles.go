package predict

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/display"
	"planwalk/internal/lang"
	"planwalk/internal/provider"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// mostComparedFiles bounds the search of a folder for an edit.
const mostComparedFiles = 10_000

// fileDoubt says why a block that is written as it was may give something else: its provider reads local files, in a way
// that planwalk cannot repeat. Both results are empty if it reads none, or if they are as they were.
//
//	data "external" "build" { program = ["sh", "build.sh"] }      build.sh is edited, or anything that it may read
func (p *proposal) fileDoubt() (argument, doubt string) {
	tree, facts := p.snapshot.Config.Files, provider.Of(p.address.Type)
	if tree == nil || facts.Computes != "" {
		return "", ""
	}
	if facts.Runs != "" && p.Imagined == nil {
		return facts.Runs, "runs a program, and a state does not tell whether that still gives the same"
	}
	for argument, names := range config.ByName(p.namedFiles(tree, facts)) {
		for _, name := range names {
			if p.Imagined != nil {
				doubt = p.editsBelow.Get(name, func() string { return p.editBelow(name) })
			} else if _, err := tree.Stat(name); err == nil {
				doubt = "may read " + display.Safe(name) + ", and a state does not tell whether that has changed"
			}
			if doubt != "" {
				return argument, doubt
			}
		}
	}
	return "", ""
}

// namedFiles gives, by argument, the files and folders that the provider may read. A program may read any in the root module's folder.
func (p *proposal) namedFiles(tree *files.Tree, facts *provider.Type) (named map[string][]string) {
	for argument, value := range p.given.Values {
		var names []string
		switch {
		case facts.Runs != "":
			// A command line, or JSON in a query, may name one too.
			for _, text := range textsIn(value) {
				names = append(append(names, text), strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n\"';&=", r) })...)
			}
		case slices.Contains(facts.Reads, argument), provider.NamesFile(argument) && catalog.Builtin().Schema(p.address.Mode, p.address.Type) == nil:
			names = textsIn(value)
		default:
			continue
		}
		if named == nil {
			named = map[string][]string{}
		}
		for _, name := range names {
			if local, ok := localName(tree, name); ok {
				named[argument] = append(named[argument], local)
			}
		}
	}
	if named != nil && facts.Runs != "" {
		named[facts.Runs] = append(named[facts.Runs], ".")
	}
	return named
}

// textsIn leaves out secrets, since a file's name is shown.
func textsIn(value cty.Value) (texts []string) {
	if value.IsMarked() {
		return nil
	}
	if text, ok := model.TextOf(value); ok {
		return []string{text}
	}
	for _, element := range model.Elements(value) {
		texts = append(texts, textsIn(element)...)
	}
	return texts
}

// localName cuts a pattern down to its folder. An absolute path counts only if it starts at the root module: "/" is more often a path in a cloud.
func localName(tree *files.Tree, text string) (string, bool) {
	if at := strings.IndexAny(text, "*?"); at >= 0 {
		text = path.Dir(text[:at])
	}
	if below, ok := strings.CutPrefix(text+"/", tree.Abs(".")+"/"); ok {
		return path.Clean(below), true
	}
	return path.Clean(text), text != "" && !path.IsAbs(text)
}

// editBelow tells of the first file at or below a name that is not as it was in the imagined apply.
func (p *predictor) editBelow(name string) string {
	now, was := p.snapshot.Config.Files, p.Imagined.Config.Files
	if was == nil {
		return ""
	}
	budget := mostComparedFiles
	var search func(name string) string
	search = func(name string) string {
		if was.StandsIn(name) { // It is today's in both versions.
			return ""
		}
		if budget--; budget < 0 {
			return "may read more files than planwalk compares"
		}
		entries := entriesOf(name, now, was)
		if len(entries) == 0 && lang.FileChanged(p.snapshot.RootModule.Scope, p.Imagined.RootModule.Scope, name) {
			return "may read " + display.Safe(name) + ", which has changed"
		}
		for _, entry := range entries {
			if !mayBeInput(entry) {
				continue
			}
			if found := search(path.Join(name, entry)); found != "" {
				return found
			}
		}
		return ""
	}
	return search(name)
}

// entriesOf lists what a folder holds in either version.
func entriesOf(folder string, versions ...*files.Tree) []string {
	names := map[string]bool{}
	for _, version := range versions {
		entries, _ := version.ReadDir(folder)
		for _, entry := range entries {
			names[entry.Name()] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// mayBeInput leaves out of a folder what is there for Terraform, for other tools or for people to read.
func mayBeInput(name string) bool {
	kind := path.Ext(strings.TrimSuffix(strings.TrimSuffix(name, ".json"), ".backup"))
	return !config.IsSource(name) && !strings.HasPrefix(name, ".") && !slices.Contains(loader.ToolFolders, name) &&
		!slices.Contains([]string{".tfvars", ".tfstate", ".hcl", ".md"}, kind)
}
