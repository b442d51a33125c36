package survey

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/inspect/access"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/repo/stackset"
)

// Kind is a kind of block, as JSON spells it.
type Kind string

// The kinds.
const (
	Resource Kind = "resource"
	Call     Kind = "module"
	Variable Kind = "variable"
	Local    Kind = "local"
	Output   Kind = "output"
	Data     Kind = "data"
	Provider Kind = "provider"
)

var kinds = []Kind{Resource, Call, Variable, Local, Output, Data, Provider}

// Sheet is all that the survey takes from one stack.
type Sheet struct {
	*stackset.Stack
	Uses []*Use
	// Regions has those that each cloud's provider blocks name.
	Regions map[string][]string
	// Reads has, for each stack whose outputs it is seen to read, their names.
	Reads map[string][]string
	// Unread are the reasons why it may have blocks that the sheet lacks.
	Unread []model.Gap
}

// Use is one block in one stack. Its strings are not masked, and its values are.
type Use struct {
	Sheet   *Sheet
	Kind    Kind
	Address string
	// Module is the one that declares it. Resource is set for a resource or a data source, and Name for any other kind.
	Module   model.Module
	Resource model.Resource
	Name     string
	// At is where it starts, as the stack's analysis names files, and Place as the set does.
	At, Place hcl.Range
	Instances []Instance
	// Uncounted says that the number of instances is not known.
	Uncounted bool
	// Service is zero for what builds nothing itself.
	Service   provider.Service
	HoldsData bool
	// Public says how it is open to the internet.
	Public []display.Text
	// Source and Version are those of a module block. A local source is a folder of the set. Missing says that it is not installed.
	Source, Version string
	Missing         bool

	body     *config.Body
	lastLine int
	rank     int
	// names, values and written are what a search looks through: in lower case, and with no secret.
	names, values, written string
}

// Instance is the value that a block has once: an object of its arguments or attributes, or a named value itself.
type Instance struct {
	// Address has only its Module for a named value, and its Module and Key for a module block.
	Address model.Instance
	Value   cty.Value
}

// Label is the address, fit to show.
func (u *Use) Label() display.Text { return u.Sheet.Masker().Name(u.Address) }

func read(stack *stackset.Stack) (sheet *Sheet) {
	defer func() { // One stack must not take the survey of the others with it.
		if fault := recover(); fault != nil {
			detail := stack.Masker().Text(fmt.Sprint("planwalk crashed on it, which is a bug. Please report it: ", fault))
			sheet = &Sheet{Stack: stack, Unread: []model.Gap{{Kind: model.GapFailed, Subject: display.Safe(stack.Name), Detail: detail.String()}}}
		}
	}()
	sheet = &Sheet{Stack: stack, Regions: map[string][]string{}, Reads: map[string][]string{}}
	a := stack.Analysis
	for _, gap := range stack.Gaps() {
		if a == nil || slices.Contains([]model.GapKind{model.GapModule, model.GapConfiguration, model.GapFailed, model.GapUnsupported}, gap.Kind) {
			// An assumed output shows no block, so that way out is none here.
			steps := slices.DeleteFunc(strings.SplitAfter(gap.Next, ". "), func(step string) bool { return strings.Contains(step, "--assume") })
			gap.Next = strings.TrimSpace(strings.Join(steps, ""))
			sheet.Unread = append(sheet.Unread, gap)
		}
	}
	if a == nil {
		return sheet
	}
	r := reader{Sheet: sheet, planned: map[model.Resource][]Instance{}, isWhole: a.Trusted() && !a.Failed()}
	for _, change := range a.Plan.Changes {
		if block := change.Address.Block(); change.Deposed == "" && !change.Actions.Is(model.Delete) && !change.Actions.Is(model.Forget) {
			r.planned[block] = append(r.planned[block], Instance{change.Address, change.After.Get()})
		}
	}
	a.Evaluate(func(s *eval.Snapshot) {
		r.snapshot = s
		for address, module := range a.Config.Modules() {
			r.module(address, module)
		}
	})
	// Only now has evaluation brought every secret to light.
	for _, use := range sheet.Uses {
		for i := range use.Instances {
			use.Instances[i].Value = a.Secrets.Mask(use.Instances[i].Value)
		}
		use.index()
	}
	sheet.noteRegions()
	sheet.notePublic()
	return sheet
}

type reader struct {
	*Sheet
	snapshot *eval.Snapshot
	planned  map[model.Resource][]Instance
	// isWhole says that a block with no planned instance has none.
	isWhole bool
}

func (r *reader) add(kind Kind, module model.Module, name string, at, end hcl.Range) *Use {
	use := &Use{Sheet: r.Sheet, Kind: kind, Address: module.Qualify(name), Module: module, Name: name, At: at, Place: r.Place(at), lastLine: at.End.Line}
	if end.Filename == at.Filename {
		use.lastLine = max(use.lastLine, end.End.Line)
	}
	const ranksOfAKind = 3
	use.rank, r.Uses = ranksOfAKind*slices.Index(kinds, kind), append(r.Uses, use)
	return use
}

func (r *reader) module(address model.Module, module *config.Module) {
	var scopes []*eval.Scope
	for _, instance := range r.snapshot.ModuleInstances(address) {
		if scope := r.snapshot.ModuleScope(instance); scope != nil {
			scopes = append(scopes, scope)
		}
	}
	named := func(use *Use, isSecret bool, value func(*eval.Scope) cty.Value) {
		for _, scope := range scopes {
			instance := Instance{Value: value(scope)}
			if instance.Address.Module = scope.Module(); isSecret {
				instance.Value = instance.Value.Mark(model.Sensitive)
			}
			use.Instances = append(use.Instances, instance)
		}
		if isSecret {
			use.lastLine = 0
		}
	}
	for _, block := range module.SortedResources() {
		r.resource(address, block, scopes)
	}
	for _, call := range config.ByName(module.Calls) {
		r.call(address, module, call, scopes)
	}
	for name, variable := range config.ByName(module.Variables) {
		use := r.add(Variable, address, "var."+name, variable.Range, rangeOf(variable.Default))
		named(use, variable.IsSecret(), func(scope *eval.Scope) cty.Value { return r.snapshot.Variable(scope.Module(), name) })
	}
	for name, local := range config.ByName(module.Locals) {
		named(r.add(Local, address, "local."+name, local.Range, rangeOf(local.Value)), false, func(scope *eval.Scope) cty.Value { return scope.In.Local(name).Value })
	}
	for name, output := range config.ByName(module.Outputs) {
		if output.Value != nil {
			use := r.add(Output, address, "output."+name, output.Range, output.Value.Range())
			named(use, output.Sensitive || output.Ephemeral, func(scope *eval.Scope) cty.Value { return scope.Value(output.Value) })
		}
	}
	var providers []*config.Provider
	for _, block := range module.Providers {
		providers = append(providers, block)
	}
	slices.SortFunc(providers, func(a, b *config.Provider) int { return strings.Compare(a.String(), b.String()) })
	for _, block := range providers {
		// Its other arguments are often credentials, which no schema here marks.
		use := r.add(Provider, address, "provider."+block.String(), block.Range, hcl.Range{})
		if region := block.Body.Attribute("region"); region != nil && block.ForEach == nil {
			use.Source = block.Name
			named(use, false, func(scope *eval.Scope) cty.Value {
				return cty.ObjectVal(map[string]cty.Value{"region": scope.Value(region.Value)})
			})
		}
	}
	for _, scope := range scopes {
		r.noteReads(scope, module)
	}
}

func rangeOf(expression config.Expression) hcl.Range {
	if expression == nil {
		return hcl.Range{}
	}
	return expression.Range()
}

func (r *reader) resource(module model.Module, block *config.Resource, scopes []*eval.Scope) {
	kind := Data
	if block.Mode == model.Managed {
		kind = Resource
	}
	use := r.add(kind, module, block.String(), block.Range, block.Body.Range)
	use.Resource, use.Name, use.body = block.In(module), "", block.Body
	if kind == Data {
		for _, scope := range scopes {
			expansion := scope.In.ExpandResource(block)
			for _, key := range expansion.Keys {
				use.Instances = append(use.Instances, Instance{block.In(scope.Module()).Instance(key), r.arguments(expansion.Scope(key), block.Body, func(name string) bool {
					schema := r.Analysis.Schema(use.Resource)
					return block.Mode != model.Data || schema != nil && schema.Fields[name] != nil && schema.Fields[name].Sensitive
				})})
			}
		}
		return
	}
	use.Service, use.Instances = provider.ServiceOf(block.Type), r.planned[use.Resource]
	if use.Instances == nil && !r.isWhole { // An error may have hidden them.
		for _, scope := range scopes {
			expansion := scope.In.ExpandResource(block)
			for _, key := range expansion.Keys {
				use.Instances = append(use.Instances, Instance{block.In(scope.Module()).Instance(key), cty.DynamicVal})
			}
		}
	}
	use.Uncounted = slices.ContainsFunc(use.Instances, func(instance Instance) bool { return instance.Address.StandsForMany() })
	switch use.HoldsData, _ = provider.HoldsData(block.Type); {
	case use.Service.IsPart:
		use.rank += 2
	case !use.HoldsData:
		use.rank++
	}
}

func (r *reader) call(module model.Module, caller *config.Module, call *config.Call, scopes []*eval.Scope) {
	use := r.add(Call, module, "module."+call.Name, call.Range, call.Arguments.Range)
	use.Source, use.Version, use.Missing, use.body = call.Source, call.Version, call.Module == nil, call.Arguments
	if strings.HasPrefix(call.Source, "./") || strings.HasPrefix(call.Source, "../") {
		if files := r.Analysis.Config.Files; files != nil {
			use.Source = r.File(files.Origin(path.Join(caller.Dir, call.Source)))
		}
	} else if source, query, _ := strings.Cut(call.Source, "?"); strings.HasPrefix(query, "ref=") || strings.HasPrefix(query, "version=") {
		use.Source = source
		_, use.Version, _ = strings.Cut(query, "=")
	}
	if use.Missing {
		use.Service, _ = provider.ServiceOfModule(call.Source)
	}
	isSecret := func(name string) bool {
		return call.Module != nil && call.Module.Variables[name] != nil && call.Module.Variables[name].IsSecret()
	}
	if slices.ContainsFunc(call.Arguments.Attributes, func(argument *config.Attribute) bool {
		return isSecret(argument.Name) && len(config.References(argument.Value)) == 0
	}) {
		use.lastLine = 0 // A short secret is not known by its text.
	}
	for _, scope := range scopes {
		expansion := scope.In.ExpandCall(call)
		for _, key := range expansion.Keys {
			instance := Instance{Value: r.arguments(expansion.Scope(key), call.Arguments, isSecret)}
			instance.Address.Module, instance.Address.Key = scope.Module(), key
			use.Instances, use.Uncounted = append(use.Instances, instance), use.Uncounted || key == model.AnyKey
		}
	}
}

func (r *reader) arguments(scope *eval.Scope, body *config.Body, isSecret func(name string) bool) cty.Value {
	if scope == nil {
		return cty.DynamicVal
	}
	values := map[string]cty.Value{}
	for _, name := range eval.FieldNames(body) {
		if values[name] = scope.Value(r.snapshot.Field(body, name)); isSecret(name) {
			values[name] = values[name].Mark(model.Sensitive)
		}
	}
	return cty.ObjectVal(values)
}

// noteReads finds the outputs of other stacks that a module, or the wrapper of the root module, names.
func (r *reader) noteReads(scope *eval.Scope, module *config.Module) {
	if len(r.DependsOn) == 0 {
		return
	}
	seen := map[string]bool{}
	var look func(config.Expression)
	look = func(expression config.Expression) {
		for _, ref := range config.References(expression) {
			if ref.Kind != config.ToWrapper && (ref.Kind != config.ToResource || ref.Resource.Mode != model.Data) {
				continue
			}
			handovers, within := scope.OutputPath(ref, config.PathOf(ref.Rest))
			for _, handover := range handovers {
				if len(within) > 0 {
					if name, _ := within[0].Name(); !slices.Contains(r.Reads[handover.Stack], name) {
						r.Reads[handover.Stack] = append(r.Reads[handover.Stack], name)
						slices.Sort(r.Reads[handover.Stack])
					}
				}
			}
			if ref.Kind == config.ToWrapper && !seen[ref.Name] {
				seen[ref.Name] = true
				if definition, ok := eval.Define(scope, ref, nil); ok {
					look(definition.Expression)
				}
			}
		}
	}
	for expression := range module.Expressions() {
		look(expression)
	}
	if scope.Module().IsRoot() {
		for name := range module.Variables {
			if assignment, ok := r.snapshot.Assignment(name); ok && assignment.Value != nil {
				look(assignment.Value)
			}
		}
	}
}

func (s *Sheet) noteRegions() {
	for _, use := range s.Uses {
		for _, instance := range use.Instances {
			if use.Kind != Provider {
				break
			}
			if region, known := plainText(model.Attribute("region").In(instance.Value)); known {
				cloud := provider.CloudOf(use.Source)
				s.Regions[cloud] = append(s.Regions[cloud], region)
			}
		}
	}
}

func (s *Sheet) notePublic() {
	grants := map[model.Resource][]access.Grant{}
	for _, grant := range access.Public(s.Analysis) {
		grants[grant.Address.Block()] = append(grants[grant.Address.Block()], grant)
	}
	for _, use := range s.Uses {
		if use.Kind != Resource {
			continue
		}
		for _, grant := range grants[use.Resource] {
			words := display.Format("%s: %s", grant.Who.Exact(s.Masker()), s.Masker().Text(grant.What))
			if !grant.Certain {
				words = display.Format("%s (not certain)", words)
			}
			if !slices.ContainsFunc(use.Public, func(said display.Text) bool { return said.String() == words.String() }) {
				use.Public = append(use.Public, words)
			}
		}
		if exposure, known := provider.ExposureOf(use.Resource.Type); known && slices.ContainsFunc(use.Instances, func(instance Instance) bool {
			value := model.Attribute(exposure.Argument).In(instance.Value)
			text, _ := plainText(value)
			isUnset := !use.body.Sets(exposure.Argument) || value.IsNull()
			return exposure.Argument == "" || exposure.Unset && isUnset || slices.Contains(strings.Fields(exposure.Is), text)
		}) {
			use.Public = append(use.Public, s.Masker().Text(exposure.Says))
		}
	}
}
