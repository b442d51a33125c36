package review

import (
	"slices"

	"planwalk/analysis"
	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/risk"
	"planwalk/inspect/changes"
	"planwalk/inspect/schedule"
	"planwalk/internal/memo"
	"planwalk/internal/parallel"
	"planwalk/model"
)

// Harm ranks changes.
type Harm uint8

// The ranks. Minor is for outputs, reads, moves and imports.
const (
	Minor Harm = iota
	Creates
	Updates
	Destroys
	LosesData
)

func harmOf(change *model.Change) Harm {
	switch {
	case risk.LosesData(change):
		return LosesData
	case risk.Destroys(change):
		return Destroys
	case change.Actions.Is(model.Create):
		return Creates
	case change.Actions.Idle() || change.Actions.Is(model.Read):
		return Minor
	}
	return Updates
}

// Change is what happens to one object or output, or to several that have been folded.
type Change struct {
	Stack, Address display.Text
	Actions        model.Actions
	// Sign and Verb name the action, or the move or import where there is none.
	Sign, Verb, Note display.Text
	Harm             Harm
	Certain          bool
	Place            Place
	// Count is the number of objects that it stands for.
	Count int
	// EveryPlan says that it would be there without any edit, and OnlyTags that it changes nothing but tags.
	EveryPlan, OnlyTags bool
	// Diff is worked out when it is asked for, since a large plan has more than a comment holds.
	Diff func() []display.DiffLine

	analysis *analysis.Analysis
	// change is nil for an output.
	change *model.Change
	// files are the edited files that are all its causes, if they are.
	files []display.Text
}

func (b *builder) addChanges(p part, why *analysis.Why) {
	a, first := p.Analysis, len(b.Changes)
	b.Changes = append(b.Changes, parallel.Map(p.Changes(), func(change *model.Change) *Change {
		kind := display.KindOf(change)
		entry := &Change{
			Stack: p.name, Address: p.mask.Label(change), Actions: change.Actions, Sign: public.Text(change.Actions.Symbol()), Verb: public.Text(kind.Verb()), Note: p.mask.Text(changes.NoteBesideKind(a, change)),
			Harm: harmOf(change), Certain: change.Certain(), Place: p.placeOf(a.Declaration(change.Address.Resource)), Count: 1, analysis: a, change: change,
			Diff: func() []display.DiffLine { return condensed(stack.BriefDiff(a.Stack, change)) },
		}
		if kind == display.OtherChange {
			entry.Verb = p.mask.Text(change.Actions.Verb())
		}
		entry.OnlyTags = changes.OnlyTags(a, change)
		if why != nil {
			entry.EveryPlan, entry.files = why.For(change).OnEveryPlan(), p.editedFiles(why.For(change))
		}
		return entry
	})...)
	if b.entries == nil {
		b.entries = map[*model.Change]*Change{}
	}
	for _, entry := range b.Changes[first:] {
		b.entries[entry.change] = entry
	}
	b.Complete = b.Complete && !slices.ContainsFunc(p.Changes(), func(change *model.Change) bool { return !change.Certain() })
	for _, output := range a.Plan.Outputs {
		if output.Actions.Is(model.NoOp) {
			continue
		}
		b.Changes = append(b.Changes, &Change{
			Stack: p.name, Address: display.Format("output.%s", p.mask.Text(output.Name)), Actions: output.Actions, Sign: public.Text(output.Actions.Symbol()), Verb: p.mask.Text(output.Actions.Verb()), Certain: true, Count: 1,
			Diff: func() []display.DiffLine {
				return condensed(p.mask.Diff(output.Before.Get(), output.After.Get(), nil, false))
			},
		})
	}
}

func (p part) editedFiles(e *cause.Explanation) (names []display.Text) {
	if e == nil {
		return nil
	}
	for _, one := range e.Causes {
		if one.Kind != cause.File {
			return nil
		}
		names = append(names, p.mask.Text(p.File(one.Subject)))
	}
	return names
}

func objectsOf(entries []*Change) (objects []*model.Change) {
	for _, entry := range entries {
		if !entry.IsOutput() {
			objects = append(objects, entry.change)
		}
	}
	return objects
}

// IsOutput reports whether the change is that of an output.
func (c *Change) IsOutput() bool { return c.change == nil }

// condensed drops the counts of what is unchanged, and names in one line the attributes that only become unknown.
func condensed(diff []display.DiffLine) []display.DiffLine {
	var unknown []display.Text
	diff = slices.DeleteFunc(diff, func(line display.DiffLine) bool {
		onlyUnknown := line.Depth == 0 && !line.Label.IsZero() && !line.Forces && line.Unknown
		if onlyUnknown {
			unknown = append(unknown, line.Label)
		}
		return onlyUnknown || line.Kind == display.Note && line.Depth == 0
	})
	if diff = byElement(diff); unknown != nil {
		diff = append(diff, display.DiffLine{Kind: display.Note, Text: display.Format("(known after apply: %s)", display.Join(unknown, ", "))})
	}
	return diff
}

// byElement gives one line to each nested block that comes or goes whole, without its empty attributes:
//
//   - ingress[0] = { cidr_blocks = ["0.0.0.0/0"], from_port = 22, to_port = 22 }
func byElement(diff []display.DiffLine) []display.DiffLine {
	joined := diff[:0]
	for len(diff) > 0 {
		line, end := diff[0], 0
		element, _, isNested := line.Label.Cut("].")
		var attributes []display.Text
		for ; isNested && (line.Kind == display.Added || line.Kind == display.Removed) && end < len(diff); end++ {
			next := diff[end]
			owner, name, isWithin := next.Label.Cut("].")
			opensDocument := end+1 < len(diff) && diff[end+1].Depth > next.Depth
			if !isWithin || owner != element || next.Kind != line.Kind || next.Depth != line.Depth || next.Forces != line.Forces || opensDocument {
				break
			}
			if !slices.Contains([]string{`""`, "[]", "{}"}, next.Text.String()) {
				attributes = append(attributes, display.Format("%s = %s", name, next.Text))
			}
		}
		if end > 1 && attributes != nil {
			line.Label, line.Text = display.Format("%s]", element), display.Format("{ %s }", display.Join(attributes, ", "))
		} else {
			end = 1
		}
		joined, diff = append(joined, line), diff[end:]
	}
	return joined
}

// Folded joins the instances of a block that have the same action, and for which same gives the same. Each has the first one's diff.
func Folded(changes []*Change, same func(*Change) display.Text) (folded []*Change) {
	type alike struct {
		stack, output, sign, verb, rest string
		harm                            Harm
		everyPlan                       bool
		block                           model.Resource
	}
	for _, group := range memo.GroupBy(changes, func(c *Change) alike {
		if c.IsOutput() {
			return alike{stack: c.Stack.String(), output: c.Address.String()}
		}
		return alike{c.Stack.String(), "", c.Sign.String(), c.Verb.String(), same(c).String(), c.Harm, c.EveryPlan, c.change.Address.Block()}
	}) {
		joined := *group[0]
		if joined.Count = len(group); len(group) > 1 {
			objects := make([]*model.Change, len(group))
			for i, c := range group {
				objects[i] = c.change
			}
			joined.Address = joined.analysis.Masker().Text(schedule.Fold(joined.analysis.Stack, objects))
		}
		folded = append(folded, &joined)
	}
	return folded
}
