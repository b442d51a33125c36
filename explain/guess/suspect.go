package guess

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/eval/predict"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// Suspect is an input that feeds a value, and whose own past is not on record.
type Suspect struct {
	Root cause.Root
	// texts spell what it gives today, and holds says that this is a collection.
	texts []string
	holds bool
	// Steps lead from it to the value that it feeds.
	Steps []cause.Step
	// prior is how readily its kind changes. It settles what the values do not.
	prior float64
	Data  model.Instance
}

// The priors. Those below zero are for lines that show nothing of their own in a value.
const (
	priorPacked    = 0.8
	priorAssigned  = 0.7
	priorFile      = 0.6
	priorData      = 0.5
	priorDefault   = 0.3
	priorLiteral   = 0.2
	priorReference = -0.1
	priorContainer = -0.15
	// A module is edited less often than what calls it.
	priorInModule = -0.09
)

const (
	maxSuspects = 256
	// mostInstances is how many instances of a module are looked into for suspects.
	mostInstances = 8
)

func newSuspect(root cause.Root, value cty.Value, prior float64) Suspect {
	return Suspect{Root: root, texts: texts(value), holds: value != cty.NilVal && model.HasElements(value), prior: prior}
}

// Suspects lists the variables, lines, files and data sources that feed a path. Resources are not among them:
// the plan says whether those change.
func (t *Guesser) Suspects(scope *eval.Scope, expression config.Expression, path model.Path) []Suspect {
	s, path := t.Narrowed(facts.Site{Now: scope, Expression: expression}, path)
	s = t.Shared(s)
	key := facts.Question{Site: s, Path: path.String()}
	if found, done := t.suspected[key]; done {
		return found
	}
	t.suspected[key] = nil
	feeding := t.Feeds(s, path)
	found := lineSuspects(scope.Module(), feeding)
	for _, one := range feeding.Reads {
		found = append(found, t.suspectsBehind(s.Now, one)...)
	}
	for _, file := range t.Effects(s.Now, s.Expression).Files {
		if feeding.Reaches(s.Expression, file.Call) {
			found = append(found, fileSuspect(scope, file.Name))
		}
	}
	t.suspected[key] = likeliest(found)
	return t.suspected[key]
}

// likeliest orders suspects by their priors, and drops repeats.
func likeliest(all []Suspect) []Suspect {
	slices.SortStableFunc(all, func(a, b Suspect) int { return cmp.Compare(b.prior, a.prior) })
	seen := map[[2]string]bool{}
	all = slices.DeleteFunc(all, func(one Suspect) bool {
		key := [2]string{one.Root.Subject, strings.Join(one.texts, "\n")}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
	return all[:min(len(all), maxSuspects)]
}

func fileSuspect(scope *eval.Scope, name string) Suspect {
	text, _ := facts.FileText(scope, name)
	root := cause.Root{Kind: cause.File, Subject: name, Range: hcl.Range{Filename: name, Start: hcl.InitialPos, End: hcl.InitialPos}, Detail: "may have changed"}
	return newSuspect(root, cty.StringVal(strings.ToValidUTF8(text, "")), priorFile)
}

// lineSuspects gives a suspect for each literal, and a fainter one for each reference and each collection that is written out.
func lineSuspects(module model.Module, feeding *facts.Feeding) []Suspect {
	var found []Suspect
	for _, literal := range feeding.Literals {
		found = append(found, lineSuspect(module, literal.Range(), literal.Val, priorLiteral))
	}
	for _, one := range feeding.Reads {
		if one.Range.Filename != "" {
			found = append(found, lineSuspect(module, one.Range, cty.NilVal, priorReference))
		}
	}
	for _, container := range feeding.Containers {
		if at := container.Range(); at.Filename != "" {
			found = append(found, lineSuspect(module, at, cty.EmptyTupleVal, priorContainer))
		}
	}
	return found
}

func lineSuspect(module model.Module, at hcl.Range, value cty.Value, prior float64) Suspect {
	if at.Filename == "" {
		return newSuspect(cause.Root{Kind: cause.Unknown, Subject: "a constant", Detail: "may have been edited: --config DIR would give the line"}, value, 0)
	}
	if !module.IsRoot() {
		prior += priorInModule
	}
	return newSuspect(cause.Root{Kind: cause.Expression, Subject: display.Location(at), Range: at, Detail: "may have been edited"}, value, prior)
}

func (t *Guesser) suspectsBehind(scope *eval.Scope, r facts.Read) []Suspect {
	module := t.Now.Config.Module(scope.Module())
	known := r.Path
	if wildcard := slices.Index(known, model.AnyKey); wildcard >= 0 {
		known = known[:wildcard]
	}
	switch {
	case r.Kind == config.ToVariable && scope.Module().IsRoot() && module.Variables[r.Name] != nil:
		root := t.VariableRoot(r.Name)
		root.Detail = "may have changed"
		prior := priorAssigned
		if variable := module.Variables[r.Name]; variable.Default != nil && root.Range == variable.Default.Range() {
			prior = priorDefault
		}
		return []Suspect{newSuspect(root, known.In(root.After), prior)}
	case r.Kind == config.ToResource && r.Resource.Mode == model.Data && module.Resources[r.Resource] != nil:
		return t.suspectsInData(scope, r)
	case r.Kind == config.ToModule && len(known) < len(r.Path) && len(known) == 0:
		return t.suspectsInInstances(scope, r)
	}
	d, ok := eval.Define(scope, r.Reference, r.Path)
	if !ok && r.Kind == config.ToLocal {
		return []Suspect{{Root: cause.Root{Kind: cause.Unknown, Subject: scope.Module().Static().Qualify(r.Subject()), Detail: "is not in plan JSON: --config DIR would give more"}}}
	} else if !ok {
		return nil
	}
	found, step := t.Suspects(d.Scope, d.Expression, d.Path), t.StepOf(d, r.Path)
	if r.Kind == config.ToVariable && !t.Now.Config.Sketch {
		found = slices.Concat(found, t.suspectsInDefaults(scope, r, step.After))
	}
	return ledOn(found, step)
}

// suspectsInDefaults are for a module's variable that is left to a default: that of optional(), and the module block,
// which may have passed it before.
func (t *Guesser) suspectsInDefaults(scope *eval.Scope, r facts.Read, given cty.Value) []Suspect {
	var found []Suspect
	module := scope.Module()
	if given.IsNull() {
		if fallback := t.OptionalDefault(module, r); fallback != nil {
			found = append(found, lineSuspect(module, fallback.Range(), t.ValueIn(scope, fallback), priorLiteral))
		}
	}
	if call := t.Now.Config.Call(module); call.Arguments.Attribute(r.Name) == nil {
		found = append(found, lineSuspect(module.Parent(), call.Range, cty.NilVal, priorReference))
	}
	return found
}

func (t *Guesser) suspectsInInstances(scope *eval.Scope, r facts.Read) []Suspect {
	var found []Suspect
	if expansion := t.Now.ExpandCall(scope.Module(), r.Name); expansion != nil {
		for _, key := range expansion.Keys[:min(len(expansion.Keys), mostInstances)] {
			if key != model.AnyKey {
				found = append(found, t.suspectsBehind(scope, facts.Read{Reference: r.Reference, Path: model.Path{key}.Join(r.Path[1:]...)})...)
			}
		}
	}
	return found
}

func (t *Guesser) suspectsInData(scope *eval.Scope, r facts.Read) []Suspect {
	expansion := t.Now.ExpandResource(r.Resource.In(scope.Module()))
	key, path := eval.SplitKey(expansion.Repetition, r.Path)
	var found []Suspect
	for _, one := range expansion.Keys {
		address := r.Resource.In(scope.Module()).Instance(one)
		// A read that is put off, or whose old result is on record, is followed exactly.
		if (one == key || key == model.AnyKey) && t.Plan.ChangeOf(address) == nil && !t.Remembered(address) && len(found) < maxSuspects {
			inside := t.DataSuspects(address)
			if len(inside) > 0 && inside[0].Root.Kind == cause.Data && inside[0].Data == address {
				inside[0].texts = texts(r.Path.In(scope.Referenced(r.Reference)))
				if len(inside) > 1 && inside[1].prior == priorPacked { // A checksum speaks as much for the files behind it.
					inside[1].texts = inside[0].texts
				}
			}
			found = append(found, ledOn(inside, cause.Step{Object: &address, Path: path, Range: t.Declaration(address)})...)
		}
	}
	return found
}

// DataSuspects lists the data source itself, unless it is pure, and then all that feeds its arguments.
func (t *Guesser) DataSuspects(address model.Instance) []Suspect {
	block, scope := t.Now.Config.Resource(address.Resource), t.Now.InstanceScope(address)
	var found []Suspect
	if !provider.IsPure(address.ResourceName) {
		found = append(found, Suspect{Root: t.DataRoot(address, "may now return something else"), prior: priorData, Data: address})
	}
	if module, settings := predict.ProviderBlock(scope.In, block.Provider); settings != nil && provider.Facts(block.Type).Computes == provider.OwnRegion {
		if region := module.Field(settings.Body, provider.Region); region != nil {
			return t.Suspects(module.Scope, region, nil)
		}
	}
	if source, packs := predict.PackedSource(scope, block); packs {
		found = append(found, Suspect{Root: cause.Root{Kind: cause.File, Subject: source, Detail: "may have changed"}, prior: priorPacked})
	}
	for _, name := range eval.FieldNames(block.Body) {
		s := facts.Site{Now: scope, Expression: t.Now.Field(block.Body, name)}
		if file, ok := facts.FileArgument(block, name, t.Value(s)); ok {
			found = append(found, fileSuspect(scope, file))
		}
		found = append(found, t.Suspects(scope, s.Expression, nil)...)
	}
	return found
}

func ledOn(suspects []Suspect, step cause.Step) []Suspect {
	suspects = slices.Clone(suspects)
	for i := range suspects {
		suspects[i].Steps = append(slices.Clip(suspects[i].Steps), step)
	}
	return suspects
}
