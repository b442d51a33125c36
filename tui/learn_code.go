package tui

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/learn"
	"planwalk/model"
	"planwalk/tui/widget"
)

var (
	keyNextFile = binding{"n", "next file", "Next file"}
	keyLastFile = binding{"p", "", "Previous file"}
)

// codeView shows a configuration a file at a time.
type codeView struct {
	shell  *shell
	files  []string
	source widget.Source
}

func (v *codeView) load() { v.files = learn.Files(v.shell.analysis) }

func (v *codeView) reveal() { v.showBlock(v.shell.selection.Resource) }

func (v *codeView) showBlock(block model.Resource) {
	at := v.shell.analysis.Declaration(block)
	if at.Filename == "" && len(v.files) > 0 {
		at.Filename = v.files[0]
	}
	v.show(at)
}

func (v *codeView) show(at hcl.Range) { v.source.Show(v.shell.analysis.Source(at.Filename), at, nil) }

func (v *codeView) position() int { return slices.Index(v.files, v.source.At().Filename) }

func (v *codeView) draw(c widget.Canvas) {
	var note widget.Line
	if len(v.files) > 1 {
		note = widget.Muted.Line(fmt.Sprintf("file %d of %d", v.position()+1, len(v.files)))
	}
	v.source.Draw(v.shell.pane(c, &v.source, widget.Bold.Line(v.shell.analysis.Text(v.source.At().Filename)), note))
}

func (v *codeView) panes() []widget.Scroller { return []widget.Scroller{&v.source} }

func (v *codeView) actions() []action {
	step := func(b binding, by int) action {
		return b.does(func() { v.show(hcl.Range{Filename: v.files[(v.position()+by)%len(v.files)]}) }).when(len(v.files) > 1)
	}
	return []action{step(keyNextFile, 1), step(keyLastFile, len(v.files)-1)}
}

func (v *codeView) subject() subject { return subject{} }
