package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// checkMoves reports a moved block whose source is still there. A whole block is there even with count = 0:
//
//	moved { from = a.b     to = a.c }   refused while a.b is declared
//	moved { from = a.b[1]  to = a.c }   refused only while count gives index 1
func (m *Module) checkMoves() {
	for _, moved := range m.Declared.Moved {
		from, parent := moved.From, moved.From.Within(m.Address).Module
		expansion, key, toKey := m.Snapshot.ExpandResource(from.In(parent)), from.Key, moved.To.Key
		if from.IsModule {
			expansion, key, toKey = m.Snapshot.ExpandCall(parent.Parent(), parent.Name()), parent.Key(), moved.To.Module.Key()
		}
		if expansion != nil && from != moved.To && (key == model.NoKey && toKey == model.NoKey || expansion.Scope(key) != nil) {
			m.ReportIn(model.Error(moved.Range, "Moved object still exists", "%s is still declared, so nothing can move away from it.", from))
		}
	}
}

// ExpandProvider gives the instances of a provider block.
func (m *Module) ExpandProvider(provider *config.Provider) *Expansion {
	return m.expand("provider."+provider.String(), config.Repetition{ForEach: provider.ForEach})
}

// checkProviderKeys reports the use of an instance that a provider's for_each does not give.
func (m *Module) checkProviderKeys() {
	check := func(name config.ProviderName, key config.Expression, users *Expansion) {
		provider := m.Declared.Providers[name]
		if key == nil || provider == nil || provider.ForEach == nil {
			return
		}
		instances := m.ExpandProvider(provider)
		for _, user := range users.Keys {
			wanted, known := model.KeyOf(Converted(users.Scope(user).Evaluate(key).Value, cty.String))
			if known && !term.In(wanted.Value()) && instances.Unknown == "" && instances.Scope(wanted) == nil {
				m.ReportIn(model.Error(key.Range(), "Provider instance not present", "The for_each of %s does not give the key %s.", name, wanted))
			}
		}
	}
	for _, block := range m.Declared.SortedResources() {
		check(block.Provider, block.ProviderKey, m.ExpandResource(block))
	}
	for _, call := range config.ByName(m.Declared.Calls) {
		for _, passed := range call.Providers {
			check(passed.Outer, passed.Key, m.ExpandCall(call))
		}
	}
}

// wakeDormant reports the faults in the content of those dynamic blocks that have an element.
func (sc *Scope) wakeDormant(body *config.Body) {
	for _, block := range body.Blocks {
		if block.ForEach == nil {
			sc.wakeDormant(block.Body)
			continue
		}
		for key, element := range model.Elements(sc.Value(block.ForEach)) {
			sc.In.ReportIn(sc.In.Config.Dormant[block]...)
			sc.With(block.Iterator, cty.ObjectVal(map[string]cty.Value{"key": key.Value(), "value": element})).wakeDormant(block.Body)
		}
	}
}

// withoutSecrets clears what hcl says of an expression that reads a secret. It quotes keys and pieces of text,
// and one that was computed from a secret is not known to be one.
func (sc *Scope) withoutSecrets(expression config.Expression, source string, diags hcl.Diagnostics) hcl.Diagnostics {
	if len(diags) == 0 || sc.In.Secrets != nil && sc.In.Secrets.Reveals() {
		return diags
	}
	if source == "" {
		source = sc.In.Config.Text(expression.Range())
	}
	if !strings.Contains(source, "sensitive(") &&
		!slices.ContainsFunc(config.References(expression), func(ref config.Reference) bool { return sc.readsSecret(ref) }) {
		return diags
	}
	cleared := make(hcl.Diagnostics, len(diags))
	for i, diagnostic := range diags {
		cleared[i] = new(*diagnostic)
		cleared[i].Detail = secret.WithoutQuoted(diagnostic.Detail, source)
	}
	return cleared
}

func (sc *Scope) readsSecret(ref config.Reference) bool {
	named, used := sc.resolve(ref)
	return config.PathOf(ref.Rest[used:]).In(named.Value).ContainsMarked()
}

// ReportIn is Report for an expression of a module.
func (m *Module) ReportIn(diags ...*hcl.Diagnostic) { m.Scope.report(diags...) }

// report makes a fault a warning in what may have no instance. Validate reports it as an error if it would fail for any values.
func (sc *Scope) report(diags ...*hcl.Diagnostic) {
	for _, diagnostic := range diags {
		if sc.mayNotExist() && sc.In.mode != Validating && diagnostic.Severity == hcl.DiagError {
			owner := "the block"
			if sc.entry == nil {
				owner = sc.In.Address.Static().String()
			}
			softened := *diagnostic
			softened.Severity = hcl.DiagWarning
			softened.Detail += " A plan stops here if " + owner + " has an instance."
			diagnostic = &softened
		}
		sc.In.Report(diagnostic)
	}
}

// CheckConditions reports the preconditions and postconditions that are known to fail.
func (sc *Scope) CheckConditions(conditions []*config.Condition, summary string) {
	for _, condition := range conditions {
		if message, failed := sc.fails(condition); failed {
			sc.report(model.Error(condition.Test.Range(), summary, "%s", message))
		}
	}
}

// checkValidations reports a failed validation where the value is given, since that is what must be edited.
func (m *Module) checkValidations(variable *config.Variable) {
	for _, condition := range variable.Validations {
		if message, failed := m.Scope.fails(condition); failed {
			_, at := m.given(variable)
			m.ReportIn(model.Error(at, "Invalid value for variable", "%s The rule is at %s.", message, display.Location(condition.Test.Range())))
		}
	}
}

func (sc *Scope) fails(condition *config.Condition) (message string, failed bool) {
	outcome := sc.Evaluate(condition.Test)
	if passed, _ := Converted(outcome.Value, cty.Bool).Unmark(); outcome.Doubt.Hard || !passed.RawEquals(cty.False) {
		return "", false
	}
	written := sc.Value(condition.Message)
	if text, ok := model.TextOf(written); ok && !written.IsMarked() {
		return strings.TrimSpace(text), true
	}
	return "Its condition is false.", true
}
