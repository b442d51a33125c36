package survey

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// Leaf is one plain value within an instance, or one that cannot be looked into.
type Leaf struct {
	Use      *Use
	Instance model.Instance
	Path     model.Path
	Value    cty.Value
}

// walk visits the leaves of a value, and passes over nulls. The path is valid only during the call.
func walk(value cty.Value, path model.Path, visit func(model.Path, cty.Value)) {
	switch {
	case value == cty.NilVal:
	case value.IsMarked() || !value.IsKnown():
		visit(path, value)
	case value.IsNull():
	case model.HasElements(value):
		for key, element := range model.Elements(value) {
			walk(element, append(path, key), visit)
		}
	default:
		visit(path, value)
	}
}

// plainText spells a leaf that is wholly known, and no secret.
func plainText(value cty.Value) (text string, known bool) {
	switch {
	case value == cty.NilVal || value.IsMarked() || !value.IsKnown() || value.IsNull():
		return "", false
	case value.Type() == cty.String:
		return value.AsString(), !term.InText(value.AsString())
	case value.Type() == cty.Bool:
		return strconv.FormatBool(value.True()), true
	case value.Type() == cty.Number:
		return display.Value(value), true
	}
	return "", false
}

// knownText is plainText that keeps the known stretches of a string, such as the host in a URL with a made-up id.
func knownText(value cty.Value) string {
	text, known := plainText(value)
	if known || text == "" {
		return text
	}
	var stretches []string
	for stretch, standIn := range term.Pieces(text) {
		if standIn == nil {
			stretches = append(stretches, stretch)
		}
	}
	return strings.Join(stretches, "\n")
}

// leaves lists those of an instance that a test picks.
func (u *Use) leaves(instance Instance, picks func(model.Path, cty.Value) bool) (leaves []Leaf) {
	walk(instance.Value, nil, func(path model.Path, value cty.Value) {
		if picks(path, value) {
			leaves = append(leaves, Leaf{u, instance.Address, slices.Clone(path), value})
		}
	})
	return leaves
}

// isWritten leaves out what only the provider fills in.
func (u *Use) isWritten(path model.Path) bool {
	if u.body == nil || len(path) == 0 {
		return true
	}
	name, _ := path[0].Name()
	return u.body.Sets(name)
}

// Sizes are the arguments that say how large its instances are, once for each value.
func (u *Use) Sizes() (sizes []Leaf) {
	seen := map[[2]string]bool{}
	for _, instance := range u.Instances {
		sizes = append(sizes, u.leaves(instance, func(path model.Path, value cty.Value) bool {
			var names []string
			for _, key := range path {
				if name, isName := key.Name(); isName {
					names = append(names, name)
				}
			}
			argument := strings.Join(names, ".")
			if !provider.IsSize(argument) || !u.isWritten(path) {
				return false
			}
			key := [2]string{argument, knownText(value)}
			defer func() { seen[key] = true }()
			return !seen[key]
		})...)
	}
	return sizes
}

// Name is the leaf's path, fit to show, or else the name of the value that it is.
func (l Leaf) Name() display.Text {
	if l.Use.body == nil && l.Use.Kind != Provider || len(l.Path) == 0 {
		return l.Use.Sheet.Masker().Name(l.Use.Name + l.Path.Suffix())
	}
	return l.Use.Sheet.Masker().Name(l.Path.String())
}

// Spelled is the value on one line of some width.
func (l Leaf) Spelled(width int) display.Text {
	if !l.Value.IsKnown() && !l.Value.IsMarked() {
		return display.Lit("(not known)")
	}
	return l.Use.Sheet.Masker().Short(l.Value, width)
}
