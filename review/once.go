package review

import (
	"slices"
	"sync"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/inspect/changes"
	"planwalk/internal/memo"
	"planwalk/internal/parallel"
	"planwalk/model"
)

// This file folds a report for a reader, so that each thing is said once. JSON has it unfolded.

// stacksNamed is how many stacks a folded line names.
const stacksNamed = 3

func (r *Report) where(keep func(*Change) bool) []*Change {
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c *Change) bool { return !keep(c) })
}

// distinct lists what key gives for each item, without repeats and empty texts.
func distinct[T any](items []T, key func(T) display.Text) (texts []display.Text) {
	for _, alike := range memo.GroupBy(items, key) {
		if text := key(alike[0]); !text.IsZero() {
			texts = append(texts, text)
		}
	}
	return texts
}

func stacksOf(entries []*Change) []display.Text {
	return distinct(entries, func(c *Change) display.Text { return c.Stack })
}

func addressesOf(entries []*Change) []display.Text {
	return distinct(entries, func(c *Change) display.Text { return c.Address })
}

func (c *Change) leaves() []display.Leaf { return changes.Leaves(c.analysis, c.change) }

// isFollower reports whether the change is only doubted because of another that is listed.
func (c *Change) isFollower() bool {
	return !c.IsOutput() && c.change.Follows != nil && !c.change.Follows.Quiet() && c.Harm != LosesData
}

// Shown lists the changes to read. Those of tags alone are one, and one that only follows a doubt is named in that one's note.
func (r *Report) Shown() (shown []*Change) {
	followers := map[*model.Change][]*Change{}
	for _, c := range r.where((*Change).isFollower) {
		followers[c.change.Follows] = append(followers[c.change.Follows], c)
	}
	tags := r.where(func(c *Change) bool { return c.OnlyTags && !c.EveryPlan })
	for _, c := range r.Changes {
		switch following := followers[c.change]; {
		case c.isFollower():
		case len(tags) > 1 && c == tags[0]:
			all := *c
			all.Stack, all.Address = display.Listed(stacksOf(tags), stacksNamed), display.Listed(addressesOf(tags), 2)
			all.Note, all.Count, all.change, all.Diff = tagWords(tags), len(tags), nil, func() []display.DiffLine { return nil }
			shown = append(shown, &all)
		case len(tags) > 1 && c.OnlyTags && !c.EveryPlan:
		case following != nil:
			leader := *c
			leader.Note = display.Format("%s; %s may change with it", c.Note, display.Listed(addressesOf(following), 3))
			shown = append(shown, &leader)
		default:
			shown = append(shown, new(*c))
		}
	}
	for _, c := range shown {
		c.Diff = sync.OnceValue(c.Diff) // It is compared first, and shown later.
	}
	return shown
}

func tagWords(tags []*Change) display.Text {
	return display.Format("only tags change on %s: %s", display.Quantity(len(tags), "resource"), changes.TagWords(parallel.Map(tags, (*Change).leaves)))
}

// Together joins the changes that several stacks make to one address. The diff has what they share, and then what differs.
func Together(all []*Change) (joined []*Change) {
	type alike struct {
		address, verb, note display.Text
		everyPlan           bool
	}
	for _, group := range memo.GroupBy(all, func(c *Change) alike { return alike{c.Address, c.Verb, c.Note, c.EveryPlan} }) {
		if len(stacksOf(group)) < len(group) || len(group) == 1 {
			joined = append(joined, group...)
			continue
		}
		one := *group[0]
		one.Stack, one.Diff = display.Listed(stacksOf(group), stacksNamed), func() []display.DiffLine { return sharedDiff(group) }
		joined = append(joined, &one)
	}
	return joined
}

// attributeDiff is the lines for one attribute, those inside its document included.
type attributeDiff struct {
	lines []display.DiffLine
	text  string
}

func byAttribute(diff []display.DiffLine) (attributes []attributeDiff) {
	for _, line := range diff {
		if line.Depth == 0 || attributes == nil {
			attributes = append(attributes, attributeDiff{})
		}
		last := &attributes[len(attributes)-1]
		last.lines = append(last.lines, line)
	}
	for i, attribute := range attributes {
		attributes[i].text = diffKey(attribute.lines)
	}
	return attributes
}

func diffKey(diff []display.DiffLine) string {
	lines := make([]display.Text, len(diff))
	for i, line := range diff {
		lines[i] = line.Plain()
	}
	return display.Join(lines, "\n").String()
}

func sharedDiff(group []*Change) (diff []display.DiffLine) {
	count, own := map[string]int{}, map[*Change][]display.DiffLine{}
	for _, c := range group {
		for _, alike := range memo.GroupBy(byAttribute(c.Diff()), func(a attributeDiff) string { return a.text }) {
			count[alike[0].text]++
		}
	}
	for i, c := range group {
		for _, attribute := range byAttribute(c.Diff()) {
			if count[attribute.text] < len(group) {
				own[c] = append(own[c], attribute.lines...)
			} else if i == 0 {
				diff = append(diff, attribute.lines...)
			}
		}
	}
	for _, alike := range memo.GroupBy(group, func(c *Change) string { return diffKey(own[c]) }) {
		for i, line := range own[alike[0]] {
			if i == 0 {
				diff = append(diff, display.DiffLine{Kind: display.Note, Text: display.Format("in %s:", display.Listed(stacksOf(alike), stacksNamed))})
			}
			line.Depth++
			diff = append(diff, line)
		}
	}
	return diff
}

// RisksOnce joins the risks that read the same in several stacks. The routine ones are told with what is there on every plan.
func (r *Report) RisksOnce() (joined []Risk) {
	told := slices.DeleteFunc(slices.Clone(r.Risks), func(risk Risk) bool { return risk.isRoutine })
	for _, group := range memo.GroupBy(told, func(risk Risk) [2]display.Text { return [2]display.Text{risk.Label, risk.Words} }) {
		one := group[0]
		one.Stack = display.Listed(distinct(group, func(risk Risk) display.Text { return risk.Stack }), stacksNamed)
		joined = append(joined, one)
	}
	return joined
}

// CausesOnce joins the edits that read the same, such as several lines of one script, and all those that only change tags.
func (r *Report) CausesOnce() (joined []*Cause) {
	type alike struct {
		title             cause.Title
		file              display.Text
		certain, onlyTags bool
	}
	for _, group := range memo.GroupBy(r.Causes, func(c *Cause) alike {
		if c.Kind == cause.Expression && !slices.ContainsFunc(c.changes, func(change *Change) bool { return !change.OnlyTags }) {
			return alike{certain: c.Certain, onlyTags: true}
		}
		return alike{c.Title, c.Place.File, c.Certain, false}
	}) {
		joined = append(joined, joinCauses(group))
	}
	return joined
}

func joinCauses(group []*Cause) *Cause {
	one := *group[0]
	one.changes, one.Effects = nil, nil
	seen, placed := map[*Change]bool{}, map[Place]bool{one.Place: true}
	for _, c := range group {
		if !placed[c.Place] {
			placed[c.Place], one.Also = true, append(one.Also, c.Place)
		}
		if c.Title != group[0].Title {
			one.Title = cause.Title{Subject: display.Lit("tags"), Words: display.Lit("were edited")}
		}
		one.Harm = max(one.Harm, c.Harm)
		for i, change := range c.changes {
			if !seen[change] {
				seen[change], one.changes, one.Effects = true, append(one.changes, change), append(one.Effects, c.Effects[i])
			}
		}
	}
	return &one
}

// GapsOnce joins the gaps that stacks only inherit from those whose outputs they read. A long chain would otherwise bury the one to close.
func (r *Report) GapsOnce() []*Gap {
	var readers []display.Text
	var inherited []*Gap
	own := slices.DeleteFunc(slices.Clone(r.Gaps), func(gap *Gap) bool {
		if gap.IsInherited {
			readers, inherited = append(readers, gap.Stacks...), append(inherited, gap)
		}
		return gap.IsInherited
	})
	if len(inherited) < 2 {
		return r.Gaps
	}
	all := *inherited[0]
	all.Stacks = distinct(readers, func(name display.Text) display.Text { return name })
	all.Subject, all.Detail, all.Next = display.Count(len(all.Stacks), "stack"), "they read outputs that may change in ways that are not known", "Close the other gaps."
	harmless := slices.IndexFunc(own, func(gap *Gap) bool { return gap.Hides == 0 })
	if harmless < 0 {
		harmless = len(own)
	}
	return slices.Insert(own, harmless, &all)
}
