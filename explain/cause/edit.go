package cause

import (
	"cmp"
	"slices"

	"planwalk/model"
)

// told is a cause as text and the explorer show it, where one edit is one cause.
type told struct {
	Cause
	chain []*Step
	notes []string
}

// byEdit puts each index shift and deferred read under the edits that set it off, and both sides of a rename under one root.
// A shift whose edit cannot be traced stands alone.
func (e *Explanation) byEdit() []told {
	all := make([]told, len(e.Causes))
	for i, cause := range e.Causes {
		all[i] = told{Cause: cause, chain: cause.Chain()}
		all[i].Root = cmp.Or(cause.Rename, cause.Root)
	}
	absorbed := map[*Root]bool{}
	for _, mechanism := range e.Causes {
		if mechanisms[mechanism.Kind] == 0 {
			continue
		}
		target, err := model.ParseTarget(mechanism.Subject)
		for i := range all {
			edit := &all[i]
			at := slices.IndexFunc(edit.chain, func(step *Step) bool { return err == nil && step.liesIn(target) })
			if at < 0 || mechanisms[edit.Kind] > 0 || edit.Kind == Unknown || !edit.Certain && edit.Rank > 0 {
				continue
			}
			absorbed[mechanism.Root] = true
			if step := edit.chain[at]; mechanism.Kind == DeferredRead {
				edit.notes = append(edit.notes, mechanism.Sentence()+".")
			} else if step.Object == nil || len(step.Path) > 0 || at == 0 { // The last index is deleted because the count fell, whatever slid.
				edit.chain = slices.Insert(edit.chain, at, &Step{Subject: mechanism.Subject, Fold: mechanism.Subject, Note: mechanism.Detail, Range: mechanism.Range})
			}
		}
	}
	return slices.DeleteFunc(all, func(one told) bool { return absorbed[one.Root] })
}

func (s *Step) liesIn(target model.Target) bool {
	if s.Object != nil {
		return target.Covers(*s.Object)
	}
	return target.IsModule && target.Covers(model.Instance{Resource: model.Resource{Module: s.Module}})
}
