package unabridge

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/abridged"
)

// evidence is how the HCL stands up to what the text shows.
type evidence struct {
	snapshot *eval.Snapshot
	// shown holds the values of the variables that an argument takes as they are, and doubted those that feed a disagreement.
	shown   map[string]cty.Value
	doubted map[string]bool
	// disputed are the arguments and instances on which the two disagree. otherInstances says that an instance is among them.
	disputed       []string
	otherInstances bool
	followed       map[site]bool
}

type site struct {
	module     model.Module
	expression config.Expression
}

func newEvidence(snapshot *eval.Snapshot) *evidence {
	return &evidence{snapshot: snapshot, shown: map[string]cty.Value{}, doubted: map[string]bool{}, followed: map[site]bool{}}
}

// weighArguments also drops from written each argument that disagrees with the text.
func (e *evidence) weighArguments(change *model.Change, block *config.Resource, scope *eval.Scope, written map[string]cty.Value) {
	after := change.After.Get()
	for name, value := range config.ByName(maps.Clone(written)) {
		shown, expression := model.Attribute(name).In(after), e.snapshot.Field(block.Body, name)
		if shown.IsNull() || value.IsNull() || expression == nil {
			continue
		}
		agrees := abridged.FitsAttribute(after, name, value) || conform.MayBeRespelled(value, shown)
		if agrees && value.IsKnown() {
			continue
		}
		if variable, ok := variableBehind(scope, expression); ok && abridged.IsExact(shown) {
			if earlier, seen := e.shown[variable]; seen && !model.Same(earlier, shown) {
				shown = cty.DynamicVal
			}
			e.shown[variable] = shown
		}
		if !agrees {
			delete(written, name)
			e.disputed = append(e.disputed, change.Address.String()+"."+name)
			e.doubt(scope, expression)
		}
	}
}

// weighInstance checks that count and for_each give an instance unless the text deletes it.
func (e *evidence) weighInstance(change *model.Change) {
	address := change.Address
	var levels []*eval.Expansion
	var keys []model.Key
	for _, module := range address.Module.Lineage() {
		levels, keys = append(levels, e.snapshot.ExpandCall(module.Parent(), module.Name())), append(keys, module.Key())
	}
	levels, keys = append(levels, e.snapshot.ExpandResource(address.Resource)), append(keys, address.Key)
	given := 0
	for given < len(levels) && levels[given] != nil && levels[given].Scope(keys[given]) != nil {
		given++
	}
	inMissingModule := given > 0 && given < len(levels) && e.snapshot.ModuleAt(address.Module.Lineage()[given-1]) == nil
	if inMissingModule || goes(change) == (given < len(levels)) || given < len(levels) && levels[given] != nil && levels[given].Unknown != "" {
		return
	}
	e.disputed, e.otherInstances = append(e.disputed, address.String()), true
	for _, level := range levels[:min(given+1, len(levels))] {
		if level != nil && level.In != nil {
			_, repetition := level.Argument()
			e.doubt(level.In.Scope, repetition)
		}
	}
}

// variableBehind names the root variable that an expression is, if only locals and module arguments lie between.
func variableBehind(scope *eval.Scope, expression config.Expression) (string, bool) {
	for range model.MaxNesting {
		references := config.References(expression)
		if _, isBare := expression.(*hclsyntax.ScopeTraversalExpr); !isBare || len(references) != 1 || len(references[0].Rest) > 0 {
			break
		}
		if references[0].Kind == config.ToVariable && scope.Module().IsRoot() {
			return references[0].Name, true
		}
		definition, ok := eval.Define(scope, references[0], nil)
		if !ok || len(definition.Path) > 0 {
			break
		}
		scope, expression = definition.Scope, definition.Expression
	}
	return "", false
}

// doubt finds the root variables that feed an expression.
func (e *evidence) doubt(scope *eval.Scope, expression config.Expression) {
	if expression == nil || e.followed[site{scope.Module(), expression}] {
		return
	}
	e.followed[site{scope.Module(), expression}] = true
	for _, reference := range config.References(expression) {
		if reference.Kind == config.ToVariable && scope.Module().IsRoot() {
			e.doubted[reference.Name] = true
		} else if definition, ok := eval.Define(scope, reference, config.PathOf(reference.Rest)); ok {
			e.doubt(definition.Scope, definition.Expression)
		}
	}
}

// variables are the values that outrank the HCL's. One that the user has passed is believed.
func (e *evidence) variables() map[string]cty.Value {
	values := maps.Clone(e.shown)
	for name := range e.doubted {
		assignment, assigned := e.snapshot.Assignment(name)
		if _, isShown := values[name]; isShown || assigned && !slices.Contains(e.snapshot.Config.Values, assignment) {
			delete(e.doubted, name)
		} else {
			values[name] = cty.DynamicVal
		}
	}
	return values
}

// gaps rewords the text's own gap, now that part of it is filled, and adds one for any disagreement.
func (e *evidence) gaps(own []model.Gap, hasState bool) []model.Gap {
	gaps := slices.Clone(own)
	gap := &gaps[slices.IndexFunc(gaps, func(gap model.Gap) bool { return gap.Kind == abridged.Gap })]
	switch {
	case e.snapshot.Config.Sketch:
		return gaps
	case hasState:
		gap.Detail = "it leaves out variables and what does not change, so the HCL and the state stand in for those; what data sources returned is not known"
	default:
		gap.Detail = "it leaves out variables and what does not change, so the HCL stands in for those, and for the order of deletes; what providers filled in is not known"
	}
	var names []string
	for name := range config.ByName(e.doubted) {
		names = append(names, "var."+name)
	}
	if names != nil {
		gaps = append(gaps, model.Gap{
			Kind: model.GapVariable, Subject: display.List(names, 5), Next: "Pass the --var and --var-file that the plan was made with.",
			Detail: "the plan's text shows values that do not follow from what the files here give, so that is not used",
		})
	}
	if slices.Sort(e.disputed); len(e.disputed) > 0 {
		gaps = append(gaps, model.Gap{
			Kind: model.GapConfiguration, Subject: gap.Subject, Next: "Check out the commit that was planned, and pass its variables.",
			Detail: "the HCL does not give what it shows for " + display.List(e.disputed, 3) + ", so causes there may be wrong",
		})
	}
	return gaps
}
