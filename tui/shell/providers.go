package shell

import (
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/stackset"
)

var keyAskProviders = Key("P", "ask providers", "Start the installed providers, with no credentials, to settle what is in doubt; it asks first")

const askingJob = "Asking providers"

// askProvidersAction asks before it starts any provider.
func askProvidersAction(s *Shell) Action {
	hasQuestion := func(a *analysis.Analysis) bool {
		return a != nil && a.Dir != "" && a.Plan.Source == model.FromPrediction &&
			slices.ContainsFunc(a.Plan.Changes, func(change *model.Change) bool { return change.Askable })
	}
	k, start, wanted := &s.Stacks, func() {}, false
	switch {
	case k.set != nil && k.set.Origin != nil:
		start = func() { k.reload(askingJob, k.set.Origin.AskProviders) }
		wanted = hasQuestion(s.analysis) || k.onTop() && slices.ContainsFunc(k.set.Stacks, func(stack *stackset.Stack) bool { return hasQuestion(stack.Analysis) })
	case s.Options.AskProviders != nil:
		start, wanted = func() { loadAgain(s, askingJob, s.Options.AskProviders) }, hasQuestion(s.analysis)
	}
	return keyAskProviders.Does(func() {
		s.Ask(&Prompt{Label: display.Lit("Start the installed providers? y/n"), Accept: func(answer string) {
			if strings.HasPrefix(strings.ToLower(answer), "y") {
				start()
			}
		}}, "")
	}).When(wanted)
}
