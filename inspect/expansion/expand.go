// Package expansion shows how count, for_each and dynamic turn one block into instances, beside the instances that it had.
package expansion

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// Repeater is a block that stands for many: a resource or module with count, for_each or enabled, or a dynamic block.
type Repeater struct {
	// Owner is the resource or the module block, within one instance of its own module.
	Owner model.Target
	// Argument is "count", "for_each" or "enabled".
	Argument   string
	Expression config.Expression
	// Nesting leads from a resource's body to a dynamic block, which is last. It is empty for the owner itself.
	Nesting []*config.Block

	body *config.Body
}

// Repeaters lists them module by module, with each resource before its dynamic blocks.
func Repeaters(a *stack.Stack) []Repeater {
	var found []Repeater
	add := func(owner model.Target, repetition config.Repetition, body *config.Body) {
		if argument, expression := repetition.Argument(); expression != nil {
			found = append(found, Repeater{Owner: owner, Argument: argument, Expression: expression, body: body})
		}
	}
	a.Evaluate(func(snapshot *eval.Snapshot) {
		for static, module := range a.Config.Modules() {
			resources := module.SortedResources()
			for _, instance := range snapshot.ModuleInstances(static) {
				for _, block := range resources {
					owner := model.Target{Instance: block.In(instance).Instance(model.NoKey)}
					add(owner, block.Repetition, block.Body)
					found = append(found, dynamicRepeaters(owner, block.Body, nil)...)
				}
				for name, call := range config.ByName(module.Calls) {
					owner := model.Target{IsModule: true}
					owner.Module = instance.Child(name, model.NoKey)
					add(owner, call.Repetition, call.Arguments)
				}
			}
		}
	})
	return found
}

func dynamicRepeaters(owner model.Target, body *config.Body, outer []*config.Block) []Repeater {
	var found []Repeater
	for _, block := range body.Blocks {
		nesting := append(slices.Clip(outer), block)
		if block.ForEach != nil {
			found = append(found, Repeater{owner, "for_each", block.ForEach, nesting, block.Body})
		}
		found = append(found, dynamicRepeaters(owner, block.Body, nesting)...)
	}
	return found
}

// Expansion is the way from a Repeater to its instances. Its text is fit to show and its values are masked.
type Expansion struct {
	Repeater
	// Text is the expression as written, on one line. It is empty if the source is not at hand.
	Text  string
	Reads []Operand
	Value cty.Value
	// Note says why the instances are not known, or which of several cases is shown.
	Note string
	// Members are the instances that there will be, and those that there were, in order.
	Members []Member
	// Count is the number of members that there will be.
	Count int
	// Compares says that members have an old and a new value to set side by side.
	Compares bool

	stack    *stack.Stack
	varying  []varyingArgument
	compared model.Path
}

// Operand is an expression and its value.
type Operand struct {
	// Name is the argument that it is given to, if any.
	Name  string
	Text  string
	Value cty.Value
	Range hcl.Range
}

// Member is one instance.
type Member struct {
	// Label is its keys, fit to show.
	Label   string
	Address model.Target
	// Changes are those of the resource instance, or of all that is in the module instance.
	Changes []*model.Change
	// Former marks a nested block that the old object has, and that none of the new ones is known to match.
	Former bool

	key model.Key
	// scope is nil for an instance that is no longer configured.
	scope *eval.Scope
	// witness is the change whose old and new value stand for the instance. A nested block has was and now in its place.
	witness  *model.Change
	was, now cty.Value
}

// Expand works out the instances. A dynamic block is expanded in the resource's instance with the given key, or else its first.
func Expand(a *stack.Stack, repeater Repeater, within model.Key) *Expansion {
	e := &Expansion{Repeater: repeater, Value: cty.DynamicVal, stack: a, varying: varyingArguments(repeater)}
	e.Text = written(a, repeater.Expression.Range(), nil)
	a.Evaluate(func(snapshot *eval.Snapshot) {
		owner := repeater.Owner
		parent, expansion := owner.Module, snapshot.ExpandResource(owner.Resource)
		if owner.IsModule {
			parent = owner.Module.Parent()
			expansion = snapshot.ExpandCall(parent, owner.Module.Name())
		}
		switch {
		case expansion == nil:
		case len(repeater.Nesting) > 0:
			e.expandDynamic(expansion, within)
			e.compareBlocks()
		default:
			e.read(snapshot.ModuleScope(parent))
			e.Note = a.Text(expansion.Unknown)
			e.join(expansion)
		}
	})
	e.chooseComparison()
	return e
}

func (e *Expansion) read(scope *eval.Scope) {
	a := e.stack
	e.Value = a.Secrets.Mask(scope.Value(e.Expression))
	for _, ref := range config.References(e.Expression) {
		name := display.Safe(ref.Subject())
		listed := slices.ContainsFunc(e.Reads, func(read Operand) bool { return read.Text == name })
		if !listed && !e.isIterator(ref) {
			e.Reads = append(e.Reads, Operand{Text: name, Value: a.Secrets.Mask(scope.Referenced(ref)), Range: ref.Range})
		}
	}
}

// join pairs the configured instances with the plan's changes, which may name others that go.
func (e *Expansion) join(expansion *eval.Expansion) {
	changes := map[model.Key][]*model.Change{}
	keys := slices.Clone(expansion.Keys)
	e.Count = len(keys)
	for _, change := range e.stack.Plan.Changes {
		if key, ok := e.keyOf(change.Address); ok {
			if changes[key] == nil && expansion.Scope(key) == nil {
				keys = append(keys, key)
			}
			changes[key] = append(changes[key], change)
		}
	}
	slices.SortFunc(keys, model.Key.Compare)
	for _, key := range keys {
		address := e.Owner
		if address.IsModule {
			address.Module = address.Module.Parent().Child(address.Module.Name(), key)
		} else {
			address.Key = key
		}
		e.Members = append(e.Members, Member{
			Label: e.stack.Key(key).String(), Address: address, Changes: changes[key], key: key, scope: expansion.Scope(key),
		})
	}
}

// keyOf gives the key of the owner's instance that an address lies in.
func (e *Expansion) keyOf(address model.Instance) (model.Key, bool) {
	if !e.Owner.IsModule {
		return address.Key, address.Resource == e.Owner.Resource
	}
	for module := address.Module; !module.IsRoot(); module = module.Parent() {
		if module.Parent() == e.Owner.Module.Parent() && module.Name() == e.Owner.Module.Name() {
			return module.Key(), true
		}
	}
	return model.NoKey, false
}
