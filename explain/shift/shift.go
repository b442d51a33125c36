// Package shift finds the items of a count that slid to other indexes:
//
//	["a", "b", "c"] → ["a", "c"]   [1] is replaced to become "c", and [2] is deleted
package shift

import (
	"slices"

	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/risk"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/model"
)

// Finder remembers the shift of each block.
type Finder struct {
	*facts.Facts
	shifts    memo.Cache[model.Instance, *Shift]
	inModules memo.Cache[model.Resource, map[model.Instance][]member]
}

// New returns a finder.
func New(known *facts.Facts) *Finder { return &Finder{Facts: known} }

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
	for module := address.Module; !module.IsRoot(); module = module.Parent() {
		if index, ok := module.Key().Index(); ok {
			siblings := address
			siblings.Module = module.Parent().Child(module.Name(), model.AnyKey)
			for _, inner := range address.Module.Lineage()[len(module.Lineage()):] {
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

// ShiftOf is the shift among the instances that differ only in one count index.
func (t *Finder) ShiftOf(level CountLevel) *Shift {
	key := level.Siblings
	return t.shifts.Get(key, func() *Shift {
		if !level.module.IsRoot() {
			return findShift(t.acrossModules(key.Block())[key])
		}
		var members []member
		for _, change := range t.Plan.ChangesOf(key.Resource) {
			if index, ok := change.Address.Key.Index(); ok {
				members = append(members, member{index, change})
			}
		}
		return findShift(members)
	})
}

// member is an instance at its place in a count.
type member struct {
	index int
	*model.Change
}

// acrossModules groups a block's instances by each count of the modules around it.
func (t *Finder) acrossModules(block model.Resource) map[model.Instance][]member {
	return t.inModules.Get(block, func() map[model.Instance][]member {
		siblings := map[model.Instance][]member{}
		for _, change := range t.ByBlock[block] {
			for _, level := range CountLevels(change.Address) {
				if !level.module.IsRoot() {
					siblings[level.Siblings] = append(siblings[level.Siblings], member{level.index, change})
				}
			}
		}
		return siblings
	})
}

var noShift = &Shift{}

// findShift looks for an attribute whose values tell the instances apart, and turn up again under other indexes.
// After an edit in place, no value does.
func findShift(members []member) *Shift {
	// What slides leaves one place and takes another, so both change. Most instances do not, and need not be looked at.
	acting := slices.DeleteFunc(slices.Clone(members), func(one member) bool { return one.Actions.Is(model.NoOp) })
	if len(acting) < 2 {
		return noShift
	}
	paths := knownChanges(acting)
	if len(acting) < len(members) && shiftAlong(paths, acting) == noShift {
		return noShift
	}
	return shiftAlong(paths, members)
}

func shiftAlong(paths []model.Path, members []member) *Shift {
	best := noShift
	var slid []model.Path
	for _, path := range paths {
		old, distinct := make(map[string]int, len(members)), true
		for _, one := range members {
			if value := one.Before.At(path); !value.IsNull() {
				spelled := risk.Canonical(value)
				_, repeated := old[spelled]
				old[spelled], distinct = one.index, distinct && !repeated
			}
		}
		origin, involved, taken := map[int]int{}, map[int]bool{}, map[int]bool{}
		for _, one := range members {
			value := one.After.At(path)
			if from, ok := old[risk.Canonical(value)]; ok && value.IsWhollyKnown() && !value.IsNull() {
				origin[one.index], distinct, taken[from] = from, distinct && !taken[from], true
				if from != one.index {
					involved[one.index], involved[from] = true, true
				}
			}
		}
		if len(involved) > 0 {
			slid = append(slid, path)
		}
		if distinct && len(involved) > len(best.Involved) {
			best = &Shift{Origin: origin, Involved: involved}
		}
	}
	if best != noShift {
		best.paths = slid
	}
	return best
}

// knownChanges lists, in a fixed order, the first paths that go from one known value to another in any of the changes.
func knownChanges(members []member) []model.Path {
	var paths []model.Path
	for _, one := range members {
		if one.Actions.Is(model.Create) || one.Actions.Is(model.Delete) {
			continue
		}
		for _, path := range model.DifferingPaths(one.Before, one.After) {
			isListed := slices.ContainsFunc(paths, func(other model.Path) bool { return slices.Equal(path, other) })
			if len(path) > 0 && len(paths) < facts.MaxParts && !isListed && facts.IsSet(one.After.At(path)) && facts.IsSet(one.Before.At(path)) {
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
