package stacksview

import (
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/repo/stackset"
	"planwalk/repo/survey"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// FindGuide starts the help of the search.
var FindGuide = shell.Guide{Try: shell.Explain(
	"/", "Type a stack, a service, a type, a name or a value, such as a host or a CIDR range. Every word must match.",
	"enter", "Go to the block in its stack. esc comes back.",
	"esc", "Leave the search.",
)}

// NewFind returns the view of what matches the query in any stack.
func NewFind(s shell.Host, stacks *shell.Stacks) *outline {
	v := newOutline(s, stacks)
	v.build = v.matches
	v.empty = func() (why, next display.Text) {
		if s.Query() == "" {
			return display.Lit("Find anything, in every stack"), display.Lit("Type a service, a type, a name, or a value such as a host or a CIDR range.")
		}
		next = display.Lit("Secrets are not searched.")
		if unread := len(stacks.Inventory().Unread); unread > 0 {
			next = display.Format("%s Neither is the code that could not be read, in %s.", next, display.Quantity(unread, "stack"))
		}
		return display.Format("Nothing matches %s", s.Mask().Text(s.Query())), next
	}
	return v
}

func (v *outline) matches(root *branch) display.Text {
	const mostRows = 300
	q, all := survey.ParseQuery(v.shell.Query()), v.stacks.Survey()
	if len(q) == 0 {
		return display.Lit("Find")
	}
	matches := all.Find(q)
	stacks := slices.DeleteFunc(slices.Clone(v.stacks.Set().Stacks), func(stack *stackset.Stack) bool { return !q.In(strings.ToLower(stack.Name)) })
	if len(stacks)+len(matches) == 0 {
		stacks = shell.Matching(v.shell, v.stacks.Set().Stacks, func(stack *stackset.Stack) string { return stack.Name })
	}
	for _, stack := range stacks {
		root.Add(v.stackTopic("", stack), false)
	}
	for _, match := range matches[:min(len(matches), mostRows)] {
		t := v.blockTopic("", &match.Block, q)
		if match.How != survey.ByName {
			t.note = func(width int) widget.Line { return widget.Muted.Line(match.Evidence(q, width)) }
		}
		root.Add(t, false)
	}
	title := display.Format("%s: %s", v.shell.Mask().Text(v.shell.Query()), display.Quantity(len(matches), "block"))
	if len(matches) > mostRows {
		title = display.Format("%s (the best %s are shown)", title, display.Int(mostRows))
	}
	if len(stacks) > 0 {
		title = display.Format("%s, %s", title, display.Quantity(len(stacks), "stack"))
	}
	return title
}

// stackTopic is a stack under some heading.
func (v *outline) stackTopic(under string, stack *stackset.Stack) *topic {
	t := &topic{key: under + " stack " + stack.Name, label: widget.Address.Line(v.shell.Mask().Text(stack.Name)), stacks: []string{stack.Name}}
	t.note = func(int) widget.Line {
		if line := badges(stack); line != nil && (v.stacks.HasChange() || stack.Status() == stackset.Broken) {
			return line
		}
		return widget.Muted.Line(display.Lit("stack"))
	}
	t.details = func(width int) []widget.Line {
		mask := stack.Masker()
		return shell.Paragraphs(widget.Bold.Wrap(mask.Block(stack.Summary()).Capitalized(), width), gapLines(mask, stack, width), v.linkLines(stack, width), changeLines(mask, stack, width))
	}
	if stack.Err == nil && !stack.Removed {
		t.follow = func() { v.stacks.Enter(stack) }
	}
	return t
}
