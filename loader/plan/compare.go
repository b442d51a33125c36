package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// Mismatches lists, as clauses, where written HCL is not what the plan behind a sketch was made from.
// It finds only what plan JSON records: blocks, constants and references.
func Mismatches(written, sketch *config.Config) []string {
	var c comparison
	for address, planned := range sketch.Modules() {
		if module := written.Module(address); module != nil {
			c.modules(address, module, planned)
		}
	}
	return c.found
}

type comparison struct{ found []string }

func (c *comparison) note(format, subject string, at hcl.Range) {
	if at.Filename != "" {
		subject = fmt.Sprintf("%s (%s:%d)", subject, at.Filename, at.Start.Line)
	}
	c.found = append(c.found, fmt.Sprintf(format, subject))
}

const (
	onlyPlanned = "%s is only in the plan"
	onlyWritten = "%s is not in the plan"
	differs     = "%s differs"
)

func (c *comparison) modules(address model.Module, written, planned *config.Module) {
	for _, resource := range planned.SortedResources() {
		name := resource.In(address).String()
		if other := written.Resources[resource.ResourceName]; other != nil {
			c.repetitions(name, other.Repetition, resource.Repetition)
			c.bodies(name, other.Body, resource.Body)
		} else {
			c.note(onlyPlanned, name, hcl.Range{})
		}
	}
	for _, resource := range written.SortedResources() {
		// Not every version lists ephemeral resources.
		if planned.Resources[resource.ResourceName] == nil && resource.Mode != model.Ephemeral {
			c.note(onlyWritten, resource.In(address).String(), resource.Range)
		}
	}
	for label, call := range config.ByName(planned.Calls) {
		name := address.Qualify("module." + label)
		if other := written.Calls[label]; other != nil {
			c.repetitions(name, other.Repetition, call.Repetition)
			c.bodies(name, other.Arguments, call.Arguments)
		} else {
			c.note(onlyPlanned, name, hcl.Range{})
		}
	}
	for label, call := range config.ByName(written.Calls) {
		if planned.Calls[label] == nil {
			c.note(onlyWritten, address.Qualify("module."+label), call.Range)
		}
	}
	for label, output := range config.ByName(planned.Outputs) {
		if other := written.Outputs[label]; other != nil {
			c.expressions(address.Qualify("output."+label), other.Value, output.Value)
		}
	}
}

func (c *comparison) repetitions(owner string, written, planned config.Repetition) {
	name, expression := planned.Argument()
	switch writtenName, writtenExpression := written.Argument(); {
	case name == "":
	case name != writtenName:
		c.note(onlyPlanned, owner+"."+name, hcl.Range{})
	default:
		c.expressions(owner+"."+name, writtenExpression, expression)
	}
}

func (c *comparison) bodies(owner string, written, planned *config.Body) {
	if written == nil {
		return
	}
	for _, attribute := range planned.Attributes {
		if other := written.Attribute(attribute.Name); other != nil {
			c.expressions(owner+"."+attribute.Name, other.Value, attribute.Value)
		} else if !written.Sets(attribute.Name) {
			c.note(onlyPlanned, owner+"."+attribute.Name, hcl.Range{})
		}
	}
	for _, attribute := range written.Attributes {
		if !planned.Sets(attribute.Name) && !isJSON(attribute.Value) {
			c.note(onlyWritten, owner+"."+attribute.Name, attribute.Range)
		}
	}
	static := map[string][]*config.Block{} // Plan JSON leaves dynamic blocks out.
	for _, block := range written.Blocks {
		if block.ForEach == nil {
			static[block.Type] = append(static[block.Type], block)
		}
	}
	for _, block := range planned.Blocks {
		if others := static[block.Type]; len(others) > 0 && len(others[0].Labels) == 0 {
			c.bodies(owner+"."+block.Type, others[0].Body, block.Body)
			static[block.Type] = others[1:]
		}
	}
}

func (c *comparison) expressions(name string, written, planned config.Expression) {
	if written == nil {
		return
	}
	same := sameReferences(written, planned)
	if literal, ok := planned.(*hclsyntax.LiteralValueExpr); ok && same && isLiteral(written) && !isJSON(written) {
		value, diags := written.Value(nil)
		same = diags.HasErrors() || model.Same(value, literal.Val)
	}
	if !same {
		c.note(differs, name, written.Range())
	}
}

// isJSON marks syntax in which a block looks like an argument, and whose constants plan JSON gives unevaluated.
func isJSON(expression config.Expression) bool {
	return strings.HasSuffix(expression.Range().Filename, ".json")
}

// isLiteral reports whether an expression is plain data, and so costs no more to evaluate than to read.
func isLiteral(expression config.Expression) bool {
	literal := true
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.LiteralValueExpr, *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr,
			*hclsyntax.ObjectConsKeyExpr, *hclsyntax.UnaryOpExpr:
		case *hclsyntax.TemplateExpr:
			literal = literal && !slices.ContainsFunc(node.Parts, isInterpolated)
		default:
			literal = false
		}
		return nil
	})
	return literal
}

func isInterpolated(part hclsyntax.Expression) bool {
	literal, ok := part.(*hclsyntax.LiteralValueExpr)
	return !ok || literal.Val.Type() != cty.String
}

// sameReferences allows the plan's references to be shorter than the written ones, as older versions give them.
func sameReferences(written, planned config.Expression) bool {
	listed := map[string]bool{}
	subjects := map[string]bool{}
	for _, reference := range config.References(planned) {
		listed[reference.Subject()+config.PathOf(reference.Rest).Suffix()] = true
		subjects[reference.Subject()] = true
	}
	for _, reference := range config.References(written) {
		if reference.Kind == config.Invalid {
			continue
		}
		if !subjects[reference.Subject()] {
			return false
		}
		path := config.PathOf(reference.Rest)
		for length := range len(path) + 1 {
			delete(listed, reference.Subject()+path[:length].Suffix())
		}
	}
	return len(listed) == 0
}

// Declares reports whether written HCL has more than half of the root module's blocks that a plan, or its sketch, names.
func Declares(written, sketch *config.Config, plan *model.Plan) bool {
	found, named := declaredBlocks(written, sketch, plan)
	return 2*found > named
}

// LacksMost is the opposite of Declares, except for a plan that names no block which the HCL should still have.
func LacksMost(written, sketch *config.Config, plan *model.Plan) bool {
	found, named := declaredBlocks(written, sketch, plan)
	return named > 0 && 2*found <= named
}

// mayBeGone reports whether the change is one that taking a block out of the HCL gives. Older versions gave no reason for a delete.
func mayBeGone(change *model.Change, plan *model.Plan) bool {
	reasons := []model.Reason{model.DeleteNoConfig, model.DeleteNoModule, model.DeleteNoMoveTarget}
	return change.Actions.Is(model.Forget) || change.Actions.Is(model.Delete) && (slices.Contains(reasons, change.Reason) || change.Reason == "" && !plan.Destroy)
}

func declaredBlocks(written, sketch *config.Config, plan *model.Plan) (found, named int) {
	declared := map[string]bool{}
	for name := range sketch.Root.Resources {
		declared[name.String()] = written.Root.Resources[name] != nil
	}
	for name := range sketch.Root.Calls {
		declared["module."+name] = written.Root.Calls[name] != nil
	}
	if len(declared) == 0 {
		note := func(address model.Instance, mayLack bool) {
			name, has := address.ResourceName.String(), written.Root.Resources[address.ResourceName] != nil
			if lineage := address.Module.Lineage(); len(lineage) > 0 {
				name, has = "module."+lineage[0].Name(), written.Root.Calls[lineage[0].Name()] != nil
			}
			if has || !mayLack {
				declared[name] = has
			}
		}
		for _, change := range plan.Changes {
			note(change.Address, mayBeGone(change, plan))
		}
		if len(declared) == 0 && plan.Prior != nil { // What stays as it is tells the folder of a plan that only takes things away.
			changed := map[model.Instance]bool{}
			for _, change := range plan.Changes {
				changed[change.Address] = true
			}
			for _, object := range plan.Prior.Objects {
				note(object.Address, changed[object.Address])
			}
		}
	}
	if len(declared) == 0 {
		for _, output := range plan.Outputs {
			if !output.Actions.Is(model.Delete) {
				declared[output.Name] = written.Root.Outputs[output.Name] != nil
			}
		}
	}
	for _, has := range declared {
		if has {
			found++
		}
	}
	return found, len(declared)
}
