package shell

import (
	"slices"

	"planwalk/model"
)

var (
	keyOrigin     = Key(OriginKey, "what sets it", "Follow the selection's values back to the lines where they are written")
	keyUses       = Key(UsesKey, "what uses it", "Follow the selection forward to the arguments and outputs that read it")
	keyDependents = Key("d", "dependents", "List all that depends on the selection")
	keySwitches   = Key("o", "what turns it off", "List the variables that switch the selection on or off")
)

// Question is something that the user wants to know of the selection.
type Question uint8

const (
	WhereIsIt Question = iota
	WhatDependsOnIt
	WhatSwitchesIt
)

// Answerer is a view that arranges itself for a question. It ignores those that are not for it.
type Answerer interface{ Answer(Question) }

// Pose takes a question about a selection to a view.
func (s *Shell) Pose(key string, about Selection, question Question) {
	s.Follow(key, about)
	if view, answers := s.Tab.View.(Answerer); answers && s.Tab.Key == key {
		view.Answer(question)
	}
}

func questionActions(s *Shell) []Action {
	chosen := s.selection
	// These views may be on something else while a resource is selected.
	inSight := chosen != (Selection{}) && !slices.Contains([]string{TemplatesKey, ProblemsKey, ConsoleKey}, s.Tab.Key) && (s.Tab.Key != InputsKey || chosen.Name != "")
	pose := func(b Binding, key string, question Question, applies bool) Action {
		return b.Does(func() { s.Pose(key, chosen, question) }).When(applies && s.FindTab(key) != nil)
	}
	follow := func(way Binding) Action {
		return way.Does(func() { s.Open(way.Label()) }).When(inSight && s.Tab.Key != way.Label() && s.FindTab(way.Label()) != nil)
	}
	return []Action{
		follow(keyOrigin), follow(keyUses),
		pose(keyDependents, GraphKey, WhatDependsOnIt, inSight),
		pose(keySwitches, InputsKey, WhatSwitchesIt, inSight && chosen.Name == "" && (chosen.IsModule || isRepeated(s, chosen))),
	}
}

// isRepeated reports whether count, for_each or enabled is on a block, or on a module around it.
func isRepeated(s *Shell, chosen Selection) bool {
	config := s.analysis.Config
	if block := config.Resource(chosen.Resource); block != nil {
		if name, _ := block.Argument(); name != "" {
			return true
		}
	}
	return slices.ContainsFunc(chosen.Module.Lineage(), func(module model.Module) bool {
		call := config.Call(module)
		return call != nil && (call.Count != nil || call.ForEach != nil || call.Enabled != nil)
	})
}
