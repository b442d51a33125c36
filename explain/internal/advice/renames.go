package advice

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/explain/internal/facts"
	"planwalk/explain/internal/shift"
	"planwalk/internal/lang"
	"planwalk/internal/provider"
	"planwalk/model"
)

// rename is a delete and a create that are the same thing under two addresses.
type rename struct{ old, fresh *model.Change }

// maxRounds is how many objects deep a chain of moves is followed.
const maxRounds = 6

// renames pairs deletes with creates. Once an object is taken to move, its id is known, which may tell more pairs.
func (t *Adviser) renames() []rename {
	var found []rename
	supposed := t.Now
	for range maxRounds {
		more := t.pairUp(found, supposed)
		if found = append(found, more...); len(more) == 0 {
			break
		}
		supposed = t.Suppose(withMoves(t.Plan, found))
	}
	slices.SortFunc(found, func(a, b rename) int { return a.old.Address.Compare(b.old.Address) })
	return found
}

// withMoves is the plan with each new object as its old one was.
func withMoves(plan *model.Plan, renames []rename) *model.Plan {
	moved := *plan
	moved.Changes = slices.Clone(plan.Changes)
	for _, pair := range renames {
		kept := *pair.fresh
		kept.After = pair.old.Before
		moved.Changes = append(moved.Changes, &kept) // A later change of an address takes the place of an earlier one.
	}
	return &moved
}

// expected is a new object, with the arguments that are unknown in the plan as a snapshot gives them.
func (t *Adviser) expected(fresh *model.Change, supposed *lang.Snapshot) cty.Value {
	after, block := fresh.After.Get(), t.Now.Config.Resource(fresh.Address.Resource)
	if supposed == t.Now || block == nil || !model.HasElements(after) {
		return after
	}
	attributes := map[string]cty.Value{}
	for key, value := range model.Elements(after) {
		name, _ := key.Name()
		if argument := block.Body.Attribute(name); argument != nil && !value.IsWhollyKnown() {
			if given := t.ValueIn(supposed.InstanceScope(fresh.Address), argument.Value); given.IsWhollyKnown() && !given.IsNull() {
				value = given
			}
		}
		attributes[name] = value
	}
	return cty.ObjectVal(attributes)
}

// pairUp finds more renames. A pair that has a rival, or too little in common, is left out.
func (t *Adviser) pairUp(known []rename, supposed *lang.Snapshot) []rename {
	paired := map[*model.Change]bool{}
	for _, pair := range known {
		paired[pair.old], paired[pair.fresh] = true, true
	}
	deletes, creates := map[string][]*model.Change{}, map[string][]*model.Change{}
	for _, change := range t.Plan.Changes {
		if paired[change] || change.Address.Mode != model.Managed {
			continue
		}
		if kind := change.Address.Type; change.Actions.Is(model.Delete) && change.Deposed == "" && t.Now.Config.RemovedBlock(change.Address) == nil {
			deletes[kind] = append(deletes[kind], change)
		} else if change.Actions.Is(model.Create) && change.Certain() && t.Drift[change.Address] == nil {
			creates[kind] = append(creates[kind], change)
		}
	}
	var found []rename
	for kind, olds := range deletes {
		found = append(found, unrivalled(t.lookalikes(olds, creates[kind], supposed))...)
	}
	return found
}

// lookalikes lists, for each create, the deletes that had all the values which are known of it.
func (t *Adviser) lookalikes(olds, creates []*model.Change, supposed *lang.Snapshot) []rename {
	const maxShapes, maxRivals = 64, 16
	indexes := map[string]map[string][]*model.Change{}
	var pairs []rename
	for _, fresh := range creates {
		after := t.expected(fresh, supposed)
		paths := t.identifying(fresh.Address, after)
		shape := joinEach(paths, model.Path.String)
		fingerprint := func(object cty.Value) string {
			return joinEach(paths, func(path model.Path) string { return shift.Canonical(path.In(object)) })
		}
		if indexes[shape] == nil && len(indexes) < maxShapes {
			indexes[shape] = map[string][]*model.Change{}
			for _, old := range olds {
				key := fingerprint(old.Before.Get())
				indexes[shape][key] = append(indexes[shape][key], old)
			}
		}
		key := fingerprint(after)
		matches := indexes[shape][key]
		for _, old := range matches {
			// With no values to go by, or with many alike, only the same name says anything.
			if strings.Trim(key, "\x00") != "" && len(matches) <= maxRivals && t.setsSomething(fresh) || kinship(rename{old, fresh}) == sameNameAndKey {
				pairs = append(pairs, rename{old, fresh})
			}
		}
	}
	return pairs
}

func (t *Adviser) setsSomething(fresh *model.Change) bool {
	block := t.Now.Config.Resource(fresh.Address.Resource)
	return block != nil && len(block.Body.Attributes)+len(block.Body.Blocks) > 0
}

func joinEach(paths []model.Path, spell func(model.Path) string) string {
	parts := make([]string, len(paths))
	for i, path := range paths {
		parts[i] = spell(path)
	}
	return strings.Join(parts, "\x00")
}

// identifying lists the known parts of a new object that the old one must share.
func (t *Adviser) identifying(address model.Instance, after cty.Value) []model.Path {
	named := slices.ContainsFunc(provider.NamingArguments, func(name string) bool { return facts.IsSet(model.Attribute(name).In(after)) })
	var paths []model.Path
	for key, value := range model.Elements(after) {
		name, _ := key.Name()
		field := t.Field(address, name)
		loose := field != nil && (field.Replace == catalog.InPlace || field.Derived || !field.Optional && !field.Required && field.Block == nil)
		if !named || !loose || slices.Contains(provider.NamingArguments, name) {
			paths = append(paths, knownParts(value, model.Path{key})...)
		}
	}
	return paths
}

func knownParts(value cty.Value, path model.Path) []model.Path {
	if value.IsWhollyKnown() {
		return []model.Path{path}
	}
	var paths []model.Path
	for key, element := range model.Elements(value) {
		paths = append(paths, knownParts(element, path.Join(key))...)
	}
	return paths
}

const sameNameAndKey = 3

// kinship says how much two addresses have in common.
func kinship(pair rename) int {
	score := 0
	if pair.old.Address.Name == pair.fresh.Address.Name {
		score += 2
	}
	if pair.old.Address.Key == pair.fresh.Address.Key {
		score++
	}
	return score
}

// unrivalled keeps the pairs in which each side is strictly the other's closest.
func unrivalled(pairs []rename) []rename {
	type standing struct{ best, holders int }
	standings := map[*model.Change]standing{}
	for _, pair := range pairs {
		for _, side := range []*model.Change{pair.old, pair.fresh} {
			if now, score := standings[side], kinship(pair); score > now.best || now.holders == 0 {
				standings[side] = standing{score, 1}
			} else if score == now.best {
				standings[side] = standing{score, now.holders + 1}
			}
		}
	}
	return slices.DeleteFunc(pairs, func(pair rename) bool {
		alone := standing{kinship(pair), 1}
		return standings[pair.old] != alone || standings[pair.fresh] != alone
	})
}
