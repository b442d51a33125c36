package discover

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/recorded"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// This file finds the workspaces that a root module's own code names. Each is an environment:
//
//	local.settings[terraform.workspace]     the keys of the map, and no other workspace can be planned
//	terraform.workspace == "live"           live, and one more stack that stands for all the rest

// maxNamedWorkspaces keeps a long table from making a stack of each row. Past it, a change says in which workspace it happens.
const maxNamedWorkspaces = 20

// namedWorkspaces are those that code names. Unless they are all, there may be others.
type namedWorkspaces struct {
	names  []string
	areAll bool
}

// workspaceSearch goes through the expressions of a root module.
type workspaceSearch struct {
	scope *eval.Scope
	// mentioned are the names that are tested for. required are the keys that every map has which must hold the workspace, or nil.
	mentioned, required []string
}

func findWorkspaces(ctx context.Context, c *config.Config) namedWorkspaces {
	if !readsWorkspace(c) || c.Broken {
		return namedWorkspaces{}
	}
	inputs := eval.Inputs{Config: c, Values: c.Values, Catalog: &catalog.Catalog{}, AnyWorkspace: true}
	search := &workspaceSearch{scope: recorded.Applied(ctx, inputs, nil, nil).RootModule.Scope}
	for _, local := range config.ByName(c.Root.Locals) {
		search.expression(local.Value, true)
	}
	for _, provider := range c.Root.Providers {
		search.body(provider.Body, true)
	}
	for _, block := range c.Root.Resources {
		search.repeated(block.Repetition, block.Body)
	}
	for _, call := range c.Root.Calls {
		search.repeated(call.Repetition, call.Arguments)
	}
	found := namedWorkspaces{names: search.required, areAll: len(search.required) > 0}
	if !found.areAll {
		found.names = slices.Compact(slices.Sorted(slices.Values(search.mentioned)))
	}
	if found.names = slices.DeleteFunc(found.names, func(name string) bool { return !workspaceName.MatchString(name) }); len(found.names) > maxNamedWorkspaces {
		return namedWorkspaces{}
	}
	return found
}

var workspaceName = regexp.MustCompile(`^[\w.-]+$`)

func (s *workspaceSearch) repeated(repetition config.Repetition, body *config.Body) {
	_, repeater := repetition.Argument()
	if s.body(body, repeater == nil); repeater != nil {
		s.expression(repeater, true)
	}
}

// body and expression are told whether what they are given is evaluated in every workspace.
func (s *workspaceSearch) body(body *config.Body, always bool) {
	for _, attribute := range body.Attributes {
		s.expression(attribute.Value, always)
	}
	for _, block := range body.Blocks {
		if s.body(block.Body, always && block.ForEach == nil); block.ForEach != nil {
			s.expression(block.ForEach, always)
		}
	}
}

func (s *workspaceSearch) expression(expression config.Expression, always bool) {
	var guards []hcl.Range
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.ConditionalExpr, *hclsyntax.ForExpr:
			guards = append(guards, node.Range())
		case *hclsyntax.FunctionCallExpr:
			switch name := eval.FunctionName(node); {
			case name == "try" || name == "can":
				guards = append(guards, node.Range())
			case name == "lookup" && len(node.Args) > 1 && s.isWorkspace(node.Args[1]):
				s.mentioned = append(s.mentioned, s.keysOf(node.Args[0])...)
			case name == "contains" && len(node.Args) == 2 && s.isWorkspace(node.Args[1]):
				for _, element := range model.Elements(s.scope.Value(node.Args[0])) {
					s.mention(element)
				}
			}
		case *hclsyntax.BinaryOpExpr:
			if isTest := node.Op == hclsyntax.OpEqual || node.Op == hclsyntax.OpNotEqual; isTest && s.isWorkspace(node.LHS) {
				s.mention(s.scope.Value(node.RHS))
			} else if isTest && s.isWorkspace(node.RHS) {
				s.mention(s.scope.Value(node.LHS))
			}
		case *hclsyntax.IndexExpr:
			if s.isWorkspace(node.Key) {
				s.index(s.keysOf(node.Collection), always && !slices.ContainsFunc(guards, node.Range().Overlaps))
			}
		}
		return nil
	})
}

func (s *workspaceSearch) index(keys []string, always bool) {
	switch s.mentioned = append(s.mentioned, keys...); {
	case !always || keys == nil:
	case s.required == nil:
		s.required = keys
	default:
		s.required = slices.DeleteFunc(s.required, func(name string) bool { return !slices.Contains(keys, name) })
	}
}

// isWorkspace evaluates only a reference, and follows a local only as far as that is one too.
func (s *workspaceSearch) isWorkspace(expression config.Expression) bool {
	for range len(s.scope.In.Declared.Locals) + 1 {
		node, isReference := config.Unwrap(expression).(*hclsyntax.ScopeTraversalExpr)
		if !isReference {
			return false
		}
		ref := config.ParseReference(node.Traversal)
		if ref.Kind != config.ToLocal || len(ref.Rest) > 0 || s.scope.In.Declared.Locals[ref.Name] == nil {
			return ref.Subject() == "terraform.workspace"
		}
		expression = s.scope.In.Declared.Locals[ref.Name].Value
	}
	return false
}

func (s *workspaceSearch) keysOf(expression config.Expression) (keys []string) {
	if value := s.scope.Value(expression); !value.IsMarked() && !eval.IsOpen(value.Type()) {
		for key := range model.Elements(value) {
			if name, isName := key.Name(); isName {
				keys = append(keys, name)
			}
		}
	}
	return keys
}

func (s *workspaceSearch) mention(value cty.Value) {
	if name, known := model.TextOf(value); known && !value.IsMarked() {
		s.mentioned = append(s.mentioned, name)
	}
}

// inWorkspaces turns the one stack of a root module into one for each workspace that its code names. An earlier version gets those of
// today's, so that each has itself to compare with, unless both list all that there are.
func (f *finder) inWorkspaces(spec Spec) (specs []Spec) {
	if backend := f.folders[spec.Dir].backend(); backend == "cloud" || backend == "remote" || slices.ContainsFunc(f.Environ, namesWorkspace) {
		return []Spec{spec}
	}
	named := f.folders[spec.Dir].named()
	if current := f.Current.folderAt(spec.Dir); current != nil && (!named.areAll || !current.named().areAll) {
		named = current.named()
	}
	if len(named.names) == 0 {
		return []Spec{spec}
	}
	spec.several = len(named.names) > 1 || !named.areAll
	for _, name := range named.names {
		spec.Environment, spec.Workspace = name, name
		specs = append(specs, spec)
	}
	if !named.areAll {
		spec.Environment, spec.Workspace, spec.NotWorkspaces = defaultWorkspace, "", named.names
		if slices.Contains(named.names, defaultWorkspace) {
			spec.Environment = "other"
		}
		specs = append(specs, spec)
	}
	return specs
}

func namesWorkspace(entry string) bool {
	return strings.HasPrefix(entry, "TF_WORKSPACE=") && entry != "TF_WORKSPACE="
}

func (l *Layout) folderAt(dir string) *folder {
	if l == nil {
		return nil
	}
	return l.folders[dir]
}

func (f *folder) backend() string {
	if f.config == nil || f.config.Root.Backend == nil {
		return ""
	}
	return append(slices.Clone(f.config.Root.Backend.Labels), f.config.Root.Backend.Type)[0]
}

// otherWorkspaces picks, from the stacks of a folder, those that a reader in any workspace may read in the place of the default one.
func (f *finder) otherWorkspaces(names []string, joined string, reader *Stack) (others []string) {
	for _, name := range names {
		if name != joined && f.Stacks[name] != reader && !slices.Contains(reader.NotWorkspaces, f.Stacks[name].InWorkspace) {
			others = append(others, name)
		}
	}
	return others
}
