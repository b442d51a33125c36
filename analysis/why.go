package analysis

import (
	"planwalk/eval"
	"planwalk/explain"
	"planwalk/model"
)

// Why is the explanation of a plan, and what it rests on.
type Why struct {
	*explain.Report
	// Basis says in a sentence which earlier configuration was used, or what would make the causes certain.
	Basis string
}

// Why traces every replace, delete and update to its causes. The first call may search git history, so it can be slow.
// The error is for a --before that cannot be read, or a limit.
func (a *Analysis) Why() (*Why, error) { return a.why() }

func (a *Analysis) explain() (*Why, error) {
	a.evaluating.Lock()
	defer a.evaluating.Unlock()
	objects := a.oldObjects()
	inputs := explain.Inputs{
		Plan: a.Plan, Graph: a.Graph(), Now: a.snapshot(), Secrets: a.Secrets,
		Assumed:    objects.under(a, a.inputs()),
		Suppose:    func(plan *model.Plan) *eval.Snapshot { return eval.Planned(a.ctx, a.inputs(), plan) },
		Remembered: func(address model.Instance) bool { _, ok := objects.recorded[address]; return ok },
	}
	found, err := a.findEarlier(inputs, objects)
	if err != nil {
		return nil, err
	}
	inputs.Earlier, inputs.Blame = found.snapshot, found.blame
	report := explain.Explain(inputs)
	return &Why{report, a.Text(found.basis)}, inputs.Now.Err()
}

// oldObjects is what existed when the configuration was last applied: before any drift, and at the old addresses.
type oldObjects struct {
	recorded map[model.Instance]model.Lazy
	// current holds what data sources return now, for those whose old result is not on record.
	current map[model.Instance]model.Lazy
}

func (a *Analysis) oldObjects() oldObjects {
	o := oldObjects{map[model.Instance]model.Lazy{}, map[model.Instance]model.Lazy{}}
	for _, object := range a.Plan.Prior.Objects {
		if object.Address.Mode == model.Data {
			o.current[object.Address] = object.Value
		}
	}
	if stored := a.stored(); stored != nil {
		for _, object := range stored.Objects {
			if object.Address.Mode == model.Data {
				o.recorded[object.Address] = object.Value
			}
		}
	}
	for _, changes := range [][]*model.Change{a.Plan.Changes, a.Plan.Drift} {
		for _, change := range changes {
			if change.Deposed == "" && change.Address.Mode == model.Managed && !change.Actions.Is(model.Create) && change.MovedFrom == nil {
				o.recorded[change.Address] = change.Before
			} else if change.Deposed == "" && change.MovedFrom != nil {
				o.recorded[change.Address], o.recorded[*change.MovedFrom] = change.Before, change.Before
			}
		}
	}
	return o
}

func (o oldObjects) under(a *Analysis, inputs eval.Inputs) *eval.Snapshot {
	return eval.Applied(a.ctx, inputs, o.recorded, o.current)
}
