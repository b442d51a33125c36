package advice

import (
	"slices"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/explain/risk"
	"planwalk/internal/memo"
	"planwalk/model"
)

// rename is a block that loses objects to another address.
type rename struct {
	risk.Pair
	*proposal
	// root is what the edits behind it are shown under.
	root *cause.Root
}

// renames proposes one set of moved blocks for each block that loses objects to another address. The same advice goes
// to whatever changes because it reads them.
func (t *Adviser) renames(report *cause.Report) (all []*proposal) {
	pairs := t.Remade().Renames
	var renames []*rename
	roots, modules := map[string]*cause.Root{}, map[model.Module]model.Module{}
	for _, pair := range pairs {
		if was, now, ok := t.renamedModule(pair); ok && t.holdsNothing(now) {
			modules[was] = now
		}
	}
	for _, group := range memo.GroupBy(pairs, func(pair risk.Pair) model.Resource { return pair.Old.Address.Block() }) {
		advice := &proposal{Advice: t.moveAdvice(group, modules), moves: instanceMoves(group)}
		one := &rename{group[0], advice, t.renameRoot(report.For(group[0].Old), group[0], roots)}
		renames, all = append(renames, one), append(all, advice)
		for _, pair := range group {
			advice.to, advice.Cure.For = append(advice.to, pair.Old), append(advice.Cure.For, pair.Old)
			if gone := report.For(pair.Old); t.Now.Config.Resource(pair.Old.Address.Resource) == nil && len(gone.Causes) == 1 {
				gone.Causes[0].Rename = one.root
			}
		}
	}
	t.gatherUnderRenames(report, renames)
	return all
}

// gatherUnderRenames finds the causes that are only a side of a rename: the new block, and the references that keep up with it.
func (t *Adviser) gatherUnderRenames(report *cause.Report, renames []*rename) {
	byNewBlock := map[model.Resource]*rename{}
	for _, one := range renames {
		if block := one.New.Address.Block(); block != one.Old.Address.Block() {
			byNewBlock[block] = one
		}
	}
	var followed memo.Cache[*cause.Redirect, *rename]
	for _, e := range report.Changes {
		for i := range e.Causes {
			var found *rename
			switch one := &e.Causes[i]; {
			case one.Kind != cause.Expression || len(renames) == 0:
			case one.Redirect != nil:
				found = followed.Get(one.Redirect, func() *rename { return followedBy(one.Redirect, byNewBlock, renames) })
			case one.IsNewBlock:
				if created, ok := one.Chain()[0].Instance(); ok && byNewBlock[created.Block()] != nil {
					found = byNewBlock[created.Block()]
					declared := *one.Root
					declared.Detail = t.Text("declares what " + found.Old.Address.Block().String() + " was renamed to")
					one.Root = &declared
				}
			}
			if found != nil {
				e.Causes[i].Rename, found.to = found.root, append(found.to, e.Change)
			}
		}
	}
}

// followedBy finds the rename that an edited reference keeps up with: from aws_vpc.a.id to aws_vpc.b.id, or to module.network.vpc_id.
func followedBy(edit *cause.Redirect, byNewBlock map[model.Resource]*rename, renames []*rename) *rename {
	for _, to := range edit.To {
		candidates := renames
		if known := byNewBlock[to.Block()]; known != nil {
			candidates = []*rename{known}
		}
		for _, one := range candidates {
			// Another output of the same module is no sign of a rename within it.
			if to.Covers(one.New.Address) && (!to.IsModule || !to.Covers(one.Old.Address)) &&
				slices.ContainsFunc(edit.From, func(from model.Target) bool { return from.Covers(one.Old.Address) }) {
				return one
			}
		}
	}
	return nil
}

// renameRoot is the one cause that a rename is shown as. Where the block stays and only its keys change, that is whatever changed them.
func (t *Adviser) renameRoot(gone *cause.Explanation, pair risk.Pair, roots map[string]*cause.Root) *cause.Root {
	old, fresh := pair.Old.Address, pair.New.Address
	if t.Now.Config.Resource(old.Resource) != nil {
		return gone.Causes[0].Root
	}
	from, to, at := old.Block().String(), fresh.Block().String(), t.Declaration(fresh)
	if was, now, ok := t.renamedModule(pair); ok {
		from, to, at = was.Static().String(), now.Static().String(), t.Now.Config.Call(now).Range
	}
	if roots[from] == nil {
		roots[from] = &cause.Root{Kind: cause.Expression, Subject: t.Text(from), Range: at, Commit: gone.Causes[0].Commit, Detail: t.Text("was renamed to " + to + ", going by its values")}
	}
	return roots[from]
}

// renamedModule finds the module block whose new name is all that differs between two addresses.
func (t *Adviser) renamedModule(pair risk.Pair) (was, now model.Module, ok bool) {
	old, fresh := pair.Old.Address.Module.Lineage(), pair.New.Address.Module.Lineage()
	i := slices.IndexFunc(old, func(module model.Module) bool { return t.Now.Config.Call(module) == nil })
	if i < 0 || len(old) != len(fresh) || t.Earlier != nil && t.Earlier.Config.Call(fresh[i]) != nil {
		return was, now, false
	}
	renamed := old[i].Parent().Child(fresh[i].Name(), old[i].Key())
	for _, inner := range old[i+1:] {
		renamed = renamed.Child(inner.Name(), inner.Key())
	}
	parent := old[i].Parent()
	return parent.Child(old[i].Name(), model.NoKey), parent.Child(fresh[i].Name(), model.NoKey), pair.Old.Address.In(renamed).Instance(pair.Old.Address.Key) == pair.New.Address
}

func instanceMoves(pairs []risk.Pair) (moves []cause.Move) {
	for _, pair := range pairs {
		moves = append(moves, cause.Move{From: pair.Old.Address.String(), To: pair.New.Address.String()})
	}
	return moves
}

// moveAdvice is for the objects of one block. One moved block does for all that a renamed module holds.
func (t *Adviser) moveAdvice(pairs []risk.Pair, renamed map[model.Module]model.Module) cause.Advice {
	var differing []string
	var modules []cause.Move
	for _, pair := range pairs {
		differing = append(differing, pair.Differing(t.Now.Config.Resource(pair.New.Address.Resource))...)
		if was, now, ok := t.renamedModule(pair); ok && t.holdsNothing(now) {
			modules = append(modules, cause.Move{From: was.String(), To: now.String()})
		}
	}
	name, moves, cost := pairs[0].Old.Address.Block().String(), t.fewestMoves(pairs, renamed), "Nothing, if it is the same thing."
	if slices.Sort(differing); len(modules) == len(pairs) {
		name, moves, cost = modules[0].From, slices.Compact(modules), "Nothing, unless its inputs changed too."
	} else if differing != nil {
		cost = "It is then updated in place, in " + display.List(slices.Compact(differing), 4) + "."
	}
	blocks := movedBlocks(moves)
	return cause.Advice{
		Title: "Move " + name + " instead: the plan deletes and creates the same thing", Cost: cost + " This goes in the root module.",
		HCL: cure.Spell(blocks), Cure: &cure.Cure{Patch: cure.Patch{Blocks: blocks}, Free: true},
	}
}

// fewestMoves has one move for a resource whose instances all keep their keys, which holds for other states too.
func (t *Adviser) fewestMoves(pairs []risk.Pair, renamed map[model.Module]model.Module) (moves []cause.Move) {
	for _, group := range memo.GroupBy(pairs, func(pair risk.Pair) model.Resource { return pair.Old.Address.Resource }) {
		from, to := group[0].Old.Address.Resource, group[0].New.Address.Resource
		start := from.In(afterRenames(from.Module, renamed))
		differs := func(pair risk.Pair) bool { return pair.New.Address != to.Instance(pair.Old.Address.Key) }
		exists := func(change *model.Change) bool { return !change.Actions.Is(model.Create) }
		if t.Now.Config.Resource(from) != nil || len(group) < len(t.Plan.ChangesOf(from)) || slices.ContainsFunc(group, differs) || slices.ContainsFunc(t.Plan.ChangesOf(to), exists) {
			for _, pair := range group {
				moves = append(moves, cause.Move{From: start.Instance(pair.Old.Address.Key).String(), To: pair.New.Address.String()})
			}
		} else {
			moves = append(moves, cause.Move{From: start.String(), To: to.String()})
		}
	}
	return moves
}

// afterRenames is where a module is once the moves of whole modules are made. Another move of one of its objects must start from there.
func afterRenames(module model.Module, renamed map[model.Module]model.Module) (now model.Module) {
	for _, step := range module.Lineage() {
		name := step.Name()
		if to, ok := renamed[step.Parent().Child(name, model.NoKey)]; ok {
			name = to.Name()
		}
		now = now.Child(name, step.Key())
	}
	return now
}

// holdsNothing reports whether all in a module is new. Terraform does not move a module onto one that has objects.
func (t *Adviser) holdsNothing(module model.Module) bool {
	return t.empty.Get(module, func() bool {
		return !slices.ContainsFunc(t.Plan.Changes, func(change *model.Change) bool {
			return change.Address.Mode == model.Managed && !change.Actions.Is(model.Create) && model.ModuleTarget(module).Covers(change.Address)
		})
	})
}
