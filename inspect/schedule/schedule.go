// Package schedule presents a simulated or replayed apply: its lanes, its outages, its provisioners and what holds it up.
package schedule

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"planwalk/analysis"
	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/graph/apply"
	"planwalk/loader/applylog"
	"planwalk/model"
)

// Scenario is what may be varied about an apply. The zero value is one that succeeds, with rough durations.
type Scenario struct {
	Parallelism int
	Durations   *apply.Durations
	// Fail names operations and provisioners, as --fail does.
	Fail []string
	// Replay, if it is set, takes the place of all the rest.
	Replay *applylog.Log
	// Progress, if it is set, is what has happened already, and takes the place of Fail.
	Progress *Progress
}

// Schedule is the apply of an analysis under a scenario. The text that it gives is fit to show.
type Schedule struct {
	*apply.Timeline
	// Failures are the scenario's, in the same order.
	Failures []apply.Failure
	// Notices have been cleared of secrets.
	Notices []string
	// Lanes hold every operation but the joins, the earliest first.
	Lanes []*Lane
	// Progress is nil unless the apply is being followed.
	Progress *Progress

	stack   *stack.Stack
	remade  risk.Remade
	clashes func() []risk.Pair
	// log is nil for a simulation.
	log *applylog.Log
}

// Play simulates the apply, or replays it. A cycle is an error, as it is to Terraform.
func Play(a *analysis.Analysis, scenario Scenario) (*Schedule, error) {
	order := a.Order()
	s := &Schedule{stack: a.Stack, remade: a.Remade(), Progress: scenario.Progress}
	switch {
	case s.Progress != nil:
		s.log = s.Progress.Log
		s.Timeline = apply.Forecast(order, s.Progress.Log, s.Progress.Now, apply.Options{Parallelism: scenario.Parallelism, Durations: scenario.Durations})
	case scenario.Replay != nil:
		s.Timeline, s.log = apply.Replay(order, scenario.Replay), scenario.Replay
	default:
		if err := applyCycle(a.Stack, order); err != nil {
			return nil, err
		}
		for _, target := range scenario.Fail {
			failure, err := order.Failure(target)
			if err != nil {
				return nil, errors.New("--fail: " + a.Text(withoutSecretKeys(a.Stack, err.Error())))
			}
			s.Failures = append(s.Failures, failure)
		}
		s.Timeline = apply.Simulate(order, apply.Options{Parallelism: scenario.Parallelism, Durations: scenario.Durations, Fail: s.Failures})
	}
	for _, notice := range s.Timeline.Notices {
		s.Notices = append(s.Notices, a.Text(notice))
	}
	s.Lanes, s.clashes = s.lanes(), sync.OnceValue(s.findClashes)
	return s, nil
}

func applyCycle(a *stack.Stack, order *apply.Order) error {
	if len(a.Graph().Cycles()) > 0 {
		return errors.New("the configuration has a cycle, so there is no order in which to apply it. Break the loop first")
	}
	var loops []string
	for _, diagnostic := range a.Presentable(order.Diagnostics) {
		loops = append(loops, withoutSecretKeys(a, a.Excerpt(diagnostic)))
	}
	if len(loops) == 0 {
		return nil
	}
	return errors.New("this plan cannot be applied, because its operations wait for each other.\n\n" + strings.Join(loops, "\n\n"))
}

// withoutSecretKeys respells the addresses in a message. Scrubbing alone would miss a short key.
func withoutSecretKeys(a *stack.Stack, text string) string {
	var pairs []string
	for _, change := range a.Plan.Changes {
		if written, shown := change.Address.String(), a.Address(change.Address); written != shown {
			pairs = append(pairs, written, shown)
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// Label names an operation: "create null_resource.join".
func (s *Schedule) Label(op *apply.Operation) string {
	return s.stack.Text(string(op.Action)) + " " + s.stack.Label(op.Change)
}

// IDs has a distinct name for each run, under its index, for JSON.
func (s *Schedule) IDs() []string {
	ids := make([]string, len(s.Runs))
	for i := range s.Runs {
		run := &s.Runs[i]
		if ids[i] = run.ID; !run.IsJoin() {
			ids[i] = strings.Replace(run.ID, run.Change.Address.String(), s.stack.Address(run.Change.Address), 1)
		}
	}
	return ids
}

// Caveat says how far the schedule can be relied on.
func (s *Schedule) Caveat() string {
	if s.Replayed {
		return "as recorded"
	}
	return "one possible schedule"
}

// Footnote is Caveat in full sentences.
func (s *Schedule) Footnote() string {
	const unordered = "Terraform starts ready operations in no fixed order, so a real apply may differ."
	switch {
	case s.Progress != nil:
		return "What is past is the log's, and the rest is one possible schedule. --durations LOG gives measured times."
	case s.Replayed:
		return "The times are the log's. What waits for what comes from the plan."
	case s.Guessed:
		return unordered + " ~ marks a guess: --durations LOG gives measured times."
	}
	return unordered
}

// Slots is the parallelism in words. A log shows only how many slots were used.
func (s *Schedule) Slots() string {
	if s.Replayed {
		return fmt.Sprintf("at most %d at once", s.Parallelism)
	}
	return fmt.Sprintf("parallelism %d", s.Parallelism)
}

// Time spells a moment or a stretch of the schedule, with "~" if the schedule rests on a guess.
func (s *Schedule) Time(d time.Duration) string { return roughly(d, s.Guessed && d > 0) }

// Length spells the time from one moment of some runs to another, with "~" if one of their durations is a guess.
func (s *Schedule) Length(d time.Duration, runs ...*apply.Run) string {
	guessed := s.Replayed && s.Guessed
	for _, run := range runs {
		guessed = guessed || run.Guessed()
	}
	return roughly(d, guessed)
}

// SegmentLength spells how long a segment takes.
func (s *Schedule) SegmentLength(segment apply.Segment) string {
	return roughly(segment.End-segment.Start, segment.Source.Guess() || s.Replayed && s.Guessed)
}

func roughly(d time.Duration, guessed bool) string {
	if guessed {
		return "~" + display.Duration(d)
	}
	return display.Duration(d)
}

// Fold names instances of one block in a few words: "aws_instance.node[0..2]", or "module.app.aws_instance.node ×6".
func Fold(a *stack.Stack, changes []*model.Change) string {
	first := changes[0]
	if len(changes) == 1 {
		return a.Label(first)
	}
	instances := make([]model.Instance, len(changes))
	for i, change := range changes {
		instances[i] = change.Address.In(a.Module(change.Address.Module)).Instance(a.Key(change.Address.Key))
	}
	const mostKeys = 1000
	if len(changes) > mostKeys || !display.OfOneResource(instances) || slices.ContainsFunc(changes, func(c *model.Change) bool { return c.Deposed != "" }) {
		return fmt.Sprintf("%s ×%d", a.Text(first.Address.Block().String()), len(changes))
	}
	return display.Safe(display.Instances(instances))
}

// foldAll is Fold for the changes of some items.
func foldAll[T any](a *stack.Stack, items []T, change func(T) *model.Change) string {
	changes := make([]*model.Change, len(items))
	for i, item := range items {
		changes[i] = change(item)
	}
	return Fold(a, changes)
}
