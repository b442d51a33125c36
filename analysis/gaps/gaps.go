// Package gaps works out what a prediction lacks, how far each lack reaches, and which actions it could hide.
//
// A gap hides an action only if this change can reach it. A variable with no value hides nothing when all that reads it
// is written as it was; it hides deletes when it decides the count of objects that exist.
package gaps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/eval/predict"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
)

// Prediction is what gaps are found in. Finding them needs sole use of the snapshots.
type Prediction struct {
	Plan     *model.Plan
	Graph    *graph.Graph
	Snapshot *eval.Snapshot
	// Imagined is the apply that the prediction starts from, or nil.
	Imagined *eval.Snapshot
	// Faults are the errors and warnings of the configuration.
	Faults hcl.Diagnostics
	// Versions gives a provider's schemas before the change and after it. Each is nil if that version cannot be asked.
	Versions func(provider string) (was, now Schemas)
}

// finder lays each uncertain change at the door of the gaps that reach it.
type finder struct {
	Prediction
	uncertain map[graph.Node][]*model.Change
	explained map[*model.Change]bool
}

// Find lists the gaps of a prediction.
func Find(p Prediction) []model.Gap {
	f := &finder{p, map[graph.Node][]*model.Change{}, map[*model.Change]bool{}}
	for _, change := range p.Plan.Changes {
		if node, _ := p.Graph.Holder(change.Address.Resource); change.Could != 0 {
			f.uncertain[node] = append(f.uncertain[node], change)
		}
	}
	found := slices.Concat(f.failure(), f.variables(), f.blocks(), f.files(), f.providerVersions(), f.engineVersions(), f.generatedOtherwise())
	return append(found, f.remaining()...)
}

// Sort puts the gaps that hide the most destructive actions first.
func Sort(gaps []model.Gap) {
	weight := func(gap model.Gap) int {
		switch {
		case gap.Kind == model.GapFailed:
			return 0
		case gap.Hides&(model.Deletes|model.Replaces) != 0:
			return 1
		case gap.Hides != 0:
			return 2
		}
		return 3
	}
	slices.SortStableFunc(gaps, func(a, b model.Gap) int { return cmp.Compare(weight(a), weight(b)) })
}

// follow gives a gap the reach of a node, and has it hide whatever is uncertain there.
func (f *finder) follow(gap model.Gap, from graph.Node) model.Gap {
	gap.Reach = nil
	if !f.Graph.Has(from) {
		return gap
	}
	for _, node := range append([]graph.Node{from}, f.Graph.Downstream(from)...) {
		if target, ok := targetOf(node); ok {
			gap.Reach = append(gap.Reach, target)
		}
		for _, change := range f.uncertain[node] {
			if f.turnsOn(change, gap) {
				gap.Hides, f.explained[change] = gap.Hides|change.Could, true
			}
		}
	}
	return gap
}

// turnsOn reports whether a gap that reaches an uncertain change may be why it is. With no state, the change itself says what it lacks.
func (f *finder) turnsOn(change *model.Change, gap model.Gap) bool {
	named := gap.Kind == model.GapVariable || gap.Kind == model.GapData || gap.Kind == model.GapModule
	return f.Imagined == nil || !named || slices.Contains(change.Lacks, model.Lack{Kind: gap.Kind, Subject: gap.Subject})
}

func targetOf(node graph.Node) (model.Target, bool) {
	if node.Kind == graph.Placeholder {
		return model.ModuleTarget(node.Module), true
	}
	return model.Target{Instance: node.Block().Instance(model.NoKey)}, node.Kind == graph.Resource && node.Resource.Mode == model.Managed
}

// failure is the gap of a configuration whose plan would stop at an error.
func (f *finder) failure() []model.Gap {
	var gap *model.Gap
	for _, fault := range f.Faults {
		if fault.Severity != hcl.DiagError {
			continue
		}
		if gap == nil {
			gap = &model.Gap{Kind: model.GapFailed, Subject: "the plan", Range: *fault.Subject, Next: "`planwalk check` shows every error.",
				Detail: "it would fail" + strings.TrimSuffix(" at "+display.Location(*fault.Subject), " at ") + " (" + fault.Summary + ")"}
		}
		if !predict.IsPrevention(fault) { // prevent_destroy stops a plan that is known in full.
			gap.Hides = f.possible()
		}
	}
	if gap == nil {
		return nil
	}
	return []model.Gap{*gap}
}

// possible is all that any plan could do: where nothing exists, nothing can be destroyed.
func (f *finder) possible() model.Verbs {
	if f.Imagined == nil && !slices.ContainsFunc(f.Plan.Prior.Objects, func(o *model.Object) bool { return o.Address.Mode == model.Managed }) {
		return model.Creates | model.Reads
	}
	return model.AnyVerb
}

// Unset lists the root variables that have neither a value nor a default.
func Unset(snapshot *eval.Snapshot) []string {
	var names []string
	for name, variable := range config.ByName(snapshot.Config.Root.Variables) {
		_, assigned := snapshot.Assignment(name)
		if _, fixed := snapshot.Fixed[name]; !assigned && !fixed && variable.Default == nil {
			names = append(names, name)
		}
	}
	return names
}

func (f *finder) variables() (found []model.Gap) {
	for _, name := range Unset(f.Snapshot) {
		node := graph.Node{Kind: graph.Variable, Name: name}
		found = append(found, f.follow(model.Gap{
			Kind: model.GapVariable, Subject: node.String(), Range: f.Graph.Range(node), Detail: "no value is given", Next: "Pass --var or --var-file.",
		}, node))
	}
	return found
}

// blocks follows the modules and data sources that the prediction did without. Nearly every configuration has a
// data source, so one is a gap only where it leaves an action open.
func (f *finder) blocks() (found []model.Gap) {
	for _, gap := range f.Plan.Gaps {
		node, inGraph := f.Graph.Find(gap.Subject)
		if own := gap.Reach; inGraph {
			if gap = f.follow(gap, node); node.Kind == graph.Module {
				gap.Reach = append(own, gap.Reach...)
			}
		}
		for _, change := range f.Plan.Changes {
			if gap.Kind == model.GapEarlier && gap.Reach[0].Covers(change.Address) {
				f.explained[change] = true
			}
		}
		if gap.Kind != model.GapData || gap.Hides != 0 {
			found = append(found, gap)
		}
	}
	return found
}

// remaining are the gaps for the uncertain changes that no missing input accounts for. A change that only follows another is in that one's gap.
func (f *finder) remaining() (found []model.Gap) {
	index, reached := map[model.Resource]int{}, map[[2]model.Resource]bool{}
	for _, change := range f.Plan.Changes {
		if change.Could == 0 || f.explained[change] {
			continue
		}
		leader := change
		if change.Follows != nil && change.Follows.Could != 0 && !f.explained[change.Follows] {
			leader = change.Follows
		}
		block := leader.Address.Block()
		if _, seen := index[block]; !seen {
			node, _ := f.Graph.Holder(block)
			gap := model.Gap{
				Kind: model.GapProvider, Subject: block.String(), Detail: leader.Doubt, Range: f.Graph.Range(node),
				Next: "A real plan settles it: `planwalk plan`.", Reach: []model.Target{{Instance: block.Instance(model.NoKey)}},
			}
			if leader.Address.StandsForMany() {
				gap.Kind = model.GapCount
			} else if leader.Askable {
				gap.Next = "--ask-providers lets its installed provider tell, with no credentials."
			}
			for _, lack := range leader.Lacks {
				switch lack.Kind {
				case model.GapWorkspace:
					gap.Kind, gap.Next = lack.Kind, "Name the workspace in TF_WORKSPACE."
				case model.GapEnvironment:
					gap.Kind, gap.Next = lack.Kind, "Set "+lack.Subject+" as it is for the plan."
				}
			}
			index[block], found = len(found), append(found, gap)
		}
		gap, own := &found[index[block]], model.Target{Instance: change.Address.Block().Instance(model.NoKey)}
		if gap.Hides |= change.Could; !reached[[2]model.Resource{block, own.Resource}] && own.Resource != block {
			gap.Reach, reached[[2]model.Resource{block, own.Resource}] = append(gap.Reach, own), true
		}
	}
	return found
}
