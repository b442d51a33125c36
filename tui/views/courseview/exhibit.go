package courseview

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/course/lesson"
	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/inspect/console"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// exhibitPane is some lines under a title.
type exhibitPane struct {
	shell shell.Host
	title display.Text
	text  widget.Text
}

func newPane(s shell.Host, title display.Text, lines func(width int) []widget.Line) *exhibitPane {
	pane := &exhibitPane{shell: s, title: title}
	pane.text.Set(lines)
	return pane
}

// height is what it takes to show it all, with its frame.
func (p *exhibitPane) height(width int) int { return p.text.Len(width-2) + 2 }

func (p *exhibitPane) Draw(c widget.Canvas) {
	p.text.Draw(p.shell.Pane(c, &p.text, widget.Bold.Line(p.title), nil))
}

// exhibitOf is nil where there is nothing to show.
func exhibitOf(s shell.Host, exhibit *lesson.Exhibit) *exhibitPane {
	if exhibit == nil || exhibit.Text == "" {
		return nil
	}
	a := s.Analysis()
	return newPane(s, ownWords.Text(exhibit.Title), func(width int) []widget.Line { return ExhibitLines(a, exhibit, width) })
}

// ExhibitLines lays an exhibit out. A console's expressions are evaluated in the root module of the analysis.
func ExhibitLines(a *analysis.Analysis, exhibit *lesson.Exhibit, width int) (lines []widget.Line) {
	texts := strings.Split(strings.TrimRight(exhibit.Text, "\n"), "\n")
	switch exhibit.Kind {
	case "hcl", "file":
		return widget.Highlight(ownWords.Block(strings.Join(texts, "\n")))
	case "console":
		return consoleLines(a, texts, width)
	}
	for _, text := range texts {
		command, isCommand := strings.CutPrefix(text, "$ ")
		switch {
		case exhibit.Kind != "run":
			lines = append(lines, WithCode(widget.Plain, ownWords.Text(text)))
		case isCommand:
			command, remark, _ := strings.Cut(command, "   #")
			line := widget.Muted.Line(display.Lit("$ ")).Add(widget.Bold, ownWords.Text(command))
			if remark != "" {
				line = line.Add(widget.Muted, display.Format("   #%s", ownWords.Text(remark)))
			}
			lines = append(lines, WrapStyled(line, width)...)
		case strings.HasPrefix(text, "Error:"):
			lines = append(lines, widget.Failure.Line(ownWords.Text(text)))
		default:
			lines = append(lines, widget.Plain.Line(ownWords.Text(text)))
		}
	}
	return lines
}

// consoleLines gives each expression's value. One that stands alone is shown step by step.
func consoleLines(a *analysis.Analysis, sources []string, width int) (lines []widget.Line) {
	mask := a.Masker()
	const mostSteps = 9
	for _, source := range sources {
		answer := console.Console{Stack: a.Stack, In: model.ModuleTarget(model.Root)}.Evaluate(source)
		if len(sources) == 1 && len(answer.Steps) > 0 {
			steps := answer.Steps[:len(answer.Steps)-1]
			for _, step := range steps[max(0, len(steps)-mostSteps):] {
				lines = append(lines, widget.Spread(widget.Muted.Line(display.Format("  %s → ", mask.Text(step.Text))).
					Join(shell.Code(mask.Block(answer.Outcome(step, width/2)))), widget.Muted.Line(mask.Text(step.Loop)), width))
			}
		}
		line := widget.Muted.Line(display.Lit("> ")).Add(widget.Bold, ownWords.Text(source)).Add(widget.Muted, display.Lit(" → "))
		if answer.Err != nil {
			line = line.Add(widget.Failure, mask.Text(answer.Err.Error()))
		} else {
			line = line.Join(shell.Code(mask.Block(answer.Lines(true)[0])))
		}
		lines = append(lines, WrapStyled(line, width)...)
	}
	return lines
}

// evidenceAt is the part of a plan, or the errors, that a computed option rests on. It is nil where the code shows it best.
func evidenceAt(s shell.Host, at lesson.Place) *exhibitPane {
	a := s.Analysis()
	switch at.View {
	case lesson.Changes, lesson.Why, lesson.Expand:
		return newPane(s, display.Lit("The plan"), func(width int) []widget.Line { return planLines(a, at, width) })
	case lesson.Problems:
		return newPane(s, display.Lit("Errors"), func(width int) []widget.Line { return errorLines(a, width) })
	}
	return nil
}

// planLines lists the changes of a block, or gives one change with its diff. For no place at all it lists every change.
func planLines(a *analysis.Analysis, at lesson.Place, width int) (lines []widget.Line) {
	for _, change := range a.Plan.Changes {
		if at.Target != (model.Target{}) && !at.Target.Covers(change.Address) {
			continue
		}
		note := strings.TrimSuffix(change.Actions.Verb()+" · "+changes.Note(a, change), " · ")
		lines = append(lines, shell.Sign(change).Fit(4).Add(widget.Plain, a.Masker().Label(change)).Add(widget.Muted, display.Format("  %s", a.Masker().Text(note))))
		if at.View != lesson.Expand && at.Target.Instance == change.Address {
			lines = append(lines, widget.Diff(knownFirst(a.Diff(change, false)), width)...)
		}
	}
	if lines == nil {
		return widget.Muted.Wrap(display.Lit("It has no resource instances."), width)
	}
	return lines
}

// knownFirst moves what the provider will fill in below what was edited, which in a small pane it would push out of sight.
func knownFirst(diff []display.DiffLine) []display.DiffLine {
	var known, unknown []display.DiffLine
	for _, line := range diff {
		if line.Depth == 0 && !line.Forces && line.Unknown {
			unknown = append(unknown, line)
		} else {
			known = append(known, line)
		}
	}
	return append(known, unknown...)
}

func errorLines(a *analysis.Analysis, width int) (lines []widget.Line) {
	for _, fault := range slices.DeleteFunc(slices.Clone(a.Diagnostics), func(d *hcl.Diagnostic) bool { return d.Severity != hcl.DiagError }) {
		lines = append(lines, widget.Hang(widget.Failure.Line(display.Lit("✗ ")), widget.Plain, shell.FaultText(a, fault), width)...)
	}
	if lines == nil {
		return widget.Muted.Wrap(display.Format("There are none. The plan has %s.", a.Masker().Text(a.Summary())), width)
	}
	return lines
}
