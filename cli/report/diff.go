package report

import (
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// diffRow is one difference, with the stack that it is in.
type diffRow struct {
	stack stackset.Compared
	changes.Difference
	address display.Text
}

var diffTitles = [...]display.Text{
	changes.NewlyDestroyed: display.Lit("Newly destroyed"), changes.New: display.Lit("New"),
	changes.Altered: display.Lit("Changed differently"), changes.Gone: display.Lit("No longer in the plan"),
}

// Diff prints what the newer plans do that the older do not, and the other way round.
func Diff(out *Output, was, now *stackset.Set, compared []stackset.Compared) error {
	var resources, others []diffRow
	for _, stack := range compared {
		for _, d := range stack.Differences {
			resources = append(resources, diffRow{stack, d, stack.Label(d)})
		}
		for _, other := range stack.Others {
			others = append(others, diffRow{stack, other.Difference, stack.Maskers().Text(other.Name)})
		}
	}
	if out.Format == JSON {
		return out.WriteJSON(diffDocument(resources, others, compared))
	}
	var groups [len(diffTitles)][]diffRow
	for _, row := range slices.Concat(resources, others) {
		kind := row.Kind()
		if row.Change().Address.Type == "" { // An output holds nothing that could be destroyed.
			kind = max(kind, changes.New)
		}
		groups[kind] = append(groups[kind], row)
	}
	gaps := diffGaps(out.Format, compared)
	headline := display.Format("%s → %s · %s%s", sideName(was), sideName(now), diffSummary(groups, len(gaps) > 0), gapCount(len(gaps)))
	if out.Format == Markdown {
		diffMarkdown(out, headline, groups, gaps)
		return nil
	}
	out.Line(headline.Bold())
	for kind, rows := range groups {
		if len(rows) > 0 {
			out.Line(blank, diffTitles[kind].Bold())
		}
		for _, row := range rows {
			out.Line(display.Concat(sign(row.Change().Actions), space, joined(twoSpaces, row.name(), row.verb(), row.note().Faint())))
			for _, line := range row.stack.Lines(row.Difference) {
				out.Line(display.Format("      %s", line.Plain()))
			}
		}
	}
	if len(gaps) > 0 {
		out.Line(blank, display.Lit("What could not be compared").Bold())
		out.Line(capped(gaps)...)
	}
	return nil
}

func sideName(set *stackset.Set) display.Text {
	if set.Source == model.FromPrediction {
		return display.Format("%s (predicted)", public.Text(set.Name))
	}
	return public.Text(set.Name)
}

func diffSummary(groups [len(diffTitles)][]diffRow, hasGaps bool) display.Text {
	words := [...]display.Text{display.Lit("newly destroyed"), display.Lit("new"), display.Lit("changed differently"), display.Lit("gone")}
	var parts []display.Text
	for kind, rows := range groups {
		if len(rows) > 0 {
			parts = append(parts, display.Format("%s %s", display.Int(len(rows)), words[kind]))
		}
	}
	switch {
	case parts != nil:
		return display.Join(parts, ", ")
	case hasGaps:
		return display.Lit("no difference in what could be compared")
	}
	return display.Lit("no difference")
}

func (r diffRow) name() display.Text { return inStack(public.Text(r.stack.Name), r.address) }

func (r diffRow) verb() display.Text {
	verb := public.Text(display.KindOf(r.Change()).Verb())
	if r.Change().Address.Type == "" {
		verb = public.Text(r.Change().Actions.Verb())
	}
	if r.Was == nil || r.Now == nil || r.Alters() {
		return verb
	}
	return display.Format("%s, where the old plan has %s", verb, public.Text(r.Was.Actions.Symbol()+" "+r.Was.Actions.Verb()))
}

func (r diffRow) note() display.Text {
	note := r.stack.Maskers().Text(changes.Note(r.stack.Owner(r.Difference), r.Change()))
	if r.Unseen {
		return joined(display.Lit("; "), note, display.Lit("the other plan has a gap here, and may do so too"))
	}
	if r.Was != nil && r.Now != nil && (r.Was.MovedFrom != nil || r.Was.Importing || !r.Was.Certain()) {
		if old := r.stack.Maskers().Text(changes.Note(r.stack.Was, r.Was)); old.String() != note.String() {
			return joined(display.Lit("; "), note, display.Format("in the old plan: %s", old))
		}
	}
	return note
}

// diffGaps gives one entry for each gap, once those that read the same are folded.
func diffGaps(format Format, compared []stackset.Compared) (entries []display.Text) {
	for _, stack := range compared {
		for _, gap := range analysis.Fold(stack.Gaps) {
			sentence := inStack(public.Text(stack.Name), stack.Maskers().Text(gap.String()))
			if format == Markdown {
				entries = append(entries, display.Format("- %s", sentence.Markdown()))
			} else {
				entries = append(entries, display.Join(hanging(display.Lit("  ? "), sentence, plain), "\n"))
			}
		}
	}
	return entries
}

// diffMarkdown fits a pull request comment: it drops the attributes first, and then counts the rows that are left.
func diffMarkdown(out *Output, headline display.Text, groups [len(diffTitles)][]diffRow, gaps []display.Text) {
	const roomForDiffs, roomForRows = 40_000, 55_000
	out.Line(display.Format("### %s", headline.Markdown()))
	used, left := 0, 0
	for kind, rows := range groups {
		if len(rows) > 0 && used < roomForRows {
			out.Line(blank, display.Format("#### %s", diffTitles[kind]), blank)
		}
		for _, row := range rows {
			if used >= roomForRows {
				left++
				continue
			}
			entry := display.Format("- %s: %s", row.name().MarkdownCode(), joined(display.Lit("; "), row.verb(), row.note()).Markdown())
			if lines := row.stack.Lines(row.Difference); len(lines) > 0 && used < roomForDiffs {
				if body := display.Join(indentedBy(2, signedAtMargin(lines).MarkdownFence("diff").Lines()...), "\n"); used+len(body.String()) < roomForDiffs {
					entry = display.Concat(entry, lineBreak, body)
				}
			}
			used += len(entry.String())
			out.Line(entry)
		}
	}
	if left > 0 {
		out.Line(blank, moreInJSON(left, display.Lit("difference")))
	}
	if len(gaps) > 0 {
		out.Line(blank, display.Lit("#### What could not be compared"), blank)
		out.Line(capped(gaps)...)
	}
}

type comparisonJSON struct {
	FormatVersion version          `json:"format_version"`
	Differences   []differenceJSON `json:"differences"`
	Others        []differenceJSON `json:"others"`
	Gaps          []diffGapJSON    `json:"gaps"`
}

type differenceJSON struct {
	Stack   display.Verbatim `json:"stack,omitzero"`
	Address display.Text     `json:"address"`
	Was     model.Actions    `json:"was"`
	Now     model.Actions    `json:"now"`
	Paths   []display.Text   `json:"paths"`
	Certain bool             `json:"certain"`
	Note    display.Text     `json:"note,omitzero"`
}

type diffGapJSON struct {
	Stack display.Verbatim `json:"stack,omitzero"`
	gapJSON
}

func diffDocument(resources, others []diffRow, compared []stackset.Compared) comparisonJSON {
	actions := func(change *model.Change) model.Actions {
		if change == nil {
			return model.Actions{model.NoOp}
		}
		return change.Actions
	}
	entry := func(r diffRow) differenceJSON {
		paths := each(r.Attributes, func(a changes.Attribute) display.Text { return r.stack.Maskers().Text(a.Path.String()) })
		return differenceJSON{public.Verbatim(r.stack.Name), r.address, actions(r.Was), actions(r.Now), slices.DeleteFunc(paths, display.Text.IsZero), r.Certain(), r.note()}
	}
	slices.SortStableFunc(resources, func(a, b diffRow) int { return int(a.Kind()) - int(b.Kind()) })
	document := comparisonJSON{formatVersion, each(resources, entry), each(others, entry), []diffGapJSON{}}
	for _, stack := range compared {
		for _, gap := range stack.Gaps {
			document.Gaps = append(document.Gaps, diffGapJSON{public.Verbatim(stack.Name), gapEntry(stack.Maskers(), gap)})
		}
	}
	return document
}
