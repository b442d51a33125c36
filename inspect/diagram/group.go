package diagram

import (
	"cmp"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/internal/memo"
	"planwalk/model"
	"planwalk/provider"
)

// group is boxes of one level that are shown as one.
type group struct {
	name  string
	items []*Box
}

// grouped gathers boxes into at most some groups. Where few of them change, those get the room, and the others share what is left.
func grouped(items []*Box, most int) []group {
	if len(items) <= most {
		return alone(items)
	}
	var changed, quiet []*Box
	for _, item := range items {
		if slices.ContainsFunc(item.Changes, func(change *model.Change) bool { return !change.Actions.Idle() }) {
			changed = append(changed, item)
		} else {
			quiet = append(quiet, item)
		}
	}
	if len(changed) == 0 || len(changed) > len(quiet) || most < 3 {
		return related(items, most)
	}
	groups := related(changed, most-1)
	if len(groups) == most-1 {
		return append(groups, group{"Unchanged", quiet})
	}
	for _, g := range related(quiet, most-len(groups)) {
		if slices.ContainsFunc(groups, func(other group) bool { return other.name == g.name }) {
			g.name += ", unchanged"
		}
		groups = append(groups, g)
	}
	return groups
}

// related gathers boxes into at most some groups: by what a person would call them, and within that by how their names start.
func related(items []*Box, most int) []group {
	if len(items) <= most {
		return alone(items)
	}
	groups := byService(items)
	if len(groups) == 1 {
		groups = split(items)
	}
	groups = fewer(groups, most)
	// Modules are the shape of a repository, so they get whatever room is left, even if it is not enough for a box each.
	if at := slices.IndexFunc(groups, group.isModules); at >= 0 && len(groups[at].items) > 1 && len(groups) < most {
		groups = slices.Replace(groups, at, at+1, related(groups[at].items, most-len(groups)+1)...)
	}
	// A group that holds most of the level says little, so it is split if there is room.
	for {
		at := slices.IndexFunc(groups, func(g group) bool { return 2*len(g.items) > len(items) })
		if at < 0 || len(groups) >= most {
			return groups
		}
		groups = slices.Replace(groups, at, at+1, related(groups[at].items, most-len(groups)+1)...)
	}
}

// byService names groups as "Buckets" or "Networks". The types of no known service go by how their names start.
func byService(items []*Box) (groups []group) {
	for _, part := range memo.GroupBy(items, (*Box).service) {
		switch name := part[0].service(); {
		case len(part) == 1:
			groups = append(groups, alone(part)...)
		case name == provider.OtherService && len(part) < len(items):
			groups = append(groups, split(part)...)
		case name == modulesName:
			groups = append(groups, group{moduleNames(part), part})
		default:
			groups = append(groups, group{name, part})
		}
	}
	return groups
}

const modulesName = "Modules"

func (b *Box) service() string {
	switch {
	case b.isModule():
		return modulesName
	case b.Node.Kind != graph.Resource:
		return provider.OtherService
	}
	service := provider.ServiceOf(b.Node.Resource.Type)
	if service.Name == provider.OtherService && b.Node.Resource.Mode == model.Data {
		return "Lookups"
	}
	return service.Name
}

// moduleNames names a group of modules by its first few: "Modules app, db and 3 more".
func moduleNames(modules []*Box) string {
	const named = 2
	names := make([]string, len(modules))
	for i, module := range modules {
		names[i] = module.Node.Module.Name()
	}
	return modulesName + " " + display.List(names, named)
}

func alone(items []*Box) (groups []group) {
	for i := range items {
		groups = append(groups, group{items[i].Name(), items[i : i+1]})
	}
	return groups
}

func (g group) isModules() bool {
	return !slices.ContainsFunc(g.items, func(b *Box) bool { return !b.isModule() })
}

func (b *Box) isModule() bool { return b.Folded || b.Node.Kind == graph.Placeholder }

// nameWords cuts a name after each _, - and dot, but for the one after a provider's prefix. A data source counts as its type.
func (b *Box) nameWords() (words []string) {
	name, from := strings.TrimPrefix(b.Name(), "data."), 0
	if b.Node.Kind == graph.Resource {
		from = strings.IndexAny(name, "_.") + 1
	}
	for end := from; end < len(name); end++ {
		if strings.ContainsRune("_-.", rune(name[end])) {
			words = append(words, name[:end])
		}
	}
	return append(words, name, b.Name()+" ")
}

// split divides two or more boxes at the first word in which their names differ. Providers name related types alike, so
// aws_route, aws_route_table and aws_route_table_association come together.
func split(items []*Box) []group {
	words := make(map[*Box][]string, len(items))
	for _, item := range items {
		words[item] = item.nameWords()
	}
	for depth := range words[items[0]] {
		start := func(b *Box) string { return words[b][min(depth, len(words[b])-1)] }
		parts := memo.GroupBy(items, start)
		if len(parts) == 1 {
			continue
		}
		groups := make([]group, len(parts))
		for i, part := range parts {
			groups[i] = group{sharedStart(part, words), part}
		}
		return groups
	}
	return alone(items)
}

// sharedStart names boxes by the words that they all start with: "aws_route*", or "aws_subnet.*".
func sharedStart(items []*Box, words map[*Box][]string) string {
	if len(items) == 1 {
		return items[0].Name()
	}
	first := words[items[0]]
	shared := len(first)
	for _, item := range items {
		for shared > 1 && !slices.Contains(words[item], first[shared-1]) {
			shared--
		}
	}
	start := strings.TrimSpace(first[shared-1])
	if slices.ContainsFunc(items, func(b *Box) bool { return !strings.Contains(b.Name(), start+".") }) {
		return start + "*"
	}
	return start + ".*"
}

// fewer merges groups until there are at most some: the smallest into one if that leaves the bulk in sight, and otherwise all
// into runs of names.
func fewer(groups []group, most int) []group {
	if len(groups) <= most {
		return groups
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.weight(), a.weight()) })
	rest := merged("Others", groups[most-1:])
	if rest.isModules() {
		rest.name = moduleNames(rest.items)
	}
	if len(rest.items) <= len(merged("", groups[:most-1]).items) || groups[0].isModules() && len(groups[0].items) > 1 {
		return append(groups[:most-1], rest)
	}
	slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(padNumbers(a.name), padNumbers(b.name)) })
	var runs []group
	for run := range slices.Chunk(groups, (len(groups)+most-1)/most) {
		name := run[0].name
		if len(run) > 1 {
			name += " to " + run[len(run)-1].name
		}
		runs = append(runs, merged(name, run))
	}
	return runs
}

// weight counts the blocks in a group.
func (g group) weight() (blocks int) {
	for _, item := range g.items {
		blocks += len(item.Members)
	}
	return blocks
}

func merged(name string, groups []group) group {
	all := group{name: name}
	for _, g := range groups {
		all.items = append(all.items, g.items...)
	}
	return all
}

// padNumbers makes n2 sort before n10.
func padNumbers(name string) string {
	const digits = 9
	name = strings.TrimRight(name, ".*")
	stem := strings.TrimRight(name, "0123456789")
	return stem + strings.Repeat("0", max(0, digits-len(name)+len(stem))) + name[len(stem):]
}
