package changes

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/model"
)

// Comparison is what one plan does that an earlier one does not, and the other way round.
type Comparison struct {
	// Was or Now is nil for a stack that only one side has.
	Was, Now *analysis.Analysis
	// Differences are in the order of their Kind.
	Differences []Difference
	// Others are the outputs and the actions to invoke that differ.
	Others []Other
	// Gaps are the values that could not be compared.
	Gaps []model.Gap
}

// Other is a difference in something that is no resource. Its changes have no address.
type Other struct {
	Name string
	Difference
}

// Kind sorts differences, the gravest first.
type Kind uint8

// The kinds of difference. An object that both plans change, with other actions, is New.
const (
	NewlyDestroyed Kind = iota
	New
	Altered
	Gone
)

// Kind says what became of the object's change.
func (d Difference) Kind() Kind {
	switch {
	case d.Now == nil:
		return Gone
	case d.Alters():
		return Altered
	case risk.Destroys(d.Now) && (d.Was == nil || !risk.Destroys(d.Was) || d.Was.MayReplace && !d.Now.MayReplace):
		return NewlyDestroyed
	}
	return New
}

// Certain is false where the difference rests on a doubt or a gap.
func (d Difference) Certain() bool {
	return !d.Unseen && (d.Was == nil || d.Was.Certain()) && (d.Now == nil || d.Now.Certain())
}

// Compare holds a plan against an earlier one. Either may be nil, for no plan at all.
func Compare(was, now *analysis.Analysis) *Comparison {
	older, newer := planOf(was), planOf(now)
	c, result := comparer{formOf(older), formOf(newer)}, &Comparison{Was: was, Now: now}
	for _, d := range c.changes(older.Changes, newer.Changes) {
		if d.Unseen = d.Was == nil && couldHide(was, d.Now) || d.Now == nil && couldHide(now, d.Was); d.shows() {
			result.Differences = append(result.Differences, d)
		}
		if d.Untold != nil {
			result.Gaps = append(result.Gaps, untold(d.Change().Label(), d, []model.Target{{Instance: d.Change().Address}}))
		}
	}
	slices.SortStableFunc(result.Differences, func(a, b Difference) int { return cmp.Compare(a.Kind(), b.Kind()) })
	for _, d := range c.changes(c.others(older), c.others(newer)) {
		if name := d.Change().Address.Name; d.shows() {
			result.Others = append(result.Others, Other{name, d})
		} else {
			result.Gaps = append(result.Gaps, untold(name, d, nil))
		}
	}
	return result
}

func couldHide(a *analysis.Analysis, change *model.Change) bool {
	return a != nil && slices.ContainsFunc(a.Gaps, func(gap model.Gap) bool {
		return gap.Hides&model.VerbNamed(change.Actions.Verb()) != 0 &&
			(len(gap.Reach) == 0 || slices.ContainsFunc(gap.Reach, func(target model.Target) bool { return target.Covers(change.Address) }))
	})
}

func planOf(a *analysis.Analysis) *model.Plan {
	if a == nil {
		return &model.Plan{}
	}
	return a.Plan
}

// others dresses outputs and invocations as changes, so that they are compared in the same way. A prediction has no invocations.
func (c comparer) others(plan *model.Plan) (dressed []*model.Change) {
	add := func(name string, actions model.Actions, before, after model.Lazy) {
		change := &model.Change{Actions: actions, Before: model.Ready(before.Get()), After: model.Ready(after.Get())}
		change.Address.Name = name
		dressed = append(dressed, change)
	}
	for _, output := range plan.Outputs {
		add("output."+output.Name, output.Actions, output.Before, output.After)
	}
	for _, invocation := range plan.Invocations {
		if c.was != predicted && c.now != predicted {
			add(invocation.Address, model.Actions{"invoke"}, model.Lazy{}, invocation.Arguments)
		}
	}
	return dressed
}

func untold(subject string, d Difference, reach []model.Target) model.Gap {
	var names []string
	for _, path := range d.Untold {
		names = append(names, cmp.Or(path.String(), "its value"))
	}
	return model.Gap{
		Kind: model.GapPartial, Subject: subject, Reach: reach, Hides: model.Updates,
		Detail: "both plans change " + display.List(names, 3) + ", but one hides or does not know the value, so it may change differently",
		Next:   "Compare two saved plans, or their JSON.",
	}
}

// Added is the part of the newer plan that a gate judges. To destroy what the older plan destroyed too is nothing new.
func (c *Comparison) Added() *model.Plan {
	if c.Was == nil {
		return planOf(c.Now)
	}
	added, drifted := &model.Plan{}, comparer{formOf(c.Was.Plan), formOf(planOf(c.Now))}
	for _, d := range c.Differences {
		if d.Now != nil && (d.Kind() == NewlyDestroyed || !risk.Destroys(d.Now) || d.Was.Actions.Verb() != d.Now.Actions.Verb()) {
			added.Changes = append(added.Changes, d.Now)
		}
	}
	for _, d := range drifted.changes(c.Was.Plan.Drift, planOf(c.Now).Drift) {
		if d.Now != nil {
			added.Drift = append(added.Drift, d.Now)
		}
	}
	return added
}

// Maskers hide the secrets of both plans.
func (c *Comparison) Maskers() (all display.Maskers) {
	for _, a := range c.sides() {
		all = append(all, a.Masker())
	}
	return all
}

func (c *Comparison) sides() []*analysis.Analysis {
	return slices.DeleteFunc([]*analysis.Analysis{c.Now, c.Was}, func(a *analysis.Analysis) bool { return a == nil })
}

// Owner is the analysis that a difference's Change is of.
func (c *Comparison) Owner(d Difference) *analysis.Analysis {
	if d.Now != nil {
		return c.Now
	}
	return c.Was
}

// Label is the address of a difference.
func (c *Comparison) Label(d Difference) display.Text {
	return c.Maskers().Text(c.Owner(d).Label(d.Change()))
}

// Lines shows a difference by its attributes. What is a secret in either plan is hidden.
func (c *Comparison) Lines(d Difference) (lines []display.DiffLine) {
	diff := func(path model.Path, before, after cty.Value, forcing []model.Path) []display.DiffLine {
		before, after = within(path, before), within(path, after)
		for _, a := range c.sides() {
			before, after = a.Secrets.Mask(before), a.Secrets.Mask(after)
		}
		all := c.Owner(d).Masker().DiffWithSchema(before, after, forcing, false, c.Owner(d).Schema(d.Change().Address.Resource))
		return slices.DeleteFunc(all, func(line display.DiffLine) bool { return line.Kind == display.Note && line.Depth == 0 })
	}
	if change := d.Change(); !d.Alters() && !change.Actions.Is(model.Delete) && !change.Actions.Is(model.Forget) {
		return slices.DeleteFunc(diff(nil, change.Before.Get(), change.After.Get(), change.ReplacePaths), func(line display.DiffLine) bool {
			return line.Unknown && !line.Forces && change.Actions.Has(model.Create)
		})
	}
	for _, attribute := range d.Attributes {
		edit, remark := attribute.shown()
		shown := diff(attribute.Path, edit.Before, edit.After, nil)
		if len(shown) > 0 {
			shown[0].Text = display.Format("%s  # %s", shown[0].Text, remark)
		}
		lines = append(lines, shown...)
	}
	return lines
}

// shown picks the two values that tell how an attribute differs, and says which they are.
func (a Attribute) shown() (Edit, display.Text) {
	switch {
	case a.Was == nil:
		return *a.Now, display.Lit("only in the new plan")
	case a.Now == nil:
		return *a.Was, display.Lit("only in the old plan")
	case model.Same(a.Was.After, a.Now.After):
		return Edit{a.Was.Before, a.Now.Before}, display.Lit("what it is before the apply, old plan → new plan")
	}
	return Edit{a.Was.After, a.Now.After}, display.Lit("old plan → new plan")
}

// within puts a value back at its path, so that it is labelled by that, and hidden if its name says that it is a secret.
func within(path model.Path, value cty.Value) cty.Value {
	for _, step := range slices.Backward(path) {
		if name, ok := step.Name(); ok {
			value = cty.ObjectVal(map[string]cty.Value{name: value})
		} else {
			index, _ := step.Index()
			value = cty.TupleVal(append(slices.Repeat([]cty.Value{model.Null}, index), value))
		}
	}
	return value
}
