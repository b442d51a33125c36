package analysis

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/unabridge"
	"planwalk/graph"
	"planwalk/internal/memo"
	"planwalk/loader"
	"planwalk/model"
	"planwalk/model/abridged"
)

// unabridged fills in what a plan's text leaves out. The variables that the text gives away may point to a variable file.
func (f *shared) unabridged(input *loader.Input) *loader.Input {
	sources := unabridge.Sources{Inputs: f.inputsOf(input.Config, input.Values), State: input.State, Dependencies: f.pastDependencies(input)}
	plan := unabridge.Plan(f.ctx, input.Plan, sources)
	probe := withPlan(input, new(*input.Plan))
	probe.Plan.Variables = maps.Clone(plan.Variables)
	maps.DeleteFunc(probe.Plan.Variables, func(_ string, value cty.Value) bool { return !value.IsKnown() })
	if matched := f.withPlannedFiles(probe); matched != probe {
		input, sources.Inputs = matched, f.inputsOf(matched.Config, matched.Values)
		plan = unabridge.Plan(f.ctx, input.Plan, sources)
	}
	return withPlan(input, plan)
}

// withPlan is the input with another form of its plan, and with the gaps of that.
func withPlan(input *loader.Input, plan *model.Plan) *loader.Input {
	other := *input
	other.Plan = plan
	other.Gaps = slices.DeleteFunc(slices.Clone(input.Gaps), func(gap model.Gap) bool {
		return slices.ContainsFunc(input.Plan.Gaps, func(own model.Gap) bool { return own.String() == gap.String() })
	})
	other.Gaps = append(other.Gaps, plan.Gaps...)
	return &other
}

// pastDependencies stands in for those of a state: a block's dependencies today, and in the --before version.
func (f *shared) pastDependencies(input *loader.Input) func(model.Resource) []model.Resource {
	graphs := []*graph.Graph{graph.Build(input.Config)}
	if f.namesBefore() {
		if earlier, err := f.namedBefore(); err == nil { // Tracing reports the error.
			graphs = append(graphs, graph.Build(earlier.Config))
		}
	}
	var known memo.Map[model.Resource, []model.Resource]
	return func(block model.Resource) []model.Resource {
		return known.Get(block, nil, func() (blocks []model.Resource) {
			for _, g := range graphs {
				blocks = append(blocks, g.Dependencies(block)...)
			}
			slices.SortFunc(blocks, model.Resource.Compare)
			return slices.Compact(blocks)
		})
	}
}

// doubtTextAsState says that a what-if on a plan's text starts from objects that are only known in part.
func (a *Analysis) doubtTextAsState() {
	if i := slices.IndexFunc(a.Gaps, func(gap model.Gap) bool { return gap.Kind == abridged.Gap }); i >= 0 {
		a.Gaps[i].Detail, a.Gaps[i].Hides = "it shows only a part of what exists, and this prediction starts from that", model.AnyVerb
	}
}
