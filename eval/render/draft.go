package render

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// draft renders text that holds something unknown or secret. Evaluation makes the whole of such a string
// unknown or secret, so this goes piece by piece, and puts a placeholder for the pieces that are.
type draft struct {
	strings.Builder
	// inTemplate says that names are a template's own variables, and not references.
	inTemplate bool
	unknown    bool
	pieces     int
	// name, if it is set, spells a piece that is not known, given the expression that it is written as.
	name func(*eval.Scope, config.Expression) string
}

// Pieces spells each element of a list, or each entry of a map, as far as it is known. Anything else is one element.
// name spells a piece that is not known. partial says that there was one.
func Pieces(scope *eval.Scope, expression config.Expression, name func(*eval.Scope, config.Expression) string) (elements []string, partial bool) {
	spell := func(p place) string {
		d := draft{name: name}
		d.write(p, 0)
		partial = partial || d.unknown
		return d.String()
	}
	whole := place{search: &TemplateSearch{}, scope: scope, expression: expression}
	value := whole.value(false)
	if value.IsMarked() || !model.HasElements(value) {
		return []string{spell(whole)}, partial
	}
	for key := range model.Elements(value) {
		text := spell(whole.at(expression, key))
		if name, isName := key.Name(); isName {
			text = name + "=" + text
		}
		elements = append(elements, text)
	}
	return elements, partial
}

func (d *draft) write(p place, depth int) {
	if d.pieces++; d.pieces > model.MaxSteps || d.Len() > model.MaxValueBytes || depth > model.MaxNesting {
		d.unknown = true
		return
	}
	value := p.value(d.inTemplate)
	if text, ok := plainText(value); ok {
		d.WriteString(text)
		return
	}
	written := p
	if !d.inTemplate {
		p = p.origin()
	}
	switch {
	case d.name != nil && value.IsWhollyKnown() && !value.ContainsMarked():
		d.WriteString(display.Value(value))
	case !p.hides() && len(p.path) == 0 && d.writePieces(p, depth+1):
	case d.name != nil && !value.IsKnown() && !value.IsMarked():
		for i := 0; len(written.path) > 0 && i < model.MaxNesting && written.step().expression != nil; i++ {
			written = written.step()
		}
		d.WriteString(d.name(written.scope, written.expression))
		d.unknown = true
	case d.name != nil && value.IsMarked():
		d.WriteString(display.Sensitive)
	case d.name != nil:
		d.WriteString(display.Value(value))
	default:
		d.placeholder(p, value)
	}
}

func (d *draft) writePieces(p place, depth int) bool {
	if template, ok := p.template(); ok && !d.inTemplate {
		document := template.document()
		d.WriteString(document.Text)
		d.unknown = d.unknown || document.Partial || document.Faults.HasErrors()
		return true
	}
	switch node := config.Unwrap(p.expression).(type) {
	case *hclsyntax.TemplateExpr:
		for _, part := range node.Parts {
			d.write(p.at(part), depth)
		}
		return true
	case *hclsyntax.ConditionalExpr:
		arm := takenArm(node, p.at(node.Condition).value(d.inTemplate))
		if arm != nil {
			d.write(p.at(arm), depth)
		}
		return arm != nil
	case *hclsyntax.TemplateJoinExpr:
		loop, _ := node.Tuple.(*hclsyntax.ForExpr)
		collection := p.at(loop.CollExpr).value(d.inTemplate)
		if !model.HasElements(collection) || collection.IsMarked() || collection.Type().IsSetType() && !collection.IsWhollyKnown() {
			return false
		}
		for _, round := range p.rounds(loop) {
			d.write(round, depth)
		}
		return true
	case *hclsyntax.FunctionCallExpr:
		return d.name == nil && d.writeCall(p, node)
	}
	return false
}

// writeCall renders the functions that lay values out without looking into them, with placeholders as values.
func (d *draft) writeCall(p place, node *hclsyntax.FunctionCallExpr) bool {
	name := eval.FunctionName(node)
	if name != "jsonencode" && name != "yamlencode" && name != "join" || node.ExpandFinal {
		return false
	}
	args, unknown := make([]cty.Value, len(node.Args)), false
	for i, argument := range node.Args {
		value := p.at(argument).value(d.inTemplate)
		if !model.HasElements(value) && !value.IsKnown() || value.IsMarked() {
			return false
		}
		args[i], unknown = withPlaceholders(value), unknown || !value.IsWhollyKnown()
	}
	value, err := p.scope.In.Functions.Call(name, args)
	if err != nil {
		return false
	}
	text, ok := plainText(value)
	d.WriteString(text)
	d.unknown = d.unknown || unknown
	return ok
}

func withPlaceholders(value cty.Value) cty.Value {
	switch {
	case !value.IsKnown() || value.Type().IsSetType() && !value.IsWhollyKnown():
		return cty.StringVal(display.Unknown)
	case value.IsMarked():
		return cty.StringVal(display.Sensitive)
	case !model.HasElements(value):
		return value
	}
	elements := map[model.Key]cty.Value{}
	for key, element := range model.Elements(value) {
		if key != model.StringKey(model.OpenAttribute) {
			elements[key] = withPlaceholders(element)
		}
	}
	return eval.Assemble(elements, model.IsMapping(value.Type()))
}

func (d *draft) placeholder(p place, value cty.Value) {
	if value.IsKnown() {
		d.WriteString(display.Sensitive)
	} else {
		d.WriteString(display.Unknown)
		d.unknown = true
	}
	if endsLine(p.expression) {
		d.WriteByte('\n')
	}
}

// endsLine reports whether a directive's body ends with a line break, which its placeholder then keeps.
func endsLine(expression config.Expression) bool {
	switch node := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		text, _ := plainText(node.Val)
		return strings.HasSuffix(text, "\n")
	case *hclsyntax.TemplateExpr:
		return len(node.Parts) > 0 && endsLine(node.Parts[len(node.Parts)-1])
	case *hclsyntax.TemplateJoinExpr:
		return endsLine(node.Tuple)
	case *hclsyntax.ForExpr:
		return endsLine(node.ValExpr)
	case *hclsyntax.ConditionalExpr:
		return endsLine(node.TrueResult)
	}
	return false
}

// value has no marks if secrets are to be shown.
func (p place) value(inTemplate bool) cty.Value {
	value, _ := p.scope.Attempt(p.expression, inTemplate)
	if value = p.path.In(value); p.scope.In.Secrets.Reveals() {
		value, _ = value.UnmarkDeep()
	}
	return value
}

func (p place) hides() bool { return p.secret && !p.scope.In.Secrets.Reveals() }

// plainText is a value as a template spells it, unless it is unknown, secret, null or no primitive.
func plainText(value cty.Value) (string, bool) {
	if value = eval.Converted(value, cty.String); value.IsMarked() || !value.IsKnown() || value.IsNull() || value.Type() != cty.String {
		return "", false
	}
	return value.AsString(), true
}
