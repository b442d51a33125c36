package eval

import (
	"path"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// sourceState says what became of the files that a provider reads for itself each time that it plans.
type sourceState uint8

const (
	sourcesSame sourceState = iota
	sourcesChanged
	// sourcesUnknown is for a real state, which holds only a digest that the provider alone can make.
	sourcesUnknown
)

// sources looks at the files behind a template_dir or an archive_file data source.
func (p *proposal) sources() sourceState {
	if p.address.Type != "template_dir" && (p.address.Type != "archive_file" || p.address.Mode != model.Data) {
		return sourcesSame
	}
	file, folder := firstSet(p.given.values["source_file"], p.given.values["source_dir"], cty.False), p.given.values["source_dir"]
	name, ok := fileName(file)
	switch {
	case !ok:
		return sourcesSame
	case p.Imagined == nil:
		return sourcesUnknown
	}
	earlier, names := p.Imagined.root.scope, []string{name}
	if !isUnset(folder) {
		names = slices.Concat(p.scope.filesUnder(name), earlier.filesUnder(name))
	}
	if slices.ContainsFunc(names, func(name string) bool { return FileChanged(p.scope, earlier, name) }) {
		return sourcesChanged
	}
	return sourcesSame
}

func (sc *Scope) filesUnder(folder string) []string {
	listed, ok := sc.callFunction("fileset", cty.StringVal(folder), cty.StringVal("**"))
	if !ok {
		return nil
	}
	var names []string
	for _, element := range model.Elements(listed) {
		name, _ := fileName(element)
		names = append(names, path.Join(folder, name))
	}
	return names
}

// FileChanged reports whether a file's content, or its being there, differs between two snapshots.
func FileChanged(now, earlier *Scope, name string) bool {
	digest, exists := now.callFunction("filesha256", cty.StringVal(name))
	old, existed := earlier.callFunction("filesha256", cty.StringVal(name))
	return exists != existed || exists && !digest.RawEquals(old)
}
