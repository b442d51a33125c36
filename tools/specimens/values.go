package main

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
	"planwalk/provider/recording"
	"planwalk/tools/plugin"
	"planwalk/tools/samples"
)

const maxEnumerated, maxFromSiblings = 7, 3

// numbers are the ones that providers' ranges and lists most often allow.
var numbers = []any{1.0, 2.0, 7.0, 10.0, 30.0, 60.0, 100.0, 256.0, 300.0, 512.0, 1024.0, 3000.0, 3600.0, 7200.0, 86400.0}

func contains(values []any, value any) bool {
	return slices.ContainsFunc(values, func(other any) bool { return reflect.DeepEqual(other, value) })
}

func distinct(values []any) (kept []any) {
	for _, value := range values {
		if !contains(kept, value) {
			kept = append(kept, value)
		}
	}
	return kept
}

func reversed(list []any) []any {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

func isEmpty(value any) bool {
	return contains([]any{nil, "", false, 0.0, []any{}, map[string]any{}}, value)
}

func zeroOf(kind cty.Type) any {
	switch {
	case kind == cty.Bool:
		return false
	case kind == cty.Number:
		return 0.0
	case kind.IsMapType():
		return map[string]any{}
	case kind.IsCollectionType():
		return []any{}
	}
	return ""
}

func (e *editor) siblingValues(path string) (values []any) {
	for _, other := range e.siblings {
		if value := other.Config.At(path); value != nil && other != e.specimen {
			values = append(values, value)
		}
	}
	values = distinct(values)
	return values[:min(len(values), maxFromSiblings)]
}

// valuesFor gives other values for an argument, which pass validation. enumerated says that they are from a short list.
func (e *editor) valuesFor(from *subject, kind cty.Type, path string) (values []any, enumerated bool) {
	now := from.config.At(path)
	if now == nil && !isEmpty(from.state.At(path)) {
		now = from.state.At(path)
	}
	refused := false
	valid := func(most int, candidates ...any) (kept []any) {
		for _, value := range candidates {
			if len(kept) == most || refused || reflect.DeepEqual(value, now) {
				continue
			}
			objections := e.objections(from.config.With(recording.Block{path: value}))
			if refused = slices.ContainsFunc(objections, isAboutOthers); objections == nil {
				kept = append(kept, value)
			}
		}
		return kept
	}
	values = valid(maxFromSiblings, e.siblingValues(path)...)
	switch number, isNumber := now.(float64); {
	case kind == cty.Bool:
		return valid(2, true, false), true
	case kind == cty.Number && isNumber:
		values = slices.Concat(values, valid(1, append([]any{number * 2, number + 1}, numbers...)...), valid(1, float64(int(number/2)), number-1))
	case kind == cty.Number:
		values = append(values, valid(2, numbers...)...)
	default:
		allowed := e.allowed(from.config, kind, path)
		if enumerated = allowed != nil; enumerated {
			values = append(values, valid(maxEnumerated, within(kind, allowed)...)...)
			break
		}
		if now != nil {
			values = append(values, valid(4, variations(now)...)...)
		}
		for _, format := range append([][]string{samples.Guess(path)}, samples.Formats...) {
			if len(values) < 2 && valid(1, within(kind, format)[0]) != nil {
				values = append(values, valid(2, within(kind, format)...)...)
			}
		}
	}
	return distinct(values), enumerated
}

var aboutOthers = regexp.MustCompile(`(?i)conflict|combination|must be specified|only one of`)

func isAboutOthers(objection plugin.Objection) bool { return aboutOthers.MatchString(objection.Text) }

// within makes a value of a type from each text: the text itself, or a collection that holds it.
func within(kind cty.Type, texts []string) (values []any) {
	for i, text := range texts {
		var element any = text
		if kind.IsCollectionType() && kind.ElementType() == cty.Number {
			element = numbers[i%len(numbers)]
		}
		switch {
		case kind.IsMapType():
			element = map[string]any{"team": element}
		case kind.IsCollectionType():
			element = []any{element}
		}
		values = append(values, element)
	}
	return values
}

// allowed asks the provider which texts it takes, by giving it one that it will not.
func (e *editor) allowed(config recording.Block, kind cty.Type, path string) []string {
	if _, asked := e.enumerations[path]; !asked {
		e.enumerations[path] = nil
		for _, objection := range e.objections(config.With(recording.Block{path: within(kind, []string{"none of them"})[0]})) {
			if values, _ := samples.Suggested(objection.Text); values != nil {
				e.enumerations[path] = values
			}
		}
	}
	return e.enumerations[path]
}

// variations are a value as an everyday edit would leave it: altered, and for a collection longer or shorter.
func variations(value any) []any {
	switch value := value.(type) {
	case []any:
		if len(value) > 0 {
			return []any{slices.Concat([]any{varied(value[0])}, value[1:]), slices.Concat(value, []any{varied(value[0])}), value[1:]}
		}
	case map[string]any:
		if len(value) > 0 {
			longer := maps.Clone(value)
			longer["extra"] = value[slices.Min(slices.Collect(maps.Keys(value)))]
			return []any{varied(value), longer}
		}
	case string:
		return append([]any{varied(value), varied(varied(value))}, documentVariations(value)...)
	}
	return nil
}

var lastDigit = regexp.MustCompile(`(\d)(\D*)$`)

// varied alters a value a little, keeping to its format.
func varied(value any) any {
	switch value := value.(type) {
	case float64:
		return value + 1
	case bool:
		return !value
	case []any:
		if len(value) > 0 {
			return slices.Concat([]any{varied(value[0])}, value[1:])
		}
	case map[string]any:
		if len(value) > 0 {
			key := slices.Min(slices.Collect(maps.Keys(value)))
			altered := maps.Clone(value)
			altered[key] = varied(value[key])
			return altered
		}
	case string:
		if document := parseDocument(value); document != nil {
			return compactJSON(varied(document))
		}
		if at := lastDigit.FindStringIndex(value); at != nil && len(value)-at[0] < 3 {
			return value[:at[0]] + string('0'+(value[at[0]]-'0'+1)%10) + value[at[0]+1:]
		}
		return value + "x"
	}
	return value
}

// leastBlock is a block with only what it requires, in values that the provider accepts if such can be found.
func (e *editor) leastBlock(config recording.Block, schema *catalog.Schema, path string, wrap func(recording.Block) any) recording.Block {
	choices := map[string][]any{}
	block := required(schema, "", choices)
	for range numbers {
		objections := e.objections(config.With(recording.Block{path: wrap(block)}))
		retried := false
		for inner, rest := range choices {
			name := inner[strings.LastIndex(inner, ".")+1:]
			i := slices.IndexFunc(objections, func(o plugin.Objection) bool {
				return strings.HasSuffix(o.Path, "."+name) || strings.Contains(o.Text, "."+name)
			})
			if i < 0 || len(rest) == 0 {
				continue
			}
			if allowed, _ := samples.Suggested(objections[i].Text); allowed != nil {
				fields := fieldsOn(schema, inner)
				rest = within(fields[len(fields)-1].Type, allowed[:1])
			}
			block, choices[inner], retried = block.With(recording.Block{inner: rest[0]}), rest[1:], true
		}
		if !retried {
			break
		}
	}
	return block
}

// required fills in what a block must have, and adds to choices the values to try if the first is refused.
func required(schema *catalog.Schema, prefix string, choices map[string][]any) recording.Block {
	block := recording.Block{}
	for name, field := range schema.Fields {
		var values []any
		switch {
		case !field.Required:
			continue
		case field.Block != nil:
			if block[name] = map[string]any(required(field.Block, prefix+name+".", choices)); field.Nesting != catalog.Single {
				block[name] = []any{block[name]}
			}
			continue
		case field.Type == cty.Bool:
			values = []any{true}
		case field.Type == cty.Number:
			values = numbers
		default:
			for _, format := range append([][]string{samples.Guess(prefix + name)}, samples.Formats...) {
				values = append(values, within(field.Type, format)[0])
			}
		}
		block[name], choices[prefix+name] = values[0], values[1:]
	}
	return block
}
