package shell

import (
	"cmp"

	"planwalk/analysis/rewrite"
	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

var keyRewrite = Key("E", "try an edit", "Suppose another count or argument for the selected resource or module; no file is changed")

func (w *WhatIf) chooseArgument() {
	s := w.shell
	block := rewrite.BlockOf(s.selection.Target)
	var choices Choices
	for _, argument := range rewrite.Arguments(s.analysis.Stack, block, s.analysis.Schema(block.Resource)) {
		note := cmp.Or(w.shell.Mask().Text(argument.Shown), display.Lit("not set"))
		choices.Add(Choice{Label: w.shell.Mask().Name(argument.Name), Note: note, Run: func() { w.AskArgument(block, argument.Name) }})
	}
	s.Pick(widget.Bold.Line(display.Lit("Try an edit of ")).Join(AddressTitle(s.Label(Selection{Target: block}))), choices)
}

// AskArgument asks for the expression that an argument of a resource or module block is to be supposed to have.
func (w *WhatIf) AskArgument(block model.Target, name string) {
	a := w.shell.analysis
	argument := rewrite.Find(a.Stack, block, a.Schema(block.Resource), name)
	w.askExpression(block, argument, argument.Editable, display.Text{})
}

func (w *WhatIf) askExpression(block model.Target, argument rewrite.Argument, text string, refusal display.Text) {
	ask := &Prompt{Label: display.Format("%s =", w.shell.Mask().Name(argument.Name)), Accept: func(text string) {
		if text != argument.Editable {
			w.SupposeArgument(rewrite.Rewrite{Block: block, Name: argument.Name, Text: text}, func(refusal display.Text) {
				w.askExpression(block, argument, text, refusal)
			})
		}
	}}
	ask.Input.Hidden = argument.Secret
	w.Ask(ask, text, refusal)
}

// SupposeArgument predicts the plan with one more edit of the source. If that brings an error, it calls refused instead.
func (w *WhatIf) SupposeArgument(edit rewrite.Rewrite, refused func(reason display.Text)) {
	w.Suppose(w.Edit().Rewriting(edit), refused)
}
