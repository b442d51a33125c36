package predict

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
)

// validate reports what an installed provider finds wrong with the instance's arguments.
func (p *proposal) validate() {
	asked := p.installed()
	if asked == nil || p.address.Mode == model.Ephemeral || p.isValidated || p.presenceOf(p.address).doubt != "" {
		return
	}
	p.isValidated = true
	own, written, ok := p.written(asked, true)
	if !ok || breaksSchema(own, written) { // The check of the schema has said so.
		return
	}
	objections, _ := asked.Validate(p.address.Mode, p.address.Type, written) // A provider that fails here is reported with the analysis.
	for _, objection := range objections {
		at := p.block.Range
		if path := pathOf(objection.Path); len(path) > 0 {
			if name, _ := path[0].Name(); p.block.Body.Attribute(name) != nil {
				at = p.block.Body.Attribute(name).Range
			} else if blocks := p.block.Body.BlocksOf(name); len(blocks) > 0 {
				at = blocks[0].Range
			}
		}
		said := objection.Detail
		if said == "" {
			said = "The " + p.providerName() + " provider refuses this."
		}
		p.snapshot.Report(model.Error(at, objection.Summary, "%s", said))
	}
}

// written is the instance's configuration as its provider takes it. What planwalk is not sure of is unknown, which a provider lets pass.
// For validation, so is what it must not quote, and the name of a file that it would not find.
func (p *proposal) written(asked protocol.Provider, forValidation bool) (own *catalog.Schema, written cty.Value, ok bool) {
	own, err := asked.Schema(p.address.Mode, p.address.Type)
	if err != nil {
		return nil, cty.NilVal, false
	}
	arguments := map[string]cty.Value{}
	for name, value := range p.asWritten {
		value = term.Forget(value)
		if forValidation {
			value = withoutSecrets(value)
		}
		namesFile := provider.NamesFile(name) || slices.Contains(provider.Facts(p.address.Type).Reads, name)
		isSecret := own.Fields[name] != nil && (own.Fields[name].Sensitive || own.Fields[name].WriteOnly)
		if p.given.Doubts[name].Hard || forValidation && !value.IsNull() && (isSecret || namesFile && p.readsFile(provider.Facts(p.address.Type))) {
			value = cty.DynamicVal
		}
		arguments[name], _ = value.UnmarkDeep()
	}
	written, err = protocol.Shape(own, arguments)
	return own, written, err == nil
}

func withoutSecrets(value cty.Value) cty.Value {
	switch {
	case !value.ContainsMarked(), value.IsNull():
		return value
	case value.IsMarked():
		return cty.UnknownVal(value.Type())
	}
	return term.Rebuild(value, func(_ model.Key, element cty.Value) cty.Value { return withoutSecrets(element) })
}

// breaksSchema reports whether a block lacks what is required, or sets what only the provider may.
func breaksSchema(schema *catalog.Schema, block cty.Value) bool {
	if !block.IsKnown() || block.IsNull() {
		return false
	}
	for name, field := range schema.Fields {
		switch value := block.GetAttr(name); {
		case !value.IsKnown():
		case field.Block == nil:
			if value.IsNull() && field.Required || !value.IsNull() && !field.Required && !field.Optional {
				return true
			}
		case field.Nesting == catalog.Single:
			if breaksSchema(field.Block, value) {
				return true
			}
		case value.LengthInt() == 0 && field.MinItems > 0, slices.ContainsFunc(value.AsValueSlice(), func(one cty.Value) bool { return breaksSchema(field.Block, one) }):
			return true
		}
	}
	return false
}
