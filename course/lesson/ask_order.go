package lesson

import (
	"fmt"
	"slices"

	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/loader/config"
	"planwalk/model"
)

// reached lists all that can be reached from an operation, each with the operation that it was reached from.
func reached(start *apply.Operation, next func(*apply.Operation) []*apply.Operation) map[*apply.Operation]*apply.Operation {
	from := map[*apply.Operation]*apply.Operation{}
	for queue := []*apply.Operation{start}; len(queue) > 0; queue = queue[1:] {
		for _, op := range next(queue[0]) {
			if from[op] == nil {
				from[op], queue = queue[0], append(queue, op)
			}
		}
	}
	return from
}

func awaited(op *apply.Operation) []*apply.Operation {
	var all []*apply.Operation
	for _, wait := range op.WaitsFor {
		all = append(all, wait.On)
	}
	return all
}

// waitWords says why one operation waits for another, by the first step of the way. The words follow the name of
// the option, which is one of the two.
func (s *scene) waitWords(later, earlier, option *apply.Operation) string {
	name := func(op *apply.Operation) string {
		if op == option {
			return "it"
		}
		return s.name(op)
	}
	from, first := reached(later, awaited), earlier
	for op := earlier; op != later; op = from[op] {
		if !op.IsJoin() {
			first = op
		}
	}
	if first != earlier {
		return fmt.Sprintf("%s waits for %s, which in turn waits for %s", name(later), name(first), name(earlier))
	}
	blockers := later.Blockers()
	wait := blockers[slices.IndexFunc(blockers, func(wait apply.Wait) bool { return wait.On == earlier })]
	return fmt.Sprintf("%s waits for %s: %s", name(later), name(earlier), wait.Why())
}

// compare sets every other operation against the subject.
func (s *scene) compare(about string, right func(before, after bool) bool) (subject string, options []Option) {
	operations := s.operations()
	at := slices.IndexFunc(operations, func(op *apply.Operation) bool { return op.ID == about })
	if at < 0 || !s.orderIsSure() {
		return "", nil
	}
	waiting := map[*apply.Operation][]*apply.Operation{}
	for _, op := range s.Order().Operations {
		for _, wait := range op.WaitsFor {
			waiting[wait.On] = append(waiting[wait.On], op)
		}
	}
	this := operations[at]
	earlier, later := reached(this, awaited), reached(this, func(op *apply.Operation) []*apply.Operation { return waiting[op] })
	for _, op := range slices.Delete(operations, at, at+1) {
		option := Option{s.name(op), right(earlier[op] != nil, later[op] != nil), placeOf(Apply, op.Change.Address), because("neither waits for the other")}
		if earlier[op] != nil {
			option.Show, option.why = placeOf(Apply, this.Change.Address), func() string { return s.waitWords(this, op, op) }
		} else if later[op] != nil {
			option.why = func() string { return s.waitWords(op, this, op) }
		}
		options = append(options, option)
	}
	return s.name(this), options
}

func askWaits(s *scene, about string) (wording, []Option) {
	subject, options := s.compare(about, func(before, _ bool) bool { return before })
	return wording{"Which must end before `" + subject + "` can start?", "`…` must end before `" + subject + "` can start."}, options
}

func askTogether(s *scene, about string) (wording, []Option) {
	subject, options := s.compare(about, func(before, after bool) bool { return !before && !after })
	return wording{"Which can run at the same time as `" + subject + "`?", "`…` can run at the same time as `" + subject + "`."}, options
}

func askSkipped(s *scene, _ string) (wording, []Option) {
	failed := s.failure.Operation
	if failed == nil || !s.orderIsSure() {
		return wording{}, nil
	}
	runs := s.simulate().Runs
	var options []Option
	for _, op := range s.operations() {
		option := Option{s.name(op), runs[op.Index].Status == apply.Skipped, placeOf(Apply, op.Change.Address), because("it does not wait for what failed")}
		switch {
		case op == failed:
			continue
		case option.Right:
			option.why = func() string { return s.waitWords(op, failed, op) }
		case runs[failed.Index].Status == apply.Done:
			option.why = because("the provisioner has on_failure = continue, so the apply goes on")
		}
		options = append(options, option)
	}
	return wording{"Which operations never start?", "`…` never starts."}, options
}

func askProvisioners(s *scene, _ string) (wording, []Option) {
	if s.failure.Operation != nil && !s.orderIsSure() {
		return wording{}, nil
	}
	runs := map[*model.Change][]apply.Run{}
	for _, run := range s.simulate().Runs {
		runs[run.Change] = append(runs[run.Change], run)
	}
	var options []Option
	for _, change := range s.Plan.Changes {
		block := s.Config.Resource(change.Address.Resource)
		if block == nil || !sure(change) {
			continue
		}
		for _, written := range block.Provisioners {
			option := Option{Text: fmt.Sprintf("%s: %s (%s)", s.Label(change), written.Type, display.Location(written.Range))}
			var why string
			option.Right, why = provisionerFate(written, runs[change])
			option.Show, option.why = placeOf(Apply, change.Address), because(why)
			if runs[change] == nil {
				option.Show.View = Changes
			}
			options = append(options, option)
		}
	}
	return wording{"Which provisioners start?", "This provisioner starts: `…`."}, options
}

// provisionerFate looks through the operations of one change, of which a replacement has two.
func provisionerFate(written *config.Provisioner, runs []apply.Run) (starts bool, why string) {
	why = "the plan does nothing to its resource"
	for _, run := range runs {
		p := run.Provisioners[slices.IndexFunc(run.Provisioners, func(p apply.Provisioner) bool { return p.Provisioner == written })]
		started := slices.ContainsFunc(run.Segments, func(segment apply.Segment) bool {
			return segment.Provisioner != nil && segment.Provisioner.Provisioner == written && segment.Status != apply.Skipped
		})
		switch {
		case p.Runs && run.Status == apply.Skipped:
			return false, "its resource waits for what failed, and is skipped"
		case started:
			return true, "it runs because " + p.Why
		case p.Runs:
			return false, "a failure before it stops the resource's later provisioners"
		case len(runs) == 1 || written.OnDestroy == (run.Action == model.Delete):
			why = "it is skipped because " + p.Why
		}
	}
	return false, why
}
