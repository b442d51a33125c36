package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"planwalk/loader/config"
	"planwalk/model"
)

// gaps lists the modules and the data sources that the prediction had to do without. Each has itself as its reach,
// and hides only what lies inside it: following it through the graph is left to the caller.
func (p *predictor) gaps() []model.Gap {
	gaps := p.moduleGaps()
	for _, block := range slices.SortedFunc(maps.Keys(p.unread), model.Resource.Compare) {
		target := model.Target{Instance: block.Instance(model.NoKey)}
		gaps = append(gaps, model.Gap{
			Kind: model.GapData, Subject: block.String(), Detail: "only its provider can read it", Reach: []model.Target{target},
			Range: p.snapshot.Config.Resource(block).Range, Next: p.assumeHint(target),
		})
	}
	return gaps
}

func (p *predictor) assumeHint(block model.Target) string {
	name := append(p.snapshot.Wanted(block), "NAME")[0]
	return fmt.Sprintf("Supply what is read of it with --assume '%s.%s=VALUE'.", block, name)
}

// moduleGaps finds the modules that are not at hand, now or in the imagined apply. One hides nothing if it is called
// just as it was: the same source, the same instances and the same arguments give the same objects.
func (p *predictor) moduleGaps() []model.Gap {
	var gaps []model.Gap
	index := map[string]int{}
	add := func(module model.Module, call *config.Call, gap model.Gap) {
		gap.Subject, gap.Reach = module.Static().String(), []model.Target{model.ModuleTarget(module.Static())}
		if _, seen := index[gap.Subject]; !seen {
			gap.Detail = fmt.Sprintf(gap.Detail, strings.TrimSpace(call.Source+" "+call.Version), call.Missing)
			index[gap.Subject], gaps = len(gaps), append(gaps, gap)
		}
		gaps[index[gap.Subject]].Hides |= gap.Hides
	}
	for m, call := range p.snapshot.missingCalls {
		gap := model.Gap{Kind: model.GapModule, Detail: "%s is %s", Next: call.Remedy, Range: call.Range, Hides: model.Creates}
		switch old, was := p.Imagined.callIn(m.address, call.Name); {
		case p.Destroy && was == nil, was != nil && !p.Destroy && was.Module == nil && p.sameCall(m, call, old, was):
			gap.Hides = 0
		case was != nil:
			gap.Hides = model.AnyVerb
		}
		if target := model.ModuleTarget(m.address.Static().Child(call.Name, model.NoKey)); len(p.snapshot.Wanted(target)) > 0 {
			gap.Next += " Or " + strings.Replace(p.assumeHint(target), "Supply", "supply", 1)
		}
		add(m.address.Child(call.Name, model.NoKey), call, gap)
	}
	if p.Imagined == nil {
		return gaps
	}
	for old, was := range p.Imagined.missingCalls {
		if m, call := p.snapshot.callIn(old.address, was.Name); call == nil || call.Module != nil || len(m.expandCall(call).Keys) == 0 {
			add(old.address.Child(was.Name, model.NoKey), was, model.Gap{
				Kind: model.GapEarlier, Detail: "it was %s, and that is %s", Hides: model.AnyVerb,
				Next: "Give the state with --state, or a --before folder in which `init` has run.",
			})
		}
	}
	return gaps
}

// missingCalls yields each module block that has an instance, or may have, and whose module is not at hand.
func (s *Snapshot) missingCalls(yield func(*moduleInstance, *config.Call) bool) {
	for m := range s.allModules() {
		for _, call := range config.ByName(m.config.Calls) {
			if call.Module == nil && len(m.expandCall(call).Keys) > 0 && !yield(m, call) {
				return
			}
		}
	}
}

// callIn finds a module block in one instance of its caller. A nil snapshot has none.
func (s *Snapshot) callIn(caller model.Module, name string) (*moduleInstance, *config.Call) {
	if s == nil || s.module(caller) == nil {
		return nil, nil
	}
	return s.module(caller), s.module(caller).config.Calls[name]
}
