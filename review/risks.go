package review

import (
	"slices"
	"time"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/internal/memo"
	"planwalk/internal/parallel"
	"planwalk/model"
)

// Risk is harm that the apply does to the instances of one block, or a warning.
type Risk struct {
	Kind  RiskKind
	Stack display.Text
	// Label names the instances, and is empty for a warning. Words go on from it: "is replaced, and down for ~45s".
	Label, Words display.Text
	Addresses    []display.Text
	// Down is the longest that one of them is down, or zero.
	Down  time.Duration
	Place Place

	// isRoutine says that it happens on every plan, to something that is no service, such as a null_resource with a timestamp() for a trigger.
	isRoutine bool
}

// RiskKind is the kind of a risk, as JSON spells it.
type RiskKind string

// The kinds of risk.
const (
	DataLoss  RiskKind = "data_loss"
	Warning   RiskKind = "warning"
	Destroyed RiskKind = "destroyed"
	Stopped   RiskKind = "stopped"
)

var riskOrder = []RiskKind{DataLoss, Warning, Destroyed, Stopped}

// timing is what the order of an apply does to the objects at risk.
type timing struct {
	played  *schedule.Schedule
	err     error
	windows map[*model.Change]apply.Window
}

// timingOf starts on a real plan at once. A prediction waits until it is asked, since it shares its inputs with the tracing.
func timingOf(a *analysis.Analysis, scenario schedule.Scenario) func() timing {
	play := func() timing {
		t := timing{windows: map[*model.Change]apply.Window{}}
		if t.played, t.err = schedule.Play(a, scenario); t.err == nil {
			for _, window := range t.played.Windows() {
				t.windows[window.Change] = window
			}
			t.played.Clashes() // The search is kept, and is slow enough to be done ahead.
		}
		return t
	}
	switch {
	case !slices.ContainsFunc(a.Plan.Changes, isAtRisk):
	case a.Plan.Source == model.FromPlan:
		return parallel.Ahead(play)
	default:
		parallel.Ahead(a.Order)
	}
	return play
}

func isAtRisk(change *model.Change) bool { return risk.Destroys(change) || risk.Stops(change) != nil }

func (b *builder) addRisks(p part, timed func() timing) {
	a := p.Analysis
	warn := func(words display.Text) { b.Risks = append(b.Risks, Risk{Kind: Warning, Stack: p.name, Words: words}) }
	atRisk := slices.DeleteFunc(p.Changes(), func(c *model.Change) bool { return !isAtRisk(c) })
	// What is doubted only because of another change is named under that one, unless it holds data.
	followers := map[model.Resource][]*model.Change{}
	atRisk = slices.DeleteFunc(atRisk, func(c *model.Change) bool {
		follows := c.Follows != nil && risk.Destroys(c.Follows) && !risk.LosesData(c)
		if follows {
			followers[c.Follows.Address.Block()] = append(followers[c.Follows.Address.Block()], c)
		}
		return follows
	})
	if len(atRisk) == 0 {
		return
	}
	t := timed()
	if t.err != nil {
		warn(display.Format("What is down is not known: %s", p.mask.Block(t.err.Error()).Lines()[0]))
	} else {
		for _, clash := range t.played.ClashWords() {
			warn(p.mask.Text(clash))
		}
	}
	type alike struct {
		block model.Resource
		words display.Text
	}
	for _, group := range memo.GroupBy(atRisk, func(c *model.Change) alike { return alike{c.Address.Block(), harmWords(p.mask, c)} }) {
		first := group[0]
		one := Risk{Kind: Destroyed, Stack: p.name, Label: p.mask.Text(schedule.Fold(a.Stack, group)), Words: harmWords(p.mask, first), Place: p.placeOf(a.Declaration(first.Address.Resource))}
		if risk.LosesData(first) {
			one.Kind = DataLoss
		} else if !risk.Destroys(first) {
			one.Kind = Stopped
		}
		one.isRoutine = one.Kind == Destroyed && !model.IsCloud(first.Address.Type) && !slices.ContainsFunc(group, func(c *model.Change) bool { return !b.entries[c].EveryPlan })
		for _, change := range group {
			one.Addresses = append(one.Addresses, p.mask.Label(change))
			if window := t.windows[change]; !window.Overlap {
				one.Down = max(one.Down, window.End-window.Start)
			}
		}
		one.Words = display.Concat(one.Words, downWords(t.played, one.Down))
		if following := followers[first.Address.Block()]; following != nil && !first.Certain() {
			var names []display.Text
			for _, change := range following {
				names = append(names, p.mask.Label(change))
			}
			one.Words = display.Format("%s; if it is, %s may be too", one.Words, display.Listed(names, 2))
			one.Addresses = append(one.Addresses, names...)
			delete(followers, first.Address.Block())
		}
		b.Risks = append(b.Risks, one)
		if block := a.Config.Resource(first.Address.Resource); block != nil && block.PreventDestroy.On && risk.Destroys(first) {
			at := p.placeOf(block.PreventDestroy.Range)
			b.Risks = append(b.Risks, Risk{Kind: Warning, Stack: p.name, Place: at, Words: display.Format("prevent_destroy at %s stops any plan that destroys %s.", at.Location(), one.Label)})
		}
	}
}

func harmWords(mask display.Masker, change *model.Change) display.Text {
	words := display.Lit("is destroyed")
	switch {
	case !risk.Destroys(change) && !change.Certain():
		return display.Format("may be stopped to change %s", display.Listed(mask.Texts(risk.Stops(change)), 3))
	case !risk.Destroys(change):
		return display.Format("is likely stopped to change %s", display.Listed(mask.Texts(risk.Stops(change)), 3))
	case change.MayReplace || !change.Certain() && change.Actions.Replaces():
		words = display.Lit("may be replaced")
	case !change.Certain():
		words = display.Lit("may be destroyed")
	case change.Actions.CreatesFirst():
		words = display.Lit("is replaced, the new one first")
	case change.Actions.Replaces():
		words = display.Lit("is replaced")
	}
	if risk.LosesData(change) {
		words = display.Format("%s and %s", words, public.Text(risk.DataWords(change)))
	}
	return words
}

// downWords leaves out the instant that it takes to replace an object with no service behind it.
func downWords(played *schedule.Schedule, down time.Duration) display.Text {
	if down < time.Second {
		return display.Text{}
	}
	return display.Format(", down for %s", public.Text(played.Time(down)))
}
