package access

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/model/term"
	"planwalk/provider"
)

// version is an object before and after. Either is nil if it does not exist then.
type version struct {
	address       model.Instance
	before, after *object
	changes       bool
	// unsure says that its change is not certain, and mayDiffer that it may come or go though the plan does not say so.
	unsure, mayDiffer bool
}

// object gives the arguments of one version.
type object struct {
	argument func(name string) cty.Value
	// isCopy reports whether an argument may be the provider's own work.
	isCopy func(name string) bool
	// stamp is equal in two versions only if what is not known of them is the same.
	stamp string
	// assumedUnset holds the arguments that are unknown, with no configuration to say whether they are written.
	assumedUnset map[string]bool
}

// stored reads one side of a change. What only the other side shows is not hidden, but unset.
func stored(value, other model.Lazy, hides bool) func(string) cty.Value {
	return func(name string) cty.Value {
		if hides && abridged.Hidden(value.Get()) > 0 && !has(value.Get(), name) && !has(other.Get(), name) {
			return cty.StringVal(abridged.NotShown)
		}
		return value.At(model.Attribute(name))
	}
}

func has(object cty.Value, name string) bool {
	return object.Type().IsObjectType() && object.Type().HasAttribute(name)
}

func (o *objects) isUnwritten(address model.Instance, name string) bool {
	block := o.Config.Resource(address.Resource)
	return block != nil && !block.Body.Sets(name)
}

// leavesNoTrace reports whether an argument may be written though nothing at hand says so. Plan JSON leaves dynamic blocks out.
func (o *objects) leavesNoTrace(address model.Instance, name string) bool {
	return o.Config.Resource(address.Resource) == nil || o.Config.Sketch && o.isUnwritten(address, name)
}

// hides reports whether a change may leave out arguments that are set. Of a create or a delete, a plan's text hides only the empty ones.
func (o *objects) hides(change *model.Change) bool {
	return abridged.Is(o.Plan) && !change.Actions.Is(model.Create) && !change.Actions.Is(model.Delete)
}

// withoutUnwritten takes for null what a plan's text hides and the HCL does not set.
func (o *objects) withoutUnwritten(address model.Instance, argument func(string) cty.Value) func(string) cty.Value {
	return func(name string) cty.Value {
		value := argument(name)
		if owner, _, isPart := o.objectOf(term.Of(value)); (isPart && owner == address || abridged.IsNotShown(value)) && o.isUnwritten(address, name) {
			return model.Null
		} else if isPart && owner == address && o.Plan.Source == model.FromPrediction { // An imagined provider filled it in.
			return model.Null
		}
		return value
	}
}

func planned(known *objects, changes []*model.Change) (versions []version) {
	var pending []pendingArgument
	for _, change := range changes {
		address := change.Address
		if change.Deposed != "" || !Concerns(address) || keepsItsUses(known.Analysis, change) {
			continue
		}
		v := version{
			address: address, changes: !change.Actions.Idle() && !change.Actions.Is(model.Forget), unsure: !change.Certain() && !change.Actions.Is(model.Update) && !change.Actions.Replaces(),
			mayDiffer: change.Could&(model.Creates|model.Deletes) != 0 && !change.Actions.Is(model.Create) || change.Could != 0 && change.Actions.Idle() && change.Importing,
		}
		was := known.withoutUnwritten(address, stored(change.Before, change.After, known.hides(change)))
		now := known.withoutUnwritten(address, stored(change.After, change.Before, known.hides(change)))
		isCopy := func(name string) bool {
			return !v.changes && known.Config.Resource(address.Resource) == nil || known.isUnwritten(address, name) && (!v.changes || !now(name).IsKnown() || model.Same(was(name), now(name)))
		}
		settled, restored, assumed := map[string]cty.Value{}, map[string]cty.Value{}, map[string]bool{}
		if !change.Actions.Is(model.Create) {
			v.before = &object{overlaid(restored, was), isCopy, address.String(), nil}
		}
		if v.changes && !change.Actions.Is(model.Delete) {
			for name, seldom := range argumentsOf(address.Type) {
				switch value := now(name); {
				case isAbridged(value) && known.Config.Resource(address.Resource) != nil:
					pending = append(pending, pendingArgument{address, name, value, func(written cty.Value) {
						if whole, ok := wholeDocument(was(name), value, written); ok {
							restored[name], settled[name] = whole, written
						}
					}})
				case model.IsWhollyKnown(value):
				case change.Actions.Is(model.Update) && known.Plan.Source == model.FromPlan && known.leavesNoTrace(address, name):
					// An update keeps what a provider filled in, so this is written, perhaps as a dynamic block.
				case known.Plan.Source == model.FromPlan && known.leavesNoTrace(address, name) && holdsRules(address.Type, name):
					// A dynamic block over a list that is not known yet looks just like no rule at all.
				case known.Config.Resource(address.Resource) == nil:
					if field := known.Schema(address.Resource); !value.IsKnown() && seldom && field != nil && field.Fields[name] != nil && field.Fields[name].Computed {
						settled[name], assumed[name] = model.Null, true
					}
				case !known.isUnwritten(address, name):
					pending = append(pending, pendingArgument{address, name, value, func(written cty.Value) { settled[name] = written }})
				case value.IsKnown():
				case change.Actions.Is(model.Update):
					settled[name] = was(name)
				default:
					settled[name] = model.Null
				}
			}
			v.after = &object{overlaid(settled, now), isCopy, address.String() + " after", assumed}
		}
		versions = append(versions, v)
	}
	settle(known, pending)
	return versions
}

func holdsRules(resourceType, name string) bool {
	return slices.ContainsFunc(provider.Grants(resourceType), func(g provider.Grant) bool { return g.Kind == provider.Network && g.Each == name })
}

func overlaid(better map[string]cty.Value, argument func(string) cty.Value) func(string) cty.Value {
	return func(name string) cty.Value {
		if value, ok := better[name]; ok {
			return value
		}
		return argument(name)
	}
}

// argumentsOf lists the arguments that a type's grants read. With no configuration at hand, it says of each whether an unknown is taken for unset.
func argumentsOf(resourceType string) map[string]bool {
	names := map[string]bool{}
	for _, g := range provider.Grants(resourceType) {
		for _, path := range g.Arguments() {
			name, _, _ := strings.Cut(path, ".")
			names[name] = name != g.Document || g.Seldom || g.Each != ""
		}
	}
	return names
}

// drifted has each object as it was last applied, and as it was found.
func drifted(known *objects) (versions []version) {
	isCopy := func(address model.Instance, was, now model.Lazy) func(string) bool {
		return func(name string) bool {
			return known.isUnwritten(address, name) && model.Same(was.At(model.Attribute(name)), now.At(model.Attribute(name)))
		}
	}
	seen := map[model.Instance]bool{}
	add := func(address model.Instance, was, now model.Lazy, changes, gone bool) {
		if seen[address] || !Concerns(address) {
			return
		}
		seen[address] = true
		version := version{address: address, changes: changes}
		version.before = &object{known.withoutUnwritten(address, stored(was, now, abridged.Is(known.Plan))), isCopy(address, was, now), address.String(), nil}
		if !gone {
			version.after = &object{known.withoutUnwritten(address, stored(now, was, abridged.Is(known.Plan))), isCopy(address, was, now), address.String(), nil}
		}
		versions = append(versions, version)
	}
	for _, found := range known.Drift() {
		if found.Deposed == "" && found.ByHand() {
			add(found.Address, found.Before, found.After, true, found.Deleted())
		}
	}
	for _, found := range known.Plan.Prior.Objects {
		if found.Deposed == "" && provider.GrantsOthers(found.Address.Type) {
			add(found.Address, found.Value, found.Value, false, false)
		}
	}
	return versions
}
