package shell

import (
	"planwalk/display"
	"planwalk/tui/widget"
)

var keyRetry = Key("enter", "try again", "Build the view again")

// failedView stands in for a view that has crashed.
type failedView struct {
	shell  *Shell
	tab    *Tab
	report string
	text   widget.Text
}

func newFailedView(s *Shell, t *Tab, report string) *failedView {
	v := &failedView{shell: s, tab: t, report: report}
	v.text.Set(func(width int) []widget.Line {
		return Paragraphs(widget.Failure.Wrap(display.Lit("This view has failed. The others still work."), width), widget.Plain.Wrap(s.Mask().Block(report), width))
	})
	return v
}

func (v *failedView) Load()   {}
func (v *failedView) Reveal() {}

func (v *failedView) Draw(c widget.Canvas) {
	v.text.Draw(v.shell.Pane(c, &v.text, widget.Bold.Line(v.tab.Name), nil))
}

func (v *failedView) Panes() []widget.Scroller { return []widget.Scroller{&v.text} }
func (v *failedView) Subject() Subject         { return Subject{Text: v.shell.Mask().Block(v.report)} }

func (v *failedView) Actions() []Action {
	return []Action{keyRetry.Does(func() {
		for _, fresh := range v.shell.registry(v.shell) {
			if fresh.Key == v.tab.Key {
				v.tab.View = fresh.View
			}
		}
		v.shell.Refresh(v.tab.Key)
	})}
}
