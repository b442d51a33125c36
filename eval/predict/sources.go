package predict

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/provider"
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
	if product := provider.Facts(p.address.Type).Computes; product != provider.TemplateFolder && (product != provider.Archive || p.address.Mode != model.Data) {
		return sourcesSame
	}
	name, ok := eval.FileName(conform.FirstSet(p.given.Values["source_file"], p.given.Values["source_dir"], cty.False))
	switch {
	case !ok:
		return sourcesSame
	case p.Imagined == nil:
		return sourcesUnknown
	}
	// A zip holds each file's mode, unless the block gives one for all.
	keepsModes := p.address.Mode == model.Data && conform.IsUnset(p.given.Values["output_file_mode"])
	edits, err := p.editsAt(name, func(string) bool { return false })
	if err != nil || slices.ContainsFunc(edits, func(edit files.Edit) bool { return keepsModes || !edit.OnlyMode }) {
		return sourcesChanged
	}
	return sourcesSame
}
