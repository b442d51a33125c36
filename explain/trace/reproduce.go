package trace

import (
	"slices"

	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/guess"
	"planwalk/model"
)

// enough is how large a sample of a plan tells versions of its configuration apart.
const enough = 200

// Reproduced counts the changed arguments whose old values a snapshot of the past gives, out of those that can be told.
func Reproduced(inputs facts.Inputs, past *eval.Snapshot) (reproduced, total int) {
	t := New(facts.New(inputs), nil)
	for _, change := range inputs.Plan.Changes {
		if total >= enough || change.Importing || change.Deposed != "" || change.Address.Mode != model.Managed || change.Actions.Is(model.NoOp) {
			continue
		}
		total++
		if configured(past, facts.OldAddress(change)) == (change.Actions.Is(model.Create) && t.Drift[change.Address] == nil) {
			continue
		}
		reproduced++
		if !change.Actions.Replaces() && !change.Actions.Is(model.Update) {
			continue
		}
		for _, name := range changedFields(change) {
			s, path := t.objects.argumentSite(past, change.Address, facts.OldAddress(change), name), model.Attribute(name)
			if s.Expression != nil || s.Was != nil {
				if total++; t.objects.reproduces(s, nil, change.Before.At(path)) || t.objects.accountsFor(s, change, path) ||
					t.objects.drifted(change.Address, path) != nil {
					reproduced++
				}
			}
		}
	}
	return reproduced, total
}

// configured reports whether a snapshot's own count and for_each give the instance, whatever state holds.
func configured(snapshot *eval.Snapshot, address model.Instance) bool {
	found := levels(snapshot, address)
	return len(found) > len(address.Module.Lineage()) && !slices.ContainsFunc(found, func(l level) bool { return !l.expansion.Gives(l.key) })
}

// FilesRead lists the files that feed the arguments which change.
func FilesRead(inputs facts.Inputs) []string {
	t := New(facts.New(inputs), nil)
	var names []string
	for _, change := range inputs.Plan.Changes {
		if len(names) >= enough || !change.Actions.Replaces() && !change.Actions.Is(model.Update) {
			continue
		}
		for _, name := range changedFields(change) {
			if s := t.objects.argumentSite(t.Assumed, change.Address, change.Address, name); s.Now != nil && s.Expression != nil {
				names = appendFiles(names, t.guesser.Suspects(s.Now, s.Expression, nil))
			}
		}
	}
	return names
}

func appendFiles(names []string, suspects []guess.Suspect) []string {
	for _, one := range suspects {
		if one.Root.Kind == cause.File && len(names) < enough && !slices.Contains(names, one.Root.Subject) {
			names = append(names, one.Root.Subject)
		}
	}
	return names
}
