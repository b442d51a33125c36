package tui

import (
	"planwalk/display"
	"planwalk/tui/widget"
)

var keyRetry = binding{"enter", "try again", "Build the view again"}

// failedView stands in for a view that has crashed.
type failedView struct {
	shell  *shell
	tab    *tab
	report string
	text   widget.Text
}

func newFailedView(s *shell, t *tab, report string) *failedView {
	v := &failedView{shell: s, tab: t, report: report}
	v.text.Set(func(width int) []widget.Line {
		return paragraphs(widget.Failure.Wrap("This view has failed. The others still work.", width), widget.Plain.Wrap(display.SafeLines(report), width))
	})
	return v
}

func (v *failedView) load()   {}
func (v *failedView) reveal() {}

func (v *failedView) draw(c widget.Canvas) {
	v.text.Draw(v.shell.pane(c, &v.text, widget.Bold.Line(v.tab.name), nil))
}

func (v *failedView) panes() []widget.Scroller { return []widget.Scroller{&v.text} }
func (v *failedView) subject() subject         { return subject{text: v.report} }

func (v *failedView) actions() []action {
	return []action{keyRetry.does(func() {
		for _, fresh := range newTabs(v.shell) {
			if fresh.key == v.tab.key {
				v.tab.view = fresh.view
			}
		}
		v.shell.refresh(v.tab.key)
	})}
}
