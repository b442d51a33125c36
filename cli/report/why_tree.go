package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/inspect/changes"
)

// What one cause may take up before the rest is counted. JSON has it all.
const (
	treeLines  = 40
	diffLines  = 8
	valueWidth = 32
	maxIndent  = 10
)

// causeTrees draws causes and their effects. A branch that two causes share is drawn once.
type causeTrees struct {
	analysis *analysis.Analysis
	mask     display.Masker
	drawn    remarks
	// values are those that the current tree has shown.
	values remarks
}

func newCauseTrees(a *analysis.Analysis) *causeTrees {
	return &causeTrees{analysis: a, mask: a.Masker(), drawn: remarks{}}
}

// tagsOnly stands for the tree of a cause that does nothing but change the tags of several resources. It is empty for any other.
func (c *causeTrees) tagsOnly(group *cause.Group) display.Text {
	if len(group.Changes) < 2 || slices.ContainsFunc(group.Changes, func(e *cause.Explanation) bool { return !changes.OnlyTags(c.analysis, e.Change) }) {
		return blank
	}
	names := each(group.Changes, func(e *cause.Explanation) display.Text { return c.mask.Label(e.Change) })
	return display.Format("only the tags of %s", display.Listed(names, 2))
}

// above is the line that a branch hangs from.
type above struct {
	module string
	depth  int
}

func (c *causeTrees) draw(group *cause.Group) []display.Text {
	bullet, certainty, location := display.Lit("● "), blank, public.Location(group.Range)
	if !group.Certain {
		bullet, certainty = display.Lit("○ "), display.Lit("possible")
	}
	title := group.Title(c.mask)
	if location == title.Subject {
		location = blank
	}
	values := cause.Values(group.Before, group.After, valueWidth)
	lines := flow(bullet, display.Lit("│ "), each(title.Sentence().WrapWhole(WhyWidth-2), display.Text.Bold)...)
	facts := joined(dot, certainty, location, c.mask.Text(group.Commit), public.Text(cause.Tally(group.Changes)))
	lines = append(lines, hanging(display.Lit("│ "), facts, display.Text.Faint)...)
	lines = append(lines, documentLines(display.Lit("│   "), cause.Lines(c.mask, group.Before, group.After))...)
	c.values = remarks{values: true}
	if tags := c.tagsOnly(group); !tags.IsZero() {
		return append(lines, hanging(display.Lit("╰▶ "), tags, plain)...)
	}
	tree := c.effects(group.Effects, blank, above{})
	if len(tree) > treeLines {
		tree = append(tree[:treeLines], display.Format("%s. Name an address to see its chain.", more(len(tree)-treeLines, display.Lit("line"))))
	}
	return append(lines, tree...)
}

func (c *causeTrees) effects(nodes []*cause.Node, indent display.Text, parent above) (lines []display.Text) {
	for i, node := range nodes {
		branch, below := display.Lit("├▶ "), display.Lit("│  ")
		if i == len(nodes)-1 {
			branch, below = display.Lit("╰▶ "), display.Lit("   ")
		}
		if parent.depth >= maxIndent && len(nodes) == 1 {
			below = blank
		}
		lines = append(lines, c.effect(node, display.Concat(indent, branch), display.Concat(indent, below), parent)...)
	}
	return lines
}

func (c *causeTrees) effect(node *cause.Node, first, indent display.Text, parent above) []display.Text {
	here := above{node.Prefix, parent.depth + 1}
	label, note, values := c.mask.Text(node.Label), c.mask.Text(node.Note), cause.Values(node.Before, node.After, valueWidth)
	if rest, same := strings.CutPrefix(label.String(), parent.module); same && parent.module != "" && strings.Contains(rest, ".") {
		label = display.Format("…%s", label.Slice(len(parent.module), len(label.String())))
	}
	if len(node.Changes) > 0 {
		note = tinted(node.Changes[0].Actions, note)
	}
	if node.Folded || node.After != cty.NilVal && !node.After.IsKnown() || c.values.seen(values) {
		values = "" // They would be one instance's alone, or say nothing new.
	}
	repeated := len(node.Children) > 0 && c.drawn.seen(outline(node))
	rail := display.Format("%s   ", indent)
	if len(node.Children) > 0 {
		rail = display.Format("%s│  ", indent)
	}
	lines := flow(first, rail, label, note, c.mask.Text(node.Through()), c.mask.Text(values), public.Location(node.Range).Faint())
	if diff := cause.Lines(c.mask, node.Before, node.After); len(node.Changes) > 0 && !c.drawn.seen(fmt.Sprint(node.Label, diff)) {
		lines = append(lines, documentLines(rail, diff)...)
	}
	if repeated {
		return append(lines, display.Format("%s╰▶ %s", indent, display.Lit("and on as above").Faint()))
	}
	return append(lines, c.effects(node.Children, indent, here)...)
}

// outline spells a branch, so that two which read the same are equal.
func outline(node *cause.Node) string {
	var text strings.Builder
	var write func(*cause.Node)
	write = func(node *cause.Node) {
		text.WriteString(node.Label + node.Note + "(")
		for _, child := range node.Children {
			write(child)
		}
		text.WriteString(")")
	}
	write(node)
	return text.String()
}

// flow sets parts two spaces apart, and goes on in a new line where one does not fit.
func flow(first, indent display.Text, parts ...display.Text) []display.Text {
	lines := []display.Text{display.Concat(first, parts[0])}
	for _, part := range parts[1:] {
		switch last := len(lines) - 1; {
		case part.IsZero():
		case lines[last].Width()+2+part.Width() <= WhyWidth:
			lines[last] = display.Concat(lines[last], twoSpaces, part)
		default:
			lines = append(lines, display.Concat(indent, part))
		}
	}
	return lines
}

func documentLines(indent display.Text, diff []display.DiffLine) (lines []display.Text) {
	for _, line := range diff[:min(len(diff), diffLines)] {
		lines = append(lines, display.Concat(indent, line.Plain().Shorten(max(2*valueWidth, WhyWidth-indent.Width()))))
	}
	if len(diff) > diffLines {
		lines = append(lines, display.Concat(indent, more(len(diff)-diffLines, display.Lit("line"))))
	}
	return lines
}
