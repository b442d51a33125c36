// Package eval holds the released names of the evaluator, the predictor and the template renderer, which are now
// the packages lang, recorded, predict and render under internal. Each name here works as it always has.
package eval

import (
	"context"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/conform"
	"planwalk/internal/lang"
	"planwalk/internal/predict"
	"planwalk/internal/provider"
	"planwalk/internal/recorded"
	"planwalk/internal/render"
	"planwalk/loader/config"
	"planwalk/model"
)

// Deprecated: these have moved to internal packages. Package analysis answers the same questions.
type (
	Effects        = lang.Effects
	Expansion      = lang.Expansion
	FileRead       = lang.FileRead
	Inputs         = lang.Inputs
	Rewind         = lang.Rewind
	Scope          = lang.Scope
	Snapshot       = lang.Snapshot
	Supposition    = lang.Supposition
	Trigger        = lang.Trigger
	Dependencies   = predict.Dependencies
	Gate           = predict.Gate
	Prediction     = predict.Prediction
	Document       = render.Document
	Template       = render.Template
	TemplateSearch = render.TemplateSearch
)

// Deprecated: it has moved to package conform.
func Alike(given, stored cty.Value) bool { return conform.Alike(given, stored) }

// Deprecated: it has moved to package lang.
func FieldNames(body *config.Body) []string { return lang.FieldNames(body) }

// Deprecated: it has moved to package lang.
func FileChanged(now, earlier *Scope, name string) bool { return lang.FileChanged(now, earlier, name) }

// Deprecated: it has moved to package lang.
func FunctionName(node *hclsyntax.FunctionCallExpr) string { return lang.FunctionName(node) }

// Deprecated: it has moved to package predict.
func IsPrevention(d *hcl.Diagnostic) bool { return predict.IsPrevention(d) }

// Deprecated: it has moved to package provider.
func IsPure(name model.ResourceName) bool { return provider.IsPure(name) }

// Deprecated: it has moved to package provider.
func RendersText(name model.ResourceName) bool { return provider.RendersText(name) }

// Deprecated: it has moved to package recorded.
func Validate(ctx context.Context, inputs Inputs) hcl.Diagnostics {
	return recorded.Validate(ctx, inputs)
}

// Deprecated: it has moved to package predict.
func Gates(c *config.Config, graph Dependencies, data model.Resource) []Gate {
	return predict.Gates(c, graph, data)
}

// Deprecated: it has moved to package recorded.
func Applied(ctx context.Context, inputs Inputs, values, assumed map[model.Instance]model.Lazy) *Snapshot {
	return recorded.Applied(ctx, inputs, values, assumed)
}

// Deprecated: it has moved to package recorded.
func Planned(ctx context.Context, inputs Inputs, plan *model.Plan) *Snapshot {
	return recorded.Planned(ctx, inputs, plan)
}

// Deprecated: it has moved to package predict.
func Imagine(ctx context.Context, inputs Inputs, graph Dependencies) (*Snapshot, *model.State) {
	return predict.Imagine(ctx, inputs, graph)
}

// Deprecated: it has moved to package predict.
func Predict(ctx context.Context, inputs Inputs, prediction Prediction) (*Snapshot, *model.Plan) {
	return predict.Predict(ctx, inputs, prediction)
}
