package report

import (
	"planwalk/display"
	"planwalk/explain/cause"
)

// Causes draws groups of causes one after another, and says nothing twice.
type Causes struct {
	out   *Output
	trees *causeTrees
	told  remarks
}

// newCauses starts afresh, for text or Markdown.
func newCauses(out *Output, mask display.Masker) *Causes {
	if out.Format == Markdown {
		return &Causes{out, newCauseTrees(&Output{}, mask), remarks{}}
	}
	return &Causes{out, newCauseTrees(out, mask), remarks{}}
}

// Lines draws a cause with its chain and its warnings, after an empty line.
func (c *Causes) Lines(group *cause.Group) []string {
	brief := *group
	brief.Advice, brief.Notes = nil, nil
	if c.out.Format == Markdown {
		return causeMarkdown(&brief, c.trees, c.told)
	}
	return append(append([]string{""}, c.trees.draw(&brief)...), remarkLines(c.out, &brief, c.told)...)
}
