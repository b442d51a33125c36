package exercise

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// outcome is a plan, cut down to what goals can ask about. A value that is known only after apply is null in it, as in plan JSON.
// One that planwalk cannot predict is unknown.
type outcome struct {
	// fault is the summary of the first error.
	fault     string
	objects   []object
	outputs   map[string]cty.Value
	formatted bool
	// printed has the values that Terraform would print in the plan.
	printed string
	// hidden is what the plan may do beyond its objects, and doubt says why.
	hidden         model.Verbs
	doubt, summary string
}

type object struct {
	address             model.Instance
	verb                string
	movedFrom, importID string
	// byIdentity marks an import that names its object in some other way than by an id.
	createdFirst, byIdentity bool
	values                   cty.Value
	// needs lists the resource blocks and root variables that it depends on, directly or not.
	needs []string
	// could is what an uncertain change may turn out to be.
	could model.Verbs
}

func outcomeOf(a *analysis.Analysis) *outcome {
	o := &outcome{outputs: map[string]cty.Value{}, formatted: isFormatted(a.Config), summary: a.Summary()}
	for _, fault := range a.Diagnostics {
		if fault.Severity == hcl.DiagError {
			o.fault = cmp.Or(o.fault, fault.Summary)
		}
	}
	if o.fault != "" {
		return o
	}
	if faults := a.Order().Diagnostics; faults.HasErrors() {
		o.fault = faults[0].Summary
	}
	if missing := a.Placeholders(); missing != nil {
		o.hidden, o.doubt = model.AnyVerb, missing[0].Address.String()+" is not installed"
	}
	var shown []string
	for _, change := range a.Plan.Changes {
		if change.Address.Mode == model.Managed {
			o.add(a, change)
		}
	}
	a.Evaluate(func(snapshot *eval.Snapshot) {
		for name, output := range config.ByName(a.Config.Root.Outputs) {
			result := snapshot.RootModule.Output(output)
			if !output.Sensitive {
				o.print(result.Value)
				shown = append(shown, "`"+name+"` is `"+display.Short(a.Secrets.Mask(result.Value), 40)+"`")
			}
			if o.outputs[name] = settled(result.Value); result.Doubt.Hard || !result.Doubt.IsNone() && !result.Value.IsWhollyKnown() {
				o.outputs[name], o.doubt = cty.DynamicVal, cmp.Or(o.doubt, result.Doubt.Reason)
			}
		}
	})
	if len(shown) == 1 {
		o.summary = shown[0]
	}
	return o
}

func (o *outcome) add(a *analysis.Analysis, change *model.Change) {
	added := object{address: change.Address, verb: change.Actions.Verb(), createdFirst: change.Actions.CreatesFirst(), values: settled(change.After.Get())}
	if o.print(change.After.Get()); change.MovedFrom != nil {
		added.movedFrom = change.MovedFrom.String()
	}
	if change.Importing {
		if added.importID = importID(a, change.Address); added.importID == "" {
			added.byIdentity, o.doubt = true, cmp.Or(o.doubt, "it reads an import block's id, and not its identity")
		}
	}
	if !change.Certain() {
		added.could, o.doubt = change.Could|model.VerbNamed(added.verb), cmp.Or(o.doubt, change.Doubt)
	}
	if change.MayReplace {
		added.could |= model.Replaces
	}
	if change.Address.StandsForMany() {
		o.hidden = model.AnyVerb
	}
	if block := graph.BlockNode(change.Address.Resource); a.Graph().Has(block) {
		added.values = located(a, block, added.values)
		for _, node := range a.Graph().Upstream(block) {
			if node.Kind == graph.Resource || node.Kind == graph.Variable && node.Module.IsRoot() {
				added.needs = append(added.needs, node.String())
			}
		}
	}
	o.objects = append(o.objects, added)
}

// print goes by Terraform's marks alone: planwalk's own masking hides more than Terraform does.
func (o *outcome) print(value cty.Value) {
	_ = cty.Walk(value, func(path cty.Path, part cty.Value) (bool, error) {
		if part.IsMarked() {
			return false, nil
		}
		if len(path) > 0 {
			o.printed += fmt.Sprintf("%#v", path[len(path)-1])
		}
		if part.Type().IsPrimitiveType() {
			o.printed += part.GoString()
		}
		return true, nil
	})
}

// located gives a new object the region, and the like, that it takes from its provider's settings. A prediction leaves those unknown.
func located(a *analysis.Analysis, block graph.Node, values cty.Value) cty.Value {
	edges := a.Graph().Needs(block)
	i := slices.IndexFunc(edges, func(edge graph.Edge) bool { return edge.Reason == graph.UsesProvider && edge.To.Module.IsRoot() })
	if i < 0 || values.IsNull() {
		return values
	}
	name, alias, _ := strings.Cut(edges[i].To.Name, ".")
	settings, attributes := a.Config.Root.Providers[config.ProviderName{Name: name, Alias: alias}], values.AsValueMap()
	for _, location := range provider.Locations {
		if value, has := attributes[location]; has && value.IsNull() && settings != nil && settings.Body.Attribute(location) != nil {
			a.Evaluate(func(snapshot *eval.Snapshot) {
				attributes[location] = settled(snapshot.RootModule.Scope.Value(settings.Body.Attribute(location).Value))
			})
		}
	}
	return cty.ObjectVal(attributes)
}

// importID finds the id in the import block for an address, whether or not that has for_each.
func importID(a *analysis.Analysis, address model.Instance) (id string) {
	a.Evaluate(func(snapshot *eval.Snapshot) {
		root := snapshot.RootModule
		for _, block := range a.Config.Root.Imports {
			scopes := []*eval.Scope{root.Scope}
			if block.ForEach != nil {
				scopes = nil
				each := root.Scope.Value(block.ForEach)
				for key, value := range model.Elements(settled(each)) {
					if each.Type().IsSetType() && value.Type() == cty.String {
						key = model.StringKey(value.AsString())
					}
					scopes = append(scopes, root.EachScope(key, value))
				}
			}
			for _, scope := range scopes {
				if target, ok := block.Target(scope.Value); ok && target.Instance == address && block.ID != nil {
					if value := settled(scope.Value(block.ID)); value.Type() == cty.String && !value.IsNull() {
						id = value.AsString()
					}
				}
			}
		}
	})
	return id
}

// settled drops marks, and puts null for what is known only after apply. Collections become tuples and objects, as JSON's do,
// so that a goal can compare one with a literal.
func settled(value cty.Value) cty.Value {
	value, _ = value.Unmark()
	switch kind := value.Type(); {
	case !value.IsKnown() || value.IsNull():
		return cty.NullVal(cty.DynamicPseudoType)
	case kind.IsObjectType() || kind.IsMapType():
		attributes := value.AsValueMap()
		for name, attribute := range attributes {
			attributes[name] = settled(attribute)
		}
		return cty.ObjectVal(attributes)
	case value.CanIterateElements():
		elements := value.AsValueSlice()
		for i, element := range elements {
			elements[i] = settled(element)
		}
		return cty.TupleVal(elements)
	}
	return value
}

func isFormatted(code *config.Config) bool {
	for name, text := range code.Sources {
		if slices.ContainsFunc([]string{".tf", ".tfvars"}, func(end string) bool { return strings.HasSuffix(name, end) }) && !bytes.Equal(hclwrite.Format(text), text) {
			return false
		}
	}
	return true
}
