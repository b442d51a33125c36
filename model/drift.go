package model

import "slices"

// SplitDrift parts what changed outside Terraform into what matters to the plan and the rest.
// As in Terraform, drift matters if it lies in an attribute that feeds a change:
//
//	bucket.tags drifted, and policy, which is updated, reads bucket.tags: it matters.
//	bucket.tags drifted, and only bucket.arn is read: it does not.
//
// So does the drift of an object that the plan itself changes, since the plan may be undoing it.
func (p *Plan) SplitDrift() (relevant, rest []*Change) {
	if len(p.Drift) == 0 {
		return nil, nil
	}
	changing := map[Instance]bool{}
	for _, change := range p.Changes {
		changing[change.Address] = changing[change.Address] || !change.Actions.Idle()
	}
	for _, drift := range p.Drift {
		differs := func(path Path) bool { return !Same(drift.Before.At(path), drift.After.At(path)) }
		read := slices.Concat(p.Relevant[drift.Address], p.Relevant[drift.Address.Instance(NoKey)])
		// A refresh-only plan has no changes, and is made to show drift.
		if len(p.Changes) == 0 || changing[drift.Address] || slices.ContainsFunc(read, differs) {
			relevant = append(relevant, drift)
		} else {
			rest = append(rest, drift)
		}
	}
	return relevant, rest
}
