// Package review gathers all that a reviewer needs to know of a change, for one stack or for many. Its text is fit to show.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/inspect/schedule"
	"planwalk/internal/parallel"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// Report is a review, with its parts in the order in which they are shown.
type Report struct {
	Name   string
	Source model.Source
	// Summary counts the changes in words. Against names the version that a prediction is compared with, if that is known.
	Summary, Against string
	// Complete says that no gap could hide a change, and that every change is certain.
	Complete bool
	// Stacks is nil for a review of one input.
	Stacks  []*stackset.Stack
	Risks   []Risk
	Causes  []*Cause
	Changes []*Change
	Remarks []Remark
	Gaps    []*Gap
}

// Place is a line of source. The zero Place is none.
type Place struct {
	// File is relative to the folder that was reviewed, and InRepository to the top of its repository.
	File, InRepository string
	Line               int
	// URL is "" unless the repository's address is known.
	URL string
}

func (p Place) String() string {
	return display.Location(hcl.Range{Filename: p.File, Start: hcl.Pos{Line: p.Line}})
}

// Remark is a part of a plan that is no change: a check that fails, an action to invoke, drift.
type Remark struct{ Stack, Kind, Title, Address, Detail string }

// Gap is one that reads the same in each of its stacks.
type Gap struct {
	model.Gap
	Stacks []string
	// Consequence says what it may hide, and Reached names what it reaches.
	Consequence string
	Reached     []string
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
	b := &builder{Options: options, Report: &Report{Name: a.Text(a.Name), Source: a.Plan.Source, Summary: a.Summary(), Complete: true}}
	err := b.add(&stackset.Stack{Dir: ".", Analysis: a}, "")
	return b.finish(), err
}

// OfMany reviews a repository, or a log with several plans.
func OfMany(set *stackset.Set, options Options) (*Report, error) {
	b := &builder{Options: options, Report: &Report{Name: display.Safe(set.Name), Source: set.Source, Against: display.Safe(set.Against), Stacks: set.Stacks, Complete: true}}
	for _, cycle := range set.Cycles {
		b.Risks = append(b.Risks, Risk{Kind: Warning, Words: "These stacks wait for each other: " + stackset.CycleText(cycle)})
	}
	all, changing := &model.Plan{}, 0
	for _, stack := range set.Stacks {
		if err := b.add(stack, display.Safe(stack.Name)); err != nil {
			return nil, fmt.Errorf("%s: %w", display.Safe(stack.Name), err)
		}
		if stack.Status() == stackset.Changes {
			all.Changes, all.Invocations, changing = append(all.Changes, stack.Changes()...), append(all.Invocations, stack.Analysis.Plan.Invocations...), changing+1
		}
	}
	counts, among := display.Safe(strings.Join(display.PlanWords(all), ", ")), display.Count(len(set.Stacks), "stack")
	switch hides := slices.ContainsFunc(b.Gaps, func(gap *Gap) bool { return gap.Hides != 0 }); {
	case counts != "" && hides:
		b.Summary = fmt.Sprintf("at least %s in %d of %s", counts, changing, among)
	case counts != "":
		b.Summary = fmt.Sprintf("%s in %d of %s", counts, changing, among)
	case hides || !b.Complete:
		b.Summary = "what changes in " + among + " is not known"
	case changing > 0:
		b.Summary = fmt.Sprintf("only outputs change, in %d of %s", changing, among)
	default:
		b.Summary = "no changes in " + among
	}
	return b.finish(), nil
}

// Headline has the counts, whether it is a plan or a prediction, and whether it is complete.
func (r *Report) Headline() string {
	source, whole := string(r.Source), "complete"
	if r.Against != "" {
		source += " against " + r.Against
	}
	if !r.Complete {
		whole = "not complete"
	}
	return strings.Join([]string{r.Name, r.Summary, source, whole}, " · ")
}

type builder struct {
	*Report
	Options
	causes map[causeKey]*Cause
	gaps   map[string]*Gap
}

// part is one stack, as it is added.
type part struct {
	*stackset.Stack
	name  string
	links *Links
}

// placeOf takes a range of the stack's own analysis.
func (p part) placeOf(at hcl.Range) Place { return p.links.place(p.Place(at)) }

func (b *builder) add(stack *stackset.Stack, name string) error {
	p, gaps := part{stack, name, b.Links}, stack.Gaps()
	if stack.Analysis != nil && stack.Err == nil {
		parallel.Ahead(stack.Analysis.Order) // Nothing is put into words meanwhile, since tracing may learn more secrets.
		why, err := stack.Why()
		if err != nil {
			return err
		}
		b.addRisks(p)
		b.addChanges(p)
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
			b.Remarks = append(b.Remarks, Remark{p.name, string(extra.Kind), extra.Kind.Title(), extra.Address, extra.Detail})
		}
	}
	drifted, _ := a.Plan.SplitDrift()
	for _, change := range drifted {
		detail := "was changed"
		if change.Actions.Is(model.Delete) {
			detail = "was deleted"
		}
		b.Remarks = append(b.Remarks, Remark{p.name, "drift", "Changed outside Terraform", a.Label(change), detail})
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
		own := &Gap{Gap: gap, Place: p.links.place(gap.Range)}
		if p.Analysis != nil {
			own.Consequence = p.Analysis.Consequence(gap)
			for _, target := range gap.Reach {
				own.Reached = append(own.Reached, p.Analysis.Text(target.String()))
			}
		} else if gap.Hides != 0 {
			own.Consequence = "It may hide any action."
		}
		key := gap.String() + own.Consequence
		if b.gaps[key] == nil {
			b.gaps[key], b.Gaps = own, append(b.Gaps, own)
		}
		if p.name != "" {
			b.gaps[key].Stacks = append(b.gaps[key].Stacks, p.name)
		}
	}
}

// finish puts the gravest first in each part.
func (b *builder) finish() *Report {
	slices.SortStableFunc(b.Risks, func(x, y Risk) int {
		return cmp.Compare(slices.Index(riskOrder, x.Kind), slices.Index(riskOrder, y.Kind))
	})
	proof := map[bool]int{true: 1}
	slices.SortStableFunc(b.Causes, func(x, y *Cause) int {
		return cmp.Or(cmp.Compare(proof[y.Certain], proof[x.Certain]), cmp.Compare(y.Harm, x.Harm))
	})
	slices.SortStableFunc(b.Changes, func(x, y *Change) int { return cmp.Compare(y.Harm, x.Harm) })
	slices.SortStableFunc(b.Gaps, func(x, y *Gap) int { return cmp.Compare(min(y.Hides, 1), min(x.Hides, 1)) })
	return b.Report
}
