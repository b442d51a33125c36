package report

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/explain/cause"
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
	out   *Output
	mask  display.Masker
	drawn remarks
	// values are those that the current tree has shown.
	values remarks
}

func newCauseTrees(out *Output, mask display.Masker) *causeTrees {
	return &causeTrees{out: out, mask: mask, drawn: remarks{}}
}

// above is the line that a branch hangs from.
type above struct {
	module string
	depth  int
}

func (c *causeTrees) draw(group *cause.Group) []string {
	bullet, certainty, location := "● ", "", display.Location(group.Range)
	if !group.Certain {
		bullet, certainty = "○ ", "possible"
	}
	if location == group.Subject {
		location = ""
	}
	values := cause.Values(group.Before, group.After, valueWidth)
	sentence := display.Wrap(group.Sentence(), WhyWidth-2)
	for i, line := range sentence {
		sentence[i] = c.out.Bold(line)
	}
	lines := flow(bullet, "│ ", append(sentence, values)...)
	lines = append(lines, hanging("│ ", joinSet(" · ", certainty, location, group.Commit, cause.Tally(group.Changes)), c.out.Faint)...)
	lines = append(lines, documentLines("│   ", cause.Lines(c.mask, group.Before, group.After))...)
	c.values = remarks{values: true}
	tree := c.effects(group.Effects, "", above{})
	if len(tree) > treeLines {
		tree = append(tree[:treeLines], "…and "+display.Count(len(tree)-treeLines, "more line")+". Name an address to see its chain.")
	}
	return append(lines, tree...)
}

func (c *causeTrees) effects(nodes []*cause.Node, indent string, parent above) []string {
	var lines []string
	for i, node := range nodes {
		branch, below := "├▶ ", "│  "
		if i == len(nodes)-1 {
			branch, below = "╰▶ ", "   "
		}
		if parent.depth >= maxIndent && len(nodes) == 1 {
			below = ""
		}
		lines = append(lines, c.effect(node, indent+branch, indent+below, parent)...)
	}
	return lines
}

func (c *causeTrees) effect(node *cause.Node, first, indent string, parent above) []string {
	here := above{node.Prefix, parent.depth + 1}
	label, note, values := node.Label, node.Note, cause.Values(node.Before, node.After, valueWidth)
	if rest, same := strings.CutPrefix(label, parent.module); same && parent.module != "" && strings.Contains(rest, ".") {
		label = "…" + rest
	}
	if len(node.Changes) > 0 {
		note = c.out.tinted(node.Changes[0].Actions, note)
	}
	if node.Folded || node.After != cty.NilVal && !node.After.IsKnown() || c.values.seen(values) {
		values = "" // They would be one instance's alone, or say nothing new.
	}
	repeated := len(node.Children) > 0 && c.drawn.seen(outline(node))
	rail := "   "
	if len(node.Children) > 0 {
		rail = "│  "
	}
	lines := flow(first, indent+rail, label, note, node.Through(), values, c.out.Faint(display.Location(node.Range)))
	if diff := cause.Lines(c.mask, node.Before, node.After); len(node.Changes) > 0 && !c.drawn.seen(fmt.Sprint(node.Label, diff)) {
		lines = append(lines, documentLines(indent+rail, diff)...)
	}
	if repeated {
		return append(lines, indent+"╰▶ "+c.out.Faint("and on as above"))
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
func flow(first, indent string, parts ...string) []string {
	lines := []string{first + parts[0]}
	for _, part := range parts[1:] {
		switch last := len(lines) - 1; {
		case part == "":
		case display.Width(lines[last])+2+display.Width(part) <= WhyWidth:
			lines[last] += "  " + part
		default:
			lines = append(lines, indent+part)
		}
	}
	return lines
}

func documentLines(indent string, diff []display.DiffLine) []string {
	var lines []string
	for _, line := range diff[:min(len(diff), diffLines)] {
		lines = append(lines, indent+display.Truncate(line.String(), max(2*valueWidth, WhyWidth-display.Width(indent))))
	}
	if len(diff) > diffLines {
		lines = append(lines, indent+"…and "+display.Count(len(diff)-diffLines, "more line"))
	}
	return lines
}
