package schedule

import (
	"slices"
	"strings"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/eval/render"
	"planwalk/graph/apply"
	"planwalk/loader/config"
)

// setting spells an argument as far as it is known.
func setting(a *stack.Stack, scope *eval.Scope, argument *config.Attribute) Setting {
	elements, partial := render.Pieces(scope, argument.Value, func(in *eval.Scope, unknown config.Expression) string { return "«" + nameOf(in, unknown) + "»" })
	for i, element := range elements {
		elements[i] = a.Secrets.Scrub(element)
	}
	lines := strings.Split(strings.TrimRight(display.SafeLines(a.Secrets.Scrub(strings.Join(elements, "\n"))), "\n"), "\n")
	return Setting{Name: display.Safe(argument.Name), Lines: lines, partial: partial}
}

// nameOf is a short expression's own text, and otherwise the unknown things that it reads.
func nameOf(scope *eval.Scope, expression config.Expression) string {
	const longestSource = 60
	source := scope.In.Config.Text(config.Unwrap(expression).Range())
	if source != "" && len(source) <= longestSource && !strings.Contains(source, "\n") {
		return source
	}
	var names []string
	for _, ref := range config.References(expression) {
		name := ref.Subject()
		if member := ref.Member(); member != "" {
			name += "." + member
		}
		if !slices.Contains(names, name) && !scope.Referenced(ref).IsWhollyKnown() {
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
		return "skipped: " + s.stack.Text(p.Why)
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
		return s.SegmentLength(*segment) + ", if it runs: " + s.stack.Text(p.Why)
	default:
		return s.SegmentLength(*segment)
	}
}
