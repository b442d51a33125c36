package report

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/internal/memo"
	"planwalk/review"
)

// What is in view while the comment is folded.
const (
	mostCauses    = 10
	guessesInView = 3
	rowsInView    = 15
	risksInView   = 8
	gapsInView    = 3
)

// comment is a report in pieces.
type comment struct {
	*review.Report
	risks, harms, causes, fixes, rows, diffs, remarks, gaps []*piece
	// squeezed says that repeats are folded and long diffs are cut.
	squeezed bool
}

func reviewMarkdown(r *review.Report, marker string) string {
	c := piecesOf(r, false)
	if !fitPieces(c.all()) {
		c = piecesOf(r, true)
		fitPieces(c.all())
	}
	const longestHeadline = 300
	parts := []string{"<!-- " + joined(" ", "planwalk review", marker) + " -->\n### " + display.MarkdownText(display.Truncate(r.Headline(), longestHeadline))}
	section := func(title string, body ...string) {
		if text := joined("\n\n", body...); text != "" {
			parts = append(parts, joined("\n\n", title, text))
		}
	}
	section("**"+risksTitle+"**", firstInView(append(keptOf(c.risks), c.harmLines()...), risksInView, "more"))
	section("**"+causesTitle+"**", firstInView(keptOf(c.causes), c.causesInView(), "more causes"), foldedPieces("How to fix them, and what that costs", strings.Join(keptOf(c.fixes), "\n\n")))
	section("", c.table(), foldedPieces("Every attribute that changes", strings.Join(keptOf(c.diffs), "\n\n")), firstInView(keptOf(c.remarks), gapsInView, "more remarks"))
	section("**"+gapsTitle+"**", firstInView(keptOf(c.gaps), gapsInView, "more gaps"))
	if c.squeezed {
		note := "To fit in a comment, repeats are folded and long diffs are cut."
		if counts := dropped(c.all()); counts != nil {
			note += " Left out: " + display.List(counts, len(counts)) + "."
		}
		section("", "_"+note+"_ `planwalk review` prints all of it as text or JSON.")
	}
	return strings.Join(parts, "\n\n")
}

func (c *comment) all() []*piece {
	return slices.Concat(c.risks, c.harms, c.causes, c.fixes, c.rows, c.diffs, c.remarks, c.gaps)
}

func foldedPieces(summary, body string) string {
	if body == "" {
		return ""
	}
	return "<details><summary>" + summary + "</summary>\n\n" + body + "\n\n</details>"
}

func firstInView(items []string, most int, rest string) string {
	if len(items) <= most+1 {
		return strings.Join(items, "\n")
	}
	return strings.Join(items[:most], "\n") + "\n\n" + foldedPieces(fmt.Sprint(len(items)-most, " ", rest), strings.Join(items[most:], "\n"))
}

// causesInView lets only a few guesses stand beside the causes that are proven.
func (c *comment) causesInView() int {
	if proven := slices.IndexFunc(c.Causes, func(cause *review.Cause) bool { return !cause.Certain }); proven > 0 {
		return min(mostCauses, proven+guessesInView)
	}
	return mostCauses
}

// harmLines puts the lesser harms of a stack several to a line.
func (c *comment) harmLines() (lines []string) {
	const toALine = 3
	for _, harms := range memo.GroupBy(c.harms, func(p *piece) string { return p.stack }) {
		for some := range slices.Chunk(keptOf(harms), toALine) {
			lines = append(lines, "- "+inStack(code(harms[0].stack), strings.Join(some, "; "))+".")
		}
	}
	return lines
}

func (c *comment) table() string {
	rows, head := keptOf(c.rows), "| Action | Address | Note |\n| --- | --- | --- |\n"
	if c.Stacks != nil {
		head = "| Action | Stack | Address | Note |\n| --- | --- | --- | --- |\n"
	}
	switch {
	case len(rows) == 0:
		return ""
	case len(rows) <= rowsInView+1:
		return head + strings.Join(rows, "\n")
	}
	return head + strings.Join(rows[:rowsInView], "\n") + "\n\n" + foldedPieces(fmt.Sprint(len(rows)-rowsInView, " more rows"), head+strings.Join(rows[rowsInView:], "\n"))
}

func piecesOf(r *review.Report, squeezed bool) *comment {
	c := &comment{Report: r, squeezed: squeezed}
	add := func(to *[]*piece, class pieceClass, make func() string) {
		*to = append(*to, &piece{class: class, make: make})
	}
	for _, risk := range r.Risks {
		sentence := func() string {
			return joined(" ", code(inStack(risk.Stack, risk.Label)), display.MarkdownText(risk.Words))
		}
		switch risk.Kind {
		case review.DataLoss:
			add(&c.risks, graveRisk, func() string { return "- **Data loss:** " + sentence() + "." })
		case review.Warning:
			add(&c.risks, graveRisk, func() string { return "- **Warning:** " + sentence() })
		default:
			harm := func() string { return code(risk.Label) + " " + display.MarkdownText(risk.Words) }
			c.harms = append(c.harms, &piece{class: otherRisk, stack: risk.Stack, make: harm})
		}
	}
	offered := map[cause.Advice]bool{}
	for _, cause := range r.Causes {
		add(&c.causes, either(cause.Harm >= review.Destroys, graveCause, otherCause), func() string { return causeLine(cause) })
		for _, advice := range cause.Fixes {
			if !offered[advice] {
				offered[advice] = true
				add(&c.fixes, fixPiece, func() string { return fixText(advice) })
			}
		}
	}
	c.addChanges()
	for _, one := range r.Remarks {
		add(&c.remarks, remarkPiece, func() string {
			return "- " + one.Title + ": " + joined(" ", code(inStack(one.Stack, one.Address)), display.MarkdownText(one.Detail))
		})
	}
	for _, gap := range r.Gaps {
		add(&c.gaps, either(gap.Hides != 0, hidingGap, otherGap), func() string {
			return "- " + code(gap.Subject) + ": " + display.MarkdownText(display.Truncate(gap.Detail, longestText)+". "+gapAdvice(gap))
		})
	}
	return c
}

func either(first bool, a, b pieceClass) pieceClass {
	if first {
		return a
	}
	return b
}

// longestText bounds one name or sentence, so that none is too large to be kept.
const longestText = 1000

func code(text string) string { return display.MarkdownCode(display.Truncate(text, longestText)) }

func linked(text string, place review.Place) string {
	if place.URL == "" || text == "" {
		return code(text)
	}
	return "[" + code(text) + "](" + place.URL + ")"
}

func causeLine(cause *review.Cause) string {
	subject, at := code(cause.Subject), ""
	if placeBeside(cause) == "" {
		subject = linked(cause.Subject, cause.Place)
	} else {
		at = "at " + linked(placeBeside(cause), cause.Place)
	}
	line := "- " + joined(" ", subject, display.MarkdownText(cause.Detail), code(cause.Values), at)
	if !cause.Certain {
		line += " (possible)"
	}
	outcome := display.MarkdownText(cause.Outcome())
	if only := cause.Effects[0]; len(cause.Effects) == 1 {
		outcome = cause.Counts.Nouns() + ", " + code(inStack(only.Stack, only.Address))
	}
	if line += ": " + outcome + "."; len(cause.Fixes) > 0 {
		line += " **Fix:** " + display.MarkdownText(cause.Fixes[0].Title) + "."
	}
	return line
}

func fixText(advice cause.Advice) string {
	text := "**" + display.MarkdownText(advice.Title+".") + "** Cost: " + display.MarkdownText(advice.Cost)
	if advice.HCL != "" && !advice.Brief() {
		text += "\n\n" + display.MarkdownFence("hcl", advice.HCL)
	}
	return text
}

func (c *comment) addChanges() {
	// Past this many, not even the rows fit, and working out every diff to compare them would be slow.
	const mostCompared = 2000
	rows, diffs, sampled := c.Changes, c.Changes, len(c.Changes) > mostCompared
	if c.squeezed {
		rows = review.Folded(rows, func(change *review.Change) string { return change.Note })
	}
	if !sampled {
		diffs = review.Folded(diffs, diffText)
	} else if c.squeezed {
		diffs = rows
	}
	for _, change := range rows {
		class := either(change.Harm >= review.Destroys, graveRow, either(change.Harm == review.Updates, updateRow, otherRow))
		c.rows = append(c.rows, &piece{class: class, make: func() string { return c.row(change) }})
	}
	for _, change := range diffs {
		class := either(change.Harm >= review.Updates && change.Verb != "delete", editDiff, otherDiff)
		c.diffs = append(c.diffs, &piece{class: class, make: func() string { return c.diff(change, sampled) }})
	}
}

func (c *comment) row(change *review.Change) string {
	cell := func(text string) string { return display.MarkdownCodeCell(display.Truncate(text, longestText)) }
	cells := []string{joined(" ", cell(change.Sign), display.MarkdownCell(change.Verb)), cell(change.Address), display.MarkdownCell(display.Truncate(change.Note, longestText))}
	if c.Stacks != nil {
		cells = slices.Insert(cells, 1, cell(change.Stack))
	}
	return "| " + strings.Join(cells, " | ") + " |"
}

func (c *comment) diff(change *review.Change, sampled bool) string {
	const mostLines, widestLine = 60, 300
	if len(change.Diff()) == 0 {
		return ""
	}
	title, lines := "# "+inStack(change.Stack, change.Address)+": "+change.Verb, strings.Split(diffText(change), "\n")
	if sampled && change.Count > 1 {
		title += ". This is the first; the diffs of the others are left out, and may differ"
	}
	if c.squeezed {
		if len(lines) > mostLines {
			lines = append(lines[:mostLines], "# …and "+display.Count(len(lines)-mostLines, "more line"))
		}
		for i, line := range lines {
			lines[i] = display.Truncate(line, widestLine)
		}
	}
	return display.MarkdownFence("diff", title+"\n"+strings.Join(lines, "\n"))
}
