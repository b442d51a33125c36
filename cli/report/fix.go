package report

import (
	"errors"
	"os"
	"path/filepath"

	"planwalk/display"
	"planwalk/repo/fix"
)

type fixDocument struct {
	FormatVersion   version          `json:"format_version"`
	Patch           display.Verbatim `json:"patch"`
	DestroyedBefore int              `json:"destroyed_before"`
	DestroyedAfter  int              `json:"destroyed_after"`
	InDoubt         int              `json:"in_doubt"`
	Edits           []editJSON       `json:"edits"`
	LeftOut         []editJSON       `json:"left_out"`
	Order           []display.Text   `json:"order"`
}

type editJSON struct {
	Stack  display.Text `json:"stack,omitzero"`
	Title  display.Text `json:"title"`
	Cost   display.Text `json:"cost"`
	Reason display.Text `json:"reason,omitzero"`
}

// Fix writes a patch, and gives what is to be said of it on standard error.
func Fix(out *Output, masks display.Maskers, found *fix.Fix) (summary []display.Text, err error) {
	patch := masks.Verbatim(found.Patch)
	if patch.String() != found.Patch { // Each stack has checked its own part, but not against the secrets of the others.
		return nil, errors.New("the patch would show a secret of another stack. --show-sensitive prints it")
	}
	switch out.Format {
	case JSON:
		edit := func(e fix.Entry) editJSON {
			return editJSON{masks.Text(e.Stack), masks.Text(e.Action), masks.Text(e.Cost), masks.Text(e.LeftOut)}
		}
		destroyed := found.Outcome.Destroyed
		return nil, out.WriteJSON(fixDocument{formatVersion, patch, destroyed[0], destroyed[1], found.Outcome.Unsure, each(found.Made, edit), each(found.Others, edit), each(found.Order, masks.Text)})
	case Markdown:
		out.Line(display.Join(fixSummary(masks, found), "\n").MarkdownFence("text"))
		if found.Patch != "" {
			out.Line(blank, patch.Block().TrimRight("\n").MarkdownFence("diff"))
		}
		return nil, nil
	}
	out.Exact(patch)
	return fixSummary(masks, found), out.Flush()
}

func fixSummary(masks display.Maskers, found *fix.Fix) []display.Text {
	const mostListed = 20
	lines := []display.Text{display.Format("With this patch: %s.", public.Text(found.Outcome.String()))}
	if destroyed := found.Outcome.Destroyed[0]; found.Patch == "" && destroyed > 0 {
		lines[0] = display.Format("No patch: the plan still destroys %s.", display.Quantity(destroyed, "object"))
	} else if found.Patch == "" && len(found.Others) > 0 {
		lines[0] = display.Lit("No patch.")
	} else if found.Patch == "" {
		lines[0] = display.Lit("Nothing to fix: no object is known to be destroyed.")
	}
	told := remarks{}
	list := func(entries []fix.Entry) {
		for _, e := range entries[:min(len(entries), mostListed)] {
			title := masks.Text(e.Action)
			if e.Stack != "" {
				title = display.Format("%s: %s", masks.Text(e.Stack), title)
			}
			lines = append(lines, hanging(display.Lit("  → "), title, plain)...)
			if e.LeftOut != "" {
				lines = append(lines, hanging(display.Lit("    "), display.Format("%s.", masks.Text(e.LeftOut).Capitalized()), plain)...)
			} else if !told.seen(e.Cost) {
				lines = append(lines, hanging(display.Lit("    "), display.Format("Cost: %s", masks.Text(e.Cost)), plain)...)
			}
		}
		if len(entries) > mostListed {
			lines = append(lines, display.Format("  …and %d more", len(entries)-mostListed))
		}
	}
	list(found.Made)
	lines = append(lines, each(found.Order, masks.Text)...)
	here, _ := os.Getwd()
	if real, _ := filepath.EvalSymlinks(here); found.Patch != "" && real != found.Top {
		lines = append(lines, display.Format("Run `git apply` in %s.", masks.Text(found.Top)))
	}
	if len(found.Others) > 0 {
		lines = append(lines, display.Lit("Left out:"))
		list(found.Others)
	}
	return lines
}
