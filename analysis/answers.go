package analysis

import (
	"planwalk/graph/apply"
	"planwalk/internal/diagram"
	"planwalk/internal/expansion"
	"planwalk/internal/inputs"
	"planwalk/internal/lang"
	"planwalk/internal/recorded"
	"planwalk/internal/risk"
	"planwalk/internal/schedule"
	"planwalk/internal/templates"
	"planwalk/model"
)

// This file lists the questions that packages of their own answer.

// Order is what each operation of the apply waits for.
func (a *Analysis) Order() *apply.Order { return a.order() }

// Schedule simulates the apply, or replays it. A cycle is an error, as it is to Terraform.
func (a *Analysis) Schedule(scenario schedule.Scenario) (*schedule.Schedule, error) {
	return schedule.Of(a.Stack, a.Order(), a.remade(), scenario)
}

// Provisioners resolves the commands and connections of an operation's provisioners. Nothing is run.
func (a *Analysis) Provisioners(run *apply.Run) []schedule.Provisioner {
	return schedule.Provisioners(a.Stack, run)
}

// ProvisionedOperations lists those of a change's operations that have provisioners, whether or not they run.
func (a *Analysis) ProvisionedOperations(change *model.Change) []*apply.Operation {
	// Most blocks have none, and then there is no need to put the whole plan in order.
	if block := a.Config.Resource(change.Address.Resource); block != nil && len(block.Provisioners) == 0 {
		return nil
	}
	var operations []*apply.Operation
	for _, op := range a.Order().Operations {
		if op.Change == change && len(op.Provisioners) > 0 {
			operations = append(operations, op)
		}
	}
	return operations
}

// Diagram gives the blocks as boxes and arrows.
func (a *Analysis) Diagram(options diagram.DiagramOptions) *diagram.Diagram {
	return diagram.Of(a.Stack, options)
}

// Repeaters lists the blocks that count, for_each or dynamic repeats.
func (a *Analysis) Repeaters() []expansion.Repeater { return expansion.Repeaters(a.Stack) }

// Expand works out a repeater's instances. A dynamic block is expanded in the resource's instance with the given key.
func (a *Analysis) Expand(repeater expansion.Repeater, within model.Key) *expansion.Expansion {
	return expansion.Of(a.Stack, repeater, within)
}

// FindModule reads the address of a module, which may leave out "module." and its keys.
func (a *Analysis) FindModule(text string) (model.Module, error) {
	return inputs.FindModule(a.Stack, text)
}

// Interface describes the inputs and outputs of a module instance.
func (a *Analysis) Interface(module model.Module) *inputs.Interface {
	return inputs.Of(a.Stack, module)
}

// Renderers lists all that renders a template.
func (a *Analysis) Renderers() []templates.Renderer { return templates.Renderers(a.Stack) }

// Render renders the templates of one of the Renderers. The error is a limit that was passed.
func (a *Analysis) Render(renderer templates.Renderer) ([]templates.Rendering, error) {
	return templates.Render(a.Stack, renderer)
}

// Files lists the configuration's own files and those that it reads. A folder ends in a slash.
func (a *Analysis) Files() []string { return templates.Files(a.Stack) }

func (a *Analysis) findRemade() schedule.Remade {
	renames := risk.RenameFinder{Plan: a.Plan, Config: a.Config, Catalog: a.catalog, Suppose: a.suppose}
	return schedule.Remade{Renames: renames.Find(), SameNames: risk.SameNames(a.Plan, a.Config)}
}

// suppose evaluates the configuration under another plan.
func (a *Analysis) suppose(plan *model.Plan) *lang.Snapshot {
	return recorded.Planned(a.ctx, a.inputs(), plan)
}
