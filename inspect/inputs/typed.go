package inputs

import (
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/model"
)

// whatIfOrigin is the Origin of a value that was typed into the explorer.
const whatIfOrigin = "what-if"

// Supposed reports whether the input's value is a what-if's.
func (in *Input) Supposed() bool { return in.Origin == whatIfOrigin }

// Secret reports whether what is typed for the input must not be shown. Its value is masked, so marks tell.
func (in *Input) Secret() bool { return in.Value.ContainsMarked() }

// takesText reports whether what is typed for the input is a string without its quotes.
func (in *Input) takesText() bool {
	return in.kind == cty.String || in.kind == cty.DynamicPseudoType && in.Value.Type() == cty.String
}

// Editable is the value of a root input as Parse would read it, or nothing if it is unknown or secret.
func (in *Input) Editable() string {
	if in.Secret() || !in.Value.IsWhollyKnown() || in.Value.IsNull() {
		return ""
	}
	if text, ok := model.TextOf(in.Value); ok && text == display.Safe(text) && !isQuotedOrNull(text) {
		return text
	}
	return display.Value(in.Value)
}

// Parse reads what is typed for a root input: HCL, in which a string may go without its quotes.
func (in *Input) Parse(text string) (config.Assignment, error) {
	assignment := config.Assignment{Name: in.Name, Raw: text, Origin: whatIfOrigin}
	if in.takesText() && !isQuotedOrNull(text) {
		return assignment, nil
	}
	expression, diags := config.ParseExpression([]byte(text), "", hcl.InitialPos)
	switch {
	case !diags.HasErrors() && len(config.References(expression)) == 0:
		assignment.Value = expression
	case in.takesText():
		return assignment, errors.New("a string that starts with a quote must end with one")
	case in.kind != cty.DynamicPseudoType && !in.kind.IsPrimitiveType():
		return assignment, errors.New(`that is not an HCL value. Write a list as ["a", "b"] and a map as {a = "b"}`)
	}
	return assignment, nil
}

func isQuotedOrNull(text string) bool { return text == "null" || strings.HasPrefix(text, `"`) }
