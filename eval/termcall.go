package eval

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/model"
	"planwalk/model/term"
)

// This file calls functions on tokens. One that only moves its operands about is called as it is, since a token survives that.
// Any other would look into the token's characters, so its result is a term.

// callOnTerms calls a function, some argument of which holds a token.
func (r *run) callOnTerms(name string, args []cty.Value) (cty.Value, error) {
	if name != "jsonencode" && name != "sensitive" && name != "nonsensitive" && name != "format" {
		var fault error
		lifted, ok := term.Lift(args, func(picked []cty.Value) cty.Value {
			value, err := r.callFunction(name, picked)
			if err != nil {
				fault, value = err, cty.NilVal
			}
			return value
		})
		if ok && fault == nil && lifted != cty.NilVal {
			return lifted, nil
		} else if ok && lifted != cty.NilVal {
			r.risk(term.Can(lifted))
			return lifted, nil
		}
	}
	if value, err := r.callByRule(name, args); value != cty.NilVal || err != nil {
		return value, err
	}
	if carries(name, args) {
		if value, err := r.In.Functions.Call(name, args); err == nil {
			return value, nil
		}
	}
	return r.opaque(name, args)
}

// callFunction calls a function that needs no file and no syntax.
func (r *run) callFunction(name string, args []cty.Value) (cty.Value, error) {
	holds := term.In
	if picksOnePart[name] { // What the elements hold does not matter, and there may be very many.
		holds = func(value cty.Value) bool {
			return value.Type() == cty.String && term.In(value) || !term.Ordered(value) && name != "lookup"
		}
		if name == "lookup" && len(args) > 1 && term.InUse() && model.HasElements(args[0]) {
			return r.lookup(args)
		}
	}
	if term.InUse() && slices.ContainsFunc(args, holds) {
		return r.callOnTerms(name, args)
	}
	return r.In.Functions.Call(name, args)
}

// mayGiveNull are the functions whose result can be null, and givesText those whose result is never "".
var (
	mayGiveNull = []string{"lookup", "element", "one", "jsondecode", "yamldecode", "tostring", "tonumber", "tobool", "tolist", "toset", "tomap"}
	givesText   = []string{"md5", "sha1", "sha256", "sha512", "base64sha256", "base64sha512", "cidrsubnet", "cidrhost", "yamlencode", "coalesce"}
)

// opaque is the term for a call. The function is tried on unknowns first, which finds its faults and the type of its result.
func (r *run) opaque(name string, args []cty.Value) (cty.Value, error) {
	forgotten := make([]cty.Value, len(args))
	for i, argument := range args {
		forgotten[i] = term.Forget(argument)
	}
	trial, err := r.In.Functions.Call(name, forgotten)
	afterApply := func(value cty.Value) bool {
		return !value.IsKnown() || !value.IsWhollyKnown() && slices.Contains(givesText, name)
	}
	if err != nil || trial.IsWhollyKnown() || name != "lookup" && name != "coalesce" && slices.ContainsFunc(args, afterApply) {
		return trial, err
	}
	kind, sure := trial.Type(), term.NotNull
	if name == "toset" {
		kind = cty.Set(cty.DynamicPseudoType)
	}
	if slices.Contains(mayGiveNull, name) || strings.HasPrefix(name, "provider::") {
		sure = term.MayBeNull
	} else if slices.Contains(givesText, name) && kind == cty.String {
		sure = term.NotEmpty
	}
	value := term.Applied(name, kind, sure, args...)
	r.risk(term.Can(value))
	return value, nil
}

// plainVerbs matches a format that only puts its arguments in.
var plainVerbs = regexp.MustCompile(`^([^%]|%[sv%])*$`)

// carries reports whether a function gives the right result with the tokens in its arguments taken for text.
func carries(name string, args []cty.Value) bool {
	isToken := func(value cty.Value) bool { return term.Of(value) != nil }
	unordered := func(value cty.Value) bool { return !term.Ordered(value) }
	every := func(collection cty.Value, test func(cty.Value) bool) bool {
		for _, element := range model.Elements(collection) {
			if !test(element) {
				return false
			}
		}
		return model.HasElements(collection)
	}
	if len(args) == 0 {
		return false
	}
	switch text, _ := model.TextOf(args[0]); name {
	case "jsonencode", "sensitive", "nonsensitive":
		return true
	case "jsondecode":
		return !isToken(args[0]) && !term.IsDocument(text)
	case "merge", "toset", "tomap", "setunion":
		return !slices.ContainsFunc(args, isToken)
	case "concat", "tolist", "values", "keys", "reverse", "coalescelist", "setproduct", "zipmap", "one":
		return !slices.ContainsFunc(args, isToken) && !slices.ContainsFunc(args, unordered)
	case "element", "slice", "chunklist", "length":
		return model.HasElements(args[0]) && !unordered(args[0]) && !slices.ContainsFunc(args[1:], term.In)
	case "join":
		return !slices.ContainsFunc(args[1:], isToken) && !slices.ContainsFunc(args[1:], unordered)
	case "format":
		return !term.InText(text) && plainVerbs.MatchString(text)
	case "formatlist":
		return !term.InText(text) && plainVerbs.MatchString(text) && !slices.ContainsFunc(args, func(v cty.Value) bool { return isToken(v) && !term.IsText(v) || unordered(v) })
	case "compact":
		return !unordered(args[0]) && every(args[0], func(v cty.Value) bool { return !term.In(v) || term.Assured(v) == term.NotEmpty })
	case "chomp", "trimspace":
		trimmed := strings.TrimSpace(text)
		return term.Assured(args[0]) == term.NotEmpty && !startsOrEndsInToken(trimmed)
	}
	return false
}

func startsOrEndsInToken(text string) bool {
	var isToken []bool
	for _, t := range term.Pieces(text) {
		isToken = append(isToken, t != nil)
	}
	return len(isToken) == 0 || isToken[0] || isToken[len(isToken)-1]
}

// callByRule works out what the code fixes of a result although an argument is a token. The value is cty.NilVal if no rule applies.
func (r *run) callByRule(name string, args []cty.Value) (cty.Value, error) {
	whole := func(value cty.Value) (int, bool) {
		key, _ := model.KeyOf(value)
		return key.Index()
	}
	switch {
	case len(args) == 0 || !args[0].IsKnown():
	case name == "lookup" && len(args) > 1:
		return r.lookup(args)
	case name == "tostring" && len(args) == 1 && args[0].Type() == cty.String, name == "coalesce" && term.Assured(args[0]) == term.NotEmpty:
		return args[0], nil
	case name == "format" && strings.Contains(textOf(args[0]), "%d") && !slices.ContainsFunc(args[1:], func(v cty.Value) bool { return !term.In(v) && v.Type() != cty.String }):
		return r.callOnTerms(name, append([]cty.Value{cty.StringVal(strings.ReplaceAll(textOf(args[0]), "%d", "%s")).WithSameMarks(args[0])}, args[1:]...))
	case (name == "lower" || name == "upper") && len(args) == 1 && args[0].Type() == cty.String && term.Of(args[0]) == nil:
		return r.piecewise(name, args[0])
	case name == "replace" && len(args) == 3:
		return substituted(args[0], args[1], args[2]), nil
	case name == "contains" && len(args) == 2:
		return containsTerm(args[0], args[1]), nil
	case name == "slice" && len(args) == 3 && term.Of(args[0]) != nil:
		from, fromKnown := whole(args[1])
		if to, toKnown := whole(args[2]); fromKnown && toKnown && 0 <= from && from <= to && to-from <= maxFixedLength {
			return r.fixedLength(to-from, func(i int) (cty.Value, error) { return r.part(args[0], cty.NumberIntVal(int64(from+i))), nil })
		}
	case name == "cidrsubnets" && len(args) <= maxFixedLength: // Each subnet depends only on those before it.
		return r.fixedLength(len(args)-1, func(i int) (cty.Value, error) {
			return term.Applied(name, cty.String, term.NotEmpty, args[:i+2]...), nil
		})
	case name == "zipmap" && len(args) == 2 && term.Of(args[0]) == nil && term.Of(args[1]) != nil && model.HasElements(args[0]):
		values, _ := r.fixedLength(model.Length(args[0]), func(i int) (cty.Value, error) { return r.part(args[1], cty.NumberIntVal(int64(i))), nil })
		return r.callFunction(name, []cty.Value{args[0], values})
	default:
		return regrouped(name, args), nil
	}
	return cty.NilVal, nil
}

// maxFixedLength bounds a list whose elements are each made a term.
const maxFixedLength = 1000

func textOf(value cty.Value) string {
	text, _ := model.TextOf(value)
	return text
}

func (r *run) fixedLength(length int, element func(int) (cty.Value, error)) (cty.Value, error) {
	elements := make([]cty.Value, length)
	for i := range elements {
		var err error
		if elements[i], err = element(i); err != nil || elements[i] == cty.NilVal {
			return cty.NilVal, err
		}
	}
	return cty.TupleVal(elements), nil
}

// piecewise is for a function that maps each character alone.
func (r *run) piecewise(name string, text cty.Value) (cty.Value, error) {
	var mapped strings.Builder
	for piece, t := range term.Pieces(textOf(text)) {
		value, err := r.callFunction(name, []cty.Value{cty.StringVal(piece)})
		if err != nil || !value.IsKnown() || t != nil && value.Type() != cty.String {
			return cty.NilVal, err
		}
		mapped.WriteString(textOf(value))
	}
	return cty.StringVal(mapped.String()).WithSameMarks(text), nil
}

// substituted is cty.NilVal unless the search is known and no regular expression, and some of the text is known.
func substituted(text, search, replacement cty.Value) cty.Value {
	const longestSearch = 256
	with, isText := model.TextOf(replacement)
	sought := textOf(search)
	if !isText || textOf(text) == "" || term.Of(text) != nil || sought == "" || len(sought) > longestSearch || term.InText(sought) || strings.HasPrefix(sought, "/") && len(sought) > 1 ||
		strings.Count(textOf(text), sought)*len(with) > maxFixedLength*maxFixedLength {
		return cty.NilVal
	}
	if result, ok := term.Substitute(textOf(text), sought, with); ok {
		return result.WithSameMarks(text, search, replacement)
	}
	return cty.NilVal
}

func (r *run) lookup(args []cty.Value) (cty.Value, error) {
	part, when := term.Get(args[0], args[1])
	switch plain := term.Of(args[0]) == nil && !term.In(args[1]); {
	case len(args) > 3, plain && (when == cty.False || when == cty.True && !IsOpen(args[0].Type())) && !term.In(args[len(args)-1]):
		return r.In.Functions.Call("lookup", args)
	case len(args) == 3 && part == cty.NilVal:
		return args[2], nil
	case len(args) == 3:
		return term.If(when, part, args[2]), nil
	case part == cty.NilVal:
		return r.opaque("lookup", args)
	}
	r.risk(when)
	return part, nil
}

// containsTerm is cty.NilVal unless the list is known and short.
func containsTerm(list, wanted cty.Value) cty.Value {
	if !model.HasElements(list) || model.Length(list) > maxFixedLength {
		return cty.NilVal
	}
	found := cty.False
	for _, element := range model.Elements(list) {
		found = term.If(term.Equal(wanted, element), cty.True, found)
	}
	return found
}

// regrouped is for the functions that rearrange the entries of collections, some of which may not be present. It is cty.NilVal for any other.
func regrouped(name string, args []cty.Value) cty.Value {
	if !slices.Contains([]string{"concat", "flatten", "merge", "toset", "tolist", "tomap", "keys", "values", "length", "one"}, name) ||
		name != "flatten" && !slices.ContainsFunc(args, func(v cty.Value) bool { return term.Of(v) != nil || !term.Ordered(v) && name != "merge" }) {
		return cty.NilVal
	}
	var all []term.Entry
	var shape term.Shape
	for _, argument := range args {
		own, entries, ok := term.Entries(argument, "a function")
		if shape = own; !ok || own == term.Shapeless && len(entries) > 0 && (name != "concat" || len(args) == 1) || len(entries) > 0 && (own == term.Map) != slices.Contains([]string{"merge", "tomap", "keys", "values"}, name) && name != "length" {
			return cty.NilVal
		}
		all = append(all, entries...)
	}
	switch allPlain := !slices.ContainsFunc(all, func(e term.Entry) bool { return !e.IsPlain() }); name {
	case "tomap":
		return args[0]
	case "length":
		if allPlain && (shape == term.Indexed || shape == term.Shifting) {
			return cty.NumberIntVal(int64(len(all))).WithSameMarks(args[0])
		} else if len(all) == 1 && all[0].Over.IsNull() {
			return term.If(all[0].When, cty.NumberIntVal(1), cty.Zero)
		}
		return term.Applied(name, cty.Number, term.NotNull, term.Outline(args[0]))
	case "one":
		if len(all) != 1 || !all[0].Over.IsNull() {
			return cty.NilVal
		}
		return term.If(all[0].When, all[0].Value, model.Null)
	case "merge":
		return mergedEntries(all)
	case "flatten":
		flat, sure, ok := flattened(args[0])
		if !ok {
			return cty.NilVal
		} else if sure {
			return term.Collect(term.Indexed, flat)
		}
		all = flat
	case "toset":
		for i := range all {
			all[i].Key = all[i].Value
		}
		return term.Collect(term.Set, all)
	case "keys":
		for i := range all {
			all[i].Value = all[i].Key
		}
	case "tolist":
		if shape != term.Set {
			return args[0]
		}
	}
	return term.Collect(term.Shifting, all)
}

// mergedEntries lets a later entry take the place of an earlier one where it is present. Keys that are not known allow no such thing.
func mergedEntries(all []term.Entry) cty.Value {
	var merged []term.Entry
	at := map[string]int{}
	for _, e := range all {
		switch i, seen := at[textOf(e.Key)]; {
		case !e.IsNamed():
			return cty.NilVal
		case seen:
			merged[i].Value, merged[i].When = term.If(e.When, e.Value, merged[i].Value), term.If(e.When, cty.True, merged[i].When)
		default:
			at[textOf(e.Key)], merged = len(merged), append(merged, e)
		}
	}
	slices.SortFunc(merged, func(a, b term.Entry) int { return strings.Compare(textOf(a.Key), textOf(b.Key)) })
	return term.Collect(term.Map, merged)
}

// flattened gives the entries at the bottom of nested lists, and whether their indexes are sure. A token that may be a list allows neither.
func flattened(list cty.Value) (flat []term.Entry, sure, ok bool) {
	shape, entries, ok := term.Entries(list, "a function")
	if !ok || shape == term.Map || shape == term.Shapeless && len(entries) > 0 {
		return nil, false, false
	}
	sure = term.Of(list) == nil && term.Ordered(list)
	for _, e := range entries {
		if !e.Value.IsKnown() && e.Value.Type() != cty.String {
			return nil, false, false
		}
		if term.IsText(e.Value) || term.Of(e.Value) == nil && (e.Value.IsNull() || !model.IsSequence(e.Value.Type())) {
			flat = append(flat, e)
			continue
		}
		inner, innerSure, ok := flattened(e.Value)
		if sure = sure && innerSure; !ok {
			return nil, false, false
		}
		for _, one := range inner {
			if one.When = term.All(e.When, one.When); !e.Over.IsNull() {
				one.Over = cty.TupleVal([]cty.Value{e.Over, one.Over})
			}
			flat = append(flat, one)
		}
	}
	return flat, sure, true
}

// CallFunction calls a function that needs no syntax, and reports whether it has a result.
func (sc *Scope) CallFunction(name string, args ...cty.Value) (cty.Value, bool) {
	r := sc.NewRun()
	if funcs.ReadsFile(name) && term.In(args[0]) {
		return r.unreadFile(name, args), true
	}
	value, err := r.callFunction(name, args)
	return value, err == nil && value.IsKnown()
}

// callExpanding is for a call such as merge(⟨list⟩...), whose number of arguments is not known.
func (r *run) callExpanding(name string, args []cty.Value) cty.Value {
	if _, entries, _ := term.Entries(args[0], "a function"); name == "merge" && len(args) == 1 {
		var all []term.Entry
		for _, e := range entries {
			shape, inner, ok := term.Entries(e.Value, "a function")
			if !ok || !e.Over.IsNull() || shape != term.Map && len(inner) > 0 {
				all = nil
				break
			}
			for _, one := range inner {
				one.When = term.All(e.When, one.When)
				all = append(all, one)
			}
		}
		if merged := mergedEntries(all); all != nil && merged != cty.NilVal {
			return merged
		}
	}
	return term.Applied(name+"...", cty.DynamicPseudoType, term.NotNull, args...)
}

// callOnFileTerms is for a file whose name holds a token. Where that is one of a few known texts, each of those files is read.
func (r *run) callOnFileTerms(node *hclsyntax.FunctionCallExpr, args []cty.Value) (cty.Value, error) {
	value, lifted := term.Lift([]cty.Value{term.Spread(args[0])}, func(picked []cty.Value) cty.Value {
		r.guarded++
		defer func() { r.guarded-- }()
		if value, err := r.apply(node, append(picked, args[1:]...)); err == nil {
			return value
		}
		return cty.NilVal
	})
	if !lifted || value == cty.NilVal {
		value = r.unreadFile(FunctionName(node), args)
	}
	r.risk(term.Can(value))
	return value, nil
}
