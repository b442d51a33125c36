// Package risk says what a change puts at stake: data that is lost, a machine that is stopped, a name that two objects would
// have at once. It also holds the gate behind --fail-on. All of it rests on model-labelled facts about resource types.
package risk

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
	"planwalk/provider"
)

// Destroys reports whether a change destroys a managed object, or is a predicted update that may.
func Destroys(change *model.Change) bool {
	if change.Address.Mode != model.Managed || !change.Actions.Has(model.Delete) && !change.MayReplace {
		return false
	}
	if holds, _ := provider.HoldsData(change.Address.Type); !holds {
		return true
	}
	for argument, keeping := range provider.KeptWhen() {
		if text(attribute(change.Before, argument)) == keeping {
			return false
		}
	}
	return true
}

// LosesData reports whether a change destroys an object that stores something. It is not certain if the change is not.
func LosesData(change *model.Change) bool {
	if !Destroys(change) {
		return false
	}
	holds, _ := provider.HoldsData(change.Address.Type)
	return holds
}

// DataWords is a clause on a change that loses data: "loses its data".
func DataWords(change *model.Change) string {
	words := "loses its data"
	if !change.Certain() {
		words = "may lose its data"
	}
	if text(attribute(change.Before, "final_snapshot_identifier")) != "" && text(attribute(change.Before, "skip_final_snapshot")) != "true" {
		words += ", but for a final snapshot"
	}
	return words
}

// Stops lists the arguments of an update in place that stop or restart the machine.
func Stops(change *model.Change) (arguments []string) {
	if !change.Actions.Is(model.Update) {
		return nil
	}
	for _, argument := range provider.Stops(change.Address.Type) {
		var path model.Path
		for name := range strings.SplitSeq(argument, ".") {
			path = append(path, model.StringKey(name), model.IntKey(0))
		}
		path = path[:len(path)-1]
		if !slices.ContainsFunc(model.DifferingPaths(change.Before, change.After), path[:1].Overlaps) {
			continue
		}
		before, after := change.Before.At(path), change.After.At(path)
		if !after.IsKnown() && before.IsKnown() && !before.IsNull() || after.IsKnown() && Canonical(before) != Canonical(after) {
			arguments = append(arguments, argument)
		}
	}
	return arguments
}

func attribute(object model.Lazy, name string) cty.Value {
	return object.At(model.Attribute(name))
}

// text spells a value for comparing. It is empty for one that is unknown or not set.
func text(value cty.Value) string {
	if !value.IsWhollyKnown() {
		return ""
	}
	return Canonical(value)
}

// Canonical spells a value so that two which a provider holds the same are equal. It holds secrets, and is never shown.
func Canonical(value cty.Value) string {
	value, _ = value.Unmark()
	if !model.HasElements(value) {
		if text := strings.Trim(display.Value(value), `"`); text != "null" && text != "false" && text != "0" {
			return text
		}
		return ""
	}
	var parts []string
	for key, element := range model.Elements(value) {
		if text := Canonical(element); text != "" || model.IsSequence(value.Type()) {
			name, _ := key.Name()
			parts = append(parts, name+"="+text)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "{" + strings.Join(parts, "\x00") + "}"
}
