package schedule

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/explain/cure"
	"planwalk/graph/apply"
	"planwalk/model"
	"planwalk/provider"
)

// Remedy is something to do after an apply has failed. Code is HCL or a command, and may be empty. Neither is masked yet.
type Remedy struct{ Words, Code string }

// Remedies says what to do after the failure of a real apply, and then what the next plan does if nothing is done.
func (s *Schedule) Remedies() (all []Remedy) {
	if s.log == nil || s.Progress != nil && !s.Progress.Outcome.Over() {
		return nil
	}
	leftovers := s.Leftovers()
	for _, leftover := range leftovers {
		address := leftover.Change.Address
		holdsData, _ := provider.HoldsData(address.Type)
		switch leftover.Fate {
		case apply.Tainted, apply.TaintedAndDeposed:
			if holdsData {
				all = append(all, Remedy{
					s.stack.Address(address) + " is tainted, so the next plan destroys it with its data. To keep it, do by hand what its provisioners did not, and run:",
					string(s.engine()) + " untaint '" + strings.ReplaceAll(s.stack.Address(address), "'", `'\''`) + "'",
				})
			}
		case apply.NotCreated, apply.Gone:
			if slices.Contains(s.log.Existing, address) {
				all = append(all, s.adoption(leftover.Change))
			}
		}
	}
	if len(leftovers) > 0 {
		all = append(all, Remedy{Words: "As things are, expect " + display.PlanWords(nextPlan(leftovers), false) + " in the next plan."})
	}
	return all
}

func (s *Schedule) engine() model.Engine {
	if s.stack.Config.Engine == model.Tofu {
		return model.Tofu
	}
	return model.Terraform
}

// adoption is for an object that could not be created because it is there already.
func (s *Schedule) adoption(change *model.Change) Remedy {
	words := s.stack.Address(change.Address) + " exists already. If it is yours, and no other stack manages it, import it"
	id, err := provider.ImportID(change.Address.Type, s.stack.Secrets.Mask(change.After.Get()))
	if err != nil {
		return Remedy{Words: fmt.Sprintf("%s. Its provider's manual gives the form of the id.", words)}
	}
	return Remedy{words + ":", cure.Import(change.Address, id).Text}
}

// nextPlan holds the actions that finish what was left.
func nextPlan(leftovers []apply.Leftover) *model.Plan {
	plan := &model.Plan{}
	add := func(actions ...model.Action) { plan.Changes = append(plan.Changes, &model.Change{Actions: actions}) }
	for _, leftover := range leftovers {
		switch leftover.Fate {
		case apply.TaintedAndDeposed:
			add(model.Delete)
			add(model.Create, model.Delete)
		case apply.Tainted:
			add(model.Delete, model.Create)
		case apply.Deposed:
			add(model.Delete)
		case apply.Gone, apply.NotCreated:
			add(model.Create)
		default:
			add(leftover.Change.Actions...)
		}
	}
	return plan
}
