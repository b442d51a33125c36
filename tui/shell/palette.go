package shell

import (
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph"
	"planwalk/model"
	"planwalk/tui/widget"
)

var keyPalette = Key(": ctrl+p", "find", "Find any action or address by name")

// places are the addresses of one analysis, as the palette offers them.
type places struct {
	Choices
	of *analysis.Analysis
}

func openPalette(s *Shell) {
	var choices Choices
	offer := func(a Action, view display.Text, run func()) {
		if a.About != "" && !a.Is(keyPalette) {
			choices.Add(Choice{Label: display.Concat(view, s.Mask().Text(a.About)), Note: s.Mask().Text(a.Label()), Run: run}, a.Help().Desc)
		}
	}
	shared := slices.DeleteFunc(s.SharedKeys(), func(group KeyGroup) bool { return group.Title == movingTitle })
	for _, group := range append([]KeyGroup{{Actions: slices.Concat(s.Side.keys(), s.Tab.View.Actions())}}, shared...) {
		for _, a := range group.Actions {
			if a.Run != nil {
				offer(a, display.Text{}, a.Run)
			}
		}
	}
	addresses := stackChoices(s)
	if !s.Stacks.onTop() {
		addresses = addressChoices(s)
		for _, t := range slices.DeleteFunc(slices.Clone(s.Tabs), func(t *Tab) bool {
			return t == s.Tab || slices.Contains([]string{ConsoleKey, OriginKey, UsesKey}, t.Key)
		}) {
			for _, a := range t.View.Actions() {
				offer(a, display.Format("%s: ", t.Name), func() { runIn(s, t, a.Binding) })
			}
		}
	}
	s.Pick(widget.Bold.Line(display.Lit("Find an action or an address")), Choices{slices.Concat(choices.all, addresses.all), slices.Concat(choices.texts, addresses.texts), addresses.more})
}

// runIn opens a view, and runs one of its actions once the view has loaded.
func runIn(s *Shell, t *Tab, wanted Binding) {
	s.Open(t.Key)
	s.whenIdle(func() {
		render(s) // Some views settle what they show only as they draw.
		for _, a := range s.Tab.View.Actions() {
			if a.Is(wanted) && a.Run != nil {
				a.Run()
				return
			}
		}
		s.Say(display.Format("Select something for %s to work on.", s.Mask().Text(wanted.Label())))
	})
}

func stackChoices(s *Shell) (choices Choices) {
	if s.Stacks.onTop() {
		s.Stacks.Survey()
		choices.more = s.Stacks.blockChoices
		for _, stack := range s.Stacks.set.Stacks {
			choices.Add(Choice{s.Mask().Text(stack.Name), display.Lit("stack"), true, func() { s.Stacks.Enter(stack) }})
		}
	}
	return choices
}

func addressChoices(s *Shell) Choices {
	a := s.analysis
	if s.places.of == a {
		return s.places.Choices
	}
	s.places = places{of: a}
	planned := map[model.Resource]bool{}
	for _, change := range a.Plan.Changes {
		planned[change.Address.Block()] = true
		s.places.Add(Choice{a.Masker().Label(change), s.Mask().Text(display.KindOf(change).Verb()), true, func() { goTo(s, SelectChange(change), ChangesKey) }})
	}
	for _, node := range a.Graph().Nodes() {
		offer := func(note display.Text, view string, to Selection) {
			s.places.Add(Choice{a.Masker().Text(node.String()), note, true, func() { goTo(s, to, view) }})
		}
		switch named := SelectNamed(node.Module, graph.Node{Kind: node.Kind, Name: node.Name}.String()); node.Kind {
		case graph.Resource:
			if !planned[node.Block()] {
				offer(display.Lit("block"), GraphKey, SelectInstance(node.Block().Instance(model.NoKey)))
			}
		case graph.Module, graph.Placeholder:
			offer(display.Lit("module"), GraphKey, SelectModule(node.Module))
		case graph.Variable:
			offer(display.Lit("variable"), InputsKey, named)
		case graph.Output:
			offer(display.Lit("output"), InputsKey, named)
		case graph.Local:
			offer(display.Lit("local value"), OriginKey, named)
		}
	}
	return s.places.Choices
}

// goTo shows an address in the view that suits it, with nothing in the way. From the Graph and the Apply, an instance stays there.
func goTo(s *Shell, to Selection, view string) {
	if view == ChangesKey && (s.Tab.Key == GraphKey || s.Tab.Key == ApplyKey) {
		view = s.Tab.Key
	}
	if s.FindTab(view) == nil {
		view = GraphKey
	}
	if t := s.FindTab(view); t != nil && (t.query != "" || t.Filters && s.filter != NoFilter) {
		t.query, t.loaded = "", false
		actionFilter{s}.ClearFilter()
	}
	s.Pose(view, to, WhereIsIt)
}
