package exercise

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"planwalk/loader/config"
)

// This file tells a goal what no plan shows: where an argument gets its value, and which provisioners a block has.

// readsFunction is reads(BLOCK, ARGUMENT, NAME). A pasted value with a depends_on beside it can plan just as a reference does.
func readsFunction(root *config.Module) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.String}, {Type: cty.String}, {Type: cty.String}}, Type: function.StaticReturnType(cty.Bool),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			wanted := args[2].AsString() + "."
			return cty.BoolVal(slices.ContainsFunc(namesRead(root, argumentsOf(root, args[0].AsString(), args[1].AsString())), func(name string) bool {
				// Reading a whole object, as in local.network = aws_vpc.main, may read any attribute of it.
				return strings.HasPrefix(name+".", wanted) || strings.HasPrefix(wanted, name+".")
			})), nil
		},
	})
}

// argumentsOf gives one argument of a resource, a module call or an output. An empty name stands for all of them.
func argumentsOf(root *config.Module, block, name string) []config.Expression {
	switch kind, label, _ := strings.Cut(block, "."); {
	case kind == "output" && root.Outputs[label] != nil:
		return []config.Expression{root.Outputs[label].Value}
	case kind == "module" && root.Calls[label] != nil:
		return argumentsIn(root.Calls[label].Arguments, name)
	}
	for address, resource := range root.Resources {
		if address.String() == block {
			return append(argumentsIn(resource.Body, name), resource.ForEach)
		}
	}
	return nil
}

func argumentsIn(body *config.Body, name string) (found []config.Expression) {
	for _, attribute := range body.Attributes {
		if name == "" || name == attribute.Name {
			found = append(found, attribute.Value)
		}
	}
	for _, nested := range body.Blocks {
		if name == "" || name == nested.Type {
			found = append(append(found, nested.ForEach), argumentsIn(nested.Body, "")...)
		}
	}
	return found
}

// namesRead follows locals. It gives references without their indexes, and functions as "file()".
func namesRead(root *config.Module, queue []config.Expression) []string {
	names := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil {
			continue
		}
		for _, traversal := range queue[0].Variables() {
			steps := []string{traversal.RootName()}
			for _, step := range traversal {
				if attribute, ok := step.(hcl.TraverseAttr); ok {
					steps = append(steps, attribute.Name)
				}
			}
			name := strings.Join(steps, ".")
			if len(steps) > 1 && steps[0] == "local" && root.Locals[steps[1]] != nil && !names[name] {
				queue = append(queue, root.Locals[steps[1]].Value)
			}
			names[name] = true
		}
		_ = hclsyntax.VisitAll(queue[0], func(node hclsyntax.Node) hcl.Diagnostics {
			if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
				names[call.Name+"()"] = true
			}
			return nil
		})
	}
	return slices.Collect(maps.Keys(names))
}

// provisionersOf lists each resource block's provisioners in written order. A command that is not a constant is empty.
func provisionersOf(root *config.Module) cty.Value {
	blocks := map[string]cty.Value{}
	for address, resource := range root.Resources {
		var steps []cty.Value
		for _, provisioner := range resource.Provisioners {
			command := cty.StringVal("")
			if written := provisioner.Body.Attribute("command"); written != nil {
				if value, faults := written.Value.Value(nil); !faults.HasErrors() {
					command = value
				}
			}
			steps = append(steps, cty.ObjectVal(map[string]cty.Value{
				"command": command, "on_destroy": cty.BoolVal(provisioner.OnDestroy), "continues": cty.BoolVal(provisioner.ContinueOnFailure),
			}))
		}
		blocks[address.String()] = cty.TupleVal(steps)
	}
	return cty.ObjectVal(blocks)
}
