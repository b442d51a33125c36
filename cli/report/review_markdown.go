package report

import (
	"slices"

	"planwalk/display"
	"planwalk/internal/memo"
	"planwalk/model"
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
	told                                                            []*review.Cause
	access, risks, harms, causes, fixes, rows, diffs, remarks, gaps []*piece
	// squeezed says that repeats are folded and long diffs are cut.
	squeezed bool
}

func reviewMarkdown(r *review.Report, marker display.Text) display.Text {
	c := piecesOf(r, false)
	if !fitPieces(c.all()) {
		c = piecesOf(r, true)
		fitPieces(c.all())
	}
	const longestHeadline = 300
	parts := []display.Text{display.Format("<!-- %s -->\n### %s", joined(space, display.Lit("planwalk review"), marker), r.Headline().Truncate(longestHeadline).Markdown())}
	section := func(title display.Text, body ...display.Text) {
		if text := joined(paragraph, body...); !text.IsZero() {
			parts = append(parts, joined(paragraph, title, text))
		}
	}
	section(blank, display.Join(digestLines(Markdown, r), "\n"))
	section(display.Lit("**"+accessTitle+"**"), firstInView(keptOf(c.access), risksInView, display.Lit("more")))
	section(display.Lit("**"+risksTitle+"**"), firstInView(append(keptOf(c.risks), c.harmLines()...), risksInView, display.Lit("more")))
	section(display.Lit("**"+causesTitle+"**"), firstInView(keptOf(c.causes), c.causesInView(), display.Lit("more causes")),
		folded(display.Lit("How to fix them, and what that costs"), display.Join(keptOf(c.fixes), "\n\n")))
	section(blank, c.table(), folded(display.Lit("Every attribute that changes"), display.Join(keptOf(c.diffs), "\n\n")),
		firstInView(keptOf(c.remarks), gapsInView, display.Lit("more remarks")))
	section(display.Lit("**"+gapsTitle+"**"), firstInView(keptOf(c.gaps), gapsInView, display.Lit("more gaps")))
	if c.squeezed {
		note := display.Lit("To fit in a comment, repeats are folded and long diffs are cut.")
		if counts := dropped(c.all()); counts != nil {
			note = display.Format("%s Left out: %s.", note, display.Listed(counts, len(counts)))
		}
		section(blank, display.Format("_%s_ `planwalk review` prints all of it as text or JSON.", note))
	}
	return display.Join(parts, "\n\n")
}

func (c *comment) all() []*piece {
	return slices.Concat(c.access, c.risks, c.harms, c.causes, c.fixes, c.rows, c.diffs, c.remarks, c.gaps)
}

func firstInView(items []display.Text, most int, rest display.Text) display.Text {
	if len(items) <= most+1 {
		return display.Join(items, "\n")
	}
	return display.Concat(display.Join(items[:most], "\n"), paragraph, folded(display.Format("%s %s", display.Int(len(items)-most), rest), display.Join(items[most:], "\n")))
}

// causesInView lets only a few guesses stand beside the causes that are proven.
func (c *comment) causesInView() int {
	if proven := slices.IndexFunc(c.told, func(cause *review.Cause) bool { return !cause.Certain }); proven > 0 {
		return min(mostCauses, proven+guessesInView)
	}
	return mostCauses
}

// harmLines puts the lesser harms of a stack several to a line.
func (c *comment) harmLines() (lines []display.Text) {
	const toALine = 3
	for _, harms := range memo.GroupBy(c.harms, func(p *piece) display.Text { return p.stack }) {
		for some := range slices.Chunk(keptOf(harms), toALine) {
			lines = append(lines, display.Format("- %s.", inStack(code(harms[0].stack), display.Join(some, "; "))))
		}
	}
	return lines
}

func (c *comment) table() display.Text {
	rows, head := keptOf(c.rows), display.Lit("| Action | Address | Note |\n| --- | --- | --- |\n")
	if c.Stacks != nil {
		head = display.Lit("| Action | Stack | Address | Note |\n| --- | --- | --- | --- |\n")
	}
	switch {
	case len(rows) == 0:
		return blank
	case len(rows) <= rowsInView+1:
		return display.Concat(head, display.Join(rows, "\n"))
	}
	rest := folded(display.Format("%d more rows", len(rows)-rowsInView), display.Concat(head, display.Join(rows[rowsInView:], "\n")))
	return display.Concat(head, display.Join(rows[:rowsInView], "\n"), paragraph, rest)
}

func piecesOf(r *review.Report, squeezed bool) *comment {
	c := &comment{Report: r, told: r.CausesOnce(), squeezed: squeezed}
	add := func(to *[]*piece, class pieceClass, make func() display.Text) {
		*to = append(*to, &piece{class: class, make: make})
	}
	for _, line := range unreadAccess(Markdown, r.UnreadAccess) {
		add(&c.access, hidingGap, func() display.Text { return line })
	}
	for _, one := range r.Access {
		add(&c.access, either(one.Gained, gainedAccess, otherAccess), func() display.Text { return accessMarkdown(one.Mask, one.Line, one.Stacks) })
	}
	for _, risk := range r.RisksOnce() {
		sentence := func() display.Text {
			return joined(space, code(inStack(risk.Stack, risk.Label)), risk.Words.Markdown())
		}
		switch risk.Kind {
		case review.DataLoss:
			add(&c.risks, graveRisk, func() display.Text { return display.Format("- **Data loss:** %s.", sentence()) })
		case review.Warning:
			add(&c.risks, graveRisk, func() display.Text { return display.Format("- **Warning:** %s", sentence()) })
		default:
			harm := func() display.Text { return display.Concat(code(risk.Label), space, risk.Words.Markdown()) }
			c.harms = append(c.harms, &piece{class: otherRisk, stack: risk.Stack, make: harm})
		}
	}
	offered := map[review.Fix]bool{}
	for _, cause := range c.told {
		add(&c.causes, either(cause.Harm >= review.Destroys, graveCause, otherCause), func() display.Text { return causeLine(cause) })
		for _, advice := range cause.Fixes {
			if !offered[advice] {
				offered[advice] = true
				add(&c.fixes, fixPiece, func() display.Text { return fixText(advice) })
			}
		}
	}
	c.addChanges()
	for _, one := range r.Remarks {
		add(&c.remarks, remarkPiece, func() display.Text {
			return display.Format("- %s: %s", one.Title, joined(space, code(inStack(one.Stack, one.Address)), one.Detail.Markdown()))
		})
	}
	grave, harmless := partGaps(r)
	for _, gap := range grave {
		add(&c.gaps, either(gap.Hides != 0, hidingGap, otherGap), func() display.Text {
			words := display.Format("%s. %s", gap.Mask.Text(gap.Detail).Truncate(longestText), gapAdvice(gap))
			return display.Format("- %s: %s", code(gap.Mask.Text(gap.Subject)), words.Markdown())
		})
	}
	if harmless != nil {
		add(&c.gaps, otherGap, func() display.Text { return harmlessLine(Markdown, harmless) })
	}
	return c
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// longestText bounds one name or sentence, so that none is too large to be kept.
const longestText = 1000

func code(text display.Text) display.Text { return text.Truncate(longestText).MarkdownCode() }

func linked(text display.Text, place review.Place) display.Text {
	if place.URL.IsZero() || text.IsZero() {
		return code(text)
	}
	return display.Format("[%s](%s)", code(text), place.URL)
}

func causeLine(cause *review.Cause) display.Text {
	subject, at := code(cause.Title.Subject), blank
	if placeBeside(cause).IsZero() {
		subject = linked(cause.Title.Subject, cause.Place)
	} else {
		at = display.Format("at %s", linked(placeBeside(cause), cause.Place))
	}
	line := joined(space, subject, cause.Title.Words.Truncate(longestText).Markdown(), at, otherPlaces(cause), either(cause.Certain, blank, display.Lit("(possible)")))
	outcome := cause.Outcome().Markdown()
	if only := cause.Effects[0]; len(cause.Effects) == 1 {
		outcome = display.Format("%s, %s", cause.Nouns(), code(inStack(only.Stack, only.Address)))
	}
	if line = display.Format("- %s: %s.", line, outcome); len(cause.Fixes) > 0 {
		line = display.Format("%s **Fix:** %s.", line, cause.Fixes[0].Title.Markdown())
	}
	return line
}

func fixText(fix review.Fix) display.Text {
	text := display.Format("**%s** Cost: %s", display.Format("%s.", fix.Title).Markdown(), fix.Cost.Markdown())
	if fix.HasBlock {
		return display.Concat(text, paragraph, fix.HCL.Block().MarkdownFence("hcl"))
	}
	return text
}

func (c *comment) addChanges() {
	shown := c.Shown()
	rows, diffs, sampled := shown, shown, len(shown) > mostCompared
	if c.squeezed {
		rows = review.Folded(rows, func(change *review.Change) display.Text { return change.Note })
	}
	if !sampled {
		diffs = review.Together(review.Folded(diffs, diffText))
	} else if c.squeezed {
		diffs = rows
	}
	rows = review.Together(rows)
	for _, change := range rows {
		class := either(change.Harm >= review.Destroys, graveRow, either(change.Harm == review.Updates, updateRow, otherRow))
		c.rows = append(c.rows, &piece{class: class, make: func() display.Text { return c.row(change) }})
	}
	for _, change := range diffs {
		class := either(change.Harm >= review.Updates && !change.Actions.Is(model.Delete), editDiff, otherDiff)
		c.diffs = append(c.diffs, &piece{class: class, make: func() display.Text { return c.diff(change, sampled) }})
	}
}

func (c *comment) row(change *review.Change) display.Text {
	cell := func(text display.Text) display.Text { return text.Truncate(longestText).MarkdownCodeCell() }
	note := joined(display.Lit("; "), either(change.EveryPlan, display.Lit("on every plan"), blank), change.Note)
	cells := []display.Text{joined(space, cell(change.Sign), change.Verb.MarkdownCell()), cell(change.Address), note.Truncate(longestText).MarkdownCell()}
	if c.Stacks != nil {
		cells = slices.Insert(cells, 1, cell(change.Stack))
	}
	return display.Format("| %s |", display.Join(cells, " | "))
}

func (c *comment) diff(change *review.Change, sampled bool) display.Text {
	const mostLines, widestLine = 60, 300
	if len(change.Diff()) == 0 {
		return blank
	}
	title, lines := display.Format("# %s: %s", inStack(change.Stack, change.Address), change.Verb), diffText(change).Lines()
	if sampled && change.Count > 1 {
		title = display.Format("%s. %s", title, display.Lit(firstOfMany))
	}
	if c.squeezed {
		if len(lines) > mostLines {
			lines = append(lines[:mostLines], display.Format("# %s", more(len(lines)-mostLines, display.Lit("line"))))
		}
		for i, line := range lines {
			lines[i] = line.Truncate(widestLine)
		}
	}
	return display.Concat(title, lineBreak, display.Join(lines, "\n")).MarkdownFence("diff")
}
