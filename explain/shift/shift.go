// Package shift finds the items of a count that slid to other indexes:
//
//	["a", "b", "c"] → ["a", "c"]   [1] is replaced to become "c", and [2] is deleted
package shift

import (
	"maps"
	"slices"

	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/risk"
	"planwalk/loader/config"
	"planwalk/model"
)

// Finder remembers the shift of each block.
type Finder struct {
	*facts.Facts
	shifts map[model.Instance]*Shift
}

// New returns a finder.
func New(known *facts.Facts) *Finder { return &Finder{known, map[model.Instance]*Shift{}} }

// Shift says where the things that a count repeats have slid to.
type Shift struct {
	// Origin maps a new index to the old one of the same thing. It includes those that stay.
	Origin map[int]int
	// Involved are the indexes that a thing slid to or from.
	Involved map[int]bool
	// paths are the attributes whose values slid.
	paths []model.Path
}

// CountLevel is one count index in an address.
type CountLevel struct {
	// module is the instance that the index picks. It is the root for the resource's own index.
	module model.Module
	index  int
	// Siblings is the address with model.AnyKey in the place of the index.
	Siblings model.Instance
}

// Index is the instance's place in the count.
func (l CountLevel) Index() int { return l.index }

func (l CountLevel) Subject(address model.Instance) string {
	if l.module.IsRoot() {
		return address.Resource.String()
	}
	return l.module.Parent().Child(l.module.Name(), model.NoKey).String()
}

// CountLevels lists an address's count indexes, the innermost first.
func CountLevels(address model.Instance) []CountLevel {
	var found []CountLevel
	if index, ok := address.Key.Index(); ok {
		found = append(found, CountLevel{index: index, Siblings: address.Instance(model.AnyKey)})
	}
	lineage := address.Module.Lineage()
	for i, module := range slices.Backward(lineage) {
		if index, ok := module.Key().Index(); ok {
			siblings := address
			siblings.Module = module.Parent().Child(module.Name(), model.AnyKey)
			for _, inner := range lineage[i+1:] {
				siblings.Module = siblings.Module.Child(inner.Name(), inner.Key())
			}
			found = append(found, CountLevel{module, index, siblings})
		}
	}
	return found
}

// WithShift puts an index shift, where there is one, in front of the causes of a change.
func (t *Finder) WithShift(change *model.Change, causes []cause.Cause) []cause.Cause {
	if t.Plan.Destroy || change.Actions.Is(model.Create) || !change.Actions.Is(model.Delete) && slices.ContainsFunc(causes, isRecalculated) {
		return causes
	}
	for _, level := range CountLevels(change.Address) {
		if !t.ShiftOf(level).explains(change, level.index) || !t.picksByIndex(change.Address, level) {
			continue
		}
		root := cause.Root{Kind: cause.IndexShift, Subject: level.Subject(change.Address), Range: t.Declaration(change.Address), Detail: "uses count, and its items slid to other indexes"}
		if call := t.Now.Config.Call(level.module); call != nil {
			root.Range = call.Range
		}
		step := cause.Step{Object: &change.Address, Range: root.Range, Note: cause.EffectOf(change)}
		if len(causes) > 0 && causes[0].Last != nil && causes[0].Last.Object != nil && *causes[0].Last.Object == change.Address {
			step = *causes[0].Last
		}
		return append(cause.Weakened(cause.Through(t.Start(root, !t.Now.Config.Sketch), step), true, false), causes...)
	}
	return causes
}

// explains reports whether the shift is behind a change. A replacement must be forced by something that slid.
func (s *Shift) explains(change *model.Change, index int) bool {
	forcing := func(path model.Path) bool { return slices.ContainsFunc(change.ReplacePaths, path.Overlaps) }
	return s.Involved[index] && (!change.Actions.Replaces() || slices.ContainsFunc(s.paths, forcing))
}

// picksByIndex reports whether a block takes items from a list by count.index. If it only calculates with the index,
// values can land on their neighbours though nothing slid. It is taken to where the source does not tell.
func (t *Finder) picksByIndex(address model.Instance, level CountLevel) bool {
	body := t.countedBody(address, level)
	return body == nil || t.Now.Config.Sketch || slices.ContainsFunc(eval.FieldNames(body), func(name string) bool {
		field := t.Now.Field(body, name)
		ref, plain := facts.PlainReference(field)
		return t.Form(field).Picks || plain && ref.Kind == config.ToCount && !level.module.IsRoot()
	})
}

func (t *Finder) ShiftOf(level CountLevel) *Shift {
	key := level.Siblings
	if t.shifts[key] == nil {
		siblings := map[model.Instance]map[int]*model.Change{key: {}}
		for _, change := range t.ByBlock[level.Siblings.Block()] {
			for _, other := range CountLevels(change.Address) {
				if siblings[other.Siblings] == nil {
					siblings[other.Siblings] = map[int]*model.Change{}
				}
				siblings[other.Siblings][other.index] = change
			}
		}
		for block, members := range siblings {
			t.shifts[block] = findShift(members)
		}
	}
	return t.shifts[key]
}

// findShift looks for an attribute whose values tell the instances apart, and turn up again under other indexes.
// After an edit in place, no value does.
func findShift(members map[int]*model.Change) *Shift {
	best := &Shift{}
	if len(members) < 2 {
		return best
	}
	var slid []model.Path
	for _, path := range knownChanges(members) {
		old, found := map[string]int{}, &Shift{Origin: map[int]int{}, Involved: map[int]bool{}}
		distinct := true
		for index, change := range members {
			if value := change.Before.At(path); !value.IsNull() {
				_, repeated := old[risk.Canonical(value)]
				old[risk.Canonical(value)], distinct = index, distinct && !repeated
			}
		}
		taken := map[int]bool{}
		for index, change := range members {
			value := change.After.At(path)
			if from, ok := old[risk.Canonical(value)]; ok && value.IsWhollyKnown() && !value.IsNull() {
				found.Origin[index], distinct, taken[from] = from, distinct && !taken[from], true
				if from != index {
					found.Involved[index], found.Involved[from] = true, true
				}
			}
		}
		if len(found.Involved) > 0 {
			slid = append(slid, path)
		}
		if distinct && len(found.Involved) > len(best.Involved) {
			best = found
		}
	}
	best.paths = slid
	return best
}

// knownChanges lists, in a fixed order, the first paths that go from one known value to another in any of the changes.
func knownChanges(members map[int]*model.Change) []model.Path {
	var paths []model.Path
	for _, index := range slices.Sorted(maps.Keys(members)) {
		if actions := members[index].Actions; actions.Is(model.Create) || actions.Is(model.Delete) {
			continue
		}
		before, after := model.Differing(members[index].Before, members[index].After)
		for _, path := range model.Differences(before, after) {
			known := len(path) > 0 && facts.IsSet(path.In(after)) && facts.IsSet(path.In(before))
			if known && len(paths) < facts.MaxParts && !slices.ContainsFunc(paths, func(other model.Path) bool { return slices.Equal(path, other) }) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// countedBody finds the arguments of the block that a count index belongs to. They are nil if its source is not at hand.
func (t *Finder) countedBody(address model.Instance, level CountLevel) *config.Body {
	if call := t.Now.Config.Call(level.module); call != nil && t.Now.ModuleScope(level.module.Parent()) != nil {
		return call.Arguments
	}
	if block := t.Now.Config.Resource(address.Resource); block != nil && level.module.IsRoot() && t.Now.ModuleScope(address.Module) != nil {
		return block.Body
	}
	return nil
}

func ResourceHeader(address model.Instance) string {
	return "resource " + model.Quote(address.Type) + " " + model.Quote(address.Name)
}

// isRecalculated reports whether a value follows the size of a list. It may land on its neighbour's old value, though no item slid.
func isRecalculated(one cause.Cause) bool {
	for step := one.Last; step != nil; step = step.Previous {
		if step.Part.Counts() {
			return true
		}
	}
	return false
}
