package tui

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
)

// askValue opens the prompt for a root variable, under the reason why the last text was refused, if it was.
func (v *inputsView) askValue(input *analysis.Input, text, refusal string) {
	w := &v.shell.whatIf
	w.refusal = refusal
	ask := &prompt{
		label:   "var." + input.Name + " =",
		dismiss: func() { w.refusal = "" },
		accept: func(text string) {
			if w.refusal = ""; text != input.Editable() {
				v.tryValue(input, text)
			}
		},
	}
	ask.input.Hidden = input.Secret()
	v.shell.ask(ask, text)
}

func (v *inputsView) tryValue(input *analysis.Input, text string) {
	retry := func(refusal string) { v.askValue(input, text, "Not taken: "+refusal) }
	value, err := input.Parse(text)
	if err != nil {
		retry(err.Error() + ".")
		return
	}
	w := &v.shell.whatIf
	w.suppose(w.latest().edit.With(value), retry)
}

// opposite is the other value of a root variable that is true or false.
func (v *inputsView) opposite(row inputRow) (text string, ok bool) {
	if row.input == nil || row.field != &row.input.Field || !v.described.Module.IsRoot() {
		return "", false
	}
	on := row.input.Value.RawEquals(cty.True)
	return strconv.FormatBool(!on), on || row.input.Value.RawEquals(cty.False)
}
