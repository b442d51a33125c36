package changes

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
)

// Extra is a part of a plan that is no change of a resource. Its text is fit to show.
type Extra struct {
	Kind            ExtraKind
	Address, Detail string
}

// ExtraKind says what an Extra is, as JSON spells it.
type ExtraKind string

// The kinds of Extra, in the order in which they are shown.
const (
	FailedCheck ExtraKind = "failed_check"
	Invocation  ExtraKind = "invocation"
	Deferred    ExtraKind = "deferred"
	Ephemeral   ExtraKind = "ephemeral"
)

// Title is the heading for the extras of one kind.
func (k ExtraKind) Title() string {
	return map[ExtraKind]string{
		FailedCheck: "Checks that fail", Invocation: "Actions to invoke", Deferred: "Put off until a later plan", Ephemeral: "Opened while it runs, and never stored",
	}[k]
}

// Extras lists the failed checks, the actions to invoke, the deferred changes and the ephemeral resources.
func Extras(a *analysis.Analysis) (extras []Extra) {
	add := func(kind ExtraKind, address, detail string) {
		extras = append(extras, Extra{kind, a.Text(address), a.Text(detail)})
	}
	for _, check := range a.Plan.Checks {
		add(FailedCheck, check.Address, strings.Join(strings.Fields(strings.Join(check.Messages, " ")), " "))
	}
	for _, invocation := range a.Plan.Invocations {
		when := "asked for with -invoke"
		if invocation.Event != "" {
			when = strings.ReplaceAll(invocation.Event, "_", " ") + " of " + a.Address(invocation.Trigger)
		}
		if arguments := invocation.Arguments.Get(); !arguments.IsNull() {
			when += ": " + display.Short(withoutNulls(a.Secrets.Mask(arguments)), 100)
		}
		add(Invocation, invocation.Address, when)
	}
	for _, change := range a.Plan.Deferred {
		add(Deferred, a.Label(change), change.Actions.Verb()+"; "+change.Doubt)
	}
	if a.Plan.Source == model.FromState || slices.ContainsFunc(a.Plan.Changes, func(c *model.Change) bool { return c.Actions.Is(model.Open) }) {
		return extras
	}
	for address, module := range a.Config.Modules() { // Only OpenTofu lists them among the changes.
		for _, block := range module.SortedResources() {
			if block.Mode == model.Ephemeral {
				add(Ephemeral, block.In(address).String(), "")
			}
		}
	}
	return extras
}

func withoutNulls(object cty.Value) cty.Value {
	set := map[string]cty.Value{}
	for key, value := range model.Elements(object) {
		if name, _ := key.Name(); !value.IsNull() {
			set[name] = value
		}
	}
	return cty.ObjectVal(set)
}
