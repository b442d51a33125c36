package courseview

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/course/lesson"
	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyNextFile = shell.Key("n", "next file", "Next file")
	keyLastFile = shell.Key("p", "", "Previous file")
)

// codeView shows a configuration a file at a time.
type codeView struct {
	shell  shell.Host
	files  []string
	source widget.Source
}

func (v *codeView) Load() { v.files = lesson.Files(v.shell.Analysis()) }

func (v *codeView) Reveal() { v.showBlock(v.shell.Selection().Resource) }

func (v *codeView) showBlock(block model.Resource) {
	at := v.shell.Analysis().Declaration(block)
	if at.Filename == "" && len(v.files) > 0 {
		at.Filename = v.files[0]
	}
	v.show(at)
}

// showPlace also takes a file with no line.
func (v *codeView) showPlace(at hcl.Range, block model.Resource) {
	if at.Filename == "" {
		v.showBlock(block)
	} else {
		v.show(at)
	}
}

func (v *codeView) show(at hcl.Range) {
	v.source.Show(v.shell.Mask(), v.shell.Analysis().Source(at.Filename), at, nil)
}

func (v *codeView) position() int { return slices.Index(v.files, v.source.At().Filename) }

func (v *codeView) Draw(c widget.Canvas) {
	var note widget.Line
	if len(v.files) > 1 {
		note = widget.Muted.Line(display.Format("file %d of %d", v.position()+1, len(v.files)))
	}
	v.source.Draw(v.shell.Pane(c, &v.source, widget.Bold.Line(v.shell.Mask().Text(v.source.At().Filename)), note))
}

func (v *codeView) Panes() []widget.Scroller { return []widget.Scroller{&v.source} }

func (v *codeView) Actions() []shell.Action {
	step := func(b shell.Binding, by int) shell.Action {
		return b.Does(func() { v.show(hcl.Range{Filename: v.files[(v.position()+by)%len(v.files)]}) }).When(len(v.files) > 1)
	}
	return []shell.Action{step(keyNextFile, 1), step(keyLastFile, len(v.files)-1)}
}

func (v *codeView) Subject() shell.Subject { return shell.Subject{} }

// pageView is a lesson's code, with the page's exhibit.
type pageView struct {
	codeView
	page    lesson.Page
	exhibit *exhibitPane
}

func (v *pageView) Load() {
	v.codeView.Load()
	v.exhibit = exhibitOf(v.shell, v.page.Exhibit)
}

// Draw leaves the code out where there is no room for it, or where the exhibit is code or prose of its own.
func (v *pageView) Draw(c widget.Canvas) {
	const fewestRows = 5
	if v.exhibit == nil {
		v.codeView.Draw(c)
		return
	}
	own, code := c.CutTop(min(c.Height(), v.exhibit.height(c.Width())))
	if v.page.Exhibit.Kind == "file" {
		code, own = c.CutLeft(c.Width() / 2)
	}
	if v.exhibit.Draw(own); code.Height() >= fewestRows && v.showsCode() {
		v.codeView.Draw(code)
	}
}

func (v *pageView) showsCode() bool {
	return v.exhibit == nil || v.page.Exhibit.Kind != "hcl" && v.page.Exhibit.Kind != "text"
}

func (v *pageView) Panes() (panes []widget.Scroller) {
	if v.exhibit != nil {
		panes = append(panes, &v.exhibit.text)
	}
	if v.showsCode() {
		panes = append(panes, &v.source)
	}
	return panes
}
