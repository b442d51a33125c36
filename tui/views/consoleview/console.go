// Package consoleview evaluates what the user types in the selected module or instance, and steps through it.
package consoleview

import (
	"context"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/inspect/console"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyType     = shell.Key("enter i", "type", "Type an expression")
	keyComplete = shell.Key("tab", "complete", "While typing, complete a name or a function")
	keyEarlier  = shell.Key("up ctrl+p", "", "While typing, bring back an earlier expression")
	keyLater    = shell.Key("down ctrl+n", "", "While typing, bring back a later expression")
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"enter", "Type an expression, such as var.name or length(local.zones).",
		"tab", "Complete a name or a function while you type.",
		"esc", "Leave the prompt, and step through the parts of the expression with j and k.",
	),
	Marks: shell.Explain(
		">", "The expression, with the selected step marked",
		"→", "What a part of it comes to",
	),
}

const evaluating = "Evaluating the expression"

type consoleView struct {
	shell   shell.Host
	console console.Console
	// history holds all that was typed, and answer is for the last of it.
	history []string
	answer  *console.Answer
	choices []string
	steps   widget.List
	value   widget.Text
}

// New returns the view.
func New(s shell.Host) shell.View {
	v := &consoleView{shell: s}
	v.steps.OnMove = v.describe
	return v
}

func (v *consoleView) Load() {}

// Reveal evaluates the last expression again, since the selection or the configuration may be another.
func (v *consoleView) Reveal() {
	v.evaluate()
	v.ask("")
}

func (v *consoleView) evaluate() {
	in, selected, history := v.shell.Analysis().Stack, v.shell.Selection().Target, v.history
	if selected == (model.Target{}) {
		selected = model.ModuleTarget(model.Root)
	}
	v.shell.Background(evaluating, func(context.Context, func(string)) func() {
		found := console.Nearest(in, selected)
		var answer *console.Answer
		if len(history) > 0 {
			answer = found.Evaluate(history[len(history)-1])
		}
		return func() {
			if v.console, v.answer, v.choices = found, answer, nil; answer != nil {
				v.steps.SetLen(len(answer.Steps))
				v.steps.SetCursor(len(answer.Steps) - 1)
			}
			v.describe()
		}
	})
}

func (v *consoleView) ask(text string) { v.askAt(text, len(v.history)) }

// askAt opens the prompt with some text, which is the entry of the history at an index, or comes after them all.
func (v *consoleView) askAt(text string, index int) {
	prompt := &shell.Prompt{Label: display.Lit(">"), Dismiss: func() { v.choices = nil }, Accept: func(text string) {
		if text = strings.TrimSpace(text); text != "" {
			v.history = append(slices.DeleteFunc(slices.Clone(v.history), func(earlier string) bool { return earlier == text }), text)
			v.evaluate()
		}
		v.ask("")
	}}
	recall := func(index int) func() { return func() { v.askAt(append(slices.Clip(v.history), "")[index], index) } }
	prompt.Actions = []shell.Action{
		keyComplete.Does(func() { v.complete(prompt) }),
		keyEarlier.Does(recall(index - 1)).When(index > 0),
		keyLater.Does(recall(index + 1)).When(index < len(v.history)),
	}
	v.shell.Ask(prompt, text)
}

func (v *consoleView) complete(prompt *shell.Prompt) {
	typed, in := prompt.Input.String(), v.console
	if in.Stack == nil {
		return
	}
	v.shell.Background("Completing", func(context.Context, func(string)) func() {
		completed, choices := in.Complete(typed)
		return func() {
			if prompt.Input.String() != typed {
				return
			}
			prompt.Input.Edit("end")
			prompt.Input.Insert(completed[len(typed):])
			if v.choices = nil; len(choices) > 1 {
				v.choices = choices
			}
		}
	})
}

func (v *consoleView) Panes() []widget.Scroller {
	if v.answer == nil || len(v.answer.Steps) < 2 {
		return []widget.Scroller{&v.value}
	}
	return []widget.Scroller{&v.steps, &v.value}
}

func (v *consoleView) Actions() []shell.Action {
	// The keys of the prompt are listed here for the help.
	return []shell.Action{keyType.Does(func() { v.ask("") }), keyComplete.Does(nil), keyEarlier.Does(nil), keyLater.Does(nil)}
}

func (v *consoleView) Subject() shell.Subject {
	if v.answer == nil || v.answer.Err != nil {
		return shell.Subject{}
	}
	return shell.Subject{Text: display.Join(v.shell.Mask().Texts(v.answer.Lines(false)), "\n")}
}
