package predict

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/model"
	"planwalk/model/term"
)

// presence is what is known of whether an instance exists, now and in the imagined apply.
type presence struct {
	// doubt says why that is not certain.
	doubt string
	// conditional says that it exists only under a condition, and not merely that its key is not known.
	conditional bool
	// could is what may happen because the instances may not be those that there were. It is empty if they are.
	could model.Verbs
	lacks []model.Lack
}

// presenceOf looks at an instance's block and at all the modules around it.
func (p *predictor) presenceOf(address model.Instance) (all presence) {
	was := *cmp.Or(p.prior.Origin[p.prior.Current[address]], &address)
	levels, earlier := levelsOf(p.snapshot, address), levelsOf(p.Imagined, was)
	for i, now := range levels {
		if len(earlier) == len(levels) {
			all.add(now, earlier[i])
		} else {
			all.add(now, level{})
		}
	}
	for i := 0; len(earlier) != len(levels) && i < len(earlier); i++ {
		all.add(level{}, earlier[i])
	}
	return all
}

// level is one key of an address, with the expansion that gives it. That is nil if there is no such block.
type level struct {
	*eval.Expansion
	key model.Key
}

func levelsOf(s *eval.Snapshot, address model.Instance) (levels []level) {
	if s == nil {
		return nil
	}
	for _, module := range address.Module.Lineage() {
		levels = append(levels, level{s.ExpandCall(module.Parent(), module.Name()), module.Key()})
	}
	return append(levels, level{s.ExpandResource(address.Resource), address.Key})
}

// when is the condition under which the level has its key.
func (l level) when() cty.Value {
	if l.Expansion == nil || l.Scope(l.key) == nil {
		return cty.False
	} else if l.key == model.AnyKey {
		return cty.True
	}
	return l.Scope(l.key).When()
}

func (l level) doubt() string {
	switch {
	case l.Expansion == nil:
		return ""
	case l.Doubt.Hard:
		return cmp.Or(l.Unknown, "its instances depend on a prediction: "+l.Doubt.Reason)
	case term.In(l.when()):
		return "it exists only where " + term.Condition(l.when())
	}
	return l.Unknown
}

func (all *presence) add(now, was level) {
	doubt := cmp.Or(now.doubt(), was.doubt())
	if doubt == "" {
		return
	}
	all.doubt, all.conditional = cmp.Or(all.doubt, doubt), all.conditional || term.In(now.when()) || term.In(was.when())
	for _, l := range []level{now, was} {
		if l.Expansion != nil && l.doubt() != "" {
			all.lacks = append(all.lacks, lacksOf(term.LeavesOf(cmp.Or(outlineOf(l), l.when())))...)
		}
	}
	all.could |= instancesCould(now, was)
}

// outlineOf is all that decides the instances of a level that has one for them all. It is cty.NilVal for any other.
func outlineOf(l level) cty.Value {
	if l.Expansion == nil || l.Unknown == "" || l.Entries == nil {
		return cty.NilVal
	}
	var outline []cty.Value
	for _, e := range l.Entries {
		outline = append(outline, cty.TupleVal([]cty.Value{e.Key, e.When, e.Over}))
	}
	return cty.TupleVal(outline)
}

// instancesCould is what may become of instances that are in doubt, besides what their own arguments do.
func instancesCould(now, was level) model.Verbs {
	const anything = model.Creates | model.Updates | model.Replaces | model.Deletes
	outline, old := outlineOf(now), outlineOf(was)
	switch {
	case was.when() == cty.False && (was.Expansion == nil || was.Unknown == "" || now.key != model.AnyKey):
		return model.Creates
	case now.Expansion == nil:
		return model.Deletes
	case now.Doubt.Hard, now.Unknown != "" && (outline == cty.NilVal || old == cty.NilVal):
		return anything
	case now.Unknown != "":
		for _, entry := range model.Elements(old) {
			if !slices.ContainsFunc(outline.AsValueSlice(), func(kept cty.Value) bool { return isSame(kept, entry) }) {
				return anything
			}
		}
		if outline.LengthInt() > old.LengthInt() {
			return model.Creates
		}
		return 0
	case isSame(now.when(), was.when()):
		return 0
	case now.when() == cty.True:
		return model.Creates
	case was.when() == cty.True:
		return model.Deletes
	}
	return model.Creates | model.Deletes
}

func isSame(now, was cty.Value) bool { return term.Compare(now, was).Verdict == term.Same }

// doubtPresence lays the doubt of an instance's being there on its change. What is done to each of the same instances as before is
// no less certain for their keys being unknown.
func (p *predictor) doubtPresence(change *model.Change) {
	found := p.presenceOf(change.Address)
	own := model.VerbNamed(change.Actions.Verb())
	if found.doubt == "" || found.could == 0 && (own == 0 || !found.conditional) {
		return
	}
	if change.Address.Mode != model.Managed {
		found.could = model.Reads
	}
	change.SurelyDiffers, change.Follows = false, nil
	change.Doubt, change.Could, change.Lacks = found.doubt, change.Could|found.could|own, append(change.Lacks, found.lacks...)
}
