package trace

import (
	"slices"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/guess"
	"planwalk/model"
	"planwalk/provider"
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
					t.objects.drifted(change.Address, path) != nil || t.unsettled(change, name) != nil || t.readsOtherData(past, s) {
					reproduced++
				}
			}
		}
		for _, fits := range t.fitsBesidesArguments(past, change) {
			if total++; fits {
				reproduced++
			}
		}
	}
	return reproduced, total
}

// readsOtherData reports whether an argument reads an archive that held other files in a past, or a lookup that was made elsewhere.
// Only their providers could work out the old value.
func (t *Objects) readsOtherData(past *eval.Snapshot, s facts.Site) bool {
	return s.Now != nil && s.Expression != nil && slices.ContainsFunc(t.guesser.Suspects(s.Now, s.Expression, nil), func(one guess.Suspect) bool {
		return one.Root.Kind == cause.Data && (len(t.repacked(past, one.Data)) > 0 || t.isRelocated(past, one.Data))
	})
}

// fitsBesidesArguments says, of each change that no argument's value shows, whether a past accounts for it.
func (t *Objects) fitsBesidesArguments(past *eval.Snapshot, change *model.Change) (fits []bool) {
	if t.Plan.Source != model.FromPlan {
		return nil
	}
	setting := func(attribute model.Path, name string, path model.Path) {
		s := t.settingSite(past, change, name)
		if old := path.In(t.Old(s)); (s.Expression != nil || s.Was != nil) && old.IsKnown() && t.drifted(change.Address, attribute) == nil {
			fits = append(fits, conform.Alike(old, change.Before.At(attribute)))
		}
	}
	for _, merged := range provider.InheritedMaps {
		for _, key := range t.inheritedKeys(past, change, merged) {
			setting(model.Attribute(merged.Merged).Join(key...), merged.Setting, merged.Path.Join(key...))
		}
	}
	names, block := changedFields(change), t.Now.Config.Resource(change.Address.Resource)
	for _, name := range names {
		if path := model.Attribute(name); slices.Contains(provider.Locations, name) && block != nil && !block.Body.Sets(name) && change.After.At(path).IsKnown() {
			setting(path, name, nil)
		}
	}
	if len(names) == 0 && !eval.SameMarks(change.After.Get(), change.Before.Get()) {
		fits = append(fits, len(t.remarked(past, change)) > 0)
	}
	return fits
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
