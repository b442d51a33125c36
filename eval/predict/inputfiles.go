package predict

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// fileDoubt says why a block that is written as it was may give something else: its provider reads local files, in a way
// that planwalk cannot repeat. Both results are empty if it reads none, or if they are as they were.
//
//	data "external" "build" { program = ["sh", "build.sh"] }      build.sh is edited, or anything that it may read
func (p *proposal) fileDoubt() (argument, doubt string) {
	tree, facts := p.snapshot.Config.Files, provider.Facts(p.address.Type)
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
	if facts.Runs != "" && p.runsScript(tree, facts) {
		if doubt = p.editForScript(p.scriptText(tree, facts)); doubt != "" {
			return facts.Runs, doubt
		}
	}
	return "", ""
}

// anywhere is no file's name.
const anywhere = ""

// runsScript takes a program that is not wholly known for a script.
func (p *proposal) runsScript(tree *files.Tree, facts *provider.Type) bool {
	program, _ := p.given.Values[facts.Runs].UnmarkDeep()
	dir, _ := model.TextOf(p.given.Values["working_dir"])
	return !program.IsWhollyKnown() || term.Of(program) != nil || files.RunsScript(textsIn(program), func(name string) bool {
		name, isLocal := localName(tree, name)
		return isLocal && slices.ContainsFunc([]string{name, path.Join(dir, name)}, func(name string) bool {
			info, err := tree.Stat(name)
			return err == nil && !info.IsDir()
		})
	})
}

// scriptText is the command line with all the files that it names. It is "" if some of that is not known.
func (p *proposal) scriptText(tree *files.Tree, facts *provider.Type) string {
	if program := p.given.Values[facts.Runs]; !program.IsWhollyKnown() || program.ContainsMarked() || term.In(program) {
		return ""
	}
	dir, _ := model.TextOf(p.given.Values["working_dir"])
	text := strings.Join(textsIn(cty.ObjectVal(p.given.Values)), " ")
	for _, name := range p.namedFiles(tree, facts)[facts.Runs] {
		for _, file := range []string{name, path.Join(dir, name)} {
			content, _ := tree.ReadFile(file)
			text += " " + string(content)
		}
	}
	return text
}

// namedFiles gives, by argument, the files and folders that the provider may read.
func (p *proposal) namedFiles(tree *files.Tree, facts *provider.Type) (named map[string][]string) {
	for argument, value := range p.given.Values {
		var names []string
		switch {
		case facts.Runs != "":
			// A command line, or JSON in a query, may name one too.
			for _, text := range textsIn(value) {
				names = append(append(names, text), files.Words(text)...)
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

// editsAt lists the files at or below a name that are not as they were in the imagined apply. One that git ignores is today's in both versions.
func (p *predictor) editsAt(name string, skip func(entry string) bool) ([]files.Edit, error) {
	now, was := p.snapshot.Config.Files, p.Imagined.Config.Files
	if now == nil || was == nil {
		return nil, nil
	}
	return now.EditsBelow(context.Background(), was, name, skip)
}

// editBelow tells of the first file at or below a name that is not as it was in the imagined apply.
func (p *predictor) editBelow(name string) string {
	edits, err := p.editsAt(name, func(entry string) bool { return files.IsInert(entry) || slices.Contains(files.ToolFolders, entry) })
	return firstEdit(edits, err)
}

func firstEdit(edits []files.Edit, err error) string {
	switch {
	case len(edits) > 0:
		return "may read " + display.Safe(edits[0].Name) + ", which has changed"
	case err != nil:
		return "may read more files than planwalk can compare"
	}
	return ""
}
