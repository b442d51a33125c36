package cause

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
	"planwalk/model/term"
)

// Title is a cause as a reader is told it: the thing, and what happened to it.
type Title struct{ Subject, Words display.Text }

// Title names an edited line by the resource or the value that it is part of, and a collection by the leaf that differs:
//
//	aws_lb_target_group.app port 8080 → 8443
//	var.volumes prod.size 400 → 470
func (g *Group) Title(mask display.Masker) Title {
	const valueWidth = 40
	if isKnown := g.Certain || g.After != cty.NilVal; isKnown && g.Kind == Expression && len(g.Effects) > 0 && g.Effects[0].Range.Filename == g.Range.Filename {
		if title, ok := g.editTitle(mask, g.Effects[0]); ok {
			return title
		}
	}
	title := Title{mask.Text(g.Subject), mask.Text(g.Detail)}
	isLong := func(value cty.Value) bool { return display.Width(display.Short(value, 2*valueWidth)) > valueWidth }
	if isOpen(g.Before) && isOpen(g.After) && (isLong(g.Before) || isLong(g.After)) {
		if leaves := mask.Leaves(nil, g.Before, g.After, nil); leaves != nil {
			title.Words = display.Format("%s: %s", title.Words, display.Gist(leaves))
			return title
		}
	}
	if values := Values(g.Before, g.After, valueWidth); values != "" {
		title.Words = display.Format("%s  %s", title.Words, mask.Text(values))
	}
	return title
}

func isOpen(value cty.Value) bool {
	return value != cty.NilVal && !value.IsMarked() && model.HasElements(value)
}

// editTitle takes the first step of the chain, which is the value that the edit is in.
func (g *Group) editTitle(mask display.Masker, first *Node) (Title, bool) {
	if first.Before == cty.NilVal || first.After == cty.NilVal || first.Object != nil && len(first.Path) == 0 {
		return Title{}, false
	}
	subject, path := first.Label, first.Path
	if owner, isWithin := strings.CutSuffix(subject, path.Suffix()); isWithin && first.Object != nil {
		subject = owner
	} else {
		path = nil
	}
	before, after := first.Before, first.After
	hasOwn := g.Before != cty.NilVal && g.After != cty.NilVal
	leaves := mask.Leaves(path, before, after, nil)
	if hasOwn && g.IsEdit && !isOpen(g.Before) && !isOpen(g.After) {
		own := mask.Leaves(path, g.Before, g.After, nil)
		// Other edits may be in the same argument, and other instances may have other values.
		if matching := slices.DeleteFunc(slices.Clone(leaves), func(leaf display.Leaf) bool {
			return len(own) != 1 || leaf.Before != own[0].Before || leaf.After != own[0].After
		}); len(matching) > 0 {
			leaves = matching
		} else if first.Folded || term.In(before) || term.In(after) || !after.IsKnown() {
			leaves = own
		}
	}
	return Title{mask.Text(subject), display.Gist(leaves)}, leaves != nil
}

// Sentence joins the two parts.
func (t Title) Sentence() display.Text { return display.Format("%s %s", t.Subject, t.Words) }

// OnEveryPlan reports whether the change comes of nothing but functions such as timestamp(), and so has nothing to do with any edit.
func (e *Explanation) OnEveryPlan() bool {
	return e != nil && len(e.Causes) > 0 && !slices.ContainsFunc(e.Causes, func(c Cause) bool { return c.Kind != Impure })
}
