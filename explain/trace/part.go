package trace

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

// movingPart finds the call through which a changed read moves the value: the first one whose old result alone gives another.
//
//	[for i, zone in var.zones : cidrsubnet(var.cidr, 8, i + length(var.zones))]
//
// Appending a zone moves the first range through length(var.zones), and not through the loop.
func (t *trial) movingPart(read *facts.Read) *cause.Part {
	if read == nil || t.Now.Snapshot().Config.Sketch {
		return nil
	}
	for _, reshape := range t.tracer.Form(t.Expression).Reshapes {
		if reshape.Of.Subject() != read.Subject() {
			continue
		}
		call := reshape.Call
		part := &cause.Part{
			Function: eval.FunctionName(call), Reference: reshape.Of.Subject() + config.PathOf(reshape.Of.Rest).Suffix(),
			Whole: config.Unwrap(t.Expression) == config.Expression(call), Offset: reshape.IsTerm, Was: t.tracer.ValueIn(t.Earlier, call), Range: call.Range(),
		}
		undone := func() cty.Value {
			old := &hclsyntax.LiteralValueExpr{Val: part.Was, SrcRange: call.Range()}
			return t.Now.Rewound(t.Expression, eval.Rewind{Earlier: t.Earlier, Edits: map[config.Expression]config.Expression{call: old}})
		}
		if part.Whole {
			return part
		}
		if without := t.path.In(t.tracer.rewound.Get(facts.Question{Site: t.Site, About: call.Range().String()}, undone)); without.IsWhollyKnown() &&
			!model.Same(without, t.path.In(t.tracer.Value(t.Site))) {
			return part
		}
	}
	return nil
}

// redirect lists the resources and modules that the two sides of an edit read. It is nil unless both read some.
func redirect(s facts.Site, edit *config.Edit) *cause.Redirect {
	blocks := func(scope *eval.Scope, expression config.Expression) (targets []model.Target) {
		for _, ref := range config.References(expression) {
			switch ref.Kind {
			case config.ToResource:
				targets = append(targets, model.Target{Instance: ref.Resource.In(scope.Module()).Instance(model.NoKey)})
			case config.ToModule:
				targets = append(targets, model.ModuleTarget(scope.Module().Child(ref.Name, model.NoKey)))
			}
		}
		return targets
	}
	if from, to := blocks(s.Earlier, edit.Was), blocks(s.Now, edit.Now); from != nil && to != nil {
		return &cause.Redirect{From: from, To: to}
	}
	return nil
}
