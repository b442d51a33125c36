package predict

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// sourceState says what became of the files that a provider reads for itself each time that it plans.
type sourceState uint8

const (
	sourcesSame sourceState = iota
	// sourcesUnknown is mostly for a real state, which holds only a digest that the provider alone can make.
	sourcesUnknown
	sourcesChanged
)

// sources looks at the files behind a template_dir or an archive_file data source.
func (p *proposal) sources() sourceState {
	product := provider.Facts(p.address.Type).Computes
	if product != provider.TemplateFolder && (product != provider.Archive || p.address.Mode != model.Data) {
		return sourcesSame
	}
	name, ok := eval.FileName(conform.FirstSet(p.given.Values["source_file"], p.given.Values["source_dir"], cty.False))
	if !ok {
		return sourcesSame
	}
	var earlier *config.Config
	if p.Imagined != nil {
		earlier = p.Imagined.Config
	} else if earlier = p.lastApplied(); earlier == nil || earlier.Files == nil {
		return sourcesUnknown
	}
	now := p.snapshot.Config.Files
	switch {
	case now == nil || earlier.Files == nil:
		return sourcesSame
	case term.InText(name) && p.editNamedBy(name) != "":
		return sourcesUnknown
	}
	if local, isLocal := localName(now, name); isLocal {
		name = local
	}
	edits, err := now.EditsBelow(context.Background(), earlier.Files, name, func(string) bool { return false })
	state := sourcesSame
	if _, missing := now.Stat(name); err != nil || missing != nil && p.Imagined == nil {
		state = sourcesUnknown
	}
	for _, edit := range edits {
		switch {
		case product == provider.Archive:
			state = max(state, packedEdit(p.given.Values, name, edit, now, earlier.Files))
		case !edit.OnlyMode:
			state = sourcesChanged
		}
	}
	return state
}

// packedEdit says whether an edit below the source of an archive shows in it.
func packedEdit(arguments map[string]cty.Value, source string, edit files.Edit, now, was *files.Tree) sourceState {
	if edit.OnlyMode && !conform.IsUnset(arguments["output_file_mode"]) { // A zip holds each file's mode, unless the block gives one for all.
		return sourcesSame
	}
	if edit.Removed {
		now = was
	}
	info, err := now.Stat(edit.Name)
	state := sourcesChanged
	if err != nil || info.IsDir() || edit.LeftOut || !model.IsBlank(conform.FirstSet(arguments["exclude_symlink_directories"], cty.False)) {
		state = sourcesUnknown
	}
	excludes := conform.FirstSet(arguments["excludes"], cty.EmptyTupleVal)
	if !excludes.IsWhollyKnown() || term.In(excludes) {
		state = sourcesUnknown
	}
	if edit.Name == source {
		return state
	}
	// A pattern is held against the whole name below the source, and against each folder on the way: "*.pyc" leaves lib/a.pyc in.
	for name := strings.TrimPrefix(edit.Name, source+"/"); name != "." && name != "/"; name = path.Dir(name) {
		for _, pattern := range model.Elements(excludes) {
			if text, _ := model.TextOf(pattern); doublestar.MatchUnvalidated(text, name) {
				return sourcesSame
			}
		}
		if slices.Contains(files.ToolFolders, path.Base(name)) { // Where the plan is run, it may hold something else.
			state = sourcesUnknown
		}
	}
	return state
}

// PackedSource is the file or folder that a data source packs into an archive. It reports false for any other block.
func PackedSource(scope *eval.Scope, block *config.Resource) (string, bool) {
	tree := scope.Snapshot().Config.Files
	if block.Mode != model.Data || provider.Facts(block.Type).Computes != provider.Archive || tree == nil {
		return "", false
	}
	arguments := scope.ArgumentsOf(block.Body).Values
	source := conform.FirstSet(arguments["source_file"], arguments["source_dir"], cty.False)
	name, ok := eval.FileName(source)
	if local, isLocal := localName(tree, name); isLocal {
		name = local
	}
	return name, ok && !source.IsMarked() && !term.InText(name)
}

// PackedEdits lists the files in a data source's archive that are not as they were in an earlier version.
func PackedEdits(scope *eval.Scope, block *config.Resource, was *files.Tree) []files.Edit {
	source, packs := PackedSource(scope, block)
	if !packs || was == nil {
		return nil
	}
	now, arguments := scope.Snapshot().Config.Files, scope.ArgumentsOf(block.Body).Values
	// Where there are too many to compare, those that were found are still causes.
	edits, _ := now.EditsBelow(context.Background(), was, source, func(string) bool { return false })
	return slices.DeleteFunc(edits, func(edit files.Edit) bool { return packedEdit(arguments, source, edit, now, was) == sourcesSame })
}

// inlineSources are the arguments of an archive that hold its content themselves.
var inlineSources = []string{"source", "source_content", "source_content_filename"}

// checksums gives a value to each attribute of an archive that changes with any byte of it.
func checksums(value func(attribute string) cty.Value) map[string]cty.Value {
	all := map[string]cty.Value{}
	for _, name := range []string{"id", "output_md5", "output_sha", "output_sha256", "output_sha512", "output_base64sha256", "output_base64sha512"} {
		all[name] = value(name)
	}
	return all
}

// packed gives the checksums of an archive, where two versions are compared with no state. They differ for sure if what it holds is edited,
// and perhaps if it is packed from another place or in another way. Where it is written to does not matter.
func (p *proposal) packed(sources sourceState, edited string) map[string]cty.Value {
	way, inline := maps.Clone(p.given.Values), map[string]cty.Value{}
	for _, name := range inlineSources {
		inline[name] = conform.FirstSet(way[name], cty.EmptyTupleVal)
	}
	if blocks := inline["source"]; model.Length(blocks) > 0 && !blocks.IsMarked() && cty.CanSetVal(blocks.AsValueSlice()) {
		inline["source"] = cty.SetVal(blocks.AsValueSlice())
	}
	maps.DeleteFunc(way, func(name string, value cty.Value) bool {
		return name == "output_path" || slices.Contains(inlineSources, name) || conform.IsUnset(value)
	})
	packing := func(edited string) cty.Value { // It has the arguments of any lookup, and a name that stays if the block's does not.
		return term.Term{Source: term.Lookup, Name: "an archive", Block: p.address.Block().String(), Args: []cty.Value{
			cty.StringVal(p.address.Type), cty.ObjectVal(way), cty.EmptyObjectVal, cty.StringVal(edited),
		}}.Value()
	}
	p.lookups[packing("").AsString()] = cty.True
	// Files that are new in a folder that was not packed before may have been moved there.
	sure := sources == sourcesChanged && p.past.lookups[packing("").AsString()] != cty.NilVal
	return checksums(func(name string) cty.Value {
		sum, _ := term.Applied(term.Digest, cty.String, term.NotEmpty, cty.StringVal(name), cty.ObjectVal(inline), packing(edited), cty.BoolVal(sure)).Unmark()
		return sum
	})
}

// isRepacked reports whether an archive is sure to hold something else than the one in a real state.
func (p *proposal) isRepacked(before cty.Value, v verdict, sources sourceState) bool {
	if provider.Facts(p.address.Type).Computes != provider.Archive || len(p.given.Doubts) > 0 {
		return false
	}
	if v.changed["source_dir"] || v.changed["source_file"] || v.changed["excludes"] {
		return false
	}
	return sources == sourcesChanged || slices.ContainsFunc(inlineSources, func(name string) bool {
		stored := model.Attribute(name).In(before)
		return v.changed[name] && !model.IsBlank(stored) && !conform.Alike(conform.FirstSet(p.given.Values[name], cty.False), stored)
	})
}
