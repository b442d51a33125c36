package cause

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/model"
	"planwalk/model/term"
)

// Values spells an old and a new value within width cells each. A text of several lines gives nothing: see Lines.
func Values(before, after cty.Value, width int) string {
	switch {
	case after == cty.NilVal || isDocument(before, after):
		return ""
	case before == cty.NilVal:
		return "now " + display.Short(after, width)
	}
	old, now := display.Pair(before, after, width)
	if term.Of(before) != nil && term.Of(after) != nil && now != display.Value(after) { // "(id of … → (new id of …" would say nothing.
		return ""
	}
	return old + " → " + now
}

// isDocument asks only whether there are Lines. The values have been masked, so there is nothing more to hide.
func isDocument(before, after cty.Value) bool {
	return !before.IsMarked() && !after.IsMarked() && Lines(display.NewMasker(secret.Revealing()), before, after) != nil
}

// Lines is the change inside a document, such as a script, a policy or encoded user data. It is nil for any other value.
func Lines(mask display.Masker, before, after cty.Value) []display.DiffLine {
	if before == cty.NilVal || after == cty.NilVal || before.Type() != cty.String || after.Type() != cty.String || model.Same(before, after) {
		return nil
	}
	wrap := func(value cty.Value) cty.Value { return cty.ObjectVal(map[string]cty.Value{"text": value}) }
	var changed []display.DiffLine
	for _, line := range mask.Diff(wrap(before), wrap(after), nil, false) {
		if line.Depth > 0 && line.Kind != display.Unchanged && line.Kind != display.Note {
			line.Depth = 0
			changed = append(changed, line)
		}
	}
	return changed
}
