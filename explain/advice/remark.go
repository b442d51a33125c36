package advice

import (
	"fmt"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/risk"
	"planwalk/model"
)

func (t *Adviser) remark(e *cause.Explanation) {
	change := e.Change
	block, name := t.Now.Config.Resource(change.Address.Resource), t.Text(change.Address.Block().String())
	if change.Actions.Has(model.Delete) || change.MayReplace {
		if risk.LosesData(change) {
			e.Warnings = append(e.Warnings, name+" holds data, which is lost when it is destroyed.")
		}
		if block != nil && block.PreventDestroy.On && change.Deposed == "" {
			e.Warnings = append(e.Warnings, fmt.Sprintf("prevent_destroy on %s (%s) stops any plan that destroys it.", name, display.Location(block.PreventDestroy.Range)))
		}
	}
	if pair := (risk.Pair{Old: change, New: change}); change.Actions.CreatesFirst() && pair.SharesName(t.Now.Config) {
		e.Warnings = append(e.Warnings, name+risk.ClashInReplacement(pair))
	}
	if on, from := t.Graph.CreateFirst(change.Address.Block()); change.Actions.CreatesFirst() && on {
		note := fmt.Sprintf("%s is created first, by its create_before_destroy (%s).", name, display.Location(block.CreateBeforeDestroy.Range))
		if dependent := t.Now.Config.Resource(from); dependent != nil {
			note = fmt.Sprintf("%s is created first: it inherits create_before_destroy from its dependent %s (%s).",
				name, t.Text(from.String()), display.Location(dependent.CreateBeforeDestroy.Range))
		}
		e.Notes = append(e.Notes, note)
	}
	var sufficient []string
	for _, one := range e.Causes {
		if one.Certain && one.Suffices && one.Kind != cause.DeferredRead && one.Rename == nil {
			sufficient = append(sufficient, one.Subject)
		}
	}
	if len(sufficient) > 1 && change.Actions.Replaces() {
		e.Notes = append(e.Notes, fmt.Sprintf("%s each replace %s alone, so undoing one is not enough.", display.List(sufficient, 4), name))
	}
}
