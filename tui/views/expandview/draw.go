package expandview

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/inspect/expansion"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

func (v *expandView) Draw(c widget.Canvas) {
	s := v.shell
	title := widget.Bold.Line(display.Lit("Repeated blocks")).Join(s.Narrowing())
	if !v.ready() {
		inside := s.Pane(c, &v.list, title, nil)
		switch {
		case v.of == nil || len(v.blocks) > 0:
			widget.Empty(inside, display.Text{}, display.Lit("Working out the instances."))
		case s.DrawNoMatch(inside):
		case s.Analysis().Config.Sketch:
			widget.Empty(inside, display.Lit("The plan shows no block with count or for_each."), display.Lit("Pass --config with the configuration's folder to see dynamic blocks too."))
		default:
			widget.Empty(inside, display.Lit("No block here uses count, for_each or dynamic."), display.Lit("Each block is one instance. Press "+shell.ChangesKey+" to see them."))
		}
		return
	}
	if !v.unrepeated.IsZero() {
		var notice widget.Canvas
		notice, c = c.CutTop(1)
		notice.Put(1, 0, widget.Muted.Line(display.Format("%s is not repeated. These blocks are:", v.unrepeated)))
	}
	list, rest := c.Split(min(c.Width()*2/5, 60), min(len(v.blocks)+2, max(3, c.Height()/4)))
	wanted := v.steps.Len() + len(v.notes(rest.Width()-4)) + 2
	steps, source := rest.CutTop(min(wanted, max(4, rest.Height()*2/3)))
	place := widget.Muted.Line(display.Format("%d of %d", v.list.Cursor()+1, len(v.blocks)))
	v.list.Draw(s.Pane(list, &v.list, title, place), s.Focused() == &v.list, v.blockLine)
	v.drawSteps(steps)
	s.DrawSource(source, &v.source)
}

// blockLine dims a resource that has no instances in the plan, as most of a registry module's have none.
func (v *expandView) blockLine(index, width int) widget.Line {
	block, style := v.blocks[index], widget.Address
	note := widget.Muted.Line(v.shell.Mask().Text(block.Argument))
	if totals := v.totals[block.Owner.Resource]; hasNoInstances(block, v.totals) {
		style |= widget.Muted
	} else if totals != nil && len(block.Nesting) == 0 && totals.Line() != nil {
		note = totals.Line()
	}
	return widget.Spread(style.Line(v.name(block)), note, width)
}

func (v *expandView) notes(width int) []widget.Line {
	if v.expansion.Note == "" {
		return nil
	}
	return widget.Warning.Wrap(v.shell.Mask().Block(v.expansion.Note), width)
}

func (v *expandView) drawSteps(c widget.Canvas) {
	mask := v.shell.Mask()
	s, e := v.shell, v.expansion
	place := widget.Muted.Line(display.Format("step %d of %d", v.steps.Cursor()+1, v.steps.Len()))
	inside := s.Pane(c, &v.steps, shell.AddressTitle(v.name(e.Repeater)), place)
	notes := v.notes(inside.Width() - 2)
	rows, below := inside.CutTop(min(v.steps.Len(), max(inside.Height()/2, inside.Height()-len(notes))))
	below.Sub(1, 0, below.Width(), below.Height()).Lines(notes)
	table := v.measure(rows.Height(), rows.Width()-2)
	v.steps.Draw(rows, s.Focused() == &v.steps, func(step, width int) widget.Line {
		switch member := v.member(step); {
		case member >= 0:
			return table.line(table.rows[member])
		case member == -1:
			return table.line(v.resultRow())
		case step > 0:
			read := e.Reads[step-1]
			return widget.Muted.Line(display.Lit("  reads ")).Add(widget.Plain, mask.Text(read.Text)).Add(widget.Muted, display.Lit(" = ")).Join(shell.Code(mask.Short(read.Value, width)))
		case e.Text == "":
			return widget.Bold.Line(mask.Text(e.Argument)).Add(widget.Muted, display.Lit("  pass --config to see the expression"))
		}
		// The keys of a for_each are known by the name before them, so the two are masked together.
		name, expression, _ := mask.Block(e.Argument + " = " + e.Text).Cut(" = ")
		return widget.Bold.Line(name).Add(widget.Muted, display.Lit(" = ")).Join(shell.Code(expression))
	})
}

// memberRow is the columns of an instance: what it is, its old and new value, and what happens to it.
type memberRow [4]widget.Line

// memberTable lines up the instances that are in view.
type memberTable struct {
	rows   map[int]memberRow
	widths [4]int
}

func (v *expandView) measure(height, width int) memberTable {
	table := memberTable{rows: map[int]memberRow{}}
	start, end := v.steps.Visible(height)
	first := max(0, v.member(start))
	values := v.valuesApart(first, v.member(end), width/3)
	for member := max(-1, v.member(start)); member < v.member(end); member++ {
		row := v.resultRow()
		if member >= 0 {
			row = v.memberRow(member, values[member-first], width)
		}
		table.rows[member] = row
		for column, cell := range row {
			table.widths[column] = max(table.widths[column], cell.Width()+2)
		}
	}
	table.widths[0] = min(table.widths[0], width-table.widths[1]-table.widths[2]-table.widths[3]+2)
	return table
}

func (t memberTable) line(row memberRow) widget.Line {
	var line widget.Line
	for column, cell := range row {
		if width := t.widths[column] - 2; width > 0 {
			line = line.Join(cell.Fit(width)).Add(widget.Plain, display.Lit("  "))
		}
	}
	return line[:max(0, len(line)-1)]
}

func (v *expandView) resultRow() memberRow {
	const longest = 60
	e := v.expansion
	result := shell.Code(v.shell.Mask().Short(e.Value, longest))
	if model.HasElements(e.Value) {
		result = widget.Plain.Line(display.Quantity(e.Count, "element"))
	}
	row := memberRow{widget.Muted.Line(display.Lit("  gives ")).Join(result)}
	if e.Compares {
		row[1], row[2] = (widget.Muted | widget.Underline).Line(display.Lit("was")), (widget.Muted | widget.Underline).Line(display.Lit("now"))
		row[3] = widget.Muted.Line(v.shell.Mask().Text(e.Compared()).Truncate(16))
	}
	return row
}

// valuesApart spells the first argument of some instances, each with the part in which it differs from the others.
func (v *expandView) valuesApart(start, end, width int) []display.Text {
	var whole, short []display.Text
	for member := start; member < end; member++ {
		text := display.Text{}
		if arguments := v.argumentsAt(member); len(arguments) > 0 {
			text = v.shell.Mask().Short(arguments[0].Value, widget.Unbounded)
		}
		whole, short = append(whole, text), append(short, text.Truncate(width))
	}
	if countDistinct(short) == countDistinct(whole) {
		return short
	}
	return widget.Apart(whole, width)
}

func countDistinct(texts []display.Text) int {
	seen := map[string]bool{}
	for _, text := range texts {
		seen[text.String()] = true
	}
	return len(seen)
}

func (v *expandView) memberRow(index int, value display.Text, width int) memberRow {
	mask := v.shell.Mask()
	e := v.expansion
	member := e.Members[index]
	row := memberRow{widget.Bold.Line(display.Format("  %s", mask.Keys(member.Label))), 3: outcomeOf(member)}
	if member.Former {
		row[0] = widget.Muted.Line(display.Lit("  earlier block"))
	} else if member.Label == "" {
		row[0] = widget.Muted.Line(display.Lit("  no key"))
	}
	if arguments := v.argumentsAt(index); len(arguments) > 0 {
		argument := arguments[0]
		name := argument.Name[strings.LastIndex(argument.Name, ".")+1:]
		row[0] = row[0].Add(widget.Plain, display.Format("  %s", mask.Name(name))).Add(widget.Muted, display.Lit(" = ")).Join(shell.Code(mask.Block(argument.Text)))
		if !e.Compares && value.String() != argument.Text {
			row[2] = widget.Muted.Line(display.Lit("→ ")).Join(shell.Code(value))
		}
	}
	if e.Compares {
		was, now, from := e.Compare(index)
		old, current := mask.Pair(was, now, width/5)
		oldStyle, currentStyle := widget.Delete, widget.Create
		if model.Same(was, now) {
			oldStyle, currentStyle = widget.Muted, widget.Muted
		}
		row[1], row[2] = unlessNull(was, oldStyle.Line(old)), unlessNull(now, currentStyle.Line(current))
		if from != "" {
			row[3] = row[3].Add(widget.Warning, display.Format(" slid from %s", mask.Keys(from)))
		}
	}
	return row
}

func unlessNull(value cty.Value, line widget.Line) widget.Line {
	if value.IsNull() {
		return nil
	}
	return line
}

func outcomeOf(member expansion.Member) widget.Line {
	if len(member.Changes) == 1 && !member.Address.IsModule {
		return shell.Sign(member.Changes[0])
	}
	return shell.CountsOf(member.Changes).Line()
}
