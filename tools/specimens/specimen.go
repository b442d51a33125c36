package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"planwalk/provider/catalog"
	"planwalk/provider/recording"
)

// specimen is a resource block, written as a user would write it. It may read locals and other specimens, and have these
// arguments of its own:
//
//	edits     = [{ "a.b" = 1, c = null }]   edits to try, besides those that are made up
//	plan_only = true                        the mock does not serve it
//	exists    = true                        a create cannot be planned, as for a retired service
//	stored    = { id = "..." }              what its state holds, if the provider cannot do with made-up text
type specimen struct {
	recording.Object
	file   string
	body   *hclsyntax.Body
	schema *catalog.Schema
	edits  []recording.Block
	exists bool
	// made is closed once State is set, or never will be.
	made chan struct{}
}

func (s *specimen) address() string { return s.Type + "." + s.Name }

// shelf holds the specimens of one provider.
type shelf struct {
	specimens []*specimen
	byAddress map[string]*specimen
	locals    map[string]cty.Value
}

var functions = map[string]function.Function{"jsonencode": stdlib.JSONEncodeFunc, "merge": stdlib.MergeFunc}

// stem is a file's name without its folder and ending. It starts with the provider's name.
func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), ".hcl") }

func readShelf(files []string, types map[string]*catalog.Schema) (*shelf, error) {
	all := &shelf{byAddress: map[string]*specimen{}, locals: map[string]cty.Value{}}
	for _, name := range files {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file, diags := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
		if diags.HasErrors() {
			return nil, diags
		}
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			if err := all.add(stem(name), block, types); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

func (all *shelf) add(file string, block *hclsyntax.Block, types map[string]*catalog.Schema) error {
	if block.Type == "locals" {
		for name, local := range block.Body.Attributes {
			value, diags := local.Expr.Value(&hcl.EvalContext{Functions: functions, Variables: map[string]cty.Value{"local": cty.ObjectVal(all.locals)}})
			if diags.HasErrors() {
				return diags
			}
			all.locals[name] = value
		}
		return nil
	}
	if len(block.Labels) != 2 || types[block.Labels[0]] == nil {
		return fmt.Errorf("%s: not a resource of a known type", block.DefRange())
	}
	s := &specimen{file: file, body: block.Body, schema: types[block.Labels[0]], made: make(chan struct{})}
	s.Type, s.Name = block.Labels[0], block.Labels[1]
	if all.byAddress[s.address()] != nil {
		return fmt.Errorf("%s: %s is declared twice", block.DefRange(), s.address())
	}
	all.specimens, all.byAddress[s.address()] = append(all.specimens, s), s
	return nil
}

// needs lists the specimens that one reads.
func (all *shelf) needs(s *specimen) (needed []*specimen) {
	_ = hclsyntax.VisitAll(s.body, func(node hclsyntax.Node) hcl.Diagnostics {
		if read, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && len(read.Traversal) > 1 {
			name, _ := read.Traversal[1].(hcl.TraverseAttr)
			if other := all.byAddress[read.Traversal.RootName()+"."+name.Name]; other != nil {
				needed = append(needed, other)
			}
		}
		return nil
	})
	return needed
}

// evaluate waits for what a specimen reads, and gives its arguments.
func (all *shelf) evaluate(s *specimen) (recording.Block, error) {
	byType := map[string]map[string]cty.Value{"local": all.locals}
	for _, other := range all.needs(s) {
		if <-other.made; other.State == nil {
			return nil, fmt.Errorf("%s was not made", other.address())
		}
		if byType[other.Type] == nil {
			byType[other.Type] = map[string]cty.Value{}
		}
		byType[other.Type][other.Name] = recording.Value(other.State)
	}
	scope := &hcl.EvalContext{Functions: functions, Variables: map[string]cty.Value{}}
	for name, objects := range byType {
		scope.Variables[name] = cty.ObjectVal(objects)
	}
	return evaluateBody(s.body, s.schema, scope)
}

func evaluateBody(body *hclsyntax.Body, schema *catalog.Schema, scope *hcl.EvalContext) (recording.Block, error) {
	values := recording.Block{}
	for name, attribute := range body.Attributes {
		value, diags := attribute.Expr.Value(scope)
		if diags.HasErrors() {
			return nil, diags
		}
		if values[name] = recording.JSON(value); name == "edits" {
			values[name] = editsIn(value)
		}
	}
	for _, block := range body.Blocks {
		field := asBlock(schema.Fields[block.Type])
		if field == nil {
			return nil, fmt.Errorf("%s: there is no such block", block.DefRange())
		}
		inner, err := evaluateBody(block.Body, field.Block, scope)
		if err != nil {
			return nil, err
		}
		earlier, _ := values[block.Type].([]any)
		if values[block.Type] = append(earlier, map[string]any(inner)); field.Nesting == catalog.Single {
			values[block.Type] = map[string]any(inner)
		}
	}
	return values, nil
}

// editsIn keeps the nulls of each edit, which remove.
func editsIn(list cty.Value) (edits []recording.Block) {
	for _, edit := range list.AsValueSlice() {
		set := recording.Block{}
		for path, value := range edit.AsValueMap() {
			set[path] = recording.JSON(value)
		}
		edits = append(edits, set)
	}
	return edits
}
