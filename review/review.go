// Package review gathers all that a reviewer needs to know of a change, for one stack or for many. Each part is masked by its own stack.
package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/inspect/access"
	"planwalk/inspect/changes"
	"planwalk/inspect/schedule"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// public spells what no stack keeps secret: the names of files and stacks, and words that planwalk chose.
var public display.Masker

// Report is a review, with its parts in the order in which they are shown.
type Report struct {
	Name   display.Text
	Source model.Source
	// Summary counts the changes in words. Against names the version that a prediction is compared with, if that is known.
	Summary, Against display.Text
	// Complete says that no gap could hide a change, and that every change is certain.
	Complete bool
	// Stacks is nil for a review of one input.
	Stacks []*stackset.Stack
	// Access has the sentences, Grants what they are made of, and UnreadAccess the objects whose grants cannot be compared.
	Access       []*Access
	Grants       []Grant
	UnreadAccess []display.Text
	Risks        []Risk
	Causes       []*Cause
	Changes      []*Change
	Remarks      []Remark
	Gaps         []*Gap
}

// Place is a line of source. The zero Place is none.
type Place struct {
	// File is relative to the folder that was reviewed, and InRepository to the top of its repository.
	File, InRepository display.Text
	Line               int
	// URL is empty unless the repository's address is known.
	URL display.Text
}

// Location spells the place: "main.tf:16".
func (p Place) Location() display.Text {
	if p.File.IsZero() || p.Line <= 0 {
		return p.File
	}
	return display.Format("%s:%s", p.File, display.Int(p.Line))
}

// Remark is a part of a plan that is no change: a check that fails, an action to invoke, drift.
type Remark struct{ Stack, Kind, Title, Address, Detail display.Text }

// Gap is one that reads the same in each of its stacks.
type Gap struct {
	model.Gap
	// Mask is that of the first of its stacks.
	Mask   display.Masker
	Stacks []display.Text
	// Consequence says what it may hide.
	Consequence display.Text
	Place       Place
}

// Options are what a review may be given besides the stacks.
type Options struct {
	Scenario schedule.Scenario
	// Links may be nil.
	Links *Links
}

// OfOne reviews one plan or prediction.
func OfOne(a *analysis.Analysis, options Options) (*Report, error) {
	b := &builder{Options: options, Report: &Report{Name: a.Masker().Text(a.Name), Source: a.Plan.Source, Complete: true}}
	err := b.add(&stackset.Stack{Dir: ".", Analysis: a}, display.Text{})
	own := *a.Plan
	own.Changes = b.withoutRecurring(own.Changes)
	b.Summary = a.Masker().Text(a.SummaryOf(&own, a.Hidden()))
	return b.finish(), err
}

// OfMany reviews a repository, or a log with several plans.
func OfMany(set *stackset.Set, options Options) (*Report, error) {
	b := &builder{Options: options, Report: &Report{Name: public.Text(set.Name), Source: set.Source, Against: public.Text(set.Against), Stacks: set.Stacks, Complete: true}}
	for _, cycle := range set.Cycles {
		b.Risks = append(b.Risks, Risk{Kind: Warning, Words: display.Format("These stacks wait for each other: %s", public.Text(stackset.CycleText(cycle)))})
	}
	all, changing, drifted := &model.Plan{}, 0, 0
	for _, stack := range set.Stacks {
		if err := b.add(stack, public.Text(stack.Name)); err != nil {
			return nil, fmt.Errorf("%s: %w", stack.Name, err)
		}
		drifted += stack.Drifted()
		if own := b.withoutRecurring(stack.Changes()); stack.Status() == stackset.Changes && (len(own) > 0 || len(stack.Changes()) == 0) {
			all.Changes, all.Invocations, changing = append(all.Changes, own...), append(all.Invocations, stack.Analysis.Plan.Invocations...), changing+1
		}
	}
	hides := slices.ContainsFunc(b.Gaps, func(gap *Gap) bool { return gap.Hides != 0 })
	counts, among := public.Text(display.PlanWords(all, hides)), display.Quantity(len(set.Stacks), "stack")
	switch {
	case !counts.IsZero() && slices.ContainsFunc(all.Changes, func(c *model.Change) bool { return !c.Certain() }):
		b.Summary = display.Format("%s, in %s of %s", counts, display.Int(changing), among)
	case !counts.IsZero():
		b.Summary = display.Format("%s in %s of %s", counts, display.Int(changing), among)
	case hides || !b.Complete:
		b.Summary = display.Format("what changes in %s is not known", among)
	case drifted > 0:
		b.Summary = display.Format("%s changed outside Terraform, in %s", display.Quantity(drifted, "object"), among)
	case changing > 0:
		b.Summary = display.Format("only outputs change, in %s of %s", display.Int(changing), among)
	default:
		b.Summary = display.Format("no changes in %s", among)
	}
	return b.finish(), nil
}

// withoutRecurring leaves out what changes on every plan, which is counted apart.
func (b *builder) withoutRecurring(all []*model.Change) []*model.Change {
	return slices.DeleteFunc(slices.Clone(all), func(change *model.Change) bool { return b.entries[change] != nil && b.entries[change].EveryPlan })
}

// Headline has the counts, whether it is a plan or a prediction, and whether it is complete.
func (r *Report) Headline() display.Text {
	source, whole := public.Text(string(r.Source)), display.Lit("complete")
	if !r.Against.IsZero() {
		source = display.Format("%s against %s", source, r.Against)
	}
	if !r.Complete {
		whole = display.Lit("not complete")
	}
	return display.Join([]display.Text{r.Name, r.Summary, source, whole}, " · ")
}

type builder struct {
	*Report
	Options
	causes  map[causeKey]*Cause
	gaps    map[string]*Gap
	unread  map[display.Text]bool
	access  map[display.Text]*Access
	entries map[*model.Change]*Change
}

// part is one stack, as it is added.
type part struct {
	*stackset.Stack
	name  display.Text
	mask  display.Masker
	links *Links
}

// placeOf takes a range of the stack's own analysis.
func (p part) placeOf(at hcl.Range) Place { return p.links.place(p.Place(at)) }

func (b *builder) add(stack *stackset.Stack, name display.Text) error {
	p, gaps := part{stack, name, stack.Masker(), b.Links}, stack.Gaps()
	if stack.Analysis != nil && stack.Err == nil {
		timing := timingOf(stack.Analysis, b.Scenario) // Nothing is put into words meanwhile, since tracing may learn more secrets.
		why, err := stack.Why()
		if err != nil {
			return err
		}
		granted := access.Of(stack.Analysis)
		for _, gap := range granted.Gaps {
			gap.Range = stack.Place(gap.Range)
			gaps = append(gaps, gap)
		}
		b.addAccess(p, granted)
		b.addChanges(p, why)
		b.addRisks(p, timing)
		b.addRemarks(p)
		if why != nil {
			b.addCauses(p, why)
			for _, gap := range why.Gaps() {
				gap.Range = stack.Place(gap.Range)
				gaps = append(gaps, gap)
			}
		}
	}
	b.addGaps(p, gaps)
	status := stack.Status()
	b.Complete = b.Complete && model.Hidden(gaps) == 0 && status != stackset.Broken && status != stackset.Removed
	return nil
}

func (b *builder) addRemarks(p part) {
	a := p.Analysis
	for _, extra := range changes.Extras(a) {
		if extra.Kind != changes.Ephemeral {
			b.Remarks = append(b.Remarks, Remark{p.name, public.Text(string(extra.Kind)), public.Text(extra.Kind.Title()), p.mask.Text(extra.Address), p.mask.Text(extra.Detail)})
		}
	}
	for _, object := range a.Drift() {
		if !object.Relevant {
			continue
		}
		for _, detail := range a.DriftWords(object, p.Place) {
			b.Remarks = append(b.Remarks, Remark{p.name, display.Lit("drift"), display.Lit("Changed outside Terraform"), p.mask.Label(object.Change), detail})
		}
	}
}

func (b *builder) addGaps(p part, gaps []model.Gap) {
	if b.gaps == nil {
		b.gaps = map[string]*Gap{}
	}
	seen := map[string]bool{}
	gaps = slices.DeleteFunc(gaps, func(gap model.Gap) (repeated bool) {
		repeated, seen[gap.String()] = seen[gap.String()], true
		return repeated
	})
	for _, gap := range analysis.Fold(gaps) {
		own := &Gap{Gap: gap, Mask: p.mask, Place: p.links.place(gap.Range)}
		switch {
		case gap.Kind == access.Gap:
			own.Consequence = display.Lit("It may hide a gain of access.")
		case p.Analysis != nil:
			own.Consequence = p.mask.Text(p.Analysis.Consequence(gap))
		case gap.Hides != 0:
			own.Consequence = display.Lit("It may hide any action.")
		}
		key := gap.String() + own.Consequence.String()
		if b.gaps[key] == nil {
			b.gaps[key], b.Gaps = own, append(b.Gaps, own)
		}
		if !p.name.IsZero() {
			b.gaps[key].Stacks = append(b.gaps[key].Stacks, p.name)
		}
	}
}

// finish puts the gravest first in each part.
func (b *builder) finish() *Report {
	if recurring := objectsOf(b.where(func(c *Change) bool { return c.EveryPlan })); recurring != nil {
		b.Summary = display.Format("%s, besides %s on every plan", b.Summary, public.Text(display.PlanWords(&model.Plan{Changes: recurring}, false)))
	}
	slices.SortStableFunc(b.Access, func(x, y *Access) int { return x.Rank() - y.Rank() })
	slices.SortStableFunc(b.Risks, func(x, y Risk) int {
		return cmp.Compare(slices.Index(riskOrder, x.Kind), slices.Index(riskOrder, y.Kind))
	})
	proof := map[bool]int{true: 1}
	slices.SortStableFunc(b.Causes, func(x, y *Cause) int {
		return cmp.Or(cmp.Compare(proof[x.Kind == cause.Impure], proof[y.Kind == cause.Impure]), cmp.Compare(proof[y.Certain], proof[x.Certain]), cmp.Compare(y.Harm, x.Harm))
	})
	slices.SortStableFunc(b.Changes, func(x, y *Change) int { return cmp.Compare(y.Harm, x.Harm) })
	slices.SortStableFunc(b.Gaps, func(x, y *Gap) int { return cmp.Compare(min(y.Hides, 1), min(x.Hides, 1)) })
	return b.Report
}
