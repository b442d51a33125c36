package advice

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/eval/predict"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/explain/edit"
	"planwalk/model"
)

// needlessWaits proposes an edit for each depends_on that puts a read off until apply.
func (t *Adviser) needlessWaits(report *cause.Report) (all []*proposal) {
	byOwner, bySubject := map[string]*proposal{}, map[string]*proposal{}
	for _, e := range report.Changes {
		for _, one := range e.Causes {
			if one.Kind != cause.DeferredRead || one.Stack != "" {
				continue
			}
			found, asked := bySubject[one.Subject]
			if data, err := model.ParseInstance(one.Subject); !asked && err == nil {
				if owner, advice := t.narrowerDependency(data); owner != "" && byOwner[owner] == nil {
					found = &proposal{Advice: advice}
					byOwner[owner], all = found, append(all, found)
				} else if found = byOwner[owner]; found != nil {
					found.Cure.Free = found.Cure.Free && advice.Cure.Free
				}
				bySubject[one.Subject] = found
			}
			if found != nil {
				found.to = append(found.to, e.Change)
				found.Cure.For = found.to
			}
		}
	}
	return all
}

// narrowerDependency is for the first depends_on that holds a data source back. The owner is the block that has it, or "".
func (t *Adviser) narrowerDependency(data model.Instance) (owner string, advice cause.Advice) {
	if change := t.Plan.ChangeOf(data); change == nil || change.Reason == model.ReadConfigUnknown {
		return "", advice
	}
	var entries []hcl.Range
	needless := true
	for _, gate := range predict.Gates(t.Now.Config, t.Graph, data.Resource) {
		for _, block := range gate.Blocks {
			for _, change := range t.ByBlock[block] {
				if gate.Explicit && gate.Holds(data, change) && (owner == "" || owner == gate.Owner) {
					owner, entries = gate.Owner, append(entries, gate.Reference.Range)
					// It may well be reading the very thing that it waits for.
					needless = needless && change.Address.Type != data.Type && (owner != data.Resource.String() || !change.Actions.Has(model.Create))
				}
			}
		}
	}
	advice.Cure = &cure.Cure{Free: needless}
	if owner == data.Resource.String() {
		if block := t.source.Block(t.Declaration(data)); block != nil {
			advice.Cure.Splices = t.source.StopWaiting(block, entries)
		}
		advice.Title, advice.Cost = "Drop the depends_on of "+data.Block().String()+", if the data source does not need to wait", "It is then read while planning, before that change is made."
		return data.Block().String(), advice
	}
	for _, module := range slices.Backward(data.Module.Lineage()) {
		if call := t.Now.Config.Call(module); module.Static().String() == owner {
			advice.Cure.Splices = t.source.Narrow(call)
		}
	}
	advice.Title = "Narrow the depends_on of " + owner + ": have its resources wait, and not its data sources"
	advice.Cost = "The module gains a variable, and its data sources are read while planning."
	advice.HCL = fmt.Sprintf("# In the module block, in place of depends_on:\n%s = [...]\n\n# In the module:\nvariable \"%[1]s\" {}\n\n# In each of its resources:\ndepends_on = [var.%[1]s]", edit.WaitFor)
	return owner, advice
}
