package risk

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// RenameFinder finds a delete and a create that are the same thing under two addresses.
type RenameFinder struct {
	Plan    *model.Plan
	Config  *config.Config
	Catalog *catalog.Catalog
	// Suppose evaluates the configuration under another plan.
	Suppose func(*model.Plan) *eval.Snapshot
}

// maxRounds is how many objects deep a chain of moves is followed.
const maxRounds = 6

// Find pairs deletes with creates. Once an object is taken to move, its id is known, which may tell more pairs.
func (t *RenameFinder) Find() []Pair {
	var found []Pair
	var supposed *eval.Snapshot
	for range maxRounds {
		more := t.pairUp(found, supposed, t.identifying)
		if len(more) == 0 {
			more = t.pairUp(found, supposed, t.written)
		}
		if found = append(found, more...); len(more) == 0 {
			break
		}
		supposed = t.Suppose(withMoves(t.Plan, found))
	}
	slices.SortFunc(found, func(a, b Pair) int { return a.Old.Address.Compare(b.Old.Address) })
	return found
}

// withMoves is the plan with each new object as its old one was.
func withMoves(plan *model.Plan, renames []Pair) *model.Plan {
	moved := *plan
	moved.Changes = slices.Clone(plan.Changes)
	for _, pair := range renames {
		kept := *pair.New
		kept.After = pair.Old.Before
		moved.Changes = append(moved.Changes, &kept) // A later change of an address takes the place of an earlier one.
	}
	return &moved
}

// expected is a new object, with the arguments that are unknown in the plan as a snapshot gives them.
func (t *RenameFinder) expected(fresh *model.Change, supposed *eval.Snapshot) cty.Value {
	after, block := fresh.After.Get(), t.Config.Resource(fresh.Address.Resource)
	if supposed == nil || block == nil || !model.HasElements(after) {
		return after
	}
	scope, attributes := supposed.InstanceScope(fresh.Address), map[string]cty.Value{}
	for key, value := range model.Elements(after) {
		name, _ := key.Name()
		if argument := block.Body.Attribute(name); argument != nil && scope != nil && !value.IsWhollyKnown() {
			if given := scope.Value(argument.Value); given.IsWhollyKnown() && !given.IsNull() {
				value = given
			}
		}
		attributes[name] = value
	}
	return cty.ObjectVal(attributes)
}

// pairUp finds more renames. A pair that has a rival, or too little in common, is left out.
func (t *RenameFinder) pairUp(known []Pair, supposed *eval.Snapshot, compared comparedParts) []Pair {
	paired := map[*model.Change]bool{}
	for _, pair := range known {
		paired[pair.Old], paired[pair.New] = true, true
	}
	drifted := map[model.Instance]bool{}
	for _, change := range t.Plan.Drift {
		drifted[change.Address] = true
	}
	deletes, creates := map[string][]*model.Change{}, map[string][]*model.Change{}
	for _, change := range t.Plan.Changes {
		if paired[change] || change.Address.Mode != model.Managed {
			continue
		}
		if kind := change.Address.Type; change.Actions.Is(model.Delete) && change.Deposed == "" && t.Config.RemovedBlock(change.Address) == nil {
			deletes[kind] = append(deletes[kind], change)
		} else if change.Actions.Is(model.Create) && change.Certain() && !drifted[change.Address] {
			creates[kind] = append(creates[kind], change)
		}
	}
	var found []Pair
	for kind, olds := range deletes {
		found = append(found, unrivalled(t.lookalikes(olds, creates[kind], supposed, compared))...)
	}
	return found
}

// lookalikes lists, for each create, the deletes that had all the values which are known of it.
func (t *RenameFinder) lookalikes(olds, creates []*model.Change, supposed *eval.Snapshot, compared comparedParts) []Pair {
	const maxShapes, maxRivals = 64, 16
	indexes := map[string]map[string][]*model.Change{}
	var pairs []Pair
	mayMatch, isUntold := t.sieve(olds), untoldOf(olds)
	for _, fresh := range creates {
		if !mayMatch(fresh) {
			continue
		}
		after := t.expected(fresh, supposed)
		paths := slices.DeleteFunc(compared(fresh.Address, after), isUntold)
		shape := joinEach(paths, model.Path.String)
		fingerprint := func(object cty.Value) string {
			return joinEach(paths, func(path model.Path) string { return Canonical(path.In(object)) })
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
			if strings.Trim(key, "\x00") != "" && len(matches) <= maxRivals && t.setsSomething(fresh) || kinship(Pair{old, fresh}) == sameNameAndKey {
				pairs = append(pairs, Pair{old, fresh})
			}
		}
	}
	return pairs
}

// untoldOf tests for a part that is not on record of any old object. An imagined one has no nested blocks if its type has no schema.
func untoldOf(olds []*model.Change) func(model.Path) bool {
	var untold memo.Cache[string, bool]
	return func(path model.Path) bool {
		name, _ := path[0].Name()
		return untold.Get(name, func() bool {
			return !slices.ContainsFunc(olds, func(old *model.Change) bool {
				kind := old.Before.Glance().Type()
				return !eval.IsOpen(kind) || kind.HasAttribute(name)
			})
		})
	}
}

// sieve rules a create out by one text that is always compared, and that no delete has. Most are ruled out so, with the rest of them never built.
func (t *RenameFinder) sieve(olds []*model.Change) func(fresh *model.Change) bool {
	var names []string
	fields := t.fieldsOf(olds[0].Address)
	for key, value := range model.Elements(olds[0].Before.Glance()) {
		if name, _ := key.Name(); value.Type() == cty.String && !isLoose(fields[name]) {
			names = append(names, name)
		}
	}
	var had memo.Cache[string, map[string]bool]
	return func(fresh *model.Change) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			value := attribute(fresh.After, name)
			return value.IsWhollyKnown() && Canonical(value) != "" && !had.Get(name, func() map[string]bool {
				values := map[string]bool{}
				for _, old := range olds {
					values[Canonical(attribute(old.Before, name))] = true
				}
				return values
			})[Canonical(value)]
		})
	}
}

func (t *RenameFinder) fieldsOf(address model.Instance) map[string]*catalog.Field {
	if schema := t.Catalog.Schema(address.Mode, address.Type); schema != nil {
		return schema.Fields
	}
	return nil
}

// isLoose reports whether an attribute may differ without making the object another.
func isLoose(field *catalog.Field) bool {
	return field != nil && (field.Replace == catalog.InPlace || field.Derived || !field.Optional && !field.Required && field.Block == nil)
}

func (t *RenameFinder) setsSomething(fresh *model.Change) bool {
	block := t.Config.Resource(fresh.Address.Resource)
	return block != nil && len(block.Body.Attributes)+len(block.Body.Blocks) > 0
}

func joinEach(paths []model.Path, spell func(model.Path) string) string {
	parts := make([]string, len(paths))
	for i, path := range paths {
		parts[i] = spell(path)
	}
	return strings.Join(parts, "\x00")
}

// comparedParts lists the parts of a new object that the old one must share.
type comparedParts func(address model.Instance, after cty.Value) []model.Path

// identifying is all that is known. An object with a name is the same one even if settings that update in place differ.
func (t *RenameFinder) identifying(address model.Instance, after cty.Value) (paths []model.Path) {
	names := append(slices.Clip(provider.NamingArguments), provider.NamingOf(address.Type).Name)
	named := slices.ContainsFunc(names, func(name string) bool { return text(model.Attribute(name).In(after)) != "" })
	fields := t.fieldsOf(address)
	for key, value := range model.Elements(after) {
		name, _ := key.Name()
		if !named || !isLoose(fields[name]) || slices.Contains(names, name) {
			paths = append(paths, knownParts(value, model.Path{key})...)
		}
	}
	return paths
}

// written leaves out what the new object does not set, since a cloud fills that in: a table that is planned with
// table_class = null is read back with "STANDARD".
func (t *RenameFinder) written(address model.Instance, after cty.Value) (paths []model.Path) {
	if !model.IsCloud(address.Type) {
		return t.identifying(address, after)
	}
	var descend func(model.Path)
	descend = func(path model.Path) {
		switch value := path.In(after); {
		case Canonical(value) == "":
		case !model.HasElements(value) || value.Type().IsSetType() || !model.IsMapping(value.Type()) && model.Length(value) > 1:
			paths = append(paths, path)
		default:
			for key := range model.Elements(value) {
				descend(path.Join(key))
			}
		}
	}
	for _, path := range t.identifying(address, after) {
		descend(path)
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
func kinship(pair Pair) int {
	score := 0
	if pair.Old.Address.Name == pair.New.Address.Name {
		score += 2
	}
	if pair.Old.Address.Key == pair.New.Address.Key {
		score++
	}
	return score
}

// unrivalled keeps the pairs in which each side is strictly the other's closest.
func unrivalled(pairs []Pair) []Pair {
	type standing struct{ best, holders int }
	standings := map[*model.Change]standing{}
	for _, pair := range pairs {
		for _, side := range []*model.Change{pair.Old, pair.New} {
			if now, score := standings[side], kinship(pair); score > now.best || now.holders == 0 {
				standings[side] = standing{score, 1}
			} else if score == now.best {
				standings[side] = standing{score, now.holders + 1}
			}
		}
	}
	return slices.DeleteFunc(pairs, func(pair Pair) bool {
		alone := standing{kinship(pair), 1}
		return standings[pair.Old] != alone || standings[pair.New] != alone
	})
}

// Differing names the arguments in which the new object of a rename is known to differ from the old one.
func (p Pair) Differing(block *config.Resource) (names []string) {
	for key, value := range model.Elements(p.New.After.Get()) {
		name, _ := key.Name()
		if block != nil && block.Body.Attribute(name) != nil && value.IsWhollyKnown() && Canonical(value) != Canonical(attribute(p.Old.Before, name)) {
			names = append(names, name)
		}
	}
	return names
}
