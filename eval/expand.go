package eval

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// Expansion is the instances of one resource or module block in one module instance.
type Expansion struct {
	config.Repetition
	// Value is what count, for_each or enabled evaluates to.
	Value cty.Value
	// Keys are in order. When the instances cannot be known there is only model.AnyKey, and Unknown says why.
	Keys    []model.Key
	Unknown string

	Doubt  Doubt
	scopes scopes
	// evaluated holds the instances that the expression gave, where recorded ones have taken their place.
	evaluated *scopes
	In        *Module
	// Entries are what the instances are made from, where that turns on a token. values then holds the instances' objects.
	Entries []term.Entry
	values  map[model.Key]cty.Value
}

// Scope is where the body of the instance with the given key is evaluated. It is nil if there is no such instance.
func (e *Expansion) Scope(key model.Key) *Scope { return e.scopes.find(key) }

// Gives reports whether count or for_each itself gives the key, whatever a state has on record.
func (e *Expansion) Gives(key model.Key) bool {
	if e.evaluated != nil && e.Value.IsKnown() {
		return e.evaluated.find(key) != nil
	}
	return e.Scope(key) != nil
}

// ExpandResource finds the instances of a resource block. It is nil if there is no such block.
func (s *Snapshot) ExpandResource(resource model.Resource) *Expansion {
	if m := s.ModuleAt(resource.Module); m != nil && m.Declared.Resources[resource.ResourceName] != nil {
		return m.ExpandResource(m.Declared.Resources[resource.ResourceName])
	}
	return nil
}

// ExpandCall finds the instances of a module block. It is nil if there is no such block.
func (s *Snapshot) ExpandCall(parent model.Module, name string) *Expansion {
	if m := s.ModuleAt(parent); m != nil && m.Declared.Calls[name] != nil {
		return m.ExpandCall(m.Declared.Calls[name])
	}
	return nil
}

func (m *Module) ExpandResource(block *config.Resource) *Expansion {
	return m.expand(block.String(), block.Repetition)
}

func (m *Module) ExpandCall(call *config.Call) *Expansion {
	return m.expand(CallName(call.Name), call.Repetition)
}

func CallName(name string) string { return "module." + name }

var CyclicExpansion = &Expansion{Value: cty.DynamicVal, Unknown: cyclic.Doubt.Reason, Doubt: cyclic.Doubt}

func (m *Module) expand(name string, repetition config.Repetition) *Expansion {
	return m.expansions.Get(name, CyclicExpansion, func() *Expansion {
		e := &Expansion{Repetition: repetition, Value: model.Null, In: m}
		argument, expression := repetition.Argument()
		if expression == nil {
			e.add(model.NoKey, cty.DynamicVal)
			return e
		}
		evaluated := m.Scope.Evaluate(expression)
		e.Value, e.Doubt = evaluated.Value, evaluated.Doubt
		if m.mode != Past && e.fillFromTerms(argument) {
			return e
		}
		fault := e.fill()
		if fault != nil || m.mode == Past {
			if recorded := m.objects.RecordedKeys(m.Address, name); recorded != nil && (fault != nil || e.fits(recorded)) {
				e.adopt(recorded)
				return e
			}
		}
		if m.mode == Validating && (fault == nil || fault.unknown) {
			e.Unknown = "it is not evaluated"
			e.Doubt.Reason = e.Unknown
			e.adopt([]model.Key{model.AnyKey})
			return e
		}
		if fault == nil {
			return e
		}
		switch {
		case fault.unknown && e.Doubt.Reason != "":
			e.Unknown = fmt.Sprintf("%s is not known: %s", argument, e.Doubt.Reason)
		case fault.unknown && e.Doubt.presumed != "":
			e.Unknown = fmt.Sprintf("%s is not known: it reads %s, which planwalk cannot look up", argument, e.Doubt.presumed)
			m.Report(model.Warning(expression.Range(), "The instances may not be known while planning",
				"%s reads %s of a new object. A plan stops here unless the provider works that out before apply.", argument, e.Doubt.presumed))
		default:
			e.Unknown = argument + " " + fault.problem
			diagnostic := model.Error(expression.Range(), "Invalid "+argument+" argument", "%s.", e.Unknown)
			if fault.unknown {
				diagnostic.Extra = AwaitsApply{}
			}
			m.ReportIn(diagnostic)
		}
		e.Doubt = e.Doubt.Or(Doubt{Reason: e.Unknown})
		e.add(model.AnyKey, cty.DynamicVal)
		return e
	})
}

func (e *Expansion) add(key model.Key, each cty.Value) {
	e.Keys = append(e.Keys, key)
	e.scopes.add(&Scope{In: e.In, key: key, Each: each, expansion: e})
	e.In.instances++
}

// fits reports whether there are keys, all of the kind that the block's repetition gives.
func (e *Expansion) fits(keys []model.Key) bool {
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(key model.Key) bool {
		_, isIndex := key.Index()
		_, isName := key.Name()
		return isIndex != (e.Count != nil) || isName != (e.ForEach != nil)
	})
}

// adopt takes recorded instances in place of the evaluated ones.
func (e *Expansion) adopt(keys []model.Key) {
	e.In.instances -= len(e.Keys)
	e.Keys, e.evaluated, e.scopes = nil, new(e.scopes), scopes{}
	for _, key := range keys {
		if model.IsSequence(e.Value.Type()) {
			e.add(key, key.Value())
		} else {
			e.add(key, model.Path{key}.In(e.Value))
		}
	}
}

// AwaitsApply is the Extra of an error that is one only while an object does not exist yet.
type AwaitsApply struct{}

// expansionFault says why a value gives no instances.
type expansionFault struct {
	problem string
	unknown bool
}

var notKnownYet = &expansionFault{"depends on a value that is known only after apply, but Terraform must know the instances when it plans", true}

// fill makes the instances. Their keys are part of addresses, so they must be known while planning, and no secret:
//
//	for_each = { a = c.d.id }     fine: only a value is unknown
//	for_each = toset([c.d.id])    an error: in a set, the value is the key
//	for_each = var.secret_map     an error, though count = length(var.secret_map) is not
func (e *Expansion) fill() *expansionFault {
	value, marks := e.Value.Unmark()
	switch {
	case value.IsNull():
		return &expansionFault{problem: "is null"}
	case term.Of(value) != nil:
		return notKnownYet
	case e.Value.HasMark(model.Unstored) && (e.ForEach != nil || e.In.Config.Engine == model.Terraform):
		return &expansionFault{problem: "is ephemeral, and the instances must be the same at apply"}
	case e.ForEach != nil && len(marks) > 0 && (value.IsKnown() || e.In.mode == Validating):
		return &expansionFault{problem: "is sensitive, and its keys would show in addresses"}
	case !value.IsKnown() && (e.ForEach == nil || !value.Type().IsListType() && !value.Type().IsPrimitiveType()):
		return notKnownYet
	case e.ForEach != nil:
		return e.fillEach(value)
	case e.Count != nil:
		return e.fillCount(value)
	}
	enabled, err := funcs.Convert(value, cty.Bool)
	if err != nil {
		return &expansionFault{problem: "must be true or false"}
	}
	if enabled.True() {
		e.add(model.NoKey, cty.DynamicVal)
	}
	return nil
}

func (e *Expansion) fillCount(value cty.Value) *expansionFault {
	number, err := funcs.Convert(value, cty.Number)
	if err != nil || !number.AsBigFloat().IsInt() || number.AsBigFloat().Sign() < 0 {
		return &expansionFault{problem: "must be a whole number, zero or more"}
	}
	count, _ := number.AsBigFloat().Int64()
	if e.admits(count) {
		for index := range int(count) {
			e.add(model.IntKey(index), cty.DynamicVal)
		}
	}
	return nil
}

func (e *Expansion) fillEach(value cty.Value) *expansionFault {
	kind := value.Type()
	if kind.IsTupleType() && e.readsProviderValue() {
		// Without a schema, a provider's set arrives as a JSON array.
		if set, err := funcs.Convert(value, cty.Set(cty.String)); err == nil {
			value, kind = set, set.Type()
		}
	}
	switch {
	case !model.IsMapping(kind) && !kind.IsSetType():
		return &expansionFault{problem: "must be a map, or a set of strings, and this is a " + kind.FriendlyName() + "; toset() turns a list into a set"}
	case kind.IsSetType() && !value.IsWhollyKnown():
		return notKnownYet
	case kind.IsSetType() && value.LengthInt() > 0 && kind.ElementType() != cty.String:
		return &expansionFault{problem: "must be a map, or a set of strings, and this is a " + kind.FriendlyName()}
	case kind.IsSetType() && slices.ContainsFunc(value.AsValueSlice(), cty.Value.IsNull):
		return &expansionFault{problem: "holds a null, which cannot be a key"}
	}
	if e.admits(int64(value.LengthInt())) {
		for elements := value.ElementIterator(); elements.Next(); {
			key, each := elements.Element()
			e.add(model.StringKey(key.AsString()), each)
		}
	}
	return nil
}

func (e *Expansion) readsProviderValue() bool {
	return slices.ContainsFunc(config.References(e.ForEach), func(ref config.Reference) bool {
		return ref.Kind == config.ToResource && e.In.Schema(ref.Resource) == nil
	})
}

func (e *Expansion) admits(count int64) bool {
	if count > int64(model.MaxInstances-e.In.instances) {
		_, expression := e.Argument()
		e.In.refuse(expression.Range(), model.ErrInstances)
	}
	if e.In.refusal == nil {
		e.Keys, e.scopes.sorted = slices.Grow(e.Keys, int(count)), slices.Grow(e.scopes.sorted, int(count))
	}
	return e.In.refusal == nil
}

// byIndex puts each object at its index. A state may lack some, as after `terraform state rm a.b[1]`, and a.b[2] is then still the third.
func (e *Expansion) byIndex(objects []cty.Value) cty.Value {
	const mostMissing = 1000
	if len(objects) == 0 || e.Keys[len(objects)-1] == model.IntKey(len(objects)-1) {
		return cty.TupleVal(objects)
	}
	last, isIndex := e.Keys[len(objects)-1].Index()
	if first, _ := e.Keys[0].Index(); !isIndex || first < 0 || last >= len(objects)+mostMissing || e.Keys[0] == model.NoKey {
		return cty.DynamicVal
	}
	placed := slices.Repeat([]cty.Value{cty.DynamicVal}, last+1)
	for i, key := range e.Keys {
		index, _ := key.Index()
		placed[index] = objects[i]
	}
	return cty.TupleVal(placed)
}

// collect gathers the values of the instances in the shape that a reference to the whole block has.
func (e *Expansion) collect(valueOf func(model.Key) Result) Result {
	all := Result{cty.DynamicVal, e.Doubt}
	values := make([]cty.Value, len(e.Keys))
	for i, key := range e.Keys {
		one := valueOf(key)
		values[i], all.Doubt = one.Value, all.Doubt.Or(one.Doubt)
	}
	switch {
	case e.Entries != nil:
		all.Value = e.collectTerms(values)
	case e.Unknown != "":
	case e.Count != nil:
		all.Value = e.byIndex(values)
	case e.ForEach != nil:
		named := make(map[string]cty.Value, len(values))
		for i, key := range e.Keys {
			name, _ := key.Name()
			named[name] = values[i]
		}
		all.Value = cty.ObjectVal(named)
	case len(values) == 0:
		all.Value = model.Null
	default:
		all.Value = values[0]
	}
	return all
}
