package report

import (
	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
)

// Causes draws groups of causes one after another, and says nothing twice.
type Causes struct {
	format Format
	trees  *causeTrees
	told   remarks
}

// newCauses starts afresh, for text or Markdown.
func newCauses(format Format, a *analysis.Analysis) *Causes {
	return &Causes{format, newCauseTrees(a), remarks{}}
}

// Lines draws a cause with its chain and its warnings, after an empty line.
func (c *Causes) Lines(group *cause.Group) []display.Text {
	brief := *group
	brief.Advice, brief.Notes = nil, nil
	if c.format == Markdown {
		return causeMarkdown(&brief, c.trees, c.told)
	}
	return append(append([]display.Text{blank}, c.trees.draw(&brief)...), remarkLines(c.trees.mask, &brief, c.told)...)
}
