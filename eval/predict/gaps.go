package predict

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// gaps lists the modules and the data sources that the prediction had to do without. Each has itself as its reach,
// and hides only what lies inside it: following it through the graph is left to the caller.
func (p *predictor) gaps() []model.Gap {
	gaps := p.moduleGaps()
	for _, block := range slices.SortedFunc(maps.Keys(p.unread), model.Resource.Compare) {
		target := model.Target{Instance: block.Instance(model.NoKey)}
		detail := "planwalk cannot look it up"
		if p.unread[block] != "" {
			detail = "it " + p.unread[block]
		}
		gaps = append(gaps, model.Gap{
			Kind: model.GapData, Subject: block.String(), Detail: detail, Reach: []model.Target{target},
			Range: p.snapshot.Config.Resource(block).Range, Next: "Give its value with " + p.assumeFlag(target) + ".",
		})
	}
	return gaps
}

// assumeFlag spells the flag that supplies the first thing that is read of a block.
func (p *predictor) assumeFlag(block model.Target) string {
	name := append(p.snapshot.Wanted(block), "NAME")[0]
	return fmt.Sprintf("--assume '%s.%s=VALUE'", block, name)
}

// moduleGaps finds the modules that are not at hand, now or in the imagined apply. One hides nothing if it is called
// just as it was: the same source, the same instances and the same arguments give the same objects.
func (p *predictor) moduleGaps() []model.Gap {
	var gaps []model.Gap
	index := map[string]int{}
	add := func(module model.Module, call *config.Call, gap model.Gap) {
		gap.Subject, gap.Reach = module.Static().String(), []model.Target{model.ModuleTarget(module.Static())}
		if _, seen := index[gap.Subject]; !seen {
			source := strings.TrimSpace(call.Source + " " + call.Version)
			if call.Missing.Kind == config.SourceUnknown {
				source = "the module"
			}
			gap.Detail = fmt.Sprintf(gap.Detail, source, call.Missing)
			index[gap.Subject], gaps = len(gaps), append(gaps, gap)
		}
		gaps[index[gap.Subject]].Hides |= gap.Hides
	}
	for m, call := range missingCalls(p.snapshot) {
		gap := model.Gap{Kind: model.GapModule, Detail: "%s is %s", Next: call.Remedy, Range: call.Range, Hides: model.Creates}
		switch old, was := callIn(p.Imagined, m.Address, call.Name); {
		case p.Destroy && was == nil:
			gap.Hides = 0
		case was != nil && !p.Destroy && was.Module == nil:
			gap.Hides = p.callCould(m, call, old, was)
		case was != nil:
			gap.Hides = model.AnyVerb
		}
		if target := model.ModuleTarget(m.Address.Static().Child(call.Name, model.NoKey)); len(p.snapshot.Wanted(target)) > 0 {
			gap.Next += " Or give its outputs with " + p.assumeFlag(target) + "."
		}
		add(m.Address.Child(call.Name, model.NoKey), call, gap)
	}
	if p.Imagined == nil {
		return gaps
	}
	for old, was := range missingCalls(p.Imagined) {
		if m, call := callIn(p.snapshot, old.Address, was.Name); call == nil || call.Module != nil || len(m.ExpandCall(call).Keys) == 0 {
			add(old.Address.Child(was.Name, model.NoKey), was, model.Gap{
				Kind: model.GapEarlier, Detail: "it was %s, and that is %s", Hides: model.AnyVerb,
				Next: "Give the state with --state, or a --before folder in which `init` has run.",
			})
		}
	}
	return gaps
}

// missingCalls yields each module block that has an instance, or may have, and whose module is not at hand.
func missingCalls(s *eval.Snapshot) iter.Seq2[*eval.Module, *config.Call] {
	return func(yield func(*eval.Module, *config.Call) bool) {
		for m := range s.AllModules() {
			for _, call := range config.ByName(m.Declared.Calls) {
				if call.Module == nil && len(m.ExpandCall(call).Keys) > 0 && !yield(m, call) {
					return
				}
			}
		}
	}
}

// callIn finds a module block in one instance of its caller. A nil snapshot has none.
func callIn(s *eval.Snapshot, caller model.Module, name string) (*eval.Module, *config.Call) {
	if s == nil || s.ModuleAt(caller) == nil {
		return nil, nil
	}
	return s.ModuleAt(caller), s.ModuleAt(caller).Declared.Calls[name]
}

// callCould is what may happen in a module that is not at hand, now or before.
func (p *predictor) callCould(m *eval.Module, call *config.Call, old *eval.Module, was *config.Call) (could model.Verbs) {
	now, then := m.ExpandCall(call), old.ExpandCall(was)
	for _, key := range then.Keys {
		if now.Scope(key) == nil {
			could |= model.Deletes | model.Forgets
		}
	}
	for _, key := range now.Keys {
		if could |= instancesCould(level{now, key}, level{then, key}); then.Scope(key) == nil {
			continue
		}
		if !isSame(p.AbsentModule(call, now.Scope(key)), p.past.AbsentModule(was, then.Scope(key))) {
			return model.AnyVerb
		}
	}
	before := p.past.providersOf(old, was)
	for name, settings := range p.providersOf(m, call) {
		if !isSame(settings.defaultTags(), before[name].defaultTags()) {
			could |= model.Updates
		}
	}
	return could
}
