// Package fix gathers the proven advice of one stack, or of many, into one patch.
package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/analysis/rewrite"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/internal/memo"
	"planwalk/model"
)

// Stack is a root module with one state. Its name is empty if it is the only one.
type Stack struct {
	Name     string
	Analysis *analysis.Analysis
}

// Fix is a patch, and what there is to say of it. Its text may still have to be masked.
type Fix struct {
	Patch string
	// Top is the folder to apply it in.
	Top     string
	Outcome cure.Outcome
	// Made is the advice that it follows, and Others what is left to the user.
	Made, Others []Entry
	// Order says in which order to apply the stacks, where that matters.
	Order []string
}

// Entry is one piece of advice.
type Entry struct {
	Stack string
	cause.Advice
	// LeftOut says why it is not in the patch.
	LeftOut string
}

// step is advice that is followed whole or not at all. One for an object that changes stacks has a part in each.
type step struct {
	Entry
	parts []part
	order string
}

type part struct {
	folder *folder
	cure   *cure.Cure
}

// folder is the stacks that share their files, and so their cures.
type folder struct {
	rewrite.Checkout
	stacks []Stack
	cures  []*cure.Cure
}

// Of finds the cures that cost nothing. With addresses, it finds the best cure for each of those, whatever it costs.
func Of(stacks []Stack, named []model.Target) (*Fix, error) {
	fix, folders := &Fix{}, map[*analysis.Analysis]*folder{}
	var all []*folder
	for _, group := range memo.GroupBy(stacks, func(s Stack) string { return s.Analysis.Dir }) {
		all = append(all, &folder{Checkout: rewrite.CheckoutOf(group[0].Analysis.Dir), stacks: group})
		for _, s := range group {
			folders[s.Analysis] = all[len(all)-1]
		}
		if last := all[len(all)-1]; fix.Top == "" {
			fix.Top = last.Top
		} else {
			last.Top = fix.Top
		}
	}
	var batches [][]step
	for _, s := range stacks {
		steps, err := fix.choose(s, folders[s.Analysis], named)
		if err != nil {
			return nil, err
		}
		batches = append(batches, steps)
	}
	for _, steps := range append(batches, fix.handovers(stacks, folders, named)...) {
		fix.take(steps)
	}
	fix.Made, fix.Others = distinct(fix.Made), distinct(fix.Others)
	return fix, fix.write(all)
}

// distinct says each thing once. One move of a module is advised for each block in it.
func distinct(entries []Entry) (kept []Entry) {
	for _, same := range memo.GroupBy(entries, func(e Entry) [3]string { return [3]string{e.Stack, e.Action, e.LeftOut} }) {
		kept = append(kept, same[0])
	}
	return kept
}

func covers(named []model.Target, change *model.Change) bool {
	return slices.ContainsFunc(named, func(target model.Target) bool { return target.Covers(change.Address) })
}

// choose picks the advice to follow in one stack, and notes the rest.
func (f *Fix) choose(s Stack, in *folder, named []model.Target) (steps []step, err error) {
	a := s.Analysis
	if !slices.ContainsFunc(a.Plan.Changes, func(c *model.Change) bool { return c.Actions.Has(model.Delete) || c.Actions.Is(model.Update) }) {
		return nil, nil
	}
	why, err := a.Why()
	if err != nil {
		return nil, err
	}
	var wanted, free []*cure.Cure
	advised := map[*cure.Cure]cause.Advice{}
	leave := func(advice cause.Advice, reason string) {
		if entry := (Entry{s.Name, advice, reason}); !slices.Contains(f.Others, entry) {
			f.Others = append(f.Others, entry)
		}
	}
	isWanted := map[*cure.Cure]bool{}
	for _, e := range why.Changes {
		isNamed, hasOne := covers(named, e.Change), false
		for _, advice := range e.Advice {
			if _, seen := advised[advice.Cure]; advice.Cure != nil && advice.Cure.Free && !seen {
				free = append(free, advice.Cure)
			}
			switch advised[advice.Cure] = advice; {
			case named != nil && !isNamed, advice.Undoes && !isNamed:
			case advice.Cure == nil && a.Config.Sketch:
				leave(advice, "only the plan is at hand. Pass --config DIR")
			case advice.Cure == nil:
				leave(advice, "there is no patch for it, so make the edit by hand")
			case advice.Cure.Free || isNamed && !hasOne:
				if hasOne = true; !isWanted[advice.Cure] {
					wanted, isWanted[advice.Cure] = append(wanted, advice.Cure), true
				}
			case isNamed:
				leave(advice, "the patch does it another way")
			default:
				leave(advice, "it has a cost. Name "+a.Text(e.Change.Address.Block().String())+" after the input to get it")
			}
		}
	}
	proven := a.Prove(wanted)
	if len(proven) < len(wanted) && named != nil { // A subnet is spared by a move only if its network is moved too.
		proven = a.Prove(slices.Concat(wanted, slices.DeleteFunc(free, func(one *cure.Cure) bool { return isWanted[one] })))
	}
	if _, err := rewrite.Diff(a.Stack, cure.Together(proven), in.Checkout); err != nil {
		proven = a.Prove(slices.DeleteFunc(slices.Clone(proven), func(one *cure.Cure) bool {
			_, err := rewrite.Diff(a.Stack, one.Patch, in.Checkout)
			if err != nil {
				leave(advised[one], err.Error())
				isWanted[one] = false
			}
			return err != nil
		}))
	}
	for _, one := range proven {
		steps, isWanted[one] = append(steps, step{Entry: Entry{Stack: s.Name, Advice: advised[one]}, parts: []part{{in, one}}}), false
	}
	for _, one := range wanted {
		if isWanted[one] {
			leave(advised[one], "it does not hold beside the other edits")
		}
	}
	return steps, nil
}

// take adds steps to the patch, unless they harm a stack that reads the same files.
func (f *Fix) take(steps []step) {
	grown, reason := map[*folder][]*cure.Cure{}, ""
	var touched []*folder
	for _, one := range steps {
		for _, p := range one.parts {
			if grown[p.folder] == nil {
				grown[p.folder], touched = slices.Clone(p.folder.cures), append(touched, p.folder)
			}
			grown[p.folder] = append(grown[p.folder], p.cure)
		}
	}
	for _, in := range touched {
		for _, s := range in.stacks {
			if _, isHarmless := s.Analysis.Effect(grown[in]); !isHarmless {
				reason = "it would make things worse in " + cmp.Or(s.Name, "this stack")
			} else if _, err := rewrite.Diff(s.Analysis.Stack, cure.Together(grown[in]), in.Checkout); err != nil {
				reason = err.Error()
			}
		}
	}
	for _, one := range steps {
		if one.LeftOut = reason; reason != "" {
			f.Others = append(f.Others, one.Entry)
		} else if f.Made = append(f.Made, one.Entry); one.order != "" && !slices.Contains(f.Order, one.order) {
			f.Order = append(f.Order, one.order)
		}
	}
	for _, in := range touched {
		if reason == "" {
			in.cures = grown[in]
		}
	}
}

// write spells the patch, and sums up what it does.
func (f *Fix) write(folders []*folder) error {
	var patch strings.Builder
	written := map[string]string{}
	for _, in := range folders {
		for _, s := range in.stacks {
			outcome, _ := s.Analysis.Effect(in.cures)
			f.Outcome = f.Outcome.Add(outcome)
		}
		diffs, err := rewrite.Diff(in.stacks[0].Analysis.Stack, cure.Together(in.cures), in.Checkout)
		if err != nil {
			return err
		}
		for _, diff := range diffs {
			if earlier, shared := written[diff.Name]; !shared {
				patch.WriteString(diff.Text)
			} else if earlier != diff.Text {
				return fmt.Errorf("two stacks need different edits of %s. Fix one at a time, with --stack NAME", diff.Name)
			}
			written[diff.Name] = diff.Text
		}
	}
	f.Patch = patch.String()
	return nil
}
