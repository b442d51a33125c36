package changes

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
	"planwalk/provider"
)

// edited gives the old and new value of each attribute that a change edits. That leaves out what its provider merely works out again.
func edited(a *analysis.Analysis, change *model.Change) map[string][2]cty.Value {
	block, pairs := a.Config.Resource(change.Address.Resource), map[string][2]cty.Value{}
	for _, path := range model.DifferingPaths(change.Before, change.After) {
		if len(path) == 0 {
			return nil
		}
		name, _ := path[0].Name()
		now := change.After.At(path[:1])
		isRecomputed := !now.IsKnown() && block != nil && !a.Config.Sketch && !block.Body.Sets(name) && !provider.RepeatsTags(name)
		if name != model.OpenAttribute && !isRecomputed {
			pairs[name] = [2]cty.Value{change.Before.At(path[:1]), now}
		}
	}
	return pairs
}

// Leaves lists what an update edits, or what forces a replacement.
func Leaves(a *analysis.Analysis, change *model.Change) (leaves []display.Leaf) {
	var merged []display.Leaf
	pairs := edited(a, change)
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		path := model.Attribute(name)
		if len(change.ReplacePaths) > 0 && !slices.ContainsFunc(change.ReplacePaths, path.Overlaps) {
			continue
		}
		found := a.Masker().Leaves(path, pairs[name][0], pairs[name][1], a.Schema(change.Address.Resource).IsSet)
		if provider.RepeatsTags(name) {
			merged = found
		} else {
			leaves = append(leaves, found...)
		}
	}
	if leaves == nil {
		return merged
	}
	return leaves
}

// OnlyTags reports whether a change is an update that does nothing but add, edit or remove tags.
func OnlyTags(a *analysis.Analysis, change *model.Change) bool {
	if !change.Actions.Is(model.Update) || !change.Certain() || change.MovedFrom != nil || change.Importing {
		return false
	}
	pairs := edited(a, change)
	for name, pair := range pairs {
		// A list by that name, as on a Google instance, decides which firewall rules apply.
		if !provider.HoldsTags(change.Address.Type, name) || model.IsSequence(pair[0].Type()) || model.IsSequence(pair[1].Type()) {
			return false
		}
	}
	return len(pairs) > 0
}

// TagWords says in a clause what some changes of tags alone have in common: `gains tags.team = "web"`, or else which tags they touch.
func TagWords(leaves [][]display.Leaf) display.Text {
	var paths []display.Text
	seen, alike := map[display.Text]bool{}, true
	for _, own := range leaves {
		alike = alike && slices.Equal(own, leaves[0])
		for _, leaf := range own {
			if !seen[leaf.Path] {
				seen[leaf.Path], paths = true, append(paths, leaf.Path)
			}
		}
	}
	if alike {
		return display.Gist(leaves[0])
	}
	return display.Listed(paths, 3)
}
