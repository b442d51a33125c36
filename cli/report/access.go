package report

import (
	"planwalk/display"
	"planwalk/inspect/access"
	"planwalk/repo/stackset"
)

// This file writes who gains or loses access, for every command that tells of it.

const accessTitle = "Access"

// shownAccess is how many sentences why and stacks show. A review and JSON have them all.
const shownAccess = 12

// actionsInView is how many actions a sentence of a comment names.
const actionsInView = 25

type accessJSON struct {
	Change    display.Text `json:"change"`
	Stack     display.Text `json:"stack,omitzero"`
	Address   display.Text `json:"address"`
	Who       display.Text `json:"who"`
	What      display.Text `json:"what"`
	On        display.Text `json:"on"`
	Condition display.Text `json:"condition,omitzero"`
	Wide      bool         `json:"wide"`
	Certain   bool         `json:"certain"`
	Deny      bool         `json:"deny,omitempty"`
	Drift     bool         `json:"drift,omitempty"`
}

func accessEntry(mask display.Masker, stack display.Text, g access.Grant) accessJSON {
	return accessJSON{
		either(g.Gained, display.Lit("gained"), display.Lit("lost")), stack, mask.Address(g.Address), g.Who.Exact(mask), mask.Text(g.What), g.On.Exact(mask),
		mask.Text(g.Condition), g.Wide, g.Certain, g.Deny, g.Drift,
	}
}

func accessEntries(mask display.Masker, diff *access.Diff) []accessJSON {
	return each(diff.Grants, func(g access.Grant) accessJSON { return accessEntry(mask, blank, g) })
}

func accessOf(stack *stackset.Stack) *access.Diff {
	if stack.Err != nil {
		return &access.Diff{}
	}
	return access.Of(stack.Analysis)
}

func inStacks(stacks []display.Text) display.Text {
	return either(stacks == nil, blank, display.Format("in %s", display.Listed(stacks, 3)))
}

func accessText(mask display.Masker, line access.Line, stacks []display.Text) []display.Text {
	wide := line.Wide && line.Gained
	about := display.Format("(%s)", joined(space, mask.Address(line.Address), inStacks(stacks)))
	return hanging(display.Format("  %s ", line.Sign()), joined(space, either(wide, display.Lit("Wide:"), blank), line.Words(mask), about), either(wide, display.Text.Bold, plain))
}

func accessMarkdown(mask display.Masker, line access.Line, stacks []display.Text) display.Text {
	about := display.Format("(%s)", joined(space, code(mask.Address(line.Address)), inStacks(stacks).Markdown()))
	return display.Format("- %s", joined(space, either(line.Wide && line.Gained, display.Lit("**Wide:**"), blank), line.Markdown(mask, actionsInView), about))
}

func unreadAccess(format Format, names []display.Text) []display.Text {
	if names == nil {
		return nil
	}
	sentence := display.Format("It is not known how access changes through %s.", display.Listed(names, 3))
	if format == Markdown {
		return []display.Text{display.Format("- %s", sentence.Markdown())}
	}
	return hanging(display.Lit("  ? "), sentence, plain)
}

// accessSection is the part of why and of stacks. It is nil where no access changes.
func accessSection(format Format, mask display.Masker, diff *access.Diff) []display.Text {
	if len(diff.Grants)+len(diff.Unread) == 0 {
		return nil
	}
	lines, all := []display.Text{blank, display.Lit(accessTitle).Bold()}, access.Lines(diff.Grants)
	if format == Markdown {
		lines = []display.Text{blank, display.Lit("#### " + accessTitle), blank}
	}
	for _, line := range all[:min(len(all), shownAccess)] {
		if format == Markdown {
			lines = append(lines, accessMarkdown(mask, line, nil))
		} else {
			lines = append(lines, accessText(mask, line, nil)...)
		}
	}
	if len(all) > shownAccess {
		lines = append(lines, display.Format("%s%s. `planwalk review` shows all.", either(format == Markdown, display.Lit("- "), display.Lit("    ")), more(len(all)-shownAccess, display.Lit("line"))))
	}
	var unread []display.Text
	for _, address := range diff.Unread {
		unread = append(unread, mask.Address(address))
	}
	return append(lines, unreadAccess(format, unread)...)
}
