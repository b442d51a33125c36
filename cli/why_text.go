package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/explain"
	"planwalk/model"
)

// What one cause may take up before the rest is counted. JSON has it all.
const (
	treeLines  = 40
	diffLines  = 8
	valueWidth = 32
	maxIndent  = 12
)

func (w *whyAnswer) text(out *output) {
	out.line(out.bold(w.Headline()) + out.faint(fmt.Sprintf("  (%s · %s)", w.analysis.Text(w.analysis.Name), w.analysis.Plan.Source)))
	if len(w.Groups) > 0 {
		out.line(out.faint(w.basis))
	}
	told := remarks{}
	for _, group := range w.Groups {
		out.line("")
		out.line(causeTree(out, group)...)
		for _, warning := range told.fresh(group.Warnings) {
			out.line(out.tinted(model.Actions{model.Delete}, "  ! "+warning))
		}
		for _, note := range told.fresh(group.Notes) {
			out.line("  · " + note)
		}
		for _, advice := range told.freshAdvice(group.Advice) {
			out.line("  → "+out.bold(advice.Title), "    "+out.faint("Cost: "+advice.Cost))
			if strings.Contains(advice.HCL, "lifecycle {") {
				continue // The title says it all.
			}
			for line := range strings.Lines(advice.HCL) {
				out.line("      " + strings.TrimSuffix(line, "\n"))
			}
		}
	}
	for _, one := range w.reaches {
		out.line("", out.bold(one.headline()))
		var rows [][]string
		for _, reached := range one.reached {
			rows = append(rows, []string{"  " + w.analysis.Text(reached.Node.String()), display.Safe(reachedActions(reached)), display.Location(reached.Range)})
		}
		out.line(display.Table(rows)...)
	}
}

func (r reach) headline() string {
	if len(r.reached) == 0 {
		return r.from + " reaches no resource or output"
	}
	return fmt.Sprintf("%s reaches %s", r.from, display.Count(len(r.reached), "block"))
}

// remarks remembers what has been said, since two causes of one change share its advice.
type remarks map[string]bool

func (r remarks) fresh(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), r.seen)
}

func (r remarks) freshAdvice(advice []explain.Advice) []explain.Advice {
	return slices.DeleteFunc(slices.Clone(advice), func(one explain.Advice) bool { return r.seen(one.Title + one.HCL) })
}

func (r remarks) seen(text string) bool {
	seen := r[text]
	r[text] = true
	return seen
}

func joinSet(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// causeTree draws a cause and its effects.
func causeTree(out *output, group *explain.Group) []string {
	bullet, certainty := "●", ""
	if !group.Certain {
		bullet, certainty = "○", "possible"
	}
	lines := []string{
		joinSet("  ", bullet+" "+out.bold(group.Sentence()), explain.Values(group.Before, group.After, valueWidth)),
		"│ " + out.faint(joinSet(" · ", certainty, display.Location(group.Range), group.Commit, explain.Tally(group.Changes))),
	}
	lines = append(lines, documentLines("│   ", explain.Lines(group.Before, group.After))...)
	tree := effectLines(out, group.Effects, "", 0)
	if len(tree) > treeLines {
		tree = append(tree[:treeLines], "…and "+display.Count(len(tree)-treeLines, "more line")+". Name an address to see its chain.")
	}
	return append(lines, tree...)
}

func effectLines(out *output, nodes []*explain.Node, indent string, depth int) []string {
	var lines []string
	for i, node := range nodes {
		branch, below := "├▶ ", "│  "
		if i == len(nodes)-1 {
			branch, below = "╰▶ ", "   "
		}
		if depth >= maxIndent && len(nodes) == 1 {
			below = ""
		}
		note, values := node.Note, explain.Values(node.Before, node.After, valueWidth)
		if len(node.Changes) > 0 {
			note = out.tinted(node.Changes[0].Actions, note)
		}
		if node.Folded || node.After != cty.NilVal && !node.After.IsKnown() {
			values = "" // They would be one instance's alone, or say no more than the note.
		}
		lines = append(lines, indent+branch+joinSet("  ", node.Label, note, values, out.faint(display.Location(node.Range))))
		if len(node.Changes) > 0 {
			lines = append(lines, documentLines(indent+below+"  ", explain.Lines(node.Before, node.After))...)
		}
		lines = append(lines, effectLines(out, node.Children, indent+below, depth+1)...)
	}
	return lines
}

func documentLines(indent string, diff []display.DiffLine) []string {
	var lines []string
	for _, line := range diff[:min(len(diff), diffLines)] {
		lines = append(lines, indent+display.Truncate(line.String(), 4*valueWidth))
	}
	if len(diff) > diffLines {
		lines = append(lines, indent+"…and "+display.Count(len(diff)-diffLines, "more line"))
	}
	return lines
}

// markdownBytes keeps the report within the 65,536 characters of a pull request comment.
const markdownBytes = 55_000

func (w *whyAnswer) markdown(out *output) {
	out.linef("### %s", display.MarkdownText(w.Headline()))
	out.line("", display.MarkdownText(headline(w.analysis)+". "+w.basis))
	told, size := remarks{}, 0
	for i, group := range w.Groups {
		section := strings.Join(causeMarkdown(group, told), "\n")
		if size += len(section); size > markdownBytes {
			out.line("", "…and "+display.Count(len(w.Groups)-i, "more cause")+". `planwalk why` shows all.")
			break
		}
		out.line(section)
	}
	for _, one := range w.reaches {
		out.line("", "#### "+display.MarkdownText(one.headline()), "")
		for _, reached := range one.reached {
			out.line("- " + display.MarkdownCode(w.analysis.Text(reached.Node.String())) + " " + display.MarkdownText(reachedActions(reached)))
		}
	}
}

func causeMarkdown(group *explain.Group, told remarks) []string {
	const unfolded = 8
	title := display.MarkdownCode(group.Subject) + " " + display.MarkdownText(group.Detail)
	if !group.Certain {
		title += " (possible)"
	}
	lines := []string{"", "#### " + title, ""}
	for _, warning := range told.fresh(group.Warnings) {
		lines = append(lines, "> **Warning:** "+display.MarkdownText(warning), "")
	}
	tree := causeTree(&output{}, group)
	if fence := display.MarkdownFence("text", strings.Join(tree, "\n")); len(tree) > unfolded {
		lines = append(lines, folded("The chain to "+explain.Tally(group.Changes), fence)...)
	} else {
		lines = append(lines, fence)
	}
	for _, note := range told.fresh(group.Notes) {
		lines = append(lines, "", display.MarkdownText(note))
	}
	var advice []string
	for _, one := range told.freshAdvice(group.Advice) {
		advice = append(advice, "**"+display.MarkdownText(one.Title)+".** Cost: "+display.MarkdownText(one.Cost))
		if one.HCL != "" {
			advice = append(advice, display.MarkdownFence("hcl", one.HCL))
		}
	}
	if advice != nil {
		lines = append(append(lines, ""), folded("What you can do", strings.Join(advice, "\n\n"))...)
	}
	return lines
}

func folded(summary, body string) []string {
	return []string{"<details><summary>" + summary + "</summary>", "", body, "", "</details>"}
}
