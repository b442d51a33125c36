package stacksview

import (
	"slices"

	"planwalk/display"
	"planwalk/repo/survey"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// EnvironmentsGuide starts the help of the comparison.
var EnvironmentsGuide = shell.Guide{
	Try: shell.Explain(
		"j k", "Read how the stacks of one folder or module differ.",
		"enter", "Go into one of the stacks. esc comes out again.",
		"tab", "Scroll the comparison.",
	),
	Marks: shell.Explain("envs/*/app", "Stacks whose names differ only in the environment"),
}

// NewEnvironments returns the view of how the stacks of each family differ.
func NewEnvironments(s shell.Host, stacks *shell.Stacks) *outline {
	v := newOutline(s, stacks)
	v.build, v.start = v.families, v.isSelected
	v.empty = func() (why, next display.Text) {
		return display.Lit("There are no environments to compare."), display.Lit("No folder or module makes several stacks, and no two names differ only in a word such as dev or prod.")
	}
	return v
}

func (v *outline) families(root *branch) display.Text {
	mask := v.shell.Mask()
	for _, family := range v.stacks.Survey().Families() {
		names := mask.Texts(survey.Brief(family.Names()))
		t := &topic{key: family.Name + "\x00" + family.Sheets[0].Name, label: widget.Address.Line(mask.Text(family.Name)), stacks: family.Names()}
		t.note = noted(widget.Muted.Line(display.Listed(names, 4)))
		var compared *survey.Comparison
		compare := func() *survey.Comparison {
			if compared == nil {
				compared = family.Compare()
			}
			return compared
		}
		t.details = func(width int) []widget.Line { return comparisonLines(compare(), names, width) }
		t.follow = func() {
			var choices shell.Choices
			for _, sheet := range family.Sheets {
				choices.Add(shell.Choice{Label: mask.Text(sheet.Name), IsAddress: true, Run: func() { v.stacks.Enter(sheet.Stack) }})
			}
			v.shell.Pick(widget.Bold.Line(display.Lit("Go into which stack?")), choices)
		}
		root.Add(t, false)
	}
	return display.Lit("Environments")
}

func comparisonLines(c *survey.Comparison, names []display.Text, width int) []widget.Line {
	const shownRows = 200
	section := func(heading display.Text, differences []survey.Difference, isTable bool) (lines []widget.Line) {
		if differences == nil {
			return nil
		}
		shown := differences[:min(len(differences), shownRows)]
		if isTable {
			return append(table(heading, names, shown, width), more(len(differences)-shownRows)...)
		}
		lines = []widget.Line{(widget.Bold | widget.Muted).Line(heading)}
		for _, difference := range shown {
			var values []stackValue
			for i, cell := range difference.Cells[:min(len(names), shownStacks)] {
				values = append(values, stackValue{names[i], cell})
			}
			lines = slices.Concat(lines, valueRows(difference.Subject, values, width), more(len(names)-shownStacks))
		}
		return append(lines, more(len(differences)-shownRows)...)
	}
	const narrowestColumn = 18
	fits := width/(len(names)+1) >= narrowestColumn
	return shell.Paragraphs(section(display.Lit("Inputs"), c.Inputs, fits), section(display.Lit("Resources"), c.Resources, fits), widget.Muted.Wrap(c.Summary(), width))
}

// table has a column for each stack. A long subject takes a line of its own, and a long value goes on below, so that what differs is not cut off.
func table(heading display.Text, names []display.Text, differences []survey.Difference, width int) (lines []widget.Line) {
	const gap, mostLines = 2, 3
	column := width / (len(names) + 1)
	row := func(subject widget.Line, style widget.Style, cells []display.Text) {
		if subject.Width() > column-gap {
			lines, subject = append(lines, subject.Truncate(width)), nil
		}
		for depth := range mostLines {
			line, isEmpty := subject.Fit(column), true
			for _, cell := range cells {
				piece := display.Text{}
				if pieces := cell.Break(column - gap); depth < len(pieces) {
					piece, isEmpty = pieces[depth], false
				}
				line = line.Add(style, piece.Pad(column))
			}
			if isEmpty {
				return
			}
			lines, subject = append(lines, line), nil
		}
	}
	row((widget.Bold | widget.Muted).Line(heading), widget.Accent|widget.Bold, names)
	for _, difference := range differences {
		var cells []display.Text
		for _, cell := range difference.Cells {
			cells = append(cells, cell.Spelled(mostLines*(column-gap)))
		}
		row(widget.Address.Line(difference.Subject), widget.Plain, cells)
	}
	return lines
}
