package plantext

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/loader/rawjson"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/provider/catalog"
)

// side is the old or the new value, as the sign of the lines that only it has.
type side byte

const (
	before side = '-'
	after  side = '+'
)

func (s side) has(sign byte) bool { return sign != '+' && sign != '-' || sign == byte(s) }

// reading says how a term is turned into a value.
type reading struct {
	side
	// schema is that of the block at hand, or nil.
	schema *catalog.Schema
	inJSON bool
	// masked says that a CI system has written over something in the resource.
	masked bool
}

func (r reading) within(name string) (inner reading, field *catalog.Field) {
	if inner = (reading{side: r.side, inJSON: r.inJSON, masked: r.masked}); r.schema != nil && r.schema.Fields[name] != nil {
		field = r.schema.Fields[name]
		inner.schema = field.Block
	}
	return inner, field
}

// item does not let a mask make a change look like none: "***" -> "***".
func (r reading) item(it *item) cty.Value {
	value := r.shown(it)
	if other := r; r.masked && r.side == before && it.sign == '~' && !it.sameValue && !value.IsMarked() {
		if other.side = after; value.RawEquals(other.shown(it)) {
			return notShown(true)
		}
	}
	return value
}

func (r reading) shown(it *item) cty.Value {
	chosen := it.first
	if r.side == after && it.second != nil {
		chosen = it.second
	}
	differs := r.side == before && it.sign == '~' && !it.sameValue
	switch {
	case chosen == nil:
		return notShown(differs)
	case chosen.kind == sensitive || chosen.kind == mapping && chosen.text == secretBlock:
		return notShown(differs).Mark(model.Sensitive)
	case chosen.kind == unknown && (differs || r.inJSON), chosen.kind > skipped && chosen.kind != mapping && (chosen.damaged || !chosen.closed):
		return notShown(differs)
	case chosen.kind == jsonDocument && len(chosen.items) > 0:
		text := string(display.JSON(reading{side: r.side, inJSON: true}.item(chosen.items[0])))
		if it.respaced && r.side == before {
			text += "\n"
		}
		return cty.StringVal(text)
	}
	return r.term(chosen)
}

func notShown(old bool) cty.Value {
	if old {
		return cty.StringVal(abridged.NotShownBefore)
	}
	return cty.StringVal(abridged.NotShown)
}

func (r reading) term(t *term) cty.Value {
	switch t.kind {
	case unknown:
		return cty.DynamicVal
	case heredoc:
		return cty.StringVal(strings.ToValidUTF8(t.heredocText(r.side), "\uFFFD"))
	case mapping:
		return r.mapping(t)
	case sequence:
		var elements []cty.Value
		for _, it := range t.items {
			if it.first.kind == skipped {
				for range it.first.hidden {
					elements = append(elements, notShown(false))
				}
			} else if r.has(it.sign) {
				elements = append(elements, r.item(it))
			}
		}
		return cty.TupleVal(elements)
	}
	if text, err := strconv.Unquote(t.text); err == nil {
		return cty.StringVal(strings.ToValidUTF8(text, "\uFFFD"))
	}
	if value := jsontext.Value(t.text); value.IsValid() {
		return rawjson.Value(value, nil, nil)
	}
	return cty.StringVal(strings.ToValidUTF8(strings.Trim(t.text, `"`), "\uFFFD"))
}

func (r reading) mapping(t *term) cty.Value {
	attributes := make(map[string]cty.Value, len(t.items))
	blocks := map[string][]*item{}
	for _, it := range t.items {
		if inner, _ := r.within(it.name); it.isBlock {
			blocks[it.name] = append(blocks[it.name], it)
		} else if r.has(it.sign) {
			attributes[strings.ToValidUTF8(it.name, "\uFFFD")] = inner.item(it)
		}
	}
	for name, items := range blocks {
		attributes[strings.ToValidUTF8(name, "\uFFFD")] = r.blocks(name, items)
	}
	hidden := t.hidden
	if t.damaged || !t.closed {
		hidden = abridged.Uncounted
	}
	if r.inJSON && hidden > 0 {
		attributes[abridged.NotShown], hidden = notShown(false), 0
	}
	return abridged.Object(attributes, hidden)
}

// blocks collects the blocks of one type as plan JSON would. With no schema, a single block is a list of one.
func (r reading) blocks(name string, items []*item) cty.Value {
	inner, field := r.within(name)
	var list []cty.Value
	labelled := map[string]cty.Value{}
	for _, it := range items {
		// `~ disk (known after apply)` and `disk {…} -> (known after apply)` speak of all blocks of the type.
		isUnknown := it.first.kind == unknown || it.second != nil && it.second.kind == unknown
		switch {
		case isUnknown && r.side == after && (it.first.kind == unknown || len(items) == 1):
			return cty.DynamicVal
		case it.first.kind == unknown || !r.has(it.sign):
		case it.label != "":
			labelled[strings.ToValidUTF8(it.label, "\uFFFD")] = inner.item(it)
		default:
			list = append(list, inner.item(it))
		}
	}
	switch isSingle := field != nil && field.Block != nil && field.Nesting == catalog.Single; {
	case items[0].label != "":
		return cty.ObjectVal(labelled)
	case isSingle && len(list) == 0:
		return model.Null
	case isSingle:
		return list[0]
	}
	return cty.TupleVal(list)
}

// forcing lists the paths in a mapping that are marked "forces replacement". As in plan JSON, a path ends at a set and at a document.
func forcing(t *term, at model.Path, schema func() *catalog.Schema) (paths []model.Path) {
	position := map[string]int{}
	for _, it := range t.items {
		index := position[it.name]
		if it.sign != '-' {
			position[it.name] += max(1, it.first.skips())
		}
		if !it.forcesWithin() {
			continue
		}
		inner, field := reading{schema: schema()}.within(it.name)
		path := at.Join(model.StringKey(it.name))
		switch {
		case t.kind == sequence && it.forces:
			return []model.Path{at}
		case t.kind == sequence:
			path = at.Join(model.IntKey(index))
		case it.forces || field != nil && field.Block != nil && field.Nesting == catalog.Set:
			paths = append(paths, path)
			continue
		case it.label != "":
			path = path.Join(model.StringKey(it.label))
		case it.isBlock && (field == nil || field.Block == nil || field.Nesting != catalog.Single):
			path = path.Join(model.IntKey(index))
		}
		if it.second != nil || it.first.kind == jsonDocument {
			paths = append(paths, path)
		} else {
			paths = append(paths, forcing(it.first, path, func() *catalog.Schema { return inner.schema })...)
		}
	}
	return paths
}

func (t *term) skips() int {
	if t.kind == skipped {
		return t.hidden
	}
	return 0
}

func (it *item) forcesWithin() bool {
	for _, t := range []*term{it.first, it.second} {
		for i := 0; t != nil && i < len(t.items); i++ {
			if t.items[i].forcesWithin() {
				return true
			}
		}
	}
	return it.forces
}
