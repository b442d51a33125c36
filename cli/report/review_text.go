package report

import (
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/internal/parallel"
	"planwalk/review"
)

// GitHub is the format of workflow annotations.
const GitHub Format = "github"

// Review writes a report in the output's format. The marker tells one job's comment from another's.
func Review(out *Output, r *review.Report, marker string) error {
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
	risksTitle   = "Destroyed or down"
	causesTitle  = "Causes"
	changesTitle = "Changes"
	gapsTitle    = "What this review lacks"
)

func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func inStack(stack, label string) string { return joined(": ", stack, label) }

func plain(text string) string { return text }

func reviewText(out *Output, r *review.Report) {
	out.Line(out.Bold(r.Headline()))
	title := func(i int, title string) {
		if i == 0 {
			out.Line("", out.Bold(title))
		}
	}
	for i, risk := range r.Risks {
		title(i, risksTitle)
		bullet := map[bool]string{true: "  ! ", false: "  · "}[risk.Kind == review.DataLoss || risk.Kind == review.Warning]
		out.Line(hanging(bullet, inStack(risk.Stack, joined(" ", risk.Label, risk.Words)), plain)...)
	}
	for i, cause := range r.Causes {
		title(i, causesTitle)
		out.Line(hanging("  ● ", joined("  ", cause.Subject+" "+cause.Detail, cause.Values), plain)...)
		out.Line(hanging("    ", joined(" · ", possible(cause), placeBeside(cause), cause.Commit, cause.Outcome()), out.Faint)...)
		if cause.Place.URL != "" {
			out.Line("    " + out.Faint(cause.Place.URL))
		}
		for _, fix := range cause.Fixes[:min(len(cause.Fixes), 1)] {
			out.Line(hanging("    → ", fix.Title+". Cost: "+fix.Cost, plain)...)
			if fix.HCL != "" && !fix.Brief() {
				out.Line("        " + strings.ReplaceAll(strings.TrimSpace(display.SafeLines(fix.HCL)), "\n", "\n        "))
			}
		}
	}
	parallel.Map(r.Changes, func(c *review.Change) []display.DiffLine { return c.Diff() }) // Each is kept.
	for i, change := range review.Folded(r.Changes, func(c *review.Change) string { return c.Note + diffText(c) }) {
		title(i, changesTitle)
		sign := out.tinted(change.Actions, strings.Repeat(" ", max(0, 3-len(change.Sign)))+change.Sign)
		out.Line(sign + " " + joined("  ", inStack(change.Stack, change.Address), change.Verb, out.Faint(change.Note)))
		for _, line := range change.Diff() {
			out.Line("      " + line.String())
		}
	}
	for i, remark := range r.Remarks {
		title(i, "Also")
		out.Line(hanging("  · ", remark.Title+": "+joined(" ", inStack(remark.Stack, remark.Address), remark.Detail), plain)...)
	}
	for i, gap := range r.Gaps {
		title(i, gapsTitle)
		out.Line(hanging("  ? ", gap.Message()+".", plain)...)
		out.Line(hanging("    ", gapAdvice(gap), out.Faint)...)
	}
}

func possible(cause *review.Cause) string {
	if cause.Certain {
		return ""
	}
	return "possible"
}

// placeBeside is a cause's line, unless that is its subject already.
func placeBeside(cause *review.Cause) string {
	if place := cause.Place.String(); place != cause.Subject {
		return place
	}
	return ""
}

func gapAdvice(gap *review.Gap) string {
	where := ""
	if gap.Stacks != nil {
		where = "In " + display.List(gap.Stacks, 3) + "."
	}
	return joined(" ", where, gap.Consequence, gap.Next)
}

// diffText has each sign at the margin, where a diff's colours need it.
func diffText(change *review.Change) string {
	lines := make([]string, len(change.Diff()))
	for i, line := range change.Diff() {
		indent := strings.Repeat("    ", line.Depth)
		line.Depth = 0
		lines[i] = strings.Replace(line.Kind.Symbol().String(), "~", "!", 1) + "   " + indent + line.String()[len("+ "):]
	}
	return strings.Join(lines, "\n")
}
