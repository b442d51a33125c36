package eval

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/model"
)

// checkConditions reports the preconditions and postconditions that are known to fail.
func (sc *Scope) checkConditions(conditions []*config.Condition, summary string) {
	for _, condition := range conditions {
		if message, failed := sc.fails(condition); failed {
			sc.module.reportIn(model.Error(condition.Test.Range(), summary, "%s", message))
		}
	}
}

// checkValidations reports a failed validation where the value is given, since that is what must be edited.
func (m *moduleInstance) checkValidations(variable *config.Variable) {
	for _, condition := range variable.Validations {
		if message, failed := m.scope.fails(condition); failed {
			_, at := m.given(variable)
			m.reportIn(model.Error(at, "Invalid value for variable", "%s The rule is at %s.", message, display.Location(condition.Test.Range())))
		}
	}
}

func (sc *Scope) fails(condition *config.Condition) (message string, failed bool) {
	outcome := sc.evaluate(condition.Test)
	if passed, _ := converted(outcome.value, cty.Bool).Unmark(); outcome.doubt.hard || !passed.RawEquals(cty.False) {
		return "", false
	}
	written := sc.Value(condition.Message)
	if text, ok := model.TextOf(written); ok && !written.IsMarked() {
		return strings.TrimSpace(text), true
	}
	return "Its condition is false.", true
}
