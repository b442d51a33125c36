package origin

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/analysis/stack"
	"planwalk/eval"
	"planwalk/eval/render"
	"planwalk/loader/config"
	"planwalk/model"
)

// Back gives a trail for a named value, for each argument of a resource, or for each named value of a module.
// It is empty for a block that has no instance, or whose source is not at hand.
func Back(a *stack.Stack, subject Subject) (trails []*Hop) {
	var crossings []func()
	a.Evaluate(func(s *eval.Snapshot) {
		start := func() *backward { return &backward{site{Stack: a}, map[visit]bool{}, new(int), &crossings} }
		if !subject.IsModule {
			if scope := scopeOf(s, subject.Instance); scope != nil {
				trails = arguments(start, scope, scope.In.Declared.Resources[subject.ResourceName])
			}
		} else if m := instanceOf(s, subject.Module); m != nil {
			for _, name := range namesIn(m.Declared) {
				if subject.Name == "" || subject.Name == name {
					trails = append(trails, start().named(m, name))
				}
			}
		}
	})
	for ; len(crossings) > 0; crossings = crossings[1:] { // Another stack has a lock of its own, so it waits until this one's is free.
		crossings[0]()
	}
	return trails
}

func namesIn(module *config.Module) (names []string) {
	for name := range config.ByName(module.Variables) {
		names = append(names, "var."+name)
	}
	for name := range config.ByName(module.Locals) {
		names = append(names, "local."+name)
	}
	for name := range config.ByName(module.Outputs) {
		names = append(names, "output."+name)
	}
	return names
}

// backward makes one trail.
type backward struct {
	site
	seen      map[visit]bool
	hops      *int
	crossings *[]func()
}

type visit struct {
	module     *eval.Module
	key        model.Key
	expression config.Expression
	path       string
}

func arguments(start func() *backward, scope *eval.Scope, block *config.Resource) (trails []*Hop) {
	subject := Subject{Target: model.Target{Instance: block.In(scope.Module()).Instance(scope.Key())}}
	add := func(in *eval.Scope, at model.Path, expression config.Expression, within model.Path) {
		b, secret := start(), isSecretArgument(scope, block.ResourceName, at)
		h := b.hop(at.String(), subject)
		h.Value = b.masked(partOf(within, in.Value(expression)), secret)
		b.define(h, in, expression, within, secret)
		trails = append(trails, h)
	}
	if name, expression := block.Argument(); expression != nil {
		add(scope.In.Scope, model.Attribute(name), expression, nil)
	}
	var addBody func(body *config.Body, above model.Path)
	addBody = func(body *config.Body, above model.Path) {
		for _, name := range eval.FieldNames(body) {
			at, nested := above.Join(model.StringKey(name)), body.BlocksOf(name)
			if len(nested) == 0 || slices.ContainsFunc(nested, func(b *config.Block) bool { return b.ForEach != nil }) {
				add(scope, at, scope.In.Field(body, name), nil)
				continue
			}
			for i, one := range nested {
				if len(nested) > 1 {
					addBody(one.Body, at.Join(model.IntKey(i)))
				} else {
					addBody(one.Body, at)
				}
			}
		}
	}
	addBody(block.Body, nil)
	return trails
}

func (b *backward) named(m *eval.Module, name string) *Hop {
	switch kind, own, _ := strings.Cut(name, "."); kind {
	case "var":
		return b.read(render.Read{Scope: m.Scope, Reference: config.Reference{Kind: config.ToVariable, Name: own}}, false)
	case "local":
		return b.read(render.Read{Scope: m.Scope, Reference: config.Reference{Kind: config.ToLocal, Name: own}}, false)
	default:
		return b.output(m, m.Declared.Outputs[own], nil, false)
	}
}

func (b *backward) output(m *eval.Module, output *config.Output, within model.Path, secret bool) *Hop {
	name := "output." + output.Name
	h, secret := b.hop(b.qualified(m.Address, name)+within.Suffix(), named(m.Address, name)), secret || output.Sensitive
	if b.locate(h, output.Range); output.Value != nil {
		h.Value = b.masked(partOf(within, m.Scope.Value(output.Value)), secret)
		b.define(h, m.Scope, output.Value, within, secret)
	}
	return h
}

// define puts a hop where a part of an expression is written, and goes on to what that reads. All that a secret is made of is hidden.
func (b *backward) define(h *Hop, scope *eval.Scope, expression config.Expression, within model.Path, secret bool) {
	reading := render.ReadingOf(scope, expression, within)
	b.locate(h, reading.Written.Range())
	here := visit{scope.In, scope.Key(), expression, within.String()}
	switch {
	case len(reading.Reads) == 0:
		return
	case b.seen[here]:
		h.Note = seenNote
		return
	case *b.hops > mostHops:
		h.Note = cutNote
		return
	}
	b.seen[here] = true
	listed := map[string]bool{}
	for _, read := range reading.Reads {
		name := read.Reference.Subject() + read.Path.Suffix()
		if listed[name] || read.Reference.Kind == config.Invalid {
			continue
		}
		listed[name] = true
		*b.hops++
		next := b.read(read, (secret || reading.Secret) && read.Role != render.Picks)
		next.Same, next.Picks = read.Role == render.Gives, read.Role == render.Picks
		h.Next = append(h.Next, next)
	}
}

func (b *backward) read(read render.Read, secret bool) *Hop {
	scope, ref, m := read.Scope, read.Reference, read.Scope.In
	d, defined := eval.Define(scope, ref, read.Path)
	if ref.Kind == config.ToModule && defined {
		return b.output(d.Scope.In, d.Scope.In.Declared.Outputs[d.Name], d.Path, secret)
	}
	h, secret := b.hop(b.qualified(m.Address, ref.Subject())+read.Path.Suffix(), Subject{}), secret || d.Secret
	h.Value = b.masked(partOf(read.Path, scope.Referenced(ref)), secret)
	if b.name == "" && (ref.Kind == config.ToVariable || ref.Kind == config.ToLocal) {
		h.Subject = named(m.Address, ref.Subject())
	}
	handovers, output := scope.OutputPath(ref, read.Path)
	switch {
	case ref.Kind == config.ToVariable && m.Declared.Variables[ref.Name] != nil:
		b.variable(h, m, m.Declared.Variables[ref.Name], read.Path, secret)
	case defined:
		b.define(h, d.Scope, d.Expression, d.Path, secret)
	case ref.Kind == config.ToEach && scope.ForEach() != nil:
		b.define(h, m.Scope, scope.ForEach(), nil, secret)
		for _, next := range h.Next { // It has the whole collection.
			next.Same = false
		}
	case ref.Kind == config.ToResource && m.Declared.Resources[ref.Resource] != nil:
		b.attribute(h, m, m.Declared.Resources[ref.Resource], read.Path, secret, len(handovers) > 0)
	case ref.Kind == config.ToModule && m.Declared.Calls[ref.Name] != nil:
		call := m.Declared.Calls[ref.Name]
		if b.locate(h, call.Range); call.Module == nil {
			h.Note = b.Text(call.Missing.String())
		}
	default:
		b.locate(h, ref.Range)
	}
	if neighbours, ok := m.Upstream.(analysis.Neighbours); ok && len(handovers) == 1 && len(output) > 0 {
		*b.crossings = append(*b.crossings, func() { b.cross(h, neighbours, handovers[0].Stack, output, secret) })
	}
	return h
}

// variable goes to what gives a variable its value: a module block, a wrapper, a variable file, a flag, or a default.
func (b *backward) variable(h *Hop, m *eval.Module, variable *config.Variable, within model.Path, secret bool) {
	scope, given := m.Scope, config.Expression(nil)
	if m.Caller != nil {
		if argument := m.Argument(variable.Name); argument != nil && (variable.Nullable || !m.Caller.Value(argument).IsNull()) {
			scope, given = m.Caller, argument
		}
	} else if assignment, assigned := Assigned(m.Snapshot, variable); assigned && (assignment.Value == nil || assignment.Range.Filename == "") {
		h.Note = b.Text(assignment.Origin)
		return
	} else if assigned {
		given = assignment.Value
	}
	b.locate(h, variable.Range)
	note := ""
	if given == nil {
		given, note = variable.Default, "default"
	}
	switch {
	case given == nil:
		h.Note = "not set"
	case variable.TypeDefaults != nil && len(within) > 0 && partOf(within, scope.Value(given)).IsNull():
		h.Note = "default of its type"
	default:
		b.define(h, scope, given, within, secret)
		h.Note = cmp.Or(h.Note, note)
	}
}

// attribute goes on through a resource if what is read of it is an argument that is written.
func (b *backward) attribute(h *Hop, m *eval.Module, block *config.Resource, within model.Path, secret, isOtherStack bool) {
	key, within := eval.SplitKey(block.Repetition, within)
	scope := m.ExpandResource(block).Scope(key)
	if b.locate(h, block.Range); b.name == "" && scope != nil {
		h.Subject = Subject{Target: model.Target{Instance: block.In(m.Address).Instance(key)}}
	}
	if scope == nil || len(within) == 0 || isOtherStack {
		return
	}
	name, _ := within[0].Name()
	expression := m.Field(block.Body, name)
	switch {
	case expression == nil && block.Mode == model.Data:
		h.Note = "looked up"
	case expression == nil:
		h.Note = "set by the provider"
	case len(within) > 1 && block.Body.Attribute(name) == nil && partOf(within[1:], scope.Value(expression)).IsNull():
		h.Note = "set by the provider"
	default:
		b.define(h, scope, expression, within[1:], secret || isSecretArgument(scope, block.ResourceName, within))
	}
}

// cross goes on in the stack whose output is read.
func (b *backward) cross(h *Hop, neighbours analysis.Neighbours, name string, output model.Path, secret bool) {
	other, dir := neighbours.Open(name)
	outputName, _ := output[0].Name()
	if other == nil || other.Config.Root.Outputs[outputName] == nil || *b.hops > mostHops {
		return
	}
	there := &backward{site{other, name, path.Join(b.dir, dir)}, b.seen, b.hops, b.crossings}
	*b.hops++
	other.Evaluate(func(s *eval.Snapshot) {
		next := there.output(s.RootModule, other.Config.Root.Outputs[outputName], output[1:], secret)
		next.Same, h.Next = true, append(h.Next, next)
	})
}
