package analysis

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph/apply"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/secret"
)

// maxUnfolded bounds the locals that are looked into for one argument, since each may name others many times.
const maxUnfolded = 100

// resolver spells an expression as far as it is known.
type resolver struct {
	analysis *Analysis
	module   model.Module
	scope    *eval.Scope
	partial  bool
	unfolded int
}

func (r resolver) setting(argument *config.Attribute) Setting {
	text := r.analysis.Secrets.Scrub(strings.Join(r.elements(argument.Value), "\n"))
	lines := strings.Split(strings.TrimRight(display.SafeLines(text), "\n"), "\n")
	return Setting{Name: display.Safe(argument.Name), Lines: lines, partial: r.partial}
}

// elements spells each element of a list, or each entry of a map. Anything else is one element.
func (r *resolver) elements(expression config.Expression) []string {
	value := r.value(expression)
	var elements []string
	switch node := r.decided(expression, value).(type) {
	case *hclsyntax.TupleConsExpr:
		for _, element := range node.Exprs {
			elements = append(elements, r.text(element))
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			elements = append(elements, r.text(item.KeyExpr)+"="+r.text(item.ValueExpr))
		}
	default:
		if value.IsMarked() || !model.HasElements(value) {
			return []string{r.text(expression)}
		}
		for key, element := range model.Elements(value) {
			text := r.spell(element, nil)
			if name, _ := key.Name(); model.IsMapping(value.Type()) {
				text = name + "=" + text
			}
			elements = append(elements, text)
		}
	}
	return elements
}

// text spells an expression as the string that it gives. A template keeps the parts that can be shown.
func (r *resolver) text(expression config.Expression) string {
	value := r.value(expression)
	template, ok := r.decided(expression, value).(*hclsyntax.TemplateExpr)
	if !ok {
		return r.spell(value, expression)
	}
	var text strings.Builder
	for _, part := range template.Parts {
		text.WriteString(r.text(part))
	}
	return text.String()
}

func (r *resolver) value(expression config.Expression) cty.Value {
	return r.analysis.Secrets.Mask(r.scope.Value(expression))
}

// decided looks through locals and settled conditions for the expression that builds a value.
// It is nil if the value can be shown whole.
func (r *resolver) decided(expression config.Expression, value cty.Value) config.Expression {
	if value.IsWhollyKnown() && !value.ContainsMarked() {
		return nil
	}
	switch node := config.Unwrap(expression).(type) {
	case *hclsyntax.ConditionalExpr:
		if condition := r.scope.Value(node.Condition); condition.RawEquals(cty.True) {
			return r.decided(node.TrueResult, value)
		} else if condition.RawEquals(cty.False) {
			return r.decided(node.FalseResult, value)
		}
		return node
	case *hclsyntax.ScopeTraversalExpr:
		ref, module := config.ParseReference(node.Traversal), r.analysis.Config.Module(r.module)
		if ref.Kind == config.ToLocal && len(ref.Rest) == 0 && module != nil && module.Locals[ref.Name] != nil && r.unfolded < maxUnfolded {
			r.unfolded++
			return r.decided(module.Locals[ref.Name].Value, value)
		}
		return node
	default:
		return node
	}
}

func (r *resolver) spell(value cty.Value, expression config.Expression) string {
	switch {
	case value.IsMarked():
		return secret.Placeholder
	case !value.IsKnown():
		r.partial = true
		return "«" + r.name(expression) + "»"
	case value.Type() == cty.String && !value.IsNull():
		return value.AsString()
	}
	return display.Value(value)
}

// name is a short expression's own text, and otherwise the unknown things that it reads.
func (r *resolver) name(expression config.Expression) string {
	const longestSource = 60
	if expression == nil {
		return "unknown"
	}
	source := r.analysis.Config.Text(config.Unwrap(expression).Range())
	if source != "" && len(source) <= longestSource && !strings.Contains(source, "\n") {
		return source
	}
	var names []string
	for _, ref := range config.References(expression) {
		name := ref.Subject()
		if member := ref.Member(); member != "" {
			name += "." + member
		}
		if !slices.Contains(names, name) && !r.scope.Referenced(ref).IsWhollyKnown() {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return "unknown"
	}
	return "from " + display.List(names, 3)
}

// PartialNote explains the placeholders in a provisioner that is Partial.
const PartialNote = "«…» is not known until apply."

// Partial reports whether some part of an argument or of the connection is not known.
func (p Provisioner) Partial() bool {
	return slices.ContainsFunc(slices.Concat(p.Arguments, p.Connection), func(s Setting) bool { return s.partial })
}

// Settings are the arguments, and then the connection as one more, with a line for each of its own.
func (p Provisioner) Settings() []Setting {
	if len(p.Connection) == 0 {
		return p.Arguments
	}
	connection := Setting{Name: "connection"}
	for _, setting := range p.Connection {
		connection.Lines = append(connection.Lines, setting.Name+" = "+strings.Join(setting.Lines, " "))
	}
	return append(slices.Clone(p.Arguments), connection)
}

// ProvisionerOutcome says in a few words what becomes of a provisioner in a run: how long it takes, or why it does not run.
func (s *Schedule) ProvisionerOutcome(run *apply.Run, p *apply.Provisioner) string {
	switch segment := SegmentOf(run, p); {
	case segment == nil && !p.Runs:
		return "skipped: " + s.analysis.Text(p.Why)
	case segment == nil:
		return "not in the log"
	case segment.Status == apply.Skipped:
		return "skipped: something before it fails"
	case segment.Status == apply.Failed && p.ContinueOnFailure:
		return "fails after " + s.SegmentLength(*segment) + ", and on_failure = continue goes on"
	case segment.Status == apply.Failed:
		return "fails after " + s.SegmentLength(*segment)
	case segment.Status == apply.Unknown:
		return "still running where the log ends"
	case !p.Certain:
		return s.SegmentLength(*segment) + ", if it runs: " + s.analysis.Text(p.Why)
	default:
		return s.SegmentLength(*segment)
	}
}
