package eval

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// AttributesOf copies an object's attributes. It is empty for anything else.
func AttributesOf(object cty.Value) map[string]cty.Value {
	if !model.IsMapping(object.Type()) {
		return map[string]cty.Value{}
	}
	attributes := make(map[string]cty.Value, model.Length(object))
	maps.Insert(attributes, model.Parts(object))
	return attributes
}

func ValueOf(attribute *config.Attribute) config.Expression {
	if attribute == nil {
		return nil
	}
	return attribute.Value
}

// SameMarks reports whether the same parts of two equal values are sensitive. Terraform updates an object if they are not.
func SameMarks(given, was cty.Value) bool {
	if !model.AnyWithin(given, cty.Value.IsMarked) && !model.AnyWithin(was, cty.Value.IsMarked) {
		return true
	}
	if given.HasMarkDeep(model.Sensitive) != was.HasMarkDeep(model.Sensitive) {
		return false
	}
	if !given.ContainsMarked() || given.IsMarked() || was.IsMarked() {
		return true
	}
	for key, element := range model.Elements(given) {
		if !SameMarks(element, model.Path{key}.In(was)) {
			return false
		}
	}
	return true
}

// FileChanged reports whether a file's content, or its being there, differs between two snapshots.
func FileChanged(now, earlier *Scope, name string) bool {
	digest, exists := now.CallFunction("filesha256", cty.StringVal(name))
	old, existed := earlier.CallFunction("filesha256", cty.StringVal(name))
	return exists != existed || exists && !digest.RawEquals(old)
}
