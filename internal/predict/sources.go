package predict

import (
	"path"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/conform"
	"planwalk/internal/lang"
	"planwalk/internal/provider"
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
	if product := provider.Of(p.address.Type).Computes; product != provider.TemplateFolder && (product != provider.Archive || p.address.Mode != model.Data) {
		return sourcesSame
	}
	file, folder := conform.FirstSet(p.given.Values["source_file"], p.given.Values["source_dir"], cty.False), p.given.Values["source_dir"]
	name, ok := lang.FileName(file)
	switch {
	case !ok:
		return sourcesSame
	case p.Imagined == nil:
		return sourcesUnknown
	}
	earlier, names := p.Imagined.RootModule.Scope, []string{name}
	if !conform.IsUnset(folder) {
		names = slices.Concat(filesUnder(p.scope, name), filesUnder(earlier, name))
	}
	if slices.ContainsFunc(names, func(name string) bool { return lang.FileChanged(p.scope, earlier, name) }) {
		return sourcesChanged
	}
	return sourcesSame
}

func filesUnder(sc *lang.Scope, folder string) []string {
	listed, ok := sc.CallFunction("fileset", cty.StringVal(folder), cty.StringVal("**"))
	if !ok {
		return nil
	}
	var names []string
	for _, element := range model.Elements(listed) {
		name, _ := lang.FileName(element)
		names = append(names, path.Join(folder, name))
	}
	return names
}
