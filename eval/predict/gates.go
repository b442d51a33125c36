package predict

import (
	"slices"

	"planwalk/loader/config"
	"planwalk/model"
)

// Gate is a dependency that puts off a data source's read for as long as it has a pending change.
type Gate struct {
	// Reference is in the data source, or in the depends_on of a module around it. Owner is that block's address.
	Reference config.Reference
	Owner     string
	// Explicit tells a depends_on from a plain reference.
	Explicit bool
	// Blocks are the managed resources that it stands for.
	Blocks []model.Resource
}

// Gates lists all that can put off the read of a data source.
func Gates(c *config.Config, graph Dependencies, data model.Resource) []Gate {
	block := c.Resource(data)
	if block == nil {
		return nil
	}
	var gates []Gate
	add := func(module model.Module, owner string, references []config.Reference, explicit bool) {
		for _, ref := range references {
			blocks := gatedBlocks(c, graph, module.Static(), ref, explicit)
			if module != data.Module && ref.Kind == config.ToResource { // A module's depends_on reaches through what it names.
				blocks = append(blocks, graph.Dependencies(ref.Resource.In(module.Static()))...)
			}
			if blocks != nil {
				gates = append(gates, Gate{ref, owner, explicit, blocks})
			}
		}
	}
	add(data.Module, data.String(), block.DependsOn, true)
	for module := data.Module; !module.IsRoot(); module = module.Parent() {
		add(module.Parent(), module.Static().String(), c.Call(module).DependsOn, true)
	}
	_, repeater := block.Argument()
	add(data.Module, data.String(), slices.Concat(block.Body.References(), config.References(repeater)), false)
	if len(block.Conditions) > 0 {
		// Conditions must see the world as it will be, so every dependency counts, however indirect.
		gates = append(gates, Gate{config.Reference{Range: block.Range}, data.String(), false, graph.Dependencies(data.Block())})
	}
	return gates
}

func gatedBlocks(c *config.Config, graph Dependencies, module model.Module, ref config.Reference, explicit bool) []model.Resource {
	if ref.Kind == config.ToResource && ref.Resource.Mode == model.Managed {
		return []model.Resource{ref.Resource.In(module)}
	}
	if ref.Kind != config.ToModule || !explicit {
		return nil
	}
	var blocks []model.Resource
	called := module.Child(ref.Name, model.NoKey)
	for address, inner := range c.Modules() {
		if called.Contains(address) {
			for name := range inner.Resources {
				blocks = append(append(blocks, name.In(address)), graph.Dependencies(name.In(address))...)
			}
		}
	}
	slices.SortFunc(blocks, model.Resource.Compare)
	return slices.Compact(blocks)
}

// Holds reports whether a change of one of the gate's blocks puts off the read. One in a sibling instance
// of the data source's own module does not.
func (g Gate) Holds(data model.Instance, change *model.Change) bool {
	other := change.Address.Module
	sibling := other != data.Module && other.Static() == data.Module.Static()
	return change.Address.Mode == model.Managed && !change.Actions.Is(model.NoOp) && !sibling
}
