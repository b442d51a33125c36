package course

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/learn"
	"planwalk/model"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

var (
	keyNextFile = shell.Key("n", "next file", "Next file")
	keyLastFile = shell.Key("p", "", "Previous file")
)

// codeView shows a configuration a file at a time.
type codeView struct {
	shell  *shell.Shell
	files  []string
	source widget.Source
}

func (v *codeView) Load() { v.files = learn.Files(v.shell.Analysis) }

func (v *codeView) Reveal() { v.showBlock(v.shell.Selection.Resource) }

func (v *codeView) showBlock(block model.Resource) {
	at := v.shell.Analysis.Declaration(block)
	if at.Filename == "" && len(v.files) > 0 {
		at.Filename = v.files[0]
	}
	v.show(at)
}

func (v *codeView) show(at hcl.Range) { v.source.Show(v.shell.Analysis.Source(at.Filename), at, nil) }

func (v *codeView) position() int { return slices.Index(v.files, v.source.At().Filename) }

func (v *codeView) Draw(c widget.Canvas) {
	var note widget.Line
	if len(v.files) > 1 {
		note = widget.Muted.Line(fmt.Sprintf("file %d of %d", v.position()+1, len(v.files)))
	}
	v.source.Draw(v.shell.Pane(c, &v.source, widget.Bold.Line(v.shell.Analysis.Text(v.source.At().Filename)), note))
}

func (v *codeView) Panes() []widget.Scroller { return []widget.Scroller{&v.source} }

func (v *codeView) Actions() []shell.Action {
	step := func(b shell.Binding, by int) shell.Action {
		return b.Does(func() { v.show(hcl.Range{Filename: v.files[(v.position()+by)%len(v.files)]}) }).When(len(v.files) > 1)
	}
	return []shell.Action{step(keyNextFile, 1), step(keyLastFile, len(v.files)-1)}
}

func (v *codeView) Subject() shell.Subject { return shell.Subject{} }
