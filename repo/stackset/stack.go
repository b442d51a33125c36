package stackset

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/model"
)

// Stack is one root module with one state.
type Stack struct {
	Name string
	// Dir is its folder, relative to the set's, with forward slashes. Its analysis names files relative to that folder.
	Dir string
	// DependsOn names the stacks that it reads or waits for directly, in order.
	DependsOn []string
	// Group puts it after the stacks of every lower group, where DependsOn lets it.
	Group int
	Setup
	// Reached says that the change can affect it. One that is not reached has no changes.
	Reached bool
	// Removed says that only the earlier version has it.
	Removed bool
	// Analysis is nil if there is an Err, and may be if the stack is not reached.
	Analysis *analysis.Analysis
	// Err is fit to show.
	Err error
	// Lacks are its gaps besides those of its analysis. They are fit to show.
	Lacks []model.Gap
	// Evaluate makes the analysis that was left out. It may be nil.
	Evaluate func() (*analysis.Analysis, error)
}

// Setup is what it takes to plan a stack, besides its folder. Files are relative to that folder.
type Setup struct {
	Terragrunt             bool
	Environment, Workspace string
	VarFiles, BackendFiles []string
}

// Status is what a change does to a stack, as JSON spells it.
type Status string

// Unknown is for a stack that lists no change, and has a gap that could hide one.
const (
	Changes   Status = "changes"
	Unchanged Status = "unchanged"
	Unknown   Status = "unknown"
	Broken    Status = "broken"
	Removed   Status = "removed"
)

// Status sums the stack up in a word.
func (s *Stack) Status() Status {
	switch a := s.Analysis; {
	case s.Removed:
		return Removed
	case s.Err != nil || a != nil && !a.Trusted():
		return Broken
	case a != nil && (slices.ContainsFunc(a.Plan.Changes, func(c *model.Change) bool { return !c.Quiet() }) ||
		slices.ContainsFunc(a.Plan.Outputs, func(o *model.OutputChange) bool { return !o.Actions.Is(model.NoOp) })):
		return Changes
	case model.Hidden(s.Gaps()) != 0:
		return Unknown
	}
	return Unchanged
}

// Summary counts the changes in words, and says "no changes" only where that is known.
func (s *Stack) Summary() string {
	switch status := s.Status(); {
	case status == Removed:
		return "is no longer in the repository"
	case status == Broken:
		return "broken"
	case status == Unknown && model.Hidden(s.Lacks) != 0:
		return "what changes is not known"
	case s.Analysis == nil:
		return "no changes"
	}
	return s.Analysis.SummaryOf(s.Analysis.Plan, s.Analysis.Hidden()|model.Hidden(s.Lacks))
}

// Open gives the analysis, and makes it first if that was left out.
func (s *Stack) Open() (*analysis.Analysis, error) {
	if s.Analysis == nil && s.Err == nil && s.Evaluate != nil {
		return s.Evaluate()
	}
	return s.Analysis, s.Err
}

// Changes lists all but the no-ops.
func (s *Stack) Changes() []*model.Change {
	if s.Analysis == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Analysis.Plan.Changes), (*model.Change).Quiet)
}

// Counts counts every instance by what is done to it.
func (s *Stack) Counts() (counts display.Tally) {
	if s.Analysis != nil {
		for _, change := range s.Analysis.Plan.Changes {
			counts.Add(change)
		}
	}
	return counts
}

// Gaps is all that the stack's answer lacks, with files relative to the set's folder. An error hides any action.
func (s *Stack) Gaps() []model.Gap {
	gaps := slices.Clone(s.Lacks)
	if s.Err != nil {
		detail := strings.TrimSuffix(strings.Join(strings.Fields(s.Err.Error()), " "), ".")
		gaps = append(gaps, model.Gap{Kind: model.GapFailed, Subject: display.Safe(s.Name), Detail: detail, Next: "Put that right, and run planwalk again.", Hides: model.AnyVerb})
	} else if s.Analysis != nil {
		gaps = append(gaps, s.Analysis.ChangeGaps()...)
	}
	for i := range gaps {
		gaps[i].Range = s.Place(gaps[i].Range)
	}
	return gaps
}

// Place makes a range of the stack's analysis relative to the set's folder.
func (s *Stack) Place(at hcl.Range) hcl.Range {
	at.Filename = s.File(at.Filename)
	return at
}

// File is Place for a name.
func (s *Stack) File(name string) string {
	if name == "" || path.IsAbs(name) {
		return name
	}
	return path.Join(s.Dir, name)
}

// Why explains the changes. It is nil if there is nothing to explain.
func (s *Stack) Why() (*analysis.Why, error) {
	if counts := s.Counts(); counts.Traceable() == 0 {
		return nil, nil
	}
	return s.Analysis.Why()
}

// Causes copies the groups of an explanation, with files relative to the set's folder.
func (s *Stack) Causes(why *analysis.Why) []*cause.Group {
	groups := make([]*cause.Group, len(why.Groups))
	for i, group := range why.Groups {
		groups[i] = new(*group)
		groups[i].Root, groups[i].Effects = group.Relocated(s.File), s.effects(group.Effects)
	}
	return groups
}

func (s *Stack) effects(nodes []*cause.Node) []*cause.Node {
	copies := make([]*cause.Node, len(nodes))
	for i, node := range nodes {
		copies[i] = new(*node)
		copies[i].Step, copies[i].Children = new(*node.Step), s.effects(node.Children)
		copies[i].Range = s.Place(node.Range)
	}
	return copies
}
