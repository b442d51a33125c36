package expansion

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

func (e *Expansion) expandDynamic(owner *eval.Expansion, within model.Key) {
	if len(owner.Keys) == 0 {
		e.Note = "The resource has no instances, so this block is never evaluated."
		return
	}
	if owner.Scope(within) == nil {
		within = owner.Keys[0]
	}
	e.Owner.Key = within
	members := []Member{{Address: e.Owner, scope: owner.Scope(within)}}
	for i, block := range e.Nesting {
		if i == len(e.Nesting)-1 && len(members) > 0 {
			e.read(members[0].scope)
			if len(members) > 1 {
				e.Note = "The values above are those of the first enclosing block."
			}
		}
		if block.ForEach != nil {
			members = e.iterate(members, block)
		}
	}
	e.Members, e.Count = members, len(members)
}

func (e *Expansion) iterate(outer []Member, block *config.Block) []Member {
	var inner []Member
	for _, member := range outer {
		collection := e.stack.Secrets.Mask(member.scope.Value(block.ForEach))
		if !collection.IsKnown() {
			e.Note = "for_each is not known yet, so neither are the blocks."
		}
		for key, value := range model.Elements(collection) {
			if len(inner) == model.MaxInstances {
				e.Note = "The rest are " + model.ErrInstances.Error() + "."
				return inner
			}
			iterator := map[string]cty.Value{"key": key.Value().WithSameMarks(collection), "value": value}
			if collection.Type().IsSetType() {
				iterator["key"] = value
			}
			label := e.stack.Key(key).String()
			if collection.IsMarked() {
				label = "[" + display.Sensitive + "]"
			}
			inner = append(inner, Member{
				Label: member.Label + label, Address: member.Address, scope: member.scope.With(block.Iterator, cty.ObjectVal(iterator)),
			})
		}
	}
	return inner
}

// compareBlocks sets the old object's nested blocks beside the new ones. They have no keys, and a provider may keep them
// as a set, so they are matched by the value of one argument: the first whose values change.
func (e *Expansion) compareBlocks() {
	a := e.stack
	at := slices.IndexFunc(a.Plan.Changes, func(c *model.Change) bool { return c.Address == e.Owner.Instance && c.Deposed == "" })
	if at < 0 || informativeness(a.Plan.Changes[at]) == 0 || len(e.varying) == 0 || e.Note != "" {
		return
	}
	before, after := a.Values(a.Plan.Changes[at])
	old, planned := e.nestedBlocks(before), e.nestedBlocks(after)
	best := max(0, slices.IndexFunc(e.varying, func(v varyingArgument) bool {
		return !slices.Equal(spellings(old, v.path), spellings(planned, v.path))
	}))
	e.varying[0], e.varying[best] = e.varying[best], e.varying[0]
	path := e.varying[0].path
	if slices.ContainsFunc(slices.Concat(old, planned), func(block cty.Value) bool { return path.In(block).ContainsMarked() }) {
		return
	}
	e.Compares, e.compared = true, path
	unmatched, kept := countOf(spellings(old, path)), countOf(spellings(planned, path))
	for i := range e.Members {
		member := &e.Members[i]
		member.was, member.now = model.Null, a.Secrets.Mask(member.scope.Value(e.varying[0].expression))
		if text := spelling(member.now); unmatched[text] > 0 && member.now.IsWhollyKnown() {
			member.was = member.now
			unmatched[text]--
			kept[text]--
		}
	}
	for _, block := range old {
		// What the plan keeps, and no member gives, comes from another block of the same type.
		if text := spelling(path.In(block)); unmatched[text] > max(0, kept[text]) {
			e.Members = append(e.Members, Member{Address: e.Owner, Former: true, was: path.In(block), now: model.Null})
			unmatched[text]--
		}
	}
}

// nestedBlocks lists an object's blocks of the repeater's type, from all the blocks that enclose them.
func (e *Expansion) nestedBlocks(object cty.Value) []cty.Value {
	blocks := []cty.Value{object}
	for _, nested := range e.Nesting {
		var inner []cty.Value
		for _, outer := range blocks {
			value := model.Attribute(nested.Type).In(outer)
			if value.Type().IsObjectType() {
				inner = append(inner, value)
				continue
			}
			for _, block := range model.Elements(value) {
				inner = append(inner, block)
			}
		}
		blocks = inner
	}
	return blocks
}

// spelling is the same for 80 and "80", since a provider converts what it is given.
func spelling(value cty.Value) string {
	if text, err := convert.Convert(value, cty.String); err == nil {
		value = text
	}
	return display.Value(value)
}

func spellings(blocks []cty.Value, path model.Path) []string {
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		texts[i] = spelling(path.In(block))
	}
	slices.Sort(texts)
	return texts
}

func countOf(texts []string) map[string]int {
	counts := map[string]int{}
	for _, text := range texts {
		counts[text]++
	}
	return counts
}
