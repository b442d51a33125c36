package explain

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/eval"
	"planwalk/model"
)

// twin is a delete and a create that are the same thing under two addresses.
type twin struct{ old, fresh *model.Change }

// namingArguments identify an object, so that it is the same one even if settings that update in place differ.
var namingArguments = []string{"name", "bucket", "identifier", "function_name", "cidr_block", "ip_cidr_range"}

// maxRounds is how many objects deep a chain of moves is followed.
const maxRounds = 6

// twins pairs deletes with creates. Once an object is taken to move, its id is known, which may tell more pairs.
func (t *tracer) twins() []twin {
	var found []twin
	supposed := t.Now
	for range maxRounds {
		more := t.pairUp(found, supposed)
		if found = append(found, more...); len(more) == 0 {
			break
		}
		supposed = t.Suppose(withMoves(t.Plan, found))
	}
	slices.SortFunc(found, func(a, b twin) int { return a.old.Address.Compare(b.old.Address) })
	return found
}

// withMoves is the plan with each new object as its twin was.
func withMoves(plan *model.Plan, twins []twin) *model.Plan {
	moved := *plan
	moved.Changes = slices.Clone(plan.Changes)
	for _, pair := range twins {
		kept := *pair.fresh
		kept.After = pair.old.Before
		moved.Changes = append(moved.Changes, &kept) // A later change of an address takes the place of an earlier one.
	}
	return &moved
}

// expected is a new object, with the arguments that are unknown in the plan as a snapshot gives them.
func (t *tracer) expected(fresh *model.Change, supposed *eval.Snapshot) cty.Value {
	after, block := fresh.After.Get(), t.Now.Config.Resource(fresh.Address.Resource)
	if supposed == t.Now || block == nil || !model.HasElements(after) {
		return after
	}
	attributes := map[string]cty.Value{}
	for key, value := range model.Elements(after) {
		name, _ := key.Name()
		if argument := block.Body.Attribute(name); argument != nil && !value.IsWhollyKnown() {
			if given := t.valueIn(supposed.InstanceScope(fresh.Address), argument.Value); given.IsWhollyKnown() && !given.IsNull() {
				value = given
			}
		}
		attributes[name] = value
	}
	return cty.ObjectVal(attributes)
}

// pairUp finds more twins. A pair that has a rival, or too little in common, is left out.
func (t *tracer) pairUp(known []twin, supposed *eval.Snapshot) []twin {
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
		} else if change.Actions.Is(model.Create) && change.Certain() && t.drift[change.Address] == nil {
			creates[kind] = append(creates[kind], change)
		}
	}
	var found []twin
	for kind, olds := range deletes {
		found = append(found, unrivalled(t.lookalikes(olds, creates[kind], supposed))...)
	}
	return found
}

// lookalikes lists, for each create, the deletes that had all the values which are known of it.
func (t *tracer) lookalikes(olds, creates []*model.Change, supposed *eval.Snapshot) []twin {
	const maxShapes, maxRivals = 64, 16
	indexes := map[string]map[string][]*model.Change{}
	var pairs []twin
	for _, fresh := range creates {
		after := t.expected(fresh, supposed)
		paths := t.identifying(fresh.Address, after)
		shape := joinEach(paths, model.Path.String)
		fingerprint := func(object cty.Value) string {
			return joinEach(paths, func(path model.Path) string { return canonical(path.In(object)) })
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
			if strings.Trim(key, "\x00") != "" && len(matches) <= maxRivals && t.setsSomething(fresh) || kinship(twin{old, fresh}) == sameNameAndKey {
				pairs = append(pairs, twin{old, fresh})
			}
		}
	}
	return pairs
}

func (t *tracer) setsSomething(fresh *model.Change) bool {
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
func (t *tracer) identifying(address model.Instance, after cty.Value) []model.Path {
	named := slices.ContainsFunc(namingArguments, func(name string) bool { return isSet(model.Attribute(name).In(after)) })
	var paths []model.Path
	for key, value := range model.Elements(after) {
		name, _ := key.Name()
		field := t.field(address, name)
		loose := field != nil && (field.Replace == catalog.InPlace || field.Derived || !field.Optional && !field.Required && field.Block == nil)
		if !named || !loose || slices.Contains(namingArguments, name) {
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
func kinship(pair twin) int {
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
func unrivalled(pairs []twin) []twin {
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
	return slices.DeleteFunc(pairs, func(pair twin) bool {
		alone := standing{kinship(pair), 1}
		return standings[pair.old] != alone || standings[pair.fresh] != alone
	})
}
