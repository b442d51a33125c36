package report

import (
	"slices"

	"planwalk/display"
	"planwalk/internal/parallel"
	"planwalk/model"
	"planwalk/review"
)

// GitHub is the format of workflow annotations.
const GitHub Format = "github"

// Review writes a report in the output's format. The marker tells one job's comment from another's.
func Review(out *Output, r *review.Report, marker display.Text) error {
	switch out.Format {
	case JSON:
		return out.WriteJSON(reviewDocument(r))
	case Markdown:
		out.Line(reviewMarkdown(r, marker))
	case GitHub:
		annotations(out, r)
	default:
		reviewText(out, r)
	}
	return nil
}

// The titles of the parts.
const (
	risksTitle     = "Destroyed or down"
	causesTitle    = "Causes"
	changesTitle   = "Changes"
	everyPlanTitle = "On every plan, whatever is edited"
	gapsTitle      = "What this review lacks"
)

func inStack(stack, label display.Text) display.Text { return joined(display.Lit(": "), stack, label) }

func reviewText(out *Output, r *review.Report) {
	out.Line(r.Headline().Bold())
	out.Line(digestLines(Text, r)...)
	title := func(i int, title display.Text) {
		if i == 0 {
			out.Line(blank, title.Bold())
		}
	}
	if len(r.Access)+len(r.UnreadAccess) > 0 {
		title(0, display.Lit(accessTitle))
		for _, one := range r.Access {
			out.Line(accessText(one.Mask, one.Line, one.Stacks)...)
		}
		out.Line(unreadAccess(Text, r.UnreadAccess)...)
	}
	for i, risk := range r.RisksOnce() {
		title(i, display.Lit(risksTitle))
		bullet := either(risk.Kind == review.DataLoss || risk.Kind == review.Warning, display.Lit("  ! "), display.Lit("  · "))
		out.Line(hanging(bullet, inStack(risk.Stack, joined(space, risk.Label, risk.Words)), plain)...)
	}
	for i, cause := range r.CausesOnce() {
		title(i, display.Lit(causesTitle))
		out.Line(hanging(either(cause.Certain, display.Lit("  ● "), display.Lit("  ○ ")), cause.Title.Sentence(), plain)...)
		facts := joined(dot, either(cause.Certain, blank, display.Lit("possible")), joined(space, placeBeside(cause), otherPlaces(cause)), cause.Commit, cause.Outcome())
		out.Line(hanging(display.Lit("    "), facts, display.Text.Faint)...)
		if !cause.Place.URL.IsZero() {
			out.Line(display.Format("    %s", cause.Place.URL.Faint()))
		}
		for _, fix := range cause.Fixes[:min(len(cause.Fixes), 1)] {
			out.Line(hanging(display.Lit("    → "), display.Format("%s. Cost: %s", fix.Title, fix.Cost), plain)...)
			if fix.HasBlock {
				out.Line(display.Format("        %s", display.Join(fix.HCL.Block().TrimLeft(" \n").TrimRight(" \n").Lines(), "\n        ")))
			}
		}
	}
	changesText(out, r.Shown())
	for i, remark := range r.Remarks {
		title(i, display.Lit("Also"))
		out.Line(hanging(display.Lit("  · "), display.Format("%s: %s", remark.Title, joined(space, inStack(remark.Stack, remark.Address), remark.Detail)), plain)...)
	}
	grave, harmless := partGaps(r)
	for i, gap := range grave {
		title(i, display.Lit(gapsTitle))
		out.Line(gapText(gap.Mask, gap.Gap, gapAdvice(gap))...)
	}
	if harmless != nil {
		title(len(grave), display.Lit(gapsTitle))
		out.Line(harmlessLine(Text, harmless))
	}
}

// mostCompared is the number of changes past which nobody reads every diff. The first instance of a block may then stand for the others.
const mostCompared = 2000

const firstOfMany = "This is the first; the diffs of the others are left out, and may differ"

// changesText gives every diff of an update or a replacement, however many there are.
func changesText(out *Output, shown []*review.Change) {
	isSampled := func(c *review.Change) bool {
		return len(shown) > mostCompared && !c.IsOutput() && (c.Actions.Is(model.Create) || c.Actions.Is(model.Delete))
	}
	looks := map[*review.Change]display.Text{}
	for i, look := range parallel.Map(shown, func(c *review.Change) display.Text {
		if isSampled(c) {
			return c.Note
		}
		return display.Concat(c.Note, diffText(c))
	}) {
		looks[shown[i]] = look
	}
	folded := review.Together(review.Folded(shown, func(c *review.Change) display.Text { return looks[c] }))
	for _, everyPlan := range []bool{false, true} {
		for i, change := range slices.DeleteFunc(slices.Clone(folded), func(c *review.Change) bool { return c.EveryPlan != everyPlan }) {
			if i == 0 {
				out.Line(blank, either(everyPlan, display.Lit(everyPlanTitle), display.Lit(changesTitle)).Bold())
			}
			out.Line(display.Concat(sign(change.Actions), space, joined(twoSpaces, inStack(change.Stack, change.Address), change.Verb, change.Note.Faint())))
			if isSampled(change) && change.Count > 1 && len(change.Diff()) > 0 {
				out.Line(display.Format("      %s.", display.Lit(firstOfMany)).Faint())
			}
			for _, line := range change.Diff() {
				out.Line(display.Format("      %s", line.Plain()))
			}
		}
	}
}

// partGaps gives the gaps that are told in full, and the subjects of the others.
func partGaps(r *review.Report) (grave []*review.Gap, harmless []display.Text) {
	for _, gap := range r.GapsOnce() {
		if isHarmless(gap.Gap) {
			harmless = append(harmless, gap.Mask.Texts(gap.Subjects)...)
		} else {
			grave = append(grave, gap)
		}
	}
	return grave, harmless
}

func otherPlaces(cause *review.Cause) display.Text {
	return either(cause.Also == nil, blank, display.Format("and %s", display.Quantity(len(cause.Also), "more line")))
}

// placeBeside is a cause's line, unless that is its subject already.
func placeBeside(cause *review.Cause) display.Text {
	place := cause.Place.Location()
	return either(place == cause.Title.Subject, blank, place)
}

func gapAdvice(gap *review.Gap) display.Text {
	where := blank
	if gap.Stacks != nil {
		where = display.Format("In %s.", display.Listed(gap.Stacks, 3))
	}
	return joined(space, where, gap.Consequence, gap.Mask.Block(gap.Next))
}

// diffText has each sign at the margin, where a diff's colours need it.
func diffText(change *review.Change) display.Text { return signedAtMargin(change.Diff()) }

func signedAtMargin(lines []display.DiffLine) display.Text {
	return display.Join(each(lines, func(line display.DiffLine) display.Text {
		indent := display.Repeat("    ", line.Depth)
		line.Depth = 0
		_, rest, _ := line.Plain().Cut(line.Kind.Symbol().String() + " ")
		return display.Format("%s   %s%s", either(line.Kind == display.Changed, display.Lit("!"), line.Kind.Symbol()), indent, rest)
	}), "\n")
}
