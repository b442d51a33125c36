package stack

import (
	"maps"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/internal/parallel"
	"planwalk/loader/config"
	"planwalk/model"
)

// codeOf gathers the names and the literals of a configuration, apart from those in a sensitive place.
func codeOf(inputs eval.Inputs) secret.Code {
	a := New(inputs.Config, inputs.Values, inputs.Catalog, inputs.Secrets)
	code := secret.Code{Names: map[string]bool{}, Literals: map[string]bool{}}
	for address, module := range a.Config.Modules() {
		code.Names[address.Name()] = true
		for name := range module.Resources {
			code.Names[name.Type], code.Names[name.Name] = true, true
		}
		addKeys(code.Names, module.Calls)
		addKeys(code.Names, module.Variables)
		addKeys(code.Names, module.Locals)
		addKeys(code.Names, module.Outputs)
	}
	var written [][]byte
	for file, text := range a.Config.Sources {
		for name := file; name != path.Dir(name); name = path.Dir(name) {
			code.Names[name] = true
		}
		// Terragrunt may have generated a file from anything.
		if a.isOutside(file) || a.Config.Files != nil && a.Config.Files.IsGenerated(file) {
			continue
		}
		written = append(written, a.withoutSecretValues(file, text))
	}
	for _, found := range parallel.Map(written, wordsOf) {
		maps.Copy(code.Names, found.Names)
		maps.Copy(code.Literals, found.Literals)
	}
	return code
}

func wordsOf(text []byte) secret.Code {
	code := secret.Code{Names: map[string]bool{}, Literals: map[string]bool{}}
	tokens, _ := hclsyntax.LexConfig(text, "", hcl.InitialPos)
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenIdent:
			code.Names[string(token.Bytes)] = true
		case hclsyntax.TokenQuotedLit:
			code.Literals[string(token.Bytes)], code.Literals[strings.Trim(string(token.Bytes), "-_./: ")] = true, true
		}
	}
	return code
}

func addKeys[T any](names map[string]bool, from map[string]T) {
	for name := range from {
		names[name] = true
	}
}

// NamesIn gathers the names in the addresses of a plan and a state, which stood in some code. Either may be nil.
func NamesIn(plan *model.Plan, state *model.State) secret.Code {
	code := secret.Code{Names: map[string]bool{}}
	add := func(address model.Instance) {
		code.Names[address.Type], code.Names[address.Name] = true, true
		for _, step := range address.Module.Lineage() {
			code.Names[step.Name()] = true
		}
	}
	if plan != nil {
		for _, change := range plan.Changes {
			add(change.Address)
		}
	}
	if state != nil {
		for _, object := range state.Objects {
			add(object.Address)
		}
	}
	return code
}

// isOutside reports whether a file's text is hidden, since the answer is to be posted and the file is no part of the repository.
func (a *Stack) isOutside(file string) bool {
	return a.Secrets.IsPosted() && a.Config.Files != nil && a.Secrets.HidesFile(a.Config.Files.Home().OnDisk(file))
}

// Folders lists where the modules of a configuration lie.
func Folders(c *config.Config) (folders []string) {
	seen := map[string]bool{}
	for _, module := range c.Modules() {
		if dir := module.Dir; !seen[dir] {
			if seen[dir] = true; c.Files.OnDisk(dir) != "" {
				folders = append(folders, c.Files.OnDisk(dir))
			}
		}
	}
	return folders
}
