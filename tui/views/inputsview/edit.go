package inputsview

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/rewrite"
	"planwalk/display"
	"planwalk/inspect/inputs"
	"planwalk/model"
	"planwalk/tui/shell"
)

// askValue opens the prompt for a root variable, under the reason why the last text was refused, if it was.
func (v *inputsView) askValue(input *inputs.Input, text string, refusal display.Text) {
	ask := &shell.Prompt{
		Label: display.Format("var.%s =", v.shell.Mask().Name(input.Name)),
		Accept: func(text string) {
			if text != input.Editable() {
				v.tryValue(input, text)
			}
		},
	}
	ask.Input.Hidden = input.Secret()
	v.whatIf.Ask(ask, text, refusal)
}

func (v *inputsView) tryValue(input *inputs.Input, text string) {
	retry := func(refusal display.Text) { v.askValue(input, text, refusal) }
	value, err := input.Parse(text)
	if err != nil {
		retry(display.Format("%s.", v.shell.Mask().Block(err.Error())))
		return
	}
	w := v.whatIf
	w.Suppose(w.Edit().With(value), retry)
}

// call is the block that gives a child module's variables their values, and whether that can be edited.
func (v *inputsView) call() (model.Target, bool) {
	block := rewrite.BlockOf(model.ModuleTarget(v.described.Module))
	return block, rewrite.IsBlock(v.from.Config, block)
}

func (v *inputsView) tryOpposite(input *inputs.Input, text string) {
	if call, isChild := v.call(); isChild {
		v.whatIf.SupposeArgument(rewrite.Rewrite{Block: call, Name: input.Name, Text: text}, v.shell.Complain)
	} else {
		v.tryValue(input, text)
	}
}

// opposite is the other value of a variable that is true or false.
func (v *inputsView) opposite(row inputRow) (text string, ok bool) {
	if row.input == nil || row.field != &row.input.Field {
		return "", false
	}
	if _, editable := v.call(); !editable && !v.described.Module.IsRoot() {
		return "", false
	}
	on := row.input.Value.RawEquals(cty.True)
	return strconv.FormatBool(!on), on || row.input.Value.RawEquals(cty.False)
}
