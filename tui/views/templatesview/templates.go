// Package templatesview shows what templates and cloud-init documents render to.
package templatesview

import (
	"context"
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/templates"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"j k", "Choose what renders a template.",
		"tab", "Scroll the text that it renders to.",
		"e", "Open the template in your editor. Saving renders it again.",
	),
	Marks: shell.Explain(
		"──", "The start of a file, or of a part of a cloud-init document",
		"1│  1▶", "A line's number; the line of an error",
	),
}

const (
	findingTemplatesJob = "Looking for templates"
	renderingJob        = "Rendering"
)

// templatesView lists all that renders a template, and shows the text beside its source and variables.
type templatesView struct {
	shell shell.Host
	// all is of the analysis from, and rows are those of them that the search leaves.
	from      *analysis.Analysis
	all, rows []templates.Renderer
	// renderings are those of the row with the address rendered.
	rendered   string
	renderings []templates.Rendering

	list widget.List
	text widget.Text
}

func New(s shell.Host) *templatesView {
	v := &templatesView{shell: s}
	v.list.OnMove = func() {
		s.Select(selectRenderer(v.rows[v.list.Cursor()]))
		v.render()
	}
	return v
}

func selectRenderer(renderer templates.Renderer) shell.Selection {
	if renderer.Name != "" {
		return shell.SelectNamed(renderer.Instance.Module, renderer.Name)
	}
	return shell.SelectInstance(renderer.Instance)
}

func (v *templatesView) Load() {
	v.rows = shell.Matching(v.shell, v.all, func(renderer templates.Renderer) string { return renderer.Address })
	v.list.SetLen(len(v.rows))
}

func (v *templatesView) Reveal() {
	s := v.shell
	if a := s.Analysis(); v.from != a {
		s.Background(findingTemplatesJob, func(context.Context, func(string)) func() {
			all := templates.Renderers(a.Stack)
			return func() {
				v.from, v.all = a, all
				s.Refresh(shell.TemplatesKey)
			}
		})
		return
	}
	if row := slices.IndexFunc(v.rows, func(renderer templates.Renderer) bool {
		return selectRenderer(renderer) == s.Selection() || s.Selection().Name == "" && renderer.Name == "" && s.Selection().Covers(renderer.Instance)
	}); row >= 0 {
		v.list.SetCursor(row)
	}
	v.render()
}

func (v *templatesView) render() {
	if len(v.rows) == 0 {
		return
	}
	a, renderer := v.from, v.rows[v.list.Cursor()]
	v.shell.Background(renderingJob, func(ctx context.Context, _ func(string)) func() {
		if ctx.Err() != nil {
			return func() {}
		}
		renderings, err := templates.Render(a.Stack, renderer)
		return func() {
			if err != nil {
				v.shell.Complain(a.Masker().Text(err.Error()))
			}
			v.show(renderer.Address, renderings)
		}
	})
}

// show keeps the place in the text when the same thing is rendered again, as after a save.
func (v *templatesView) show(address string, renderings []templates.Rendering) {
	same := address == v.rendered
	v.rendered, v.renderings = address, renderings
	if same {
		v.text.Refresh()
		return
	}
	v.text.Set(func(width int) []widget.Line { return renderingLines(v.from, v.rendered, v.renderings, width) })
}

func (v *templatesView) Draw(c widget.Canvas) {
	mask := v.shell.Mask()
	s := v.shell
	title := widget.Bold.Line(display.Lit("Templates")).Join(s.Narrowing())
	if len(v.rows) == 0 {
		switch inside := s.Pane(c, &v.list, title, nil); {
		case v.from == nil || s.DrawNoMatch(inside):
		case v.from.Config.Sketch:
			widget.Empty(inside, display.Lit("Plan JSON does not hold templatefile calls."), display.Lit("Pass --config with the configuration's folder."))
		default:
			widget.Empty(inside, display.Lit("Nothing here renders a template."),
				display.Lit("This shows templatefile, templatestring, template_file, template_dir and cloud-init documents."))
		}
		return
	}
	widest := 0
	for _, row := range v.rows {
		widest = max(widest, len(row.Address))
	}
	list, text := c.Split(min(max(widest, 20)+5, c.Width()/3), min(len(v.rows), max(1, c.Height()/5))+2)
	v.list.Draw(s.Pane(list, &v.list, title, nil), s.Focused() == &v.list, func(index, _ int) widget.Line {
		return widget.Address.Line(mask.Text(v.rows[index].Address))
	})
	v.text.Draw(s.Pane(text, &v.text, shell.AddressTitle(mask.Text(v.rendered)), widget.Muted.Line(mask.Location(v.Subject().At))))
}

func (v *templatesView) Panes() []widget.Scroller {
	if len(v.rows) == 0 {
		return []widget.Scroller{&v.list}
	}
	return []widget.Scroller{&v.list, &v.text}
}

func (v *templatesView) Actions() []shell.Action { return nil }

// subject is the first template: its file, or else where it is written, and its text.
func (v *templatesView) Subject() shell.Subject {
	if len(v.rows) == 0 || len(v.renderings) == 0 {
		return shell.Subject{}
	}
	shown := shell.Subject{At: v.renderings[0].Range}
	if documents := v.renderings[0].Documents; len(documents) > 0 {
		first := documents[0]
		if shown.Document = v.from.Masker().Verbatim(first.Text); first.Faults.HasErrors() {
			shown.At = *first.Faults[0].Subject
		} else if first.File != "" {
			shown.At.Filename, shown.At.Start.Line = first.File, 1
		}
	}
	return shown
}
