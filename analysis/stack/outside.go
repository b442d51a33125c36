package stack

import (
	"context"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/funcs"
	"planwalk/eval/recorded"
	"planwalk/loader/config"
	"planwalk/model"
)

// learnOutsideText collects, for an answer that is to be posted, the values that come from the environment,
// and the text of each variable file or module that lies outside the repository.
func learnOutsideText(ctx context.Context, inputs eval.Inputs) {
	a := New(inputs.Config, inputs.Values, inputs.Catalog, inputs.Secrets)
	constants := recorded.Applied(ctx, eval.Inputs{Config: a.Config, Catalog: inputs.Catalog}, nil, nil).ModuleScope(model.Root)
	for _, assignment := range inputs.Values {
		switch variable := a.Config.Root.Variables[assignment.Name]; {
		case variable == nil:
		case assignment.Value != nil && a.isOutside(assignment.Origin):
			a.Secrets.AddOutside(constants.Value(assignment.Value))
		case assignment.Value == nil && strings.HasPrefix(assignment.Origin, "TF_"):
			a.Secrets.AddOutside(cty.StringVal(assignment.Raw))
			if parsed, diags := config.ParseExpression([]byte(assignment.Raw), "", hcl.InitialPos); !diags.HasErrors() && !variable.Type.IsPrimitiveType() {
				a.Secrets.AddOutside(constants.Value(parsed))
			}
		}
	}
	for file, text := range a.Config.Sources {
		if !a.isOutside(file) {
			continue
		}
		tokens, _ := hclsyntax.LexConfig(text, file, hcl.InitialPos)
		for _, token := range tokens {
			// In a file that is no HCL, any word may pass for the name of an argument.
			isWord := token.Type == hclsyntax.TokenIdent && !config.IsSource(file) && a.Config.Root.Variables[string(token.Bytes)] == nil
			if isWord || token.Type == hclsyntax.TokenQuotedLit || token.Type == hclsyntax.TokenStringLit {
				a.Secrets.AddOutside(cty.StringVal(string(token.Bytes)))
			}
		}
	}
}

// LearnFromArguments evaluates what a real plan changes, where that may turn up secrets which the plan does not mark.
// Evaluation is lazy, and the plan's values would otherwise be shown before it has met them.
func (a *Stack) LearnFromArguments() {
	if a.Secrets.Reveals() || a.Config.Sketch || !a.mayHaveUnmarkedSecrets() {
		return
	}
	a.Evaluate(func(s *eval.Snapshot) {
		evaluate := func(address model.Instance) {
			if block, expansion := a.Config.Resource(address.Resource), s.ExpandResource(address.Resource); block != nil && expansion != nil {
				if scope := expansion.Scope(address.Key); scope != nil {
					scope.ArgumentsOf(block.Body)
				}
			}
		}
		for _, object := range a.Plan.Prior.Objects {
			if object.Address.Mode == model.Data && a.Secrets.IsPosted() {
				a.learnFileRead(object.Value.Get())
				evaluate(object.Address)
			}
		}
		for _, change := range a.Plan.Changes {
			if !change.Actions.Is(model.NoOp) {
				evaluate(change.Address)
			}
		}
		for _, output := range config.ByName(a.Config.Root.Outputs) {
			s.RootModule.Output(output)
		}
	})
}

// learnFileRead hides what a data source has read from a file that is outside the repository.
func (a *Stack) learnFileRead(data cty.Value) {
	if file, named := model.TextOf(model.Attribute("filename").In(data)); named && a.isOutside(file) {
		for key, attribute := range model.Elements(data) {
			if name, _ := key.Name(); name != "filename" {
				a.Secrets.AddOutside(attribute)
			}
		}
	}
}

func (a *Stack) mayHaveUnmarkedSecrets() bool {
	isPosted := a.Secrets.IsPosted()
	if isPosted && (!a.Secrets.IsEmpty() || a.Config.Wrapper() != nil) {
		return true
	}
	found, seen := false, map[*config.Module]bool{}
	for _, module := range a.Config.Modules() {
		if seen[module] {
			continue
		}
		seen[module] = true
		for _, block := range module.Resources {
			found = found || isPosted && block.Mode == model.Data && block.Body.Attribute("filename") != nil
		}
		for expression := range module.Expressions() {
			_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
				if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
					name := eval.FunctionName(call)
					found = found || name == "nonsensitive" || isPosted && (funcs.ReadsFile(name) || name == "fileset")
				}
				return nil
			})
		}
	}
	return found
}

// NumberHiddenKeys has the keys that hold secrets numbered in the order of the plan, whichever is shown first.
func (a *Stack) NumberHiddenKeys() {
	if !a.Secrets.IsEmpty() {
		for _, change := range a.Plan.Changes {
			a.Module(change.Address.Module)
			a.Key(change.Address.Key)
		}
	}
}
