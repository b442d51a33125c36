package explain

import (
	"slices"

	"planwalk/eval"
	"planwalk/model"
)

// enough is how large a sample of a plan tells versions of its configuration apart.
const enough = 200

// Reproduced counts the changed arguments whose old values a snapshot of the past gives, out of those that can be told.
func Reproduced(inputs Inputs, past *eval.Snapshot) (reproduced, total int) {
	t := newTracer(inputs)
	for _, change := range inputs.Plan.Changes {
		if total >= enough || change.Importing || change.Deposed != "" || change.Address.Mode != model.Managed || change.Actions.Is(model.NoOp) {
			continue
		}
		total++
		if configured(past, oldAddress(change)) == (change.Actions.Is(model.Create) && t.drift[change.Address] == nil) {
			continue
		}
		reproduced++
		if !change.Actions.Replaces() && !change.Actions.Is(model.Update) {
			continue
		}
		for _, name := range changedFields(change) {
			s, path := t.argumentSite(past, change.Address, oldAddress(change), name), model.Attribute(name)
			if s.expression != nil || s.was != nil {
				if total++; t.reproduces(s, nil, path.In(change.Before.Get())) || t.drifted(change.Address, path) != nil {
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
func FilesRead(inputs Inputs) []string {
	t := newTracer(inputs)
	var names []string
	for _, change := range inputs.Plan.Changes {
		if len(names) >= enough || !change.Actions.Replaces() && !change.Actions.Is(model.Update) {
			continue
		}
		for _, name := range changedFields(change) {
			if s := t.argumentSite(t.Assumed, change.Address, change.Address, name); s.now != nil && s.expression != nil {
				names = appendFiles(names, t.suspects(s.now, s.expression, nil))
			}
		}
	}
	return names
}

func appendFiles(names []string, suspects []suspect) []string {
	for _, one := range suspects {
		if one.root.Kind == File && len(names) < enough && !slices.Contains(names, one.root.Subject) {
			names = append(names, one.root.Subject)
		}
	}
	return names
}
