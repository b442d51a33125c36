package explain

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// shift says where the things that a count repeats have slid to.
type shift struct {
	// origin maps a new index to the old one of the same thing. It includes those that stay.
	origin map[int]int
	// involved are the indexes that a thing slid to or from.
	involved map[int]bool
	// paths are the attributes whose values slid.
	paths []model.Path
}

// countLevel is one count index in an address.
type countLevel struct {
	// module is the instance that the index picks. It is the root for the resource's own index.
	module model.Module
	index  int
	// family is the address with model.AnyKey in the place of the index.
	family model.Instance
}

func (l countLevel) subject(address model.Instance) string {
	if l.module.IsRoot() {
		return address.Resource.String()
	}
	return l.module.Parent().Child(l.module.Name(), model.NoKey).String()
}

// countLevels lists an address's count indexes, the innermost first.
func countLevels(address model.Instance) []countLevel {
	var found []countLevel
	if index, ok := address.Key.Index(); ok {
		found = append(found, countLevel{index: index, family: address.Instance(model.AnyKey)})
	}
	lineage := address.Module.Lineage()
	for i, module := range slices.Backward(lineage) {
		if index, ok := module.Key().Index(); ok {
			family := address
			family.Module = module.Parent().Child(module.Name(), model.AnyKey)
			for _, inner := range lineage[i+1:] {
				family.Module = family.Module.Child(inner.Name(), inner.Key())
			}
			found = append(found, countLevel{module, index, family})
		}
	}
	return found
}

// withShift puts an index shift, where there is one, in front of the causes of a change.
func (t *tracer) withShift(change *model.Change, causes []Cause) []Cause {
	if t.Plan.Destroy || change.Actions.Is(model.Create) {
		return causes
	}
	for _, level := range countLevels(change.Address) {
		if !t.shiftOf(level).explains(change, level.index) || !t.picksByIndex(change.Address, level) {
			continue
		}
		root := Root{Kind: IndexShift, Subject: level.subject(change.Address), Range: t.declaration(change.Address), Detail: "uses count, and its items slid to other indexes"}
		if call := t.Now.Config.Call(level.module); call != nil {
			root.Range = call.Range
		}
		step := Step{instance: &change.Address, Range: root.Range, Note: effectOf(change)}
		if len(causes) > 0 && causes[0].last != nil && causes[0].last.instance != nil && *causes[0].last.instance == change.Address {
			step = *causes[0].last
		}
		return append(weakened(t.through(t.cause(root, !t.Now.Config.Sketch), step), true, false), causes...)
	}
	return causes
}

// explains reports whether the shift is behind a change. A replacement must be forced by something that slid.
func (s *shift) explains(change *model.Change, index int) bool {
	forcing := func(path model.Path) bool { return slices.ContainsFunc(change.ReplacePaths, path.Overlaps) }
	return s.involved[index] && (!change.Actions.Replaces() || slices.ContainsFunc(s.paths, forcing))
}

// picksByIndex reports whether a block takes items from a list by count.index. If it only calculates with the index,
// values can land on their neighbours though nothing slid. It is taken to where the source does not tell.
func (t *tracer) picksByIndex(address model.Instance, level countLevel) bool {
	_, body, scope, _ := t.countedBlock(address, level)
	return scope == nil || t.Now.Config.Sketch || slices.ContainsFunc(eval.FieldNames(body), func(name string) bool {
		field := t.Now.Field(body, name)
		ref, plain := plainReference(field)
		return t.form(field).picks || plain && ref.Kind == config.ToCount && !level.module.IsRoot()
	})
}

func (t *tracer) shiftOf(level countLevel) *shift {
	key := level.family
	if t.shifts[key] == nil {
		siblings := map[model.Instance]map[int]*model.Change{key: {}}
		for _, change := range t.byBlock[level.family.Block()] {
			for _, other := range countLevels(change.Address) {
				if siblings[other.family] == nil {
					siblings[other.family] = map[int]*model.Change{}
				}
				siblings[other.family][other.index] = change
			}
		}
		for family, members := range siblings {
			t.shifts[family] = findShift(members)
		}
	}
	return t.shifts[key]
}

// findShift looks for an attribute whose values tell the instances apart, and turn up again under other indexes.
// After an edit in place, no value does.
func findShift(members map[int]*model.Change) *shift {
	best := &shift{}
	var slid []model.Path
	for _, path := range knownChanges(members) {
		old, found := map[string]int{}, &shift{origin: map[int]int{}, involved: map[int]bool{}}
		distinct := true
		for index, change := range members {
			if value := path.In(change.Before.Get()); !value.IsNull() {
				_, repeated := old[canonical(value)]
				old[canonical(value)], distinct = index, distinct && !repeated
			}
		}
		taken := map[int]bool{}
		for index, change := range members {
			value := path.In(change.After.Get())
			if from, ok := old[canonical(value)]; ok && value.IsWhollyKnown() && !value.IsNull() {
				found.origin[index], distinct, taken[from] = from, distinct && !taken[from], true
				if from != index {
					found.involved[index], found.involved[from] = true, true
				}
			}
		}
		if len(found.involved) > 0 {
			slid = append(slid, path)
		}
		if distinct && len(found.involved) > len(best.involved) {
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
		before, after := members[index].Before.Get(), members[index].After.Get()
		for _, path := range model.Differences(before, after) {
			known := len(path) > 0 && isSet(path.In(after)) && isSet(path.In(before))
			if known && len(paths) < maxParts && !slices.ContainsFunc(paths, func(other model.Path) bool { return slices.Equal(path, other) }) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// canonical spells a value so that two which a provider holds the same are equal. It holds secrets, and is never shown.
func canonical(value cty.Value) string {
	value, _ = value.Unmark()
	if !model.HasElements(value) {
		if text := strings.Trim(display.Value(value), `"`); text != "null" && text != "false" && text != "0" {
			return text
		}
		return ""
	}
	var parts []string
	for key, element := range model.Elements(value) {
		if text := canonical(element); text != "" || model.IsSequence(value.Type()) {
			name, _ := key.Name()
			parts = append(parts, name+"="+text)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "{" + strings.Join(parts, "\x00") + "}"
}
