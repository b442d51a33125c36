package predict

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
)

// This file asks a provider about an edit with no state. The provider plans the create of the earlier version, what an apply would
// add to that is made up, and the edit is planned against the result. That is done twice, with other values, and the answers must agree.

func (e edit) fromImagined(found []finding, before cty.Value) (answer, error) {
	made, wasMade := e.past.made[e.origin()]
	if !wasMade {
		return answer{}, protocol.ErrMadeUp
	}
	was := map[string]cty.Value{}
	for name, field := range e.own.Fields {
		now := cmp.Or(e.now[name], model.Null)
		was[name] = cmp.Or(made.asWritten[name], model.Null)
		switch verdict := term.Compare(now, was[name]).Verdict; {
		case verdict == term.Same:
		case verdict == term.Unsure, !was[name].IsWhollyKnown(), !isSpellable(now, field.ValueType()), !isSpellable(was[name], field.ValueType()):
			e.held[name] = true
		case model.IsBlank(was[name]) && e.isFilledByCloud(name, found, before):
			e.held[name] = true
		}
	}
	for name, value := range made.asWritten {
		if e.own.Fields[name] == nil && !conform.IsUnset(value) {
			return answer{}, fmt.Errorf("this version of it has no argument %s, which was set", name)
		}
	}
	first, err := e.trial(was, false)
	if err != nil {
		return answer{}, err
	}
	second, err := e.trial(was, true)
	if err != nil {
		return answer{}, err
	}
	// What a provider does not miss when it is taken out, the cloud may have filled in before it was written.
	undoing := e
	undoing.now = was
	var undone answer
	var undoErr error
	if first.findings != nil {
		undone, undoErr = undoing.trial(e.edited(was), false)
	}
	for i, found := range first.findings {
		name := found.argument()
		now := cmp.Or(e.now[name], model.Null)
		isAdded, isMissed := model.IsBlank(was[name]) && !conform.IsUnset(now), slices.ContainsFunc(undone.findings, func(other finding) bool { return other.argument() == name })
		switch {
		case !slices.ContainsFunc(second.findings, func(other finding) bool { return other.argument() == name && other.forcing == found.forcing }),
			undoErr == nil && !isMissed && !conform.IsUnset(now) && now.IsWhollyKnown(), undoErr != nil && isAdded && now.IsWhollyKnown():
			first.findings[i] = found.likely("only a real apply would tell whether %s was the same before")[0]
			// Whoever writes out what the cloud had filled in is unlikely to mean a replacement.
			first.findings[i].suspect = conform.IsUnset(was[name]) && (conform.IsUnset(now) || found.forcing == catalog.Forces)
		case (term.In(now) || term.In(was[name])) && term.Compare(found.path[1:].In(now), found.path[1:].In(was[name])).Verdict != term.Differs:
			first.findings[i] = found.likely("only a real apply would tell whether %s was the same before")[0]
		}
	}
	for _, found := range second.findings {
		if !slices.ContainsFunc(first.findings, func(other finding) bool {
			return other.argument() == found.argument() && other.forcing == found.forcing
		}) {
			first.findings = append(first.findings, found.unlikely("only a real apply would tell whether %s changes")...)
		}
	}
	maps.DeleteFunc(first.foreseen, func(name string, value cty.Value) bool {
		other, agreed := second.foreseen[name]
		if value == cty.NilVal || other == cty.NilVal {
			return !agreed || value != cty.NilVal || other != cty.NilVal
		}
		return !value.RawEquals(other) || provider.IsMadeUp(value) || value.IsKnown() && len(provider.Withheld(e.settings)) > 0
	})
	return first, nil
}

// isFilledByCloud reports whether the catalog has a value for an argument that was not written. Real applies taught it that,
// so what it has found is better than any answer about a made-up object.
func (e edit) isFilledByCloud(name string, found []finding, before cty.Value) bool {
	field := e.field(name)
	if e.isUncharted() || field == nil || field.Default != cty.NilVal {
		return false
	}
	return field.Computed || e.observations()[name].Lingers || !model.IsBlank(model.Attribute(name).In(before)) ||
		field.Block != nil && !slices.ContainsFunc(found, func(f finding) bool { return f.argument() == name })
}

// edited holds the arguments as they are now, but for those that are held.
func (e edit) edited(was map[string]cty.Value) map[string]cty.Value {
	all := maps.Clone(was)
	for name := range all {
		if !e.held[name] {
			all[name] = cmp.Or(e.now[name], model.Null)
		}
	}
	return all
}

// trial plans the edit against one made-up object. In the second, the cloud has filled in just what is written now.
func (e edit) trial(was map[string]cty.Value, isSecond bool) (answer, error) {
	old, edited := map[string]cty.Value{}, maps.Clone(e.now)
	for name, field := range e.own.Fields {
		old[name] = spelled(was[name], field.ValueType(), isSecond, true)
		if edited[name] = old[name]; !e.held[name] {
			edited[name] = spelled(cmp.Or(e.now[name], model.Null), field.ValueType(), isSecond, false)
		}
	}
	oldConfig, err := protocol.Shape(e.own, old)
	if err != nil {
		return answer{}, err
	}
	newConfig, err := protocol.Shape(e.own, edited)
	if err != nil {
		return answer{}, err
	}
	created, err := e.asked.Plan(e.address.Type, e.settings, cty.NullVal(oldConfig.Type()), oldConfig)
	if err != nil {
		return answer{}, err
	}
	prior := protocol.Filled(created.Planned, newConfig, isSecond)
	// An object that its own configuration would change is not one that an apply leaves.
	if control, err := e.asked.Plan(e.address.Type, e.settings, prior, oldConfig); err != nil {
		return answer{}, err
	} else if !protocol.Equal(control.Planned, prior) {
		return answer{}, protocol.ErrMadeUp
	}
	plan, err := e.asked.Plan(e.address.Type, e.settings, prior, newConfig)
	if err != nil {
		return answer{}, err
	}
	return e.read(prior, plan), nil
}

// isSpellable reports whether each token in a value stands for one text, so that a difference survives their being made up.
func isSpellable(value cty.Value, kind cty.Type) bool {
	if !term.In(value) {
		return true
	}
	if value, _ = value.Unmark(); value.Type() == cty.String {
		return kind == cty.String && !term.Any(value, func(t *term.Term) bool { return t.Op == term.Choice || t.Op == term.Collection })
	}
	for key, element := range model.Elements(value) {
		if !isSpellable(element, memberType(kind, key)) {
			return false
		}
	}
	return true
}

func memberType(kind cty.Type, key model.Key) cty.Type {
	switch name, _ := key.Name(); {
	case kind.IsCollectionType():
		return kind.ElementType()
	case kind.IsObjectType() && kind.HasAttribute(name):
		return kind.AttributeType(name)
	case kind.IsObjectType() && key == model.IntKey(0): // A single block is written as a list of one.
		return kind
	}
	return cty.DynamicPseudoType
}

// spelled makes up a value for each token, the same one wherever it stands. What is unknown stays so, unless it isPast.
func spelled(value cty.Value, kind cty.Type, isSecond, isPast bool) cty.Value {
	value, _ = value.Unmark()
	spell := func(text string) string {
		var all strings.Builder
		for piece, t := range term.Pieces(text) {
			if t != nil {
				piece = fmt.Sprintf("m%.6x", sha256.Sum256(fmt.Append(nil, strings.Trim(piece, `"`), isSecond)))
			}
			all.WriteString(piece)
		}
		return all.String()
	}
	switch text, isText := model.TextOf(value); {
	case !value.IsKnown() && isPast:
		return protocol.MadeUp(kind, fmt.Sprint("made-up-", isSecond))
	case !value.IsKnown() || value.IsNull():
		return value
	case isText && !term.InText(text):
		return value
	case isText && !isPast && slices.ContainsFunc(term.LeavesOf(value), func(t *term.Term) bool { return t.Source == term.Renewed }):
		return cty.UnknownVal(kind)
	case isText && (kind == cty.String || kind == cty.DynamicPseudoType):
		return cty.StringVal(spell(text))
	case isText:
		return protocol.MadeUp(kind, map[bool]string{false: "made-up"}[isSecond])
	case !model.HasElements(value) || value.LengthInt() == 0:
		return value
	}
	var listed []cty.Value
	named := map[string]cty.Value{}
	for key, element := range model.Elements(value) {
		element = spelled(element, memberType(kind, key), isSecond, isPast)
		name, _ := key.Name()
		listed, named[spell(name)] = append(listed, element), element
	}
	if model.IsMapping(value.Type()) {
		return cty.ObjectVal(named)
	}
	return cty.TupleVal(listed)
}

// presets lists the attributes of a new object that its provider may know while planning, where the catalog cannot tell.
func (p *proposal) presets() (names []string) {
	asked := p.installed()
	if asked == nil || p.address.Mode != model.Managed || !p.isUncharted() {
		return nil
	}
	planned := cty.NilVal
	if own, written, ok := p.written(asked, false); ok && p.canAsk() && len(p.given.Doubts) == 0 && !term.In(cty.ObjectVal(p.given.Values)) {
		plan, _ := asked.Plan(p.address.Type, p.providerSettings(p.scope.In, p.block.Provider), cty.NullVal(own.ObjectType()), written)
		planned = plan.Planned
	}
	for name, field := range p.schema.Fields {
		isLeft := field.Computed && field.Default == cty.NilVal && conform.IsUnset(p.given.Values[name])
		if isLeft && (planned == cty.NilVal && name != "id" || planned != cty.NilVal && model.Attribute(name).In(planned).IsKnown()) {
			names = append(names, name)
		}
	}
	return names
}
