package eval

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// AttributesOf copies an object's attributes. It is empty for anything else.
func AttributesOf(object cty.Value) map[string]cty.Value {
	attributes := map[string]cty.Value{}
	for key, value := range model.Elements(object) {
		if name, ok := key.Name(); ok {
			attributes[name] = value
		}
	}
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
