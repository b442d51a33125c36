package fix

import (
	"fmt"
	"slices"

	"planwalk/analysis"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/explain/risk"
	"planwalk/internal/memo"
	"planwalk/model"
	"planwalk/provider"
)

// handovers finds the blocks that went from one stack to another. Each batch holds those that one stack takes from one other.
func (f *Fix) handovers(stacks []Stack, folders map[*analysis.Analysis]*folder, named []model.Target) (batches [][]step) {
	type claim struct {
		risk.Pair
		from, to Stack
	}
	owner, takers := map[*model.Change]Stack{}, map[*model.Change]int{}
	var leaving []*model.Change
	for _, s := range stacks {
		for _, change := range orphans(s.Analysis) {
			leaving, owner[change] = append(leaving, change), s
		}
	}
	var claims []claim
	for _, to := range stacks {
		others := slices.DeleteFunc(slices.Clone(leaving), func(change *model.Change) bool { return owner[change].Analysis.Dir == to.Analysis.Dir })
		if len(others) == 0 || !slices.ContainsFunc(to.Analysis.Plan.Changes, func(change *model.Change) bool { return change.Actions.Is(model.Create) }) {
			continue
		}
		for _, pair := range to.Analysis.Arrivals(others) {
			if !slices.ContainsFunc(to.Analysis.Remade().Renames, func(own risk.Pair) bool { return own.New == pair.New }) {
				claims = append(claims, claim{pair, owner[pair.Old], to})
				takers[pair.Old]++
			}
		}
	}
	claims = slices.DeleteFunc(claims, func(c claim) bool {
		return takers[c.Old] > 1 || named != nil && !covers(named, c.Old) && !covers(named, c.New)
	})
	for _, between := range memo.GroupBy(claims, func(c claim) [2]Stack { return [2]Stack{c.from, c.to} }) {
		from, to := between[0].from, between[0].to
		var steps []step
		var removals, imports []*cure.Cure
		for _, group := range memo.GroupBy(between, func(c claim) model.Resource { return c.Old.Address.Block() }) {
			pairs := make([]risk.Pair, len(group))
			for i, c := range group {
				pairs[i] = c.Pair
			}
			entry, removal, adoption := handover(from, to, pairs)
			if entry.LeftOut != "" {
				f.Others = append(f.Others, entry)
				continue
			}
			order := fmt.Sprintf("Apply %s first, which imports. Then apply %s, which forgets.", to.Name, from.Name)
			steps = append(steps, step{entry, []part{{folders[from.Analysis], removal}, {folders[to.Analysis], adoption}}, order})
			removals, imports = append(removals, removal), append(imports, adoption)
		}
		proven := slices.Concat(from.Analysis.Prove(removals), to.Analysis.Prove(imports))
		batches = append(batches, slices.DeleteFunc(steps, func(one step) bool {
			holds := slices.Contains(proven, one.parts[0].cure) && slices.Contains(proven, one.parts[1].cure)
			if one.LeftOut = "it does not spare the objects"; !holds {
				f.Others = append(f.Others, one.Entry)
			}
			return !holds
		}))
	}
	return batches
}

// orphans lists the deletes whose blocks are gone, and that are no rename within the stack.
func orphans(a *analysis.Analysis) (found []*model.Change) {
	for _, change := range a.Plan.Changes {
		if change.Actions.Is(model.Delete) && change.Deposed == "" && a.Config.Resource(change.Address.Resource) == nil && a.Config.RemovedBlock(change.Address) == nil {
			found = append(found, change)
		}
	}
	if found == nil {
		return nil
	}
	renamed := map[*model.Change]bool{}
	for _, pair := range a.Remade().Renames {
		renamed[pair.Old] = true
	}
	return slices.DeleteFunc(found, func(change *model.Change) bool { return renamed[change] })
}

// handover has one stack forget the objects of a block, and the other import them.
func handover(from, to Stack, pairs []risk.Pair) (entry Entry, removal, adoption *cure.Cure) {
	block := pairs[0].Old.Address.Block()
	entry = Entry{Stack: from.Name, Advice: cause.Advice{
		Action: fmt.Sprintf("Hand %s over to %s, with a removed block here and an import there", block, to.Name),
		Cost:   "Nothing, if both stacks use the same account.",
	}}
	removal = &cure.Cure{Patch: cure.Patch{Blocks: []cure.Block{cure.Removed(block)}}, Goal: cure.Keep}
	adoption = &cure.Cure{Goal: cure.Adopt}
	for _, pair := range pairs {
		id, err := provider.ImportID(block.Type, from.Analysis.Secrets.Mask(pair.Old.Before.Get()))
		if err != nil {
			entry.LeftOut = err.Error()
		}
		adoption.Blocks = append(adoption.Blocks, cure.Import(pair.New.Address, id))
		removal.For, adoption.For = append(removal.For, pair.Old), append(adoption.For, pair.New)
	}
	all := slices.DeleteFunc(slices.Clone(from.Analysis.Plan.Changes), func(change *model.Change) bool { return change.Address.Block() != block })
	if len(all) > len(pairs) {
		entry.LeftOut = "a removed block forgets every instance, and " + to.Name + " takes only some"
	}
	return entry, removal, adoption
}
