package stacksview

import (
	"slices"

	"planwalk/display"
	"planwalk/graph/layout"
	"planwalk/repo/stackset"
	"planwalk/repo/survey"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// GraphGuide starts the help of the graph between stacks.
var GraphGuide = shell.Guide{
	Try: shell.Explain(
		"j k", "See what reads each stack, and which of its outputs. The most read come first.",
		"enter", "Go into the stack. esc comes out again.",
		"/", "Find a stack. Press enter and then 3 to see it here.",
	),
	Marks: shell.Explain("▼", "Outputs flow down: the lower stack reads the upper one, or waits for it. A line that a longer path implies may be left out."),
}

// NewGraph returns the view of which stack reads which.
func NewGraph(s shell.Host, stacks *shell.Stacks) *outline {
	v := newOutline(s, stacks)
	v.build, v.start = v.links, v.isSelected
	v.empty = func() (why, next display.Text) { return display.Lit("There is no stack."), display.Text{} }
	return v
}

func (v *outline) isSelected(t *topic) bool { return slices.Contains(t.stacks, v.stacks.Selected) }

func readersIn(set *stackset.Set) map[string][]string {
	readers := map[string][]string{}
	for _, stack := range set.Stacks {
		for _, name := range stack.DependsOn {
			readers[name] = append(readers[name], stack.Name)
		}
	}
	return readers
}

func (v *outline) links(root *branch) display.Text {
	set := v.stacks.Set()
	readers := readersIn(set)
	v.stacks.Survey() // That names the outputs, once it is done.
	weight := func(stack *stackset.Stack) int { return 2*len(readers[stack.Name]) + min(len(stack.DependsOn), 1) }
	for _, stack := range slices.SortedStableFunc(slices.Values(set.Stacks), func(a, b *stackset.Stack) int { return weight(b) - weight(a) }) {
		var parts []display.Text
		if count := len(stack.DependsOn); count > 0 {
			parts = append(parts, display.Format("needs %d", count))
		}
		if count := len(readers[stack.Name]); count > 0 {
			parts = append(parts, display.Format("needed by %d", count))
		}
		t := v.stackTopic("", stack)
		t.note, t.details = noted(widget.Muted.Line(display.Join(parts, " · "))), func(width int) []widget.Line {
			if weight(stack) == 0 {
				return widget.Muted.Wrap(display.Lit("No stack here is known to read its outputs, and it is known to read none."), width)
			}
			const shortPicture = 20
			links, picture := v.linkLines(stack, width), v.drawing(stack, readers, width)
			if !v.isStacked && len(picture) <= shortPicture {
				return shell.Paragraphs(picture, links)
			}
			return shell.Paragraphs(links, picture)
		}
		root.Add(t, false)
	}
	return display.Lit("Between stacks")
}

// linkLines lists the stacks on either side of one, each with the outputs that are seen to be read.
func (v *outline) linkLines(stack *stackset.Stack, width int) []widget.Line {
	mask, sheets := v.shell.Mask(), map[string]*survey.Sheet{}
	for _, sheet := range v.stacks.Survey().Sheets {
		sheets[sheet.Name] = sheet
	}
	list := func(heading display.Text, names []string, link func(other string) (reader, read string)) (lines []widget.Line) {
		for i, name := range names {
			if i == 0 {
				lines = append(lines, widget.Bold.Line(heading))
			}
			line, outputs := widget.Address.Line(display.Format("  %s  ", mask.Text(name))), display.Text{}
			if reader, read := link(name); sheets[reader] != nil {
				outputs = display.Listed(sheets[reader].Masker().Texts(sheets[reader].Reads[read]), shownStacks)
			}
			switch {
			case line.Width()+outputs.Width() <= width || outputs.IsZero():
				lines = append(lines, line.Add(widget.Muted, outputs).Truncate(width))
			default:
				lines = append(append(lines, line.Truncate(width)), widget.Hang(widget.Plain.Line(display.Lit("    ")), widget.Muted, outputs, width)...)
			}
		}
		return lines
	}
	return slices.Concat(
		list(display.Lit("Needed by"), readersIn(v.stacks.Set())[stack.Name], func(other string) (string, string) { return other, stack.Name }),
		list(display.Lit("Depends on"), stack.DependsOn, func(other string) (string, string) { return stack.Name, other }),
	)
}

// drawing has the stacks nearest to one, in whole rings for as long as they are few. It is left out if the boxes do not fit.
func (v *outline) drawing(stack *stackset.Stack, readers map[string][]string, width int) (lines []widget.Line) {
	const mostBoxes = 14
	set, names := v.stacks.Set(), []string{stack.Name}
	needs := func(name string) []string {
		if other := set.Named(name); other != nil {
			return other.DependsOn
		}
		return nil
	}
	for {
		ring := slices.Clone(names)
		for _, name := range names {
			for _, other := range slices.Concat(needs(name), readers[name]) {
				if len(ring) <= mostBoxes && !slices.Contains(ring, other) {
					ring = append(ring, other)
				}
			}
		}
		if len(ring) == len(names) || len(ring) > mostBoxes {
			break
		}
		names = ring
	}
	if len(names) == 1 {
		return nil
	}
	slices.Sort(names) // The same stacks give the same picture, whichever is selected.
	boxes, edges := make([]layout.Box, len(names)), []layout.Edge(nil)
	brief, mask := survey.Brief(names), v.shell.Mask()
	for i, name := range names {
		if boxes[i].Lines = []string{mask.Text(brief[i]).Shorten(max(width/2-4, 8)).String()}; name == stack.Name {
			boxes[i].Border = layout.Heavy
		}
		for _, other := range needs(name) {
			if from, found := slices.BinarySearch(names, other); found {
				edges = append(edges, layout.Edge{From: from, To: i})
			}
		}
	}
	isOwn := func(edge int) bool {
		return names[edges[edge].From] == stack.Name || names[edges[edge].To] == stack.Name
	}
	for i, isImplied := range layout.Redundant(len(boxes), edges) { // The list has the stack's own, and more lines would hide the shape.
		edges[i].Hidden = isImplied && (!isOwn(i) || len(edges) > mostBoxes)
	}
	drawn := layout.ArrangeTight(boxes, edges, width)
	if drawn.Width > width {
		return nil
	}
	look := layout.Look{Box: func(box int) layout.Box { return boxes[box] }, Emphasis: func(edge int) layout.Emphasis {
		if isOwn(edge) {
			return layout.Lit
		}
		return layout.Normal
	}}
	for _, row := range drawn.Window(layout.Rect{Width: drawn.Width, Height: drawn.Height}, look) {
		var line widget.Line
		for _, cell := range row {
			style := widget.Muted
			switch {
			case cell.Kind == layout.Blank:
			case cell.Kind == layout.Line && isOwn(cell.Index), cell.Kind != layout.Line && names[cell.Index] == stack.Name:
				style = widget.Accent
			case cell.Kind == layout.Text:
				style = widget.Plain
			}
			line = line.Add(style, display.Masker{}.Text(cell.Text)) // The names were masked whole.
		}
		lines = append(lines, line)
	}
	return lines
}
