package eval

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// noteInvocations records the action blocks that a change sets off. A replacement counts as a create.
func (p *proposal) noteInvocations(change *model.Change) {
	for _, trigger := range p.block.ActionTriggers {
		if trigger.Condition != nil && converted(p.scope.Value(trigger.Condition), cty.Bool).RawEquals(cty.False) {
			continue
		}
		for _, event := range trigger.Events {
			_, action, _ := strings.Cut(event, "_")
			if !change.Actions.Has(model.Action(action)) {
				continue
			}
			for _, entry := range trigger.Actions {
				address := p.address.Module.Qualify(config.ActionName(entry))
				p.invocations = append(p.invocations, model.Invocation{Address: address, Trigger: p.address, Event: event})
			}
		}
	}
}
