package stacksview

import (
	"slices"

	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/survey"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// What is shown of a block before the rest is counted.
const (
	shownStacks = 12
	shownValues = 8
	shownLines  = 40
)

// blockTopic is a block under some heading. The query picks the values that its details show first, and may be empty.
func (v *outline) blockTopic(under string, block *survey.Block, q survey.Query) *topic {
	first := block.First()
	return &topic{
		key: under + "\x00" + first.Address + "\x00" + first.Place.Filename, label: widget.Address.Line(first.Label()), at: first.Place, stacks: []string{first.Sheet.Name},
		note:    func(int) widget.Line { return widget.Muted.Line(v.where(block)) },
		details: func(width int) []widget.Line { return v.blockLines(block, q, width) },
		follow:  func() { v.goTo(block) },
	}
}

// where names a block's first stack, and counts the others.
func (v *outline) where(block *survey.Block) display.Text {
	name := v.shell.Mask().Text(block.First().Sheet.Name)
	if len(block.Uses) == 1 {
		return name
	}
	return display.Format("%s +%s", name, display.Int(len(block.Uses)-1))
}

// goTo asks which stack is meant, if several have the block.
func (v *outline) goTo(block *survey.Block) {
	var choices shell.Choices
	for _, use := range block.Uses {
		choices.Add(shell.Choice{Label: v.shell.Mask().Text(use.Sheet.Name), IsAddress: true, Run: func() { v.stacks.EnterAt(use) }})
	}
	if choices.Len() == 1 {
		v.stacks.EnterAt(block.First())
		return
	}
	v.shell.Pick(widget.Bold.Line(display.Lit("In which stack?")), choices)
}

func (v *outline) blockLines(block *survey.Block, q survey.Query, width int) []widget.Line {
	first := block.First()
	mask := first.Sheet.Masker()
	values := v.valueLines(block, width, func(use *survey.Use) []survey.Leaf {
		if use.Kind != survey.Resource && use.Kind != survey.Call && use.Kind != survey.Data {
			if found := use.Holding(q, shownValues); found != nil {
				return found
			}
			return use.Values(shownValues)
		}
		leaves := use.Holding(use.Beyond(q), shownValues)
		for _, size := range use.Sizes() {
			if !slices.ContainsFunc(leaves, func(leaf survey.Leaf) bool {
				return slices.Equal(leaf.Path, size.Path) && leaf.Instance == size.Instance
			}) {
				leaves = append(leaves, size)
			}
		}
		return leaves[:min(len(leaves), shownValues)]
	})
	var public []display.Text
	for _, use := range block.Uses {
		for _, words := range use.Public {
			if !slices.ContainsFunc(public, func(said display.Text) bool { return said.String() == words.String() }) {
				public = append(public, words)
			}
		}
	}
	facts := slices.Concat(
		shell.FactLines(display.Lit("Open"), widget.Warning, display.Listed(public, shownValues), width),
		shell.FactLines(display.Lit("In"), widget.Plain, display.Listed(v.counted(block), shownStacks), width),
		shell.FactLines(display.Lit("Source"), widget.Plain, sourceOf(first), width),
		shell.FactLines(display.Lit("Written at"), widget.Plain, mask.Location(first.Place), width),
	)
	var code []widget.Line
	lines := first.Lines()
	for _, line := range lines[:min(len(lines), shownLines)] {
		code = append(code, shell.Code(mask.Text(line)).Truncate(width))
	}
	return shell.Paragraphs(values, facts, append(code, more(len(lines)-shownLines)...))
}

func sourceOf(use *survey.Use) display.Text {
	if use.Kind != survey.Call {
		return display.Text{}
	}
	text := use.Sheet.Masker().Text(use.Source + " " + use.Version).TrimRight(" ")
	if use.Missing {
		return display.Format("%s, which is not installed", text)
	}
	return text
}

// counted names each stack, with the number of instances where that is not one.
func (v *outline) counted(block *survey.Block) (names []display.Text) {
	for _, use := range block.Uses {
		name := v.shell.Mask().Text(use.Sheet.Name)
		switch {
		case use.Kind != survey.Resource && use.Kind != survey.Call:
		case use.Uncounted:
			name = display.Format("%s (number not known)", name)
		case len(use.Instances) == 0:
			name = display.Format("%s (switched off)", name)
		case len(use.Instances) > 1:
			name = display.Format("%s ×%s", name, display.Int(len(use.Instances)))
		}
		names = append(names, name)
	}
	return names
}

// valueLines has each picked value's name, and below it what it is in each stack and the line that it comes from.
func (v *outline) valueLines(block *survey.Block, width int, pick func(*survey.Use) []survey.Leaf) (lines []widget.Line) {
	var names []display.Text
	byName, brief := map[string][]stackValue{}, survey.Brief(block.Stacks())
	for i, use := range block.Uses[:min(len(block.Uses), shownStacks)] {
		for _, leaf := range pick(use) {
			name, in := leaf.Name(), display.Text{}
			if len(block.Uses) > 1 {
				in = v.shell.Mask().Text(brief[i])
			}
			if len(use.Instances) > 1 && leaf.Instance.Key != model.NoKey {
				in = display.Concat(in, use.Sheet.Masker().Key(leaf.Instance.Key))
			}
			if byName[name.String()] == nil {
				names = append(names, name)
			}
			byName[name.String()] = append(byName[name.String()], stackValue{in, survey.Cell{Leaf: &leaf}})
		}
	}
	for _, name := range names {
		lines = append(lines, valueRows(name, byName[name.String()], width)...)
	}
	return lines
}

type stackValue struct {
	stack display.Text
	cell  survey.Cell
}

// valueRows puts a place that does not fit beside its value on a line of its own, since a place that is cut is of no use.
func valueRows(name display.Text, values []stackValue, width int) []widget.Line {
	lines, stackWidth := []widget.Line{(widget.Bold | widget.Address).Line(name).Truncate(width)}, 0
	if len(values) == 1 && values[0].stack.IsZero() && name.Width() < width/2 {
		lines, values = nil, []stackValue{{name, values[0].cell}}
	}
	for _, value := range values {
		stackWidth = min(max(stackWidth, value.stack.Width()), width/2)
	}
	for _, value := range values {
		line := widget.Plain.Line(display.Lit("  ")).Join(widget.Accent.Line(value.stack.Shorten(stackWidth).Pad(stackWidth + 2)))
		if lines == nil {
			line = widget.Bold.Line(display.Format("%s  ", name))
		}
		line = line.Add(widget.Plain, value.cell.Spelled(max(width-line.Width(), 1)))
		var place widget.Line
		if leaf := value.cell.Leaf; leaf != nil {
			place = widget.Muted.Line(leaf.Use.Sheet.Masker().Location(value.cell.Written()))
		}
		if line.Width()+place.Width()+2 <= width || place.Width() == 0 {
			lines = append(lines, widget.Spread(line, place, width))
		} else {
			lines = append(lines, line, widget.Spread(nil, widget.Muted.Line(place.Text().Shorten(width)), width))
		}
	}
	return lines
}
