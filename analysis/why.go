package analysis

import (
	"cmp"
	"slices"
	"strings"

	"planwalk/analysis/gaps"
	"planwalk/eval"
	"planwalk/eval/recorded"
	"planwalk/explain"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/risk"
	"planwalk/explain/trace"
	"planwalk/internal/parallel"
	"planwalk/loader/config"
	"planwalk/model"
)

// Why is the explanation of a plan, and what it rests on.
type Why struct {
	*cause.Report
	// Basis says in a sentence which earlier configuration was used, or what would make the causes certain.
	Basis   string
	gaps    *[]model.Gap
	outputs *explain.Outputs
}

// Gaps are the analysis's own, and those that keep causes from being traced.
func (w *Why) Gaps() []model.Gap { return *cmp.Or(w.gaps, new([]model.Gap)) }

// Headline sums the causes up, and never gives an all-clear while a gap may hide a change.
func (w *Why) Headline() string {
	hides := model.Hidden(w.Gaps())&(model.Updates|model.Replaces|model.Deletes) != 0
	if hides && len(w.Changes) == 0 {
		return "It is not known what is replaced, deleted or updated"
	}
	return w.Report.Headline(hides)
}

// Why traces every replace, delete and update to its causes. The first call may search git history, so it can be slow.
// The error is for a --before that cannot be read, or a limit.
func (a *Analysis) Why() (*Why, error) { return a.why() }

// prepare works out what tracing is about to ask of a real plan. Tracing takes one core, and this the other.
func (a *Analysis) prepare() risk.Remade {
	for _, change := range a.Plan.Changes {
		if a.ctx.Err() == nil && (change.Actions.Replaces() || change.Actions.Is(model.Update)) {
			model.DifferingPaths(change.Before, change.After)
		}
	}
	return a.Remade()
}

func (a *Analysis) explain() (why *Why, err error) {
	if a.Plan.Source == model.FromPlan {
		parallel.Ahead(a.prepare)
	}
	a.exclusively(func(now *eval.Snapshot) { why, err = a.trace(now) })
	return why, err
}

func (a *Analysis) trace(now *eval.Snapshot) (*Why, error) {
	objects := a.oldObjects()
	inputs := facts.Inputs{
		Plan: a.Plan, Graph: a.Graph(), Now: now, Secrets: a.Secrets,
		Assumed:    objects.under(a, a.inputs()),
		Remade:     a.Remade,
		Remembered: func(address model.Instance) bool { _, ok := objects.recorded[address]; return ok },
	}
	if a.options.Neighbours != nil {
		inputs.Upstream = a.options.Neighbours.Causes
	}
	lacking := a.unreadableFiles(inputs)
	inputs.Lacking = lacking
	found, err := a.findEarlier(inputs, objects)
	if err != nil {
		return nil, err
	}
	inputs.Earlier, inputs.Blame = found.snapshot, found.blame
	if found.snapshot != nil && !a.imagined {
		lacking = append(lacking, a.earlierModules(found.snapshot.Config)...)
	}
	inputs.Lacking = lacking
	report := explain.Explain(inputs, a.prover)
	why := &Why{report, a.Text(strings.TrimSpace(found.basis + " " + a.matched)), new(slices.Concat(a.Gaps, a.presentableGaps(lacking))), &explain.Outputs{Inputs: inputs}}
	return why, cmp.Or(a.ctx.Err(), inputs.Now.Err())
}

// unreadableFiles lists the files that the changed arguments of a real plan read, and that are not at hand.
func (a *Analysis) unreadableFiles(inputs facts.Inputs) (found []model.Gap) {
	if a.Plan.Source != model.FromPlan || a.Config.Sketch {
		return nil
	}
	trace.FilesRead(inputs) // Evaluation is lazy, and this has it meet them.
	for _, use := range inputs.Now.FilesUsed() {
		if use.Err != nil {
			found = append(found, gaps.Unreadable(use))
		}
	}
	return found
}

// earlierModules lists the modules that are at hand today, and not in the version that an earlier configuration names.
func (a *Analysis) earlierModules(earlier *config.Config) (found []model.Gap) {
	for address, module := range earlier.Modules() {
		for name, call := range config.ByName(module.Calls) {
			if child := address.Child(name, model.NoKey); call.Module == nil && a.Config.Call(child) != nil && !a.Config.Call(child).IsMissing() {
				found = append(found, model.Gap{
					Kind: model.GapEarlier, Subject: child.String(), Reach: []model.Target{model.ModuleTarget(child)},
					Detail: "it was " + strings.TrimSpace(call.Source+" "+call.Version) + ", and that is " + call.Missing.String(),
					Next:   "Give a --before folder in which `init` has run.",
				})
			}
		}
	}
	return found
}

// oldObjects is what existed when the configuration was last applied: before any drift, and at the old addresses.
type oldObjects struct {
	recorded map[model.Instance]model.Lazy
	// current holds what data sources return now, for those whose old result is not on record.
	current map[model.Instance]model.Lazy
}

func (a *Analysis) oldObjects() oldObjects {
	o := oldObjects{make(map[model.Instance]model.Lazy, len(a.Plan.Changes)), map[model.Instance]model.Lazy{}}
	for _, object := range a.Plan.Prior.Objects {
		if object.Address.Mode == model.Data {
			o.current[object.Address] = object.Value
		}
	}
	if stored := a.input.State; stored != nil {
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
	return recorded.Applied(a.ctx, inputs, o.recorded, o.current)
}
